"""Decide what a hyphen at the end of a line stands for."""

import re
from functools import cached_property
from itertools import takewhile

HYPHENS = "-\xad‐"
# A line can break after these with no space.
JOINERS = HYPHENS + "–—/"
# The end of a compound's first part and the start of its second, so that inflected forms agree.
_SEAM = re.compile(r"-(?<=(...)-)([^\W\d_]{1,6})")
_BROKEN = re.compile(r"-\n(?<=[a-z]-\n)[a-z]")
# Words after which a hyphen stands for a part left out, as in "Ein- und Ausgang".
_CONJUNCTIONS = frozenset(
    ("und", "oder", "bzw", "sowie", "og", "eller", "och", "nebo", "alebo", "lub")
)
# The same, but also common last syllables: "pre- and post-war", but "thous-and".
_MAYBE_CONJUNCTIONS = frozenset(("and", "or", "bis", "als", "noch", "wie", "a", "i", "y", "o", "u"))
# French joins these with a hyphen.
_ATTACHED = frozenset(("là", "même", "mêmes", "être", "dessus", "dessous", "delà", "vous", "ils"))
_PRONOUNS = frozenset(("le", "la", "les", "en", "y", "moi", "lui", "nous"))  # "lisez-le"
# English words that are also endings.
_SUFFIXES = frozenset(
    ("able", "ally", "less", "ness", "ment", "ship", "ties", "ting", "ted", "ing")
)
# How far around a break to look for the whole word; a bound keeps long books linear.
_REACH = 30_000
_LANGUAGE_SAMPLES = 10


class Hyphens:
    """Mends one document's line ends. `text` is its lines with a line feed between them."""

    def __init__(self, text: str) -> None:
        self._text = text

    def mended(self, line: str, following: str, position: int) -> str:
        """`line` without its hyphen, with it, or with it and a space, as `following` needs."""
        stem = line[:-1]
        if line[-1] == "\xad":
            return stem
        if not stem or stem[-1] in " -":
            return line + " "
        if line[-1] not in HYPHENS:
            return line if self._runs_on(line, following) else line + " "
        if following[0] == line[-1] and following[1:2].isalpha():
            return stem  # Czech, Slovak and Polish repeat a real hyphen on the next line.
        token = stem.rpartition(" ")[2]
        head = token if token.isalpha() else _letters(token[:-60:-1])[::-1]
        tail = _letters(following)
        if tail in _CONJUNCTIONS or (
            tail in _MAYBE_CONJUNCTIONS
            and following[len(tail) : len(tail) + 1] in (" ", "/", "")
            and not self._is_word(head + tail, position)
        ):
            return line + " "
        if not (head and tail) or _is_address(token):
            return line
        return line if self._is_compound(head, tail, position) else stem

    def _runs_on(self, line: str, following: str) -> bool:
        """After a dash or slash: "12–14", "input/output" and addresses have no space."""
        if line[-1] == "—":
            return self._language == "en"
        word = following.partition(" ")[0]
        if _is_address(line.rpartition(" ")[2]):
            return word[0].isalnum() and not word.rstrip(".,:").isalpha()
        return line[-2].isalnum() and word[0].isalnum()

    def _is_compound(self, head: str, tail: str, position: int) -> bool:
        if len(head) == 1:
            return head.isupper() or not self._stands_whole(head + tail, position)
        if head.isupper() and tail.isupper() and (head[-3:], tail[:6]) not in self._seams:
            return min(len(head), len(tail)) < 5 and not self._is_word(head + tail, position)
        if tail[0].isupper() or head[-1].isupper() or (head[-3:].rjust(3), tail[:6]) in self._seams:
            return not self._stands_whole(head + tail, position)
        whole = head + tail
        if tail in _ATTACHED or (tail in _PRONOUNS and head.endswith("ez")):
            return self._language == "fr"
        # English joins words with a hyphen so freely that a word list has to help. In German,
        # two words make one closed compound, which no list need hold.
        if self._language == "en" and tail not in _SUFFIXES:
            plain_break = self._breaks_words and (len(head) < 3 or self._is_listed(whole))
            if not plain_break and self._is_listed(head) and self._is_listed(tail):
                return not self._stands_whole(whole, position)
        return not (self._breaks_words or self._is_word(whole, position))

    def _stands_whole(self, word: str, position: int) -> bool:
        """Whether the document has the word unbroken nearby, capitalised or not."""
        text, end = self._text, position + _REACH
        at = max(0, position - _REACH)
        while (at := text.find(word[1:], at + 1, end)) > 0:
            if text[at - 1].lower() == word[0].lower():
                return True
        return False

    def _is_word(self, word: str, position: int) -> bool:
        return self._is_listed(word) or self._stands_whole(word, position)

    def _is_listed(self, word: str) -> bool:
        from textspur.language.lexicon import is_word

        return is_word(word, self._language)

    @cached_property
    def _seams(self) -> set[tuple[str, str]]:
        return set(_SEAM.findall(self._text))

    @cached_property
    def _breaks_words(self) -> bool:
        """False where hyphenation is off, as is Word's default: then line-end hyphens are real."""
        lines = self._text.count("\n")
        return lines < 200 or len(_BROKEN.findall(self._text)) > lines / 150

    @cached_property
    def _language(self) -> str:
        from textspur.language.detect import guess_from_samples

        return guess_from_samples(self._text, _LANGUAGE_SAMPLES)


def _is_address(token: str) -> bool:
    return "://" in token or "www." in token


def _letters(text: str) -> str:
    """The letters that `text` starts with."""
    word = text.partition(" ")[0]
    return word if word.isalpha() else "".join(takewhile(str.isalpha, word))
