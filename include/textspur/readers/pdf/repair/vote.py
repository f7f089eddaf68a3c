"""Settle each shape by its looks and by all the words in which it occurs."""

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise

from textspur.language.detect import detect
from textspur.language.lexicon import has_lexicon, is_word
from textspur.readers.pdf.repair.accents import DOTTED
from textspur.readers.pdf.repair.alphabets import is_foreign, letters
from textspur.readers.pdf.repair.kinds import ACCENTS
from textspur.readers.pdf.repair.standins import STAND_IN, STAND_INS, UNKNOWN, Shape

_LETTER = f"(?:[^\\W\\d_]|[\u0300-\u036f{STAND_INS}])"
_WORD = re.compile(f"{_LETTER}+")
_DOTLESS = re.compile("[ıȷ](?=[\u0300-\u030c])")
_LONE_UNKNOWN = re.compile(rf"(?<![\w{UNKNOWN}])\w?{UNKNOWN}\w?(?![\w{UNKNOWN}])")
# Bullets and the markers of a chart look like these.
_MARKERS = "oO0DxXlI"
# Log-probabilities: what a known word gains, and what is taken off for each kind of doubt.
_KNOWN_WORD, _ODD_CASE, _FOREIGN, _TAKEN, _IDLE_ACCENT, _LONG_SHOT = 3.0, 2.5, 3.0, 4.0, 4.0, 14.0
# Readings that are further than this behind the best are not put to the words.
_CONTENDER = 11.0
_MOST_VOTERS, _LONGEST_WORD = 12, 40


def settle(shapes: dict[str, Shape], lines: list[str], context: str) -> list[str]:
    """Replace the stand-ins for `shapes`. `context` is more text, to tell the language by."""
    choice = {ord(code): shape.best or UNKNOWN for code, shape in shapes.items()}
    if shapes:
        election = _Election(choice, detect(_spell(context, choice), guess=True))
        voters = _voters(shapes, lines)
        # Twice, because a word with two doubtful shapes needs the other one right.
        for _ in range(2):
            election.taken.clear()
            for code in sorted(shapes, key=lambda code: -len(voters[code])):
                election.hold(code, shapes[code], voters[code])
        drawn = [code for code in shapes if shapes[code].drawn]
        is_text = any(election.is_proven(code, voters[code]) for code in drawn)
        for code, shape in shapes.items():
            if shape.drawn and not (is_text and (voters[code] or _can_stand_alone(shape))):
                choice[ord(code)] = " "
            elif choice[ord(code)] == UNKNOWN:
                choice[ord(code)] = shape.otherwise
    return [_without_symbols(_spell(line, choice)) for line in lines]


class _Election:
    def __init__(self, choice: dict[int, str], language: str) -> None:
        self._choice, self._language = choice, language
        # Fonts and readings, of the shapes that have had their turn.
        self.taken: set[tuple[object, str]] = set()

    def hold(self, code: str, shape: Shape, words: list[str]) -> None:
        # A word with another unknown glyph in it can tell nothing.
        self._choice[ord(code)] = "-"
        words = [word for word in words if UNKNOWN not in word.translate(self._choice)]
        odds = {
            reading or UNKNOWN: looks - self._doubt(shape, reading)
            for reading, looks in shape.readings.items()
        } or {UNKNOWN: 0}
        least = max(odds.values()) - _CONTENDER
        best = self._winner(code, {key: odds[key] for key in odds if odds[key] > least}, words)
        # A typeface may have a letter like none that the model has seen. Enough words outvote it.
        if self._is_suspect(code, best, words):
            long_shots = dict.fromkeys(letters(self._language), -_LONG_SHOT)
            best = self._winner(code, long_shots | {best: odds[best]}, words)
        self._choice[ord(code)] = best
        if shape.font and best.isalnum():
            self.taken.add((shape.font, best))

    def _doubt(self, shape: Shape, reading: str) -> float:
        return (
            _FOREIGN * is_foreign(reading, self._language)
            + _TAKEN * ((shape.font, reading) in self.taken)
            # Accents that sit on a letter have joined it by now.
            + _IDLE_ACCENT * (reading in ACCENTS)
        )

    def _winner(self, code: str, odds: dict[str, float], words: list[str]) -> str:
        if len(odds) == 1:
            return next(iter(odds))
        return max(odds, key=lambda reading: odds[reading] + self._support(code, reading, words))

    def _is_suspect(self, code: str, reading: str, words: list[str]) -> bool:
        """Whether a letter, or an unknown glyph, spoils most of its many words."""
        if len(words) < _LONG_SHOT / _KNOWN_WORD or not (reading.isalpha() or reading == UNKNOWN):
            return False
        return has_lexicon(self._language) and self._support(code, reading, words) < len(words)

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
    voters: dict[str, list[str]] = defaultdict(list)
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
