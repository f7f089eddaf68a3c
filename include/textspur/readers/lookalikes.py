"""Letters of another script that pass for ours, and characters of no width."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable
from functools import cache

LOOK_ALIKE_LETTERS = "look_alike_letters"
ZERO_WIDTH_CHARACTERS = "zero_width_characters"

_CYRILLIC = dict(
    zip(
        "аеорсухіјѕԁһԛԝӏүкёїӓӧѐАВЕКМНОРСТХУІЈЅԚԜӀҮЁЇӒӦ",
        "aeopcyxijsdhqwlykëïäöèABEKMHOPCTXYIJSQWIYËÏÄÖ",
        strict=True,
    )
)
_GREEK = dict(zip("οόϲϳΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹ", "oócjABEZHIKMNOPTYXC", strict=True))
_ARMENIAN_AND_CHEROKEE = dict(
    zip("օոսհցՕՍՏᎪᏴᏟᎬᎻᎫᏦᏞᎷᏢᏚᎢᏙᎳᏃ", "onuhgOUSABCEHJKLMPSTVWZ", strict=True)
)
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(128) if chr(code).isalpha()}
_GREEK_SYMBOLS = dict(zip("ανρικυ", "avpiku", strict=True))
_PHONETIC_TWINS = {"ɑ": "a", "ɡ": "g"}
_NUMERALS = dict(zip("ⅰⅴⅹⅼⅽⅾⅿⅠⅤⅩⅬⅭⅮⅯ", "ivxlcdmIVXLCDM", strict=True))
# These have honest uses beside Latin letters, so they count only deep in a word or in a known one.
_SYMBOLS = _GREEK_SYMBOLS | _PHONETIC_TWINS | _NUMERALS
_AS_LATIN = _CYRILLIC | _GREEK | _ARMENIAN_AND_CHEROKEE | _FULL_WIDTH | _SYMBOLS
_TO_LATIN = str.maketrans(_AS_LATIN)
# Latin letters hide in Cyrillic and Greek words too. A Latin "I" there is a numeral.
_FROM_LATIN = [
    (re.compile(script), {ord(latin): own for own, latin in twins.items() if latin in common})
    for script, twins, common in (
        ("[\u0400-\u052f]+", dict(list(_CYRILLIC.items())[::-1]), "aeopcyxABEKMHOPCTX"),
        ("[\u0370-\u03ff]+", _GREEK, "oABEZHKMNOPTYX"),
    )
]

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
_FOREIGN = "\u0370-\u058f\u13a0-\u13f5Ａ-Ｚａ-ｚ" + "".join(_PHONETIC_TWINS | _NUMERALS)
_NO_WIDTH = "\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_SUSPECT = re.compile(f"[{_FOREIGN}{_NO_WIDTH}]")
# With "+", `re` would try a match at every character instead of scanning for the first.
_NO_WIDTH_RUN = re.compile(f"[{_NO_WIDTH}][{_NO_WIDTH}]*")
_LATIN_LETTER = re.compile(f"[{_LATIN}]")
_ALPHABETIC = re.compile(f"[{_LATIN}{_FOREIGN}]+")
_FOREIGN_LETTER = re.compile(f"[{_FOREIGN}]")
_SYMBOL_IN_WORD = re.compile(f"[{_LATIN}][a-zß-ÿ]*(?:[{''.join(_AS_LATIN)}][a-zß-ÿ]+)+.?")
_FUNCTION_NAME = re.compile("sin|cos|tan|exp|log|max|min")
# The characters around a word that decide its script where its own letters do not.
_CONTEXT = 40
_NEXT_WORD, _LANGUAGE_SAMPLE = 12, 3000
# Within so many characters, so many disguised words settle a doubtful one.
_COMPANY = ((_NEXT_WORD, 1), (200, 3))
_PLAIN_WORD = re.compile(f"[{_LATIN}][a-zß-ɏ]{{2,39}}")
# Six letters, or four of which a Greek one is inside the word or one is another symbol.
_UNLIKE_FORMULA = re.compile(
    "^(?=.{{4}})(?:.{{6}}|.+[{}].|.*[{}])".format(
        "".join(_GREEK_SYMBOLS), "".join(_PHONETIC_TWINS | _NUMERALS)
    )
)
_TRANSCRIPTION = re.compile(r"[/\[\]ɐɒ-ɠɢ-ʯˈˌː]")


def unmask(text: str) -> tuple[str, Counter[str]]:
    """The text as a reader sees it, and how many characters were disguised, by flag name."""
    counts: Counter[str] = Counter()
    if text.isascii() or not _SUSPECT.search(text):
        return text, counts

    def drop(match: re.Match[str]) -> str:
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        if _joins(match[0], before + after):
            return match[0]
        counts[ZERO_WIDTH_CHARACTERS] += len(match[0]) * _splits_word(match[0], before, after)
        return ""

    visible = _NO_WIDTH_RUN.sub(drop, text)
    folded = fold(visible)
    if folded != visible:
        counts[LOOK_ALIKE_LETTERS] = sum(map(str.__ne__, visible, folded, strict=False))
    return folded, +counts


def fold(text: str) -> str:
    """Replace look-alike letters by those of their word's script. The length stays the same."""
    if text.isascii():
        return text
    pieces, done = [], 0
    # Words such as "a" or "cop" can be swapped whole, and a Greek letter before a word may be a
    # factor. Such doubtful words are folded only among those that are clearly disguised.
    doubtful: list[tuple[int, int, int]] = []
    disguised: list[int] = []
    language = cache(lambda: _language(text))
    while foreign := _FOREIGN_LETTER.search(text, done):
        start = foreign.start()
        while start > done and _LATIN_LETTER.match(text, start - 1):
            start -= 1
        match = _ALPHABETIC.match(text, start)
        assert match
        word, end = match[0], match.end()
        pieces += [text[done:start], word]
        done = end
        if not _LATIN_LETTER.search(word):
            if _passes_for_latin(word) and not _beside_own_script(text, start, end):
                doubtful.append((len(pieces) - 1, start, end))
        elif not _is_phonetic(text, start, end):
            pieces[-1] = _in_one_script(word, _amid_latin(text, start, end))
            if pieces[-1] == word and _spells_word(word, language):
                if _UNLIKE_FORMULA.search(word):
                    pieces[-1] = word.translate(_TO_LATIN)
                else:
                    doubtful.append((len(pieces) - 1, start, end))
            if pieces[-1] != word and _LATIN_LETTER.match(pieces[-1]):
                disguised.append(end)
    for at, start, end in doubtful:
        if _is_among(disguised, start, end) and _amid_latin(text, start, end):
            pieces[at] = pieces[at].translate(_TO_LATIN)
    return "".join([*pieces, text[done:]])


