"""The people, organisations and places that a text names, by a spaCy pipeline."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from textspur.outcome import TextspurError
from textspur.pretrained import model_folder

if TYPE_CHECKING:
    from spacy.language import Language

# Raise it when the same model and text would give other entities.
VERSION = 1
# The labels of WikiNER and of OntoNotes.
_KINDS = {
    "PER": "person", "PERSON": "person", "ORG": "organisation",
    "LOC": "place", "GPE": "place", "FAC": "place",
}  # fmt: skip


class Entity(NamedTuple):
    kind: str
    name: str


def entities_in(texts: Sequence[str], language: str, model: str) -> Iterator[Counter[Entity]]:
    """How often each text names each. The model is not loaded for no texts."""
    if not texts:
        return
    for parsed in _pipeline(model).pipe((" ".join(text.split()) for text in texts), batch_size=16):
        yield Counter(
            Entity(_KINDS[span.label_], span.text[:80])
            for span in parsed.ents
            if span.label_ in _KINDS
        )


@cache
def _pipeline(model: str) -> "Language":
    try:
        import spacy
    except ImportError:
        raise TextspurError('Entities need the deep extra: pip install ".[deep]"') from None
    return spacy.load(model_folder(model, ignore=["*.whl"]), enable=["ner"])
