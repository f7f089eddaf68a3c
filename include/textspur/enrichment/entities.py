"""The people, organisations and places that a text names, by a spaCy pipeline."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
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
_BATCH_CHARACTERS = 60_000
_LEAST_LETTERS = 0.7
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
    mentions = _mentions(texts, _pipeline(model))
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


def _mentions(texts: Sequence[str], pipeline: Language) -> list[list[Entity]]:
    paragraphs = [(line, at) for at, text in enumerate(texts) for line in _paragraphs(text)]
    found: list[list[tuple[Entity, bool]]] = [[] for _ in texts]
    # For each word, how much more often it is tagged as a proper noun than as anything else.
    properness: Counter[str] = Counter()
    size = max(_BATCH_CHARACTERS // (max(map(len, texts)) + 1), 1)
    # Outside a zone, spaCy keeps every word that it has ever seen.
    with pipeline.memory_zone():
        for parsed, at in pipeline.pipe(paragraphs, as_tuples=True, batch_size=size):
            for token in parsed:
                # A pipeline without a tagger leaves the part of speech empty.
                properness[token.text] += 1 if token.pos_ in ("PROPN", "") else -1
            line = parsed.text
            found[at] += filter(None, (_entity(span, line) for span in parsed.ents))
    return [
        [
            one
            for entity, is_sure in its
            if is_sure or any(properness[word] > 0 for word in re.findall(r"[\w-]+", entity.name))
            for one in _apart(entity)
        ]
        for its in found
    ]


def _paragraphs(text: str) -> Iterator[str]:
    """But for tables, formulas and lines of dots."""
    for paragraph in text.split("\n\n"):
        words = paragraph.split()
        if sum(map(str.isalpha, paragraph)) > _LEAST_LETTERS * sum(map(len, words)):
            yield " ".join(words)


def _entity(span: Span, text: str) -> tuple[Entity, bool] | None:
    """With whether its wording alone makes it a name."""
    kind, name = _KINDS.get(span.label_), proper_names.trimmed(span.text)
    if not (kind and proper_names.is_spelt_as_name(name)):
        return None
    if kind != "person" and proper_names.is_institution(name):
        return Entity("organisation", name), True
    start = text.index(name, span.start_char)
    if _CITED.match(text, start + len(name)) and not name.isupper():
        return Entity("person", name), True
    if proper_names.is_term(name):
        return None
    if kind == "place":
        is_plausible = text.endswith(_BEFORE_PLACE, 0, start) or proper_names.is_in_dictionary(name)
    else:
        is_plausible = span.doc.lang_ != "de" or not proper_names.is_german_noun(name)
    return (Entity(kind, name), False) if is_plausible else None


def _apart(entity: Entity) -> list[Entity]:
    names = _AND.split(entity.name) if entity.kind == "person" else [entity.name]
    return [Entity(entity.kind, name) for name in names]


@cache
def _pipeline(model: str) -> Language:
    try:
        import spacy
    except ImportError:
        raise TextspurError('Entities need the deep extra: pip install ".[deep]"') from None
    # spaCy's own pipelines are also packages of the same name, and then the hub is not asked.
    owner, _, package = model.partition("/")
    is_installed = owner == "spacy" and spacy.util.is_package(package)
    place = package if is_installed else model_folder(model, ignore=["*.whl"])
    try:
        pipeline = spacy.load(place, exclude=_UNUSED)
    except (OSError, ValueError) as error:
        raise TextspurError(f"{model} is no spaCy pipeline that can be used: {error}") from None
    if not any("doc.ents" in pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names):
        raise TextspurError(f"The spaCy pipeline {model} finds no entities.")
    return pipeline
