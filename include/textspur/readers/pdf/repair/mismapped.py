"""Glyphs whose Unicode is wrong: single ones by a producer's fault, or a whole font on purpose."""

import re
import unicodedata
from collections import Counter

from textspur.language.detect import UNKNOWN, detect
from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import LINE_END_HYPHEN
from textspur.readers.pdf.repair import render
from textspur.readers.pdf.repair.draft import Draft
from textspur.readers.pdf.repair.fonts import Font
from textspur.readers.pdf.repair.model import recognise
from textspur.readers.pdf.repair.standins import Shape

# These patterns are over `kinds`.
_NEVER_RIGHT = re.compile(rb"!"), re.compile(rb"r(?!n)")
_SIGN_IN_WORD = re.compile(rb"#(?<=[cv]{2}#)[cv]{2}")
_UNSPEAKABLE = re.compile(rb"ccccccc+")
_SAMPLE, _LEAST_TEXT, _LANGUAGE_STEP = 240, 80, 8
_ENOUGH_DOUBT, _FIRST_WITNESSES, _WITNESSES = 3, 3, 8


class Mismapped:
    def __init__(self) -> None:
        # By font, claim and box: the box tells glyphs apart that claim the same character.
        self._shapes: dict[tuple[object, ...], Shape | None] = {}
        self._doubt: Counter[Font] = Counter()
        self._lies: dict[Font, bool] = {}
        self._false_signs: set[str] = set()
        self._pages = 0

    def mend(self, draft: Draft) -> None:
        self._try_fonts(draft)
        if any(self._lies.values()):
            for font, indices in draft.members.items():
                if self._lies.get(font):
                    for index, shape in self._look_at(draft, font, indices).items():
                        draft.edits[index] = draft.stand_ins.code(shape) if shape else " "
        odd = [index for pattern in _NEVER_RIGHT for index in draft.find(pattern)]
        for index, shape in self._look_at_all(draft, odd):
            if shape.best not in ("", "•"):
                draft.edits[index] = draft.stand_ins.code(shape)
        signs = [at for at in draft.find(_SIGN_IN_WORD) if _is_only_sign(draft.text, at)]
        self._false_signs.update(draft.text[at] for at in self._ligatures(draft, signs))
        for sign in self._false_signs:
            signs = [found.start() for found in re.finditer(re.escape(sign), draft.text)]
            draft.edits.update(self._ligatures(draft, signs))

    def _ligatures(self, draft: Draft, indices: list[int]) -> dict[int, str]:
        """Some producers give a ligature the code of a digit or sign, as in "informa5on"."""
        return {
            index: draft.stand_ins.code(shape)
            for index, shape in self._look_at_all(draft, indices)
            if len(shape.best) > 1 and _contradicts(shape, draft.text[index])
        }

    def _try_fonts(self, draft: Draft) -> None:
        """Check a font against its glyphs, once, when it has shown enough gibberish."""
        self._pages += 1
        doubtful, size = draft.find(_UNSPEAKABLE), len(draft.text)
        # A cipher that keeps the vowels passes that test, but it is no language.
        due = self._pages < _LANGUAGE_STEP or not self._pages % _LANGUAGE_STEP
        if size > _LEAST_TEXT and (due or draft.kinds.count(b"v") < size / 8):
            sample = draft.text[max(0, size - _SAMPLE) // 2 :][:_SAMPLE]
            if _looks_like_prose(sample) and detect(sample) == UNKNOWN:
                doubtful += range(size // 2 - 2, size // 2 + 3)
            elif draft.kinds.count(b"x") > size / 2:
                doubtful += [draft.kinds.index(b"x")] * _ENOUGH_DOUBT
        doubtful = [index for index in doubtful if index not in draft.unmapped]
        for font, indices in draft.by_font(doubtful).items():
            if font in self._lies:
                continue
            self._doubt[font] += len(indices)
            if self._doubt[font] >= _ENOUGH_DOUBT:
                self._try_font(draft, font, indices[-1])

    def _try_font(self, draft: Draft, font: Font, near: int) -> None:
        text = draft.text
        around = range(max(0, near - _SAMPLE // 2), min(len(text), near + _SAMPLE // 2))
        members = draft.by_font(around)[font]
        examples = {text[index]: index for index in members}
        counts = Counter(text[index] for index in members if not text[index].isspace())
        witnesses = [examples[code] for code, _ in counts.most_common(_WITNESSES)]
        if len(witnesses) < _WITNESSES:
            return
        for called in (_FIRST_WITNESSES, _WITNESSES):
            seen = self._look_at(draft, font, witnesses[:called])
            latin = {at: shape for at, shape in seen.items() if shape and shape.best.isalpha()}
            false = sum(_contradicts(shape, text[at]) for at, shape in latin.items())
            if not false:
                break
        self._lies[font] = len(latin) >= 0.75 * _WITNESSES and false >= 2
        # Many Cyrillic and Greek letters look Latin, but then they spell a language as they are.
        if self._lies[font] and any("α" <= text[at].lower() <= "ӿ" for at in witnesses):
            self._lies[font] = detect(text[around.start : around.stop]) == UNKNOWN

    def _look_at_all(self, draft: Draft, indices: list[int]) -> list[tuple[int, Shape]]:
        return [
            (index, shape)
            for font, members in draft.by_font(indices).items()
            if not font.is_symbols and not self._lies.get(font)
            for index, shape in self._look_at(draft, font, members).items()
            if shape
        ]

    def _look_at(self, draft: Draft, font: Font, indices: list[int]) -> dict[int, Shape | None]:
        text = draft.text
        indices = [at for at in indices if at not in draft.unmapped and text[at] != LINE_END_HYPHEN]
        boxes = bulk.table("FPDFText_GetCharBox", indices, draft.handle)
        boxes -= bulk.table("FPDFText_GetCharOrigin", indices, draft.handle).repeat(2, axis=1)
        sides = (boxes * 100).round().tolist()
        keys = [(font, text[at], *box) for at, box in zip(indices, sides, strict=True)]
        new = {key: at for key, at in zip(keys, indices, strict=True) if key not in self._shapes}
        guesses = recognise([render.character(draft, font, index) for index in new.values()])
        for (key, index), guess in zip(new.items(), guesses, strict=True):
            private = unicodedata.category(text[index]) == "Co"
            self._shapes[key] = Shape(guess.readings) if guess else None
            if private and (shape := self._shapes[key]):
                shape.otherwise = text[index]
        return {index: self._shapes[key] for index, key in zip(indices, keys, strict=True)}


def _is_only_sign(text: str, index: int) -> bool:
    """Addresses and code have more signs between their letters."""
    before, after = (
        text[max(0, index - 30) : index].split()[-1],
        text[index + 1 : index + 30].split()[0],
    )
    return (
        before.lstrip("(“„").isalpha()
        and after.rstrip(".,;:)”“").replace(text[index], "").isalpha()
    )


def _looks_like_prose(sample: str) -> bool:
    """Tables, contents and formulas have no language either, but short words, lines or dots."""
    shares = {" ": 0.22, "\n": 0.025, ".": 0.04}
    return all(sample.count(sign) < share * len(sample) for sign, share in shares.items())


def _contradicts(shape: Shape, claim: str) -> bool:
    claim = unicodedata.normalize("NFKC", claim).casefold()
    return all(reading.casefold() != claim for reading, odds in shape.readings.items() if odds > -7)
