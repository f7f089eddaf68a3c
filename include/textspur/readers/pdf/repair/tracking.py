"""Letter-spaced words, into which PDFium puts spaces of its own."""

import re
from itertools import pairwise
from statistics import median_low

from textspur.language.detect import detect
from textspur.language.lexicon import is_word
from textspur.readers.pdf.objects import Objects
from textspur.readers.pdf.pictures import is_mostly_picture
from textspur.readers.pdf.repair.draft import WORD_GAP, Draft

# Kinds, with every letter as "a" and a space before each line.
_LETTERS = bytes.maketrans(b"cvAlxn", b"aaaaa ")
_SIGN = b" a a a a"
# Kerning may keep two or three letters together.
_PIECES = re.compile(rb"(?<!a)a{1,3}(?:[ .#']++a{1,3}(?!a)){3,}+(?: [.#])?")
_LAST_APART = re.compile(rb"(?<=[a#.']) [a#.](?=[ .r]|\Z)")
_WORD = re.compile(r"[^\W\d_]{4,}")
_SAME_GAP_EMS, _HABIT = 0.08, 5


def mend(draft: Draft, objects: Objects) -> None:
    letters = draft.kinds.translate(_LETTERS)
    if _SIGN in b" " + letters:
        runs = [found.span() for found in _PIECES.finditer(letters) if _SIGN in b" " + found[0]]
        _close_runs(draft, runs)
    if is_mostly_picture(draft.page, objects):
        _close_last_letters(draft, [found.start() for found in _LAST_APART.finditer(letters)])


def _close_runs(draft: Draft, runs: list[tuple[int, int]]) -> None:
    """The variables of a formula and the cells of a table stand apart too, but spell no words."""
    closed = [(run, spaces) for run in runs if (spaces := _letter_spaces(draft, *run))]
    readings = ["".join(draft[at] for at in range(*run) if at not in gone) for run, gone in closed]
    if not any(map(_WORD.search, readings)):
        return
    languages = {detect(" ".join(readings)), detect(draft.text), "en"}
    for (_, spaces), reading in zip(closed, readings, strict=True):
        words = _WORD.findall(reading)
        known = [word for word in words if any(is_word(word, each) for each in languages)]
        if known and 3 * len(known) >= len(words):
            draft.edits.update(dict.fromkeys(spaces, ""))


def _letter_spaces(draft: Draft, start: int, end: int) -> set[int]:
    """The made-up spaces that are no wider than the usual gap between these letters."""
    if not any(draft.text[at] == " " and draft.is_made_up(at) for at in range(start, end)):
        return set()
    printed = [at for at in range(start, end) if draft.text[at] != " "]
    gaps = {pair: _gap(draft, *pair) for pair in pairwise(printed)}
    # Letters that PDFium has left together show ordinary type. Those of a ligature overlap.
    close = [gap for (a, b), gap in gaps.items() if b == a + 1 and gap > -WORD_GAP]
    widest = min(median_low(each) for each in (list(gaps.values()), close) if each) + WORD_GAP
    return {
        before + 1
        for (before, after), gap in gaps.items()
        if after == before + 2 and gap < widest and _is_spare(draft, before + 1)
    }


def _close_last_letters(draft: Draft, spaces: list[int]) -> None:
    """A scanner spaces a word out to its printed width, and may set its last letter on its own."""
    spaces = [at for at in spaces if at > 1 and _is_spare(draft, at)]
    inside = [
        at
        for at in spaces
        if not draft.text[at - 2].isspace()
        and abs(_gap(draft, at - 1, at + 1) - _gap(draft, at - 2, at - 1)) < _SAME_GAP_EMS
    ]
    # A word of two letters has no gap to compare with. It ends with a space of the file's own.
    if len(inside) >= _HABIT:
        inside += [
            at
            for at in spaces
            if draft.text[at + 2 : at + 3] == " " and not draft.is_made_up(at + 2)
        ]
    draft.edits.update(dict.fromkeys(inside, ""))


def _is_spare(draft: Draft, space: int) -> bool:
    return space not in draft.edits and draft.is_made_up(space)


def _gap(draft: Draft, before: int, after: int) -> float:
    first = draft.place(before)
    return (draft.place(after).start - first.end) / first.em