def _is_among(places: list[int], start: int, end: int) -> bool:
    return any(
        bisect(places, end + reach) - bisect(places, start - reach) >= least
        for reach, least in _COMPANY
    )


def _beside_own_script(text: str, start: int, end: int) -> bool:
    """Whether a letter with no twin is so near that the word is part of a foreign phrase."""
    nearby = text[max(start - _NEXT_WORD, 0) : end + _NEXT_WORD]
    return not _AS_LATIN.keys() >= set(_FOREIGN_LETTER.findall(nearby))


def _is_phonetic(text: str, start: int, end: int) -> bool:
    return not _PHONETIC_TWINS.keys().isdisjoint(text[start:end]) and bool(
        _TRANSCRIPTION.search(text, max(start - _NEXT_WORD, 0), end + _NEXT_WORD)
    )


def _spells_word(word: str, language: Callable[[], str]) -> bool:
    """Whether a mixed word, read as Latin, is in the word list. Few get as far as the list."""
    reading = word.translate(_TO_LATIN)
    if not _PLAIN_WORD.fullmatch(reading) or 2 * len(_LATIN_LETTER.findall(word)) < len(word):
        return False
    if _FUNCTION_NAME.fullmatch(_FOREIGN_LETTER.sub("", word)):
        return False
    from textspur.language.lexicon import is_word

    return is_word(reading, "en") or is_word(reading, language())


def _language(text: str) -> str:
    from textspur.language.detect import detect

    return detect(text[:_LANGUAGE_SAMPLE].translate(_TO_LATIN))


def _in_one_script(word: str, amid_latin: bool) -> str:
    readings = [word.translate(_TO_LATIN)] if _passes_for_latin(word) else []
    # Two or three letters, such as "Δx" or "Tμ", are a formula.
    if len(word) > 3 or not amid_latin:
        for script, table in _FROM_LATIN:
            reading = word.translate(table)
            if script.fullmatch(reading) and (not amid_latin or reading[0] >= "\u0400"):
                readings.append(reading)
    return readings[0 if amid_latin else -1] if readings else word


def _passes_for_latin(word: str) -> bool:
    foreign = set(_FOREIGN_LETTER.findall(word))
    if not foreign <= _AS_LATIN.keys():
        return False
    if foreign.isdisjoint(_SYMBOLS):
        return True
    if not foreign <= _SYMBOLS.keys():
        return bool(_LATIN_LETTER.search(word))
    return (
        len(word) > 5 and bool(_SYMBOL_IN_WORD.fullmatch(word)) and not _FUNCTION_NAME.search(word)
    )


def _amid_latin(text: str, start: int, end: int) -> bool:
    """Whether the letters nearby that have no twin are mostly Latin."""
    nearby = text[max(start - _CONTEXT, 0) : start] + text[end : end + _CONTEXT]
    foreign = sum(letter not in _AS_LATIN for letter in _FOREIGN_LETTER.findall(nearby))
    return len(_LATIN_LETTER.findall(nearby)) >= 2 * foreign


def _joins(run: str, neighbours: str) -> bool:
    """Arabic and Indic scripts, and emoji, need their joiners."""
    return run in ("\u200c", "\u200d") and any(
        "\u0590" <= letter < "\u1e00" or letter >= "\u2600" for letter in neighbours
    )


def _splits_word(run: str, before: str, after: str) -> bool:
    """Editors leave such characters between words, and typesetters use one to stop a ligature."""
    if run == "\u200c" and before == "f" and after in "fhiklt":
        return False
    if "\u2061" <= run <= "\u2064":
        return False
    return bool(before and after and _ALPHABETIC.fullmatch(before + after))
