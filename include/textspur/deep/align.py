"""From runs of sentences to passages: what the word aligner has not found in two texts."""

from collections.abc import Iterator, Sequence

import numpy as np

from textspur.deep.runs import sentence_runs
from textspur.deep.vectors import SHORTEST_RUN, Vectors
from textspur.language.detect import UNKNOWN, detect
from textspur.reuse.arrays import Integers, Mask
from textspur.reuse.passage import Kind, Passage, text_order
from textspur.reuse.seeds import Seeds

# The strength that makes a passage. Textbook matter, told independently, adds up to a little less.
CONVINCING = 19.0
# A translation needs less if few pairs bring it, so that each is close, or if it is not the first.
FEW_PAIRS, LIKELY = 4, 14.0
# If other passages hold most of a run in one text, it may be their echo and needs so much more.
ECHO = 1.5
# In characters: what a shortest run must have on both sides, and the longest gap in a passage.
SUBSTANTIAL, BRIDGE = 300, 500
# A run falls into parts at long gaps and at word passages. A part needs this weight.
PART = 6.0


class _Side:
    """One text, and which of its sentences lie in passages."""

    def __init__(self, text: str, vectors: Vectors, known: Sequence[Passage]) -> None:
        self._text, self.starts, self.ends = text, vectors.starts, vectors.ends
        self.taken: Mask = np.zeros(len(self.starts), bool)
        middles = (self.starts + self.ends) // 2
        for passage in known:
            self.taken[slice(*middles.searchsorted([passage.offset, passage.end]))] = True

    def text(self, sentences: Integers) -> str:
        return " ".join(self._text[self.starts[k] : self.ends[k]] for k in sentences)

    def gaps(self, sentences: Integers) -> Integers:
        return self.starts[sentences[1:]] - self.ends[sentences[:-1]]

    def span(self, sentences: Integers) -> tuple[int, int]:
        start = int(self.starts[sentences[0]])
        return start, int(self.ends[sentences[-1]]) - start


def align_deep(
    texts: tuple[str, str], vectors: tuple[Vectors, Vectors], known: Sequence[Passage]
) -> list[Passage]:
    """The raw alignments beyond the `known` ones. Exchanging the texts mirrors them."""
    mirrored = [passage.mirrored() for passage in known]
    if texts[0] > texts[1]:
        found = align_deep(texts[::-1], vectors[::-1], mirrored)
        return sorted((passage.mirrored() for passage in found), key=text_order)
    # Most of a summarised text matches nothing in the summary.
    a = _Side(texts[0], vectors[0], [one for one in known if not one.is_summarised])
    b = _Side(texts[1], vectors[1], [one for one in mirrored if not one.is_summarised])
    passages: list[Passage] = []
    for strength, run in sentence_runs(*vectors):
        is_new = ~(a.taken[run.a] & b.taken[run.b])
        new = run.select(is_new)
        if not is_new.any():
            continue
        ours, theirs = a.text(new.a), b.text(new.b)
        kind = _kind(ours, theirs)
        is_echo = max(a.taken[new.a].mean(), b.taken[new.b].mean()) > 0.5
        is_slight = len(run.a) == SHORTEST_RUN and min(len(ours), len(theirs)) < SUBSTANTIAL
        is_backed = len(run.a) <= FEW_PAIRS or any(one.kind is kind for one in passages)
        needed = LIKELY if kind is Kind.TRANSLATED and is_backed else CONVINCING
        if is_slight or strength < needed * (ECHO if is_echo else 1):
            continue
        for part in _parts(run, is_new, a, b):
            passages.append(Passage(*a.span(part.a), *b.span(part.b), kind))
            a.taken[part.a[0] : part.a[-1] + 1] = b.taken[part.b[0] : part.b[-1] + 1] = True
    return sorted(passages, key=text_order)


def _kind(ours: str, theirs: str) -> Kind:
    languages = {detect(ours, guess=True), detect(theirs, guess=True)} - {UNKNOWN}
    return Kind.TRANSLATED if len(languages) > 1 else Kind.PARAPHRASED


def _parts(run: Seeds, is_new: Mask, a: _Side, b: _Side) -> Iterator[Seeds]:
    is_cut = (np.maximum(a.gaps(run.a), b.gaps(run.b)) > BRIDGE) | (is_new[1:] != is_new[:-1])
    for members in np.split(np.arange(len(is_new)), is_cut.nonzero()[0] + 1):
        if is_new[members[0]] and len(members) > 1 and run.weight[members].sum() >= PART:
            yield run.select(members)
