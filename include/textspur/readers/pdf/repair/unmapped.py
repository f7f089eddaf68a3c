"""Glyphs for which the file gives no Unicode. PDFium passes on their number in the font."""

import re
from collections import Counter, defaultdict
from itertools import compress, groupby

import numpy as np

from textspur.readers.pdf import bulk
from textspur.readers.pdf.repair import encodings, render, spaces
from textspur.readers.pdf.repair.draft import Draft
from textspur.readers.pdf.repair.fonts import Font
from textspur.readers.pdf.repair.model import recognise
from textspur.readers.pdf.repair.standins import Shape

# Asking about every character is dear. So small letters and spaces are only sampled, except on
# these pages, after a page with unmapped text, and where anything else turns out unmapped.
_THOROUGH_PAGES, _SAMPLE_STEP = {1, 2, 16}, 48
_IS_RARE = bytes(kind not in b"cv " for kind in range(256))
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_WITNESSES, _WORD, _MANY_SIGNS, _MANY_WORDS = 4, 4, 30, 5
# Log-probabilities: what a fitting encoding is worth, and a reading that looks right or not at all.
_ENCODING_WEIGHT, _ALIKE, _UNLIKE = 8.0, -3.0, -12.0


class Unmapped:
    def __init__(self) -> None:
        # None for a blank glyph.
        self._shapes: dict[Font, dict[str, Shape | None]] = defaultdict(dict)
        self._keeps_ascii: dict[Font, bool] = {}
        self._makes_words: set[Font] = set()
        self._pages, self._had_text = 0, False

    def mend(self, draft: Draft) -> None:
        self._pages += 1
        if not (self._had_text or self._pages in _THOROUGH_PAGES or _shows_signs(draft)):
            return
        everything = range(len(draft.text))
        flags = bulk.each("FPDFText_HasUnicodeMapError", everything, draft.handle)
        draft.unmapped = set(compress(everything, flags)) if 1 in flags else set()
        fonts = draft.by_font(sorted(draft.unmapped))
        for font in [font for font in fonts if font.is_symbols]:
            # A name is easily forged, and must not make a passage vanish.
            if len(fonts[font]) > _MANY_SIGNS and _sets_prose(draft, font):
                font.is_symbols = False
            else:
                draft.edits.update(dict.fromkeys(fonts.pop(font), " "))
        self._had_text = bool(fonts)
        # PDFium forgets its doubts about a number that would be a Hebrew or Arabic letter.
        forgotten = (found.start() for found in _RIGHT_TO_LEFT.finditer(draft.text))
        for font, indices in draft.by_font(forgotten if fonts else ()).items():
            if font in fonts:
                fonts[font] += indices
                draft.unmapped.update(indices)
        for font, indices in fonts.items():
            self._read(draft, font, indices)
        for font, indices in fonts.items():
            spaces.mend(draft, font, indices, self._shapes[font])

    def finish(self) -> None:
        for font, shapes in self._shapes.items():
            inked = {ord(code): shape for code, shape in shapes.items() if shape}
            encoding = encodings.fitting({code: shape.best for code, shape in inked.items()})
            for code, shape in inked.items():
                if expected := encoding.get(code):
                    looks = shape.readings.get(expected, _UNLIKE)
                    # The model knows no Greek, for one, so "no letter" does not contradict.
                    looks = max(looks, shape.readings.get("", looks) - _ENCODING_WEIGHT / 2)
                    shape.readings[expected] = looks + _ENCODING_WEIGHT
                elif _is_ornament(shape, font in self._makes_words, font.advance(code)):
                    shape.readings, shape.otherwise = {}, " "

    def _read(self, draft: Draft, font: Font, indices: list[int]) -> None:
        text, shapes = draft.text, self._shapes[font]
        examples = {text[index]: index for index in indices}
        if font not in self._makes_words and any(
            _stands_in_word(draft, font, index) for index in examples.values()
        ):
            self._makes_words.add(font)
        if font not in self._keeps_ascii:
            # Many such fonts have their letters at the usual numbers. A few of them prove it.
            counts = Counter(text[index] for index in indices if _is_plain(text[index]))
            witnesses = [code for code, _ in counts.most_common(_WITNESSES)]
            self._look_at(draft, font, {code: examples[code] for code in witnesses})
            if len(witnesses) == _WITNESSES:
                self._keeps_ascii[font] = all(
                    (shape := shapes[code]) and shape.readings.get(code, _UNLIKE) > _ALIKE
                    for code in witnesses
                )
        if self._keeps_ascii.get(font):
            plain = set(filter(_is_plain, examples))
            shapes |= {code: Shape({code: 0}, font=font) for code in plain if code not in shapes}
            indices = [index for index in indices if text[index] not in plain]
        self._look_at(draft, font, examples)
        for index in indices:
            shape = shapes[text[index]]
            draft.edits[index] = draft.stand_ins.code(shape) if shape else " "

    def _look_at(self, draft: Draft, font: Font, examples: dict[str, int]) -> None:
        shapes = self._shapes[font]
        new = [code for code in examples if code not in shapes]
        pictures = [render.character(draft, font, examples[code]) for code in new]
        for code, guess in zip(new, recognise(pictures), strict=True):
            shapes[code] = Shape(guess.readings, font=font) if guess else None


def _shows_signs(draft: Draft) -> bool:
    asked = np.frombuffer(bytearray(draft.kinds.replace(b"rn", b"  ").translate(_IS_RARE)), bool)
    asked[::_SAMPLE_STEP] = True
    return 1 in bulk.each("FPDFText_HasUnicodeMapError", asked.nonzero()[0].tolist(), draft.handle)


def _stands_in_word(draft: Draft, font: Font, index: int) -> bool:
    run = 1
    for step in (-1, 1):
        at = index + step
        while run < _WORD and 0 <= at < len(draft.text) and draft.font(at) is font:
            if draft.text[at].isspace() and at not in draft.unmapped:
                break
            run, at = run + 1, at + step
    return run == _WORD


def _sets_prose(draft: Draft, font: Font) -> bool:
    """The runs in a maths font are short, or repeat the few pieces of a large bracket."""
    runs = groupby(enumerate(draft.members[font]), lambda pair: pair[1] - pair[0])
    glyphs = ({draft.text[index] for _, index in run} for _, run in runs)
    return sum(len(distinct) > _WORD for distinct in glyphs) >= _MANY_WORDS


def _is_ornament(shape: Shape, font_makes_words: bool, advance: float) -> bool:
    """A font with no name may hold the signs of a formula, or the pieces of a logo."""
    return not advance or not (font_makes_words or shape.is_sure)


def _is_plain(code: str) -> bool:
    return code.isascii() and code.isalnum()
