"""The people, organisations and places that a text names, by a spaCy pipeline."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from textspur.enrichment import proper_names
from textspur.outcome import TextspurError
from textspur.pretrained import model_folder

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Span

# Raise it when the same model and text would give other entities.
VERSION = 1
# The labels of WikiNER and of OntoNotes.
_KINDS = {
    "PER": "person", "PERSON": "person", "ORG": "organisation",
    "LOC": "place", "GPE": "place", "FAC": "place",
}  # fmt: skip
_UNUSED = ["parser", "senter", "lemmatizer"]
_CITED = re.compile(r" (?:et al\b|\((?:19|20)\d\d)")
_BEFORE_PLACE = (" in ", "In ", " from ", " near ", " aus ", " nach ", " bei ")
_AND = re.compile(" (?:and|und|&) ")


class Entity(NamedTuple):
    kind: str
    name: str


def entities_in(texts: Sequence[str], model: str) -> list[Counter[Entity]]:
    """How often each part of one document names each. For no parts, no model is loaded."""
    if not texts:
        return []
    mentions = []
    for parsed in _pipeline(model).pipe((" ".join(text.split()) for text in texts), batch_size=16):
        text = parsed.text
        found = filter(None, (_entity(span, text) for span in parsed.ents))
        mentions.append([one for entity in found for one in _apart(entity)])
    # Within a document, a name keeps the kind that it has most often.
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    for kind, name in chain.from_iterable(mentions):
        kinds[name][kind] += 1
    settled = {name: Entity(its.most_common(1)[0][0], name) for name, its in kinds.items()}
    for name, entity in settled.items():
        # The German genitive: "Chinas" beside "China".
        if name.endswith("s") and (plain := settled.get(name[:-1])) and plain.kind == entity.kind:
            settled[name] = plain
    return [Counter(settled[name] for _, name in its) for its in mentions]


def _entity(span: "Span", text: str) -> Entity | None:
    kind, name = _KINDS.get(span.label_), proper_names.trimmed(span.text)
    if not (kind and proper_names.is_spelt_as_name(name)):
        return None
    if kind != "person" and proper_names.is_institution(name):
        return Entity("organisation", name)
    start = text.index(name, span.start_char)
    if _CITED.match(text, start + len(name)) and not name.isupper():
        return Entity("person", name)
    if kind == "place" and not (
        text.endswith(_BEFORE_PLACE, 0, start) or proper_names.is_in_dictionary(name)
    ):
        return None
    # A pipeline without a tagger leaves the part of speech empty.
    is_proper = any(token.pos_ in ("PROPN", "") for token in span)
    return Entity(kind, name) if is_proper and not proper_names.is_term(name) else None


def _apart(entity: Entity) -> list[Entity]:
    names = _AND.split(entity.name) if entity.kind == "person" else [entity.name]
    return [Entity(entity.kind, name) for name in names]


@cache
def _pipeline(model: str) -> "Language":
    try:
        import spacy
    except ImportError:
        raise TextspurError('Entities need the deep extra: pip install ".[deep]"') from None
    try:
        pipeline = spacy.load(model_folder(model, ignore=["*.whl"]), exclude=_UNUSED)
    except (OSError, ValueError) as error:
        raise TextspurError(f"{model} is no spaCy pipeline that can be used: {error}") from None
    if not any("doc.ents" in pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names):
        raise TextspurError(f"The spaCy pipeline {model} finds no entities.")
    return pipeline
