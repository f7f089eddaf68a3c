"""Which way up a page is, and in which language, from reading a few of its lines."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from textspur.language.detect import UNKNOWN, detect
from textspur.readers.scan.engine import read_line
from textspur.readers.scan.images import levelled, turned_back
from textspur.readers.scan.ink import whitened
from textspur.readers.scan.languages import FRAKTUR, in_other_type, installed_languages, name_for
from textspur.readers.scan.marks import Rows
from textspur.readers.scan.sifting import confidence
from textspur.readers.scan.survey import Survey, letter_height, slope
from textspur.scan import Word

# Of 100. Text that is upside down, or in another script, does not read this well.
_SURE = 80
# A page that reads worse has its lines the other way, is in another script, or has no text.
_LEGIBLE = 55
_LEAD = 20
# Fraktur does not read this well with a model for roman type.
_ROMAN = 70
# The model for Fraktur reads roman type well too, but not the other way round.
FRAKTUR_LEAD = 10
# The length of a sample, in heights of its letters, and their height in pixels.
_SAMPLE_LENGTH, _SAMPLE_LETTER = 30, 18
_SAMPLES = 5
_FIRST_LANGUAGES = ("deu", *FRAKTUR, "eng")


class Finding(NamedTuple):
    confidence: float
    rotation: int
    language: str
    text: str = ""


def probe(grey: Image.Image, page: Survey, language: str | None, likely: str) -> Finding:
    installed = installed_languages()
    usual = [name for name in _FIRST_LANGUAGES if name in installed]
    languages = [language] if language else list(dict.fromkeys([likely, *usual, *installed]))
    languages = [name for name in languages if language or name in installed]
    axes = sorted([(0, page.across), (90, page.down)], key=lambda axis: -len(axis[1].letters))
    best = Finding(0, 0, languages[0])
    for rotation, rows in axes:
        # A headline at right angles does not turn the page, however well it reads.
        if not len(rows.letters) or best.confidence >= _LEGIBLE:
            break
        samples = _Samples(grey, rows, rotation)
        found = samples.either_way(languages[0])
        if not language:
            found = _detect(samples, found, languages, settled=bool(likely))
        if not best.confidence or found.confidence > max(best.confidence + _LEAD, _LEGIBLE):
            best = found
    return best


def _detect(samples: _Samples, found: Finding, languages: list[str], settled: bool) -> Finding:
    if settled and found.confidence >= _SURE and found.language not in FRAKTUR:
        return found
    best = samples.read(found.rotation, found.language)
    rival = in_other_type(found.language)
    for name in languages[1:]:
        if best.confidence < _LEGIBLE:
            best = max(best, samples.read(samples.either_way(name).rotation, name), key=_merit)
        elif name == rival and _merit(best) < _SURE + FRAKTUR_LEAD / 2 and not _is_foreign(best):
            best = max(best, samples.read(best.rotation, name), key=_merit)
    named = name_for(detect(best.text))
    if named in languages and not (best.language in FRAKTUR and named == "deu"):
        return best._replace(language=named)
    return best


def _is_foreign(finding: Finding) -> bool:
    """Lines in a language without a model read a little worse, but are not German in Fraktur."""
    is_roman = finding.language not in FRAKTUR and finding.confidence >= _ROMAN
    return is_roman and detect(finding.text) not in ("de", UNKNOWN)


def _merit(finding: Finding) -> float:
    return finding.confidence - FRAKTUR_LEAD * (finding.language in FRAKTUR)


class _Samples:
    """Pieces of the longest lines, from all over the page. None is read twice in one way."""

    def __init__(self, grey: Image.Image, rows: Rows, rotation: int) -> None:
        self._grey, self._rows, self._rotation = grey, rows, rotation
        self._skew = slope(rows) * (-1 if rotation else 1)
        longest = np.argsort(-rows.lengths, kind="stable")[: 3 * _SAMPLES]
        self._chosen = [*longest[::3], *longest[1::3], *longest[2::3]][:_SAMPLES]
        self._read: dict[tuple[int, int, str], list[Word]] = {}

    def either_way(self, language: str) -> Finding:
        ways = [self._rotation, self._rotation + 180]
        for count in range(1, len(self._chosen) + 1):
            first = self.read(ways[0], language, count)
            if first.confidence >= _SURE and len(first.text) >= 20:
                return first
            second = self.read(ways[1], language, count)
            lead = abs(first.confidence - second.confidence)
            best = max(first, second, key=lambda finding: finding.confidence)
            if lead * count >= 1.5 * _LEAD and best.confidence >= _LEGIBLE and len(best.text) >= 20:
                break
        return best

    def read(self, rotation: int, language: str, count: int = _SAMPLES) -> Finding:
        words = []
        for row in self._chosen[:count]:
            key = row, rotation, language
            if key not in self._read:
                self._read[key] = read_line(self._picture(row, rotation), language)
            words += self._read[key]
        return Finding(confidence(words), rotation, language, " ".join(w.text for w in words))

    def _picture(self, row: int, rotation: int) -> Image.Image:
        letters = self._rows.letters[self._rows.row_of == row]
        height = letter_height(self._rows._replace(letters=letters))
        letters = letters[letters[:, 0] <= letters[:, 0].min() + _SAMPLE_LENGTH * height]
        left, top = (max(edge - 0.2 * height, 0) for edge in letters[:, :2].min(axis=0).tolist())
        right, bottom = (letters[:, 2:].max(axis=0) + 0.2 * height).tolist()
        box = (top, left, bottom, right) if self._rotation else (left, top, right, bottom)
        box = (*box[:2], min(box[2], self._grey.width), min(box[3], self._grey.height))
        piece = levelled(turned_back(whitened(self._grey.crop(box)), rotation), self._skew)
        # Levelling leaves corners of the lines above and below.
        spare = max(piece.height - 2.4 * height, 0) / 2
        piece = piece.crop((0, spare, piece.width, piece.height - spare))
        return ImageOps.expand(ImageOps.scale(piece, _SAMPLE_LETTER / height), 8, "white")
