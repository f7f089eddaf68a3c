"""Settle each shape by its looks and by all the words in which it occurs."""

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise

from textspur.language.detect import detect
from textspur.language.lexicon import has_lexicon, is_word
from textspur.readers.pdf.repair.accents import DOTTED
from textspur.readers.pdf.repair.alphabets import is_foreign, letters
from textspur.readers.pdf.repair.standins import STAND_IN, STAND_INS, UNKNOWN, Shape

_LETTER = f"(?:[^\\W\\d_]|[\u0300-\u036f{STAND_INS}])"
_WORD = re.compile(f"{_LETTER}+")
_DOTLESS = re.compile("[ıȷ](?=[\u0300-\u030c])")
_LONE_UNKNOWN = re.compile(rf"(?<![\w{UNKNOWN}])\w?{UNKNOWN}\w?(?![\w{UNKNOWN}])")
# Bullets and the markers of a chart look like these.
_MARKERS = "oO0DxXlI"
# All on the scale of log-probabilities.
_KNOWN_WORD, _ODD_CASE, _FOREIGN, _CONTENDER = 3.0, 2.5, 3.0, 11.0
_LONG_SHOT = 14.0
_MOST_VOTERS, _LONGEST_WORD = 12, 40


def settle(shapes: dict[str, Shape], lines: list[str], context: str) -> list[str]:
    """Replace the stand-ins for `shapes`. `context` is more text, to tell the language by."""
    choice = {ord(code): shape.best or UNKNOWN for code, shape in shapes.items()}
    if shapes:
        election = _Election(choice, detect(_spell(context, choice), guess=True))
        voters = _voters(shapes, lines)
        # Twice, because a word with two doubtful shapes needs the other one right.
        for code in [*voters, *voters]:
            election.hold(code, shapes[code], voters[code])
        drawn_text = any(
            shapes[code].drawn and election.is_proven(code, voters[code]) for code in voters
        )
        for code, shape in shapes.items():
            if shape.drawn and not (drawn_text and (code in voters or _can_stand_alone(shape))):
                choice[ord(code)] = " "
            elif choice[ord(code)] == UNKNOWN:
                choice[ord(code)] = shape.otherwise
    return [_without_symbols(_spell(line, choice)) for line in lines]


class _Election:
    def __init__(self, choice: dict[int, str], language: str) -> None:
        self._choice, self._language = choice, language

    def hold(self, code: str, shape: Shape, words: list[str]) -> None:
        self._choice[ord(code)] = "-"
        words = [word for word in words if UNKNOWN not in word.translate(self._choice)]
        odds = {
            reading: looks - _FOREIGN * is_foreign(reading, self._language)
            for reading, looks in shape.readings.items()
        }
        least = max(odds.values(), default=0) - _CONTENDER
        odds = {reading or UNKNOWN: value for reading, value in odds.items() if value > least}
        if len(odds) > 1:
            odds = {
                reading: looks + self._support(code, reading, words)
                for reading, looks in odds.items()
            }
        best = max(odds, key=odds.__getitem__, default=UNKNOWN)
        # A typeface may have a letter like none that the model has seen. Enough words outvote it.
        is_letter = best.isalpha() or best == UNKNOWN
        if (
            is_letter
            and len(words) > 4
            and has_lexicon(self._language)
            and self._support(code, best, words) < len(words)
        ):
            odds = {best: shape.readings.get(best, 0) + self._support(code, best, words)}
            for letter in letters(self._language):
                odds.setdefault(letter, self._support(code, letter, words) - _LONG_SHOT)
            best = max(odds, key=odds.__getitem__)
        self._choice[ord(code)] = best

    def _support(self, code: str, reading: str, words: list[str]) -> float:
        self._choice[ord(code)] = reading
        return sum(self._merit(_spell(word, self._choice)) for word in words)

    def is_proven(self, code: str, words: list[str]) -> bool:
        """Whether the shape completes words. With no word list, their number has to do."""
        spelt = [_spell(word, self._choice) for word in words if len(word) > 2]
        if not self._choice[ord(code)].isalpha():
            return False
        if not has_lexicon(self._language):
            return len(spelt) > 1
        return any(map(self._is_known, spelt))

    def _merit(self, word: str) -> float:
        odd_case = any(a.islower() and b.isupper() for a, b in pairwise(word))
        # Punctuation is as good as a letter where the rest is a word without it.
        bare = word.strip(".,:;!?()[]“”„‘’«»\"'")
        known = bare.isalpha() and not odd_case and self._is_known(bare)
        return _KNOWN_WORD * known * min(1, len(bare) / 4) - _ODD_CASE * odd_case

    def _is_known(self, word: str) -> bool:
        return is_word(word, self._language) or (word.isascii() and is_word(word, "en"))


def _voters(shapes: dict[str, Shape], lines: list[str]) -> dict[str, list[str]]:
    """For each shape, some distinct words. Those with few other shapes in them know best."""
    voters = defaultdict(list)
    words = dict.fromkeys(_WORD.findall(" ".join(lines)))
    held = {word: STAND_IN.findall(word) for word in words if 1 < len(word) < _LONGEST_WORD}
    for word in sorted(held, key=lambda word: (len(word) < 4, len(held[word]))):
        for code in dict.fromkeys(held[word]):
            if code in shapes and len(voters[code]) < _MOST_VOTERS:
                voters[code].append(word)
    return voters


def _can_stand_alone(shape: Shape) -> bool:
    return shape.is_sure and shape.best.isalnum() and shape.best not in _MARKERS


def _spell(text: str, choice: dict[int, str]) -> str:
    spelt = _DOTLESS.sub(lambda found: DOTTED[found[0]], text.translate(choice))
    return unicodedata.normalize("NFC", spelt)


def _without_symbols(line: str) -> str:
    """An unknown glyph outside any word is a bullet or part of a formula, and no lost letter."""
    if UNKNOWN not in line:
        return line
    return _LONE_UNKNOWN.sub(lambda found: found[0].replace(UNKNOWN, " "), line)
