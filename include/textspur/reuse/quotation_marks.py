"""Which quotation marks pair up, and what tells an opening or closing one from an apostrophe."""

import re

# For each opening mark, those that close it.
CLOSERS = {
    "„": ("“", "”", '"', "''"),
    ",,": ("“", "”", '"', "''"),
    "“": ("”", '"', "“"),
    "”": ("”",),
    '"': ('"', "”", "“"),
    "»": ("«", "»"),
    "«": ("»",),
    "``": ("''",),
    ">>": ("<<",),
    "<<": (">>",),
    "‚": ("‘", "’", "'"),
    "‘": ("’", "'"),
    "'": ("'", "’"),
    "`": ("'",),
    "›": ("‹",),
    "‹": ("›",),
}
# These have no other use. Any other mark is one only if it has a partner.
PLAIN_MARKS = frozenset('„“”"»«')
# Each pattern starts with one set of characters, which makes the search fast.
DOUBLE = re.compile(r"""[„“”"»«,<>'`](?:(?<=[„“”"»«])|(?<=,),|(?<=<)<|(?<=>)>|(?<=')'|(?<=`)`)""")
SINGLE = re.compile(r"[‚‘’'`›‹](?<!\w.(?=\w))")

_BEFORE_OPENING = "([{:/–—-"
_QUOTATION_START = re.compile(r"""[^\W_]|[\[…¿¡§]|[‚‘›‹'`„“"»«]\w|\(?\.\.\.|\(…|\(\w\)""")
_ELISION = re.compile(r"(?:\d\d(?:s|er)?|n|ne[mnr]?|s|t|em|tis|twas|till?|cause)\b")
# As in "students' work", "Marx' Werk" and "l' eau". Before a function word, it ends a quotation.
_APOSTROPHE = re.compile(
    r"(?:(?<=[sxzß])|(?<=in)|(?<=\b[cdjlmnt])|(?<=qu)|(?<=\d))['’]\s+"
    r"(?!(?:and|or|but|in|of|on|to|as|at|by|for|with|from|is|are|was|were|which|that|the|an?"
    r"|und|oder|ist|sind|der|die|das|zu|im|et|est)\b)[^\W\d]"
)


def opens(text: str, start: int, end: int) -> bool:
    before = text[start - 1 : start]
    if before.strip() and before not in _BEFORE_OPENING:
        return False
    # French sets a space inside the marks.
    return text[start] in "„«‹" or _QUOTATION_START.match(text, end) is not None


def may_close(text: str, start: int, end: int) -> bool:
    before, mark = text[start - 1 : start], text[start]
    if not (before.isspace() or before in "(["):
        return True
    return (mark in PLAIN_MARKS or mark == "›") and not _QUOTATION_START.match(text, end)


def may_be_elision(text: str, start: int) -> bool:
    """As in "the '90s". A backtick is more often the start of code."""
    return text[start] == "`" or (text[start] in "'‘" and bool(_ELISION.match(text, start + 1)))


def may_be_apostrophe(text: str, start: int) -> bool:
    return _APOSTROPHE.match(text, start) is not None


def is_sure_end(text: str, start: int) -> bool:
    """Sure enough to close a quotation from an earlier paragraph: no inch sign, no loose mark."""
    before, mark = text[start - 1], text[start]
    if before.isspace():
        return mark in "»›"
    return not (before.isdigit() and mark in "\"”'’") and not may_be_apostrophe(text, start)
