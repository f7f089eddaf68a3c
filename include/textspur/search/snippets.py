"""The passage that shows why a document was found, and its page.

Tantivy's own snippets read the whole text word by word, and know neither wildcards nor phrases.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec import Struct, structs

from textspur.search.patterns import literal, wildcard
from textspur.search.queries import Forms, forms_of
from textspur.search.schema import ANY_LANGUAGE, NAMED, Entry
from textspur.search.syntax import Phrase
from textspur.search.vocabulary import Vocabulary
from textspur.search.words import LONGEST_WORD, UNSPACED, UNSPACED_LETTER, lowered, spaced

_BEFORE, _LENGTH = 70, 240
_MOST_PHRASES, _MOST_MATCHES = 12, 30
_GAP = r"[\W_]{0,200}+"
_SPACE = re.compile(r"\s+")


class Snippet(Struct):
    text: str = ""
    # Start and end, in `text`, of what matched.
    marks: list[tuple[int, int]] = []
    page: int | None = None
    # The metadata field that it comes from, if not from the document's text.
    field: str | None = None


class _Match(NamedTuple):
    start: int
    end: int
    phrase: int


class Highlighter:
    def __init__(self, phrases: Iterable[Phrase], vocabulary: Vocabulary) -> None:
        self._phrases = list(dict.fromkeys(phrases))[:_MOST_PHRASES]
        self._all_languages = tuple(vocabulary.languages)
        self._starts = vocabulary.starts
        self._forms = cache(lambda phrase, languages: forms_of(phrase, vocabulary, languages))

    def snippet(self, entry: Entry) -> Snippet:
        """From the text if that matches, else from the metadata, else the text's beginning."""
        # The exact class of letters takes far longer to compile, and few texts need it.
        letter = rf"[^\W_{UNSPACED}]" if {"zh", "ja"} & set(entry.languages) else r"[^\W_]"
        languages = tuple(
            one for one in self._all_languages if {one, ANY_LANGUAGE} & set(entry.languages)
        )
        if matches := self._matches(entry.text, "text", languages, letter):
            return _cut(entry.text, matches, entry.page_starts)
        for name, values in entry.fields.items():
            if matches := self._matches(
                text := "; ".join(values), name, self._all_languages, letter
            ):
                return structs.replace(_cut(text, matches, []), field=name)
        return _cut(entry.text, [], entry.page_starts)

    def _matches(
        self, text: str, field: str, languages: tuple[str, ...], letter: str
    ) -> list[_Match]:
        places = ("", field, *(NAMED if field == "text" else ()))
        phrases = [phrase for phrase in self._phrases if phrase.field in places]
        found, lower = [], lowered(text) if phrases else ""
        for number, phrase in enumerate(phrases):
            forms = self._forms(phrase, languages)
            if phrase.edits:
                forms = (forms[0] + _near(phrase, lower),)
            starts = self._starts(phrase.words[0]) if len(forms) == 1 else ()
            pattern = _starting(starts, letter) if starts else _pattern(phrase, forms, letter)
            first = pattern.search(lower)
            if phrase.slop and not first:  # its words have changed places, so one has to do
                at = phrase.words.index(max(phrase.words, key=len))
                pattern = _pattern(Phrase(phrase.words[at : at + 1]), forms[at : at + 1], letter)
                first = pattern.search(lower)
            if first:
                # A lone phrase is shown where it first stands, so the rest need not be read.
                end = len(lower) if phrases[1:] else first.end() + 2 * _LENGTH
                matches = islice(pattern.finditer(lower, first.start(), end), _MOST_MATCHES)
                found += [_Match(*match.span(), number) for match in matches]
        return sorted(found)


@lru_cache(maxsize=256)
def _starting(starts: tuple[str, ...], letter: str) -> re.Pattern[str]:
    return re.compile(
        f"(?:{'|'.join(_opening(one, letter) for one in starts)}){letter}{{0,{LONGEST_WORD}}}+"
    )


def _opening(form: str, letter: str) -> str:
    """It looks behind afterwards, so that `re` skips ahead instead of trying every position."""
    return f"{literal(form)}(?<!{letter}.{{{len(form)}}})"


@lru_cache(maxsize=256)
def _pattern(phrase: Phrase, forms: Forms, letter: str) -> re.Pattern[str]:
    ends = f"(?!{letter})"

    def whole(form: str) -> str:
        return form if UNSPACED_LETTER.match(form) else _opening(form, letter) + ends

    def wild(word: str) -> str:
        pieces = wildcard(word, letter, f"{letter}{{0,{LONGEST_WORD}}}")
        is_short = f"(?={letter}{{0,{LONGEST_WORD}}}+{ends})"
        is_one_letter = pieces[0].endswith("]")
        start = f"{pieces.pop(0)}(?<!{letter}.)" if is_one_letter else f"(?<!{letter})"
        return f"{start}{is_short}(?>{''.join(pieces)}{ends})"

    words = [
        f"(?:{'|'.join(map(whole, choices))})" if choices else wild(word)
        for word, choices in zip(phrase.words, forms, strict=True)
    ]
    between = rf"(?:{_GAP}[^\W_]++){{0,{phrase.slop}}}?" * bool(phrase.slop) + _GAP
    return re.compile(words[0] + "".join(f"(?>{between}{word})" for word in words[1:]))


def _near(phrase: Phrase, text: str) -> tuple[str, ...]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    words = set(spaced(" ".join(set(text.split()))).split())
    found = extract(
        phrase.words[0], sorted(words), scorer=OSA.distance, score_cutoff=phrase.edits, limit=20
    )
    return tuple(word for word, *_ in found)


def _cut(text: str, matches: list[_Match], page_starts: list[int]) -> Snippet:
    first = _best(matches) if matches else _Match(0, 0, 0)
    page = bisect_right(page_starts, first.start)
    start = max(first.start - _BEFORE, page_starts[page - 1] if page else 0)
    if start == first.start - _BEFORE > 0 and (space := _SPACE.search(text, start, first.start)):
        start = space.end()
    end = min(max(start + _LENGTH, first.end), start + 4 * _LENGTH)
    if space := _SPACE.search(text, end, end + 30):
        end = space.start()
    shown, marks, at = "… " * bool(start), [], start
    for match in matches:
        if at <= match.start < end:
            shown += _SPACE.sub(" ", text[at : match.start])
            at = min(match.end, end)
            marked = _SPACE.sub(" ", text[match.start : at])
            marks.append((len(shown), len(shown) + len(marked)))
            shown += marked
    shown += _SPACE.sub(" ", text[at:end]).rstrip() + " …" * bool(text[end : end + 50].strip())
    return Snippet(shown, marks, page or None)


def _best(matches: list[_Match]) -> _Match:
    """The first match that has the most different phrases close behind it."""

    def variety(index: int) -> int:
        stop = bisect_right(matches, (matches[index].start + _LENGTH - _BEFORE,))
        return len({match.phrase for match in matches[index:stop]})

    return matches[max(range(len(matches)), key=variety)]
