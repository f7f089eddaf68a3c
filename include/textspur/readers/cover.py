"""The cover of a format that has no pages, known by its words alone, and the title on it."""

import re
from collections.abc import Callable

from textspur.document import Metadata, Paragraph, Role
from textspur.readers import role_wording as wording

_MOST_PARAGRAPHS, _MOST_CHARACTERS, _FEWEST_LINES = 60, 2000, 3
_LONGEST_LINE, _LONGEST_NAME, _SHORTEST_SENTENCE_WORDS = 300, 60, 5
_MAY_BE_COVER = (Role.BODY, Role.HEADING, Role.TITLE_PAGE)

_FORMAL = re.compile(rf"(?:\S+ ){{0,4}}\S*?(?:{wording.FORMALITIES}|{wording.COVER_FIELDS})")
_FIELD = re.compile(r"[^:]{2,30}:")
_DATE = re.compile(r"\b(?:19|20)\d\d\b")
# A full stop after a word that is no abbreviation of a degree or a name.
_SENTENCE_END = re.compile(r"(?:\b(?!habil|prof)[^\W\d]{4,}|\w{5,}|\d{4}|[\])])[.!][\"”“»’]?\Z")
_STOP = re.compile(r"\b(?!habil|prof|dipl|univ)[a-zß-ž]{4,}[.!?]\s+[^\W\d]")


def mark_cover(
    text: str,
    paragraphs: list[Paragraph],
    metadata: Metadata,
    size_at: Callable[[int], float] = lambda offset: 0,
) -> None:
    """Mark the cover in place, and take the title from it if `metadata` has none.

    `size_at` gives the type size of the paragraph that starts at an offset.
    """
    front = _front(text, paragraphs)
    lines = [(one, line) for one in front for line in _lines(text[one.start : one.end])]
    formal = [words for _, line in lines if _is_formal(words := wording.plain(line))]
    if len(lines) < _FEWEST_LINES or len(formal) < 2 or wording.cover_signs(" ".join(formal)) < 2:
        return
    last = max(at for at, (_, line) in enumerate(lines) if _is_detail(line))
    if last + 1 < len(lines) and _asks_for_name(lines[last][1]):
        last += len(lines[last + 1][1]) <= _LONGEST_NAME
    lines = lines[: last + 1]
    # Prose that was broken into short lines runs on in lower case.
    if 2 * sum(line[0].islower() and line.count(" ") > 2 for _, line in lines) > len(lines):
        return
    if not metadata.title and (title := _title(lines, size_at)):
        metadata.title, metadata.title_source = title, "title_page"
    for paragraph, _ in lines:
        paragraph.role = Role.TITLE_PAGE


def _front(text: str, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The paragraphs before the first section or the first prose."""
    front = []
    # A title may be worded as a sentence, without the full stop.
    clauses = 0
    for paragraph in paragraphs[:_MOST_PARAGRAPHS]:
        if paragraph.role is Role.FOOTNOTE:
            continue
        if paragraph.role not in _MAY_BE_COVER or paragraph.end > _MOST_CHARACTERS:
            break
        words = text[paragraph.start : paragraph.end]
        lines = _lines(words)
        if any(len(line) > _LONGEST_LINE or _opens_section(line) for line in lines):
            break
        is_formula = len(words) <= _LONGEST_LINE and wording.FORMULA.search(wording.plain(words))
        if paragraph.role is not Role.TITLE_PAGE:
            if _STOP.search(words) or (not is_formula and any(map(_is_sentence, lines))):
                break
            clauses += 0 if is_formula else sum(map(wording.is_prose, lines))
            if clauses > 1:
                break
        front.append(paragraph)
    return front


def _lines(words: str) -> list[str]:
    return [line for one in words.splitlines() if (line := one.strip("#*_ \t"))]


def _opens_section(line: str) -> bool:
    return bool(wording.part_named(line) or wording.FIRST_SECTION.match(wording.plain(line)))


def _is_sentence(line: str) -> bool:
    if not line.rstrip('"”“»’').endswith((".", "!")):
        return False
    if wording.is_prose(line):
        return True
    is_field = _FIELD.match(line) and len(line) < 2 * _LONGEST_NAME
    is_long = len(line.split()) >= _SHORTEST_SENTENCE_WORDS
    return is_long and not is_field and _SENTENCE_END.search(line) is not None


def _is_formal(words: str) -> bool:
    """Names an institution, a kind of work, an examiner or the like, and is no clause about one."""
    if wording.FORMULA.search(words):
        return True
    is_label = wording.COVER_LABEL.fullmatch(words) or _FORMAL.match(words)
    return bool(is_label) and not wording.is_prose(words)


def _is_detail(line: str) -> bool:
    is_short = len(line) <= _LONGEST_NAME
    has_form = is_short and (_DATE.search(line) or _FIELD.match(line))
    return bool(has_form) or _is_formal(wording.plain(line))


def _asks_for_name(line: str) -> bool:
    return line.endswith(":") or wording.BY.search(wording.plain(line)) is not None


def _title(lines: list[tuple[Paragraph, str]], size_at: Callable[[int], float]) -> str | None:
    """The line in a title's style, else the largest, else the longest that is no detail."""
    candidates = []
    before = ""
    for paragraph, line in lines:
        named = wording.TITLE_FIELD.match(line)
        is_styled = paragraph.role is Role.TITLE_PAGE
        is_free = not _is_formal(wording.plain(line)) and (is_styled or not _asks_for_name(before))
        size = size_at(paragraph.start)
        if named and line[named.end() :]:
            return line[named.end() :]
        if wording.TITLE_FIELD.fullmatch(before):
            return line
        if is_free and is_styled:
            candidates.append((True, size, -paragraph.start, line))
        elif is_free and len(line.split()) > 2 and not (line[0].islower() or _is_detail(line)):
            candidates.append((False, size, len(line), line))
        before = line
    return " ".join(max(candidates, key=lambda one: one[:3])[3].split()) if candidates else None
