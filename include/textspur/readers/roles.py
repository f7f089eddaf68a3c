"""Find contents, bibliography and declaration of authorship among any format's paragraphs.

Screening leaves these parts out, so a heading alone never decides: each paragraph under it
has to look like its part, too.
"""

import re
from collections.abc import Callable

from textspur.document import Paragraph, Role
from textspur.readers import role_wording as wording

# Short pieces between two entries (a wrapped line, a signature) go with them, up to this length.
_LONGEST_GAP = 250
# After this much other text, a part is over even without a new heading.
_LONGEST_DETOUR = 3000
_LONGEST_DECLARATION = 4000
_LONGEST_ENTRY = 600
_WINDOW = 400

_UNDECIDED = (Role.BODY, Role.HEADING, Role.QUOTATION)

_PAGE_NUMBER = re.compile(r"[\s.…_](?:\d{1,4}|[ivxl]{1,6}|[IVXL]{1,6})\Z")
_LEADER = re.compile(r"\. ?\. ?\. ?\.|……|\t")
_SOURCE_DETAIL = re.compile(r"(?:1[5-9]|20)\d\d|https?:|www\.|ISBN|(?i:doi)\b")
_REFERENCE_START = re.compile(
    r"\[[^\]]{1,40}\]|(?:\d{1,3}[.)]? |[•–-] ?)?"
    r"(?:(?:\w{2,3} )?[^\W\d][\w'’-]+,? [A-ZÀ-ÞČŘŠŽŁŚŻ](?:\.|\w*[,.:;]|\w* \()|[A-Z]\. ?[A-Z]|http)"
)
_MARKS = b"0123456789.,:;/()[]"


def assign_roles(text: str, paragraphs: list[Paragraph]) -> None:
    """Mark the formal parts in place. Their titles become, or stay, headings."""
    index = 0
    while index < len(paragraphs):
        paragraph = paragraphs[index]
        start, end, role = paragraph.start, paragraph.end, paragraph.role
        index += 1
        if role not in _UNDECIDED:
            if role is Role.CONTENTS:
                index = max(index, _mark_part(text, paragraphs, index - 1, role))
            continue
        # Unstyled titles are short; trying only those keeps this pass cheap.
        is_short = 4 < end - start < 40 and (text[end - 1].isalpha() or text[end - 1] == ":")
        follows_list = index > 1 and paragraphs[index - 2].role is Role.BIBLIOGRAPHY
        may_be_title = is_short or follows_list or role is Role.HEADING
        if may_be_title and (part := wording.part_named(text[start:end])):
            after = _mark_part(text, paragraphs, index, part)
            if after > index:
                paragraph.role, index = Role.HEADING, after
        elif text.startswith(wording.OATH_OPENINGS, start) and _is_oath(text[start:end]):
            index = max(index, _mark_part(text, paragraphs, index - 1, Role.DECLARATION))


def _is_contents_entry(entry: str) -> bool:
    """A title and its page number, or several such with leaders."""
    if not _PAGE_NUMBER.search(entry[-8:]):
        return False
    if _LEADER.search(entry):
        return max(map(len, _LEADER.split(entry))) <= _LONGEST_ENTRY
    return len(entry) <= _LONGEST_GAP and not wording.is_prose(entry)


def _mark_part(text: str, paragraphs: list[Paragraph], first: int, part: Role) -> int:
    """Mark the part that starts at `first`; return the index after its last paragraph."""
    belongs = _BELONGS[part]
    gap: list[Paragraph] = []
    gap_length, after = 0, first
    under_heading = signed = False
    for index in range(first, len(paragraphs)):
        paragraph = paragraphs[index]
        if paragraph.role in (Role.FOOTNOTE, Role.TITLE_PAGE):
            continue
        words = text[paragraph.start : paragraph.end]
        too_far = paragraph.end - paragraphs[first].start > _LONGEST_DECLARATION
        if gap_length > _LONGEST_DETOUR or (part is Role.DECLARATION and too_far):
            break
        if paragraph.role is Role.HEADING and not (part is Role.CONTENTS and _LEADER.search(words)):
            if under_heading or part is Role.DECLARATION or _opens_other_part(words, part):
                break
            under_heading = True
            if part is Role.CONTENTS:
                gap.append(paragraph)
                gap_length += len(words)
        elif under_heading and not _resumes(words, part):
            break
        elif paragraph.role is part or belongs(words):
            for member in (*gap, paragraph) if gap_length <= _LONGEST_GAP else (paragraph,):
                member.role = part
            gap, gap_length, after, under_heading = [], 0, index + 1, False
            signed = signed or (part is Role.DECLARATION and index > first and _is_signature(words))
        elif signed or wording.part_named(words):
            break
        else:
            gap.append(paragraph)
            gap_length += _LONGEST_GAP + len(words) if wording.is_prose(words) else len(words)
    return after


def _opens_other_part(heading: str, part: Role) -> bool:
    is_appendix = part is Role.BIBLIOGRAPHY and wording.APPENDIX.search(wording.plain(heading))
    return bool(is_appendix or wording.part_named(heading))


def _resumes(entry: str, part: Role) -> bool:
    """Whether the heading before was the part's own: "Books", or a wrapped line of the contents."""
    sure_sign = _LEADER.search(entry) if part is Role.CONTENTS else _REFERENCE_START.match(entry)
    return bool(sure_sign) and _BELONGS[part](entry)


def _is_reference(entry: str) -> bool:
    """Names a source, and is thick with digits and punctuation throughout, as prose is not."""
    signs = bool(_REFERENCE_START.match(entry)) + bool(_SOURCE_DETAIL.search(entry))
    if not signs or wording.is_prose(entry):
        return False
    least = 0.04 if signs + (len(entry) <= _LONGEST_GAP) >= 2 else 0.08
    for start in range(0, len(entry), _WINDOW):
        window = entry[max(0, min(start, len(entry) - _WINDOW)) :][:_WINDOW].encode(errors="ignore")
        if len(window) - len(window.translate(None, _MARKS)) < least * len(window):
            return False
    return True


def _is_oath(paragraph: str) -> bool:
    if len(paragraph) > _LONGEST_DECLARATION:
        return False
    words = wording.plain(paragraph[:_LONGEST_ENTRY])
    return bool(wording.OATH.search(words) and wording.OWN_WORK.search(words))


def _is_declaration(paragraph: str) -> bool:
    """Keeps to the subject throughout, or is the line for place, date and signature."""
    between = wording.DECLARATION_TERM.split(wording.plain(paragraph))
    on_subject = len(between) - 1 >= max(1, len(paragraph) / 150) and max(map(len, between)) < 300
    return on_subject or _is_signature(paragraph)


def _is_signature(paragraph: str) -> bool:
    return len(paragraph) < 120 and bool(
        wording.SIGNATURE.search(paragraph.lower())
        or (_SOURCE_DETAIL.search(paragraph) and not wording.is_prose(paragraph))
    )


_BELONGS: dict[Role, Callable[[str], bool]] = {
    Role.CONTENTS: _is_contents_entry,
    Role.BIBLIOGRAPHY: _is_reference,
    Role.DECLARATION: _is_declaration,
}
