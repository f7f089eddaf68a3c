"""Block quotations that have no style of their own, known by how they are set."""

import re
from collections import Counter
from typing import NamedTuple

from textspur.document import Paragraph, Role
from textspur.readers.office.styles import Formatting

_SHORTEST = 80
# In points, about a letter's width.
_LEAST_INDENT = 10
_SMALLER = 0.96
_LIST_ITEM = re.compile(r"[•–*-]\s|\(?\w{1,2}[.)]\s")
_CITATION = re.compile(r"(?:\([^()]*\d[^()]*\)|\[[^][]*\d[^][]*\])\.?\Z")
_SENTENCE_ENDS = '.!?:…)]"”“»«’'


class _Setting(NamedTuple):
    left: float
    right: float
    size: float


def mark_block_quotations(
    text: str, paragraphs: list[Paragraph], formats: dict[int, Formatting], default_size: float
) -> None:
    """`formats` has each paragraph's formatting at its first letter, by its start."""
    settings, lengths = {}, Counter[_Setting]()
    for paragraph in paragraphs:
        length = paragraph.end - paragraph.start
        if length >= _SHORTEST and paragraph.role is Role.BODY and paragraph.start in formats:
            its = formats[paragraph.start]
            if not (its.get("in_table") or its.get("listed") or its.get("hanging")):
                size = its.get("size", default_size)
                setting = _Setting(its.get("left", 0), its.get("right", 0), size)
                settings[paragraph.start] = setting
                lengths[setting] += length
    if len(lengths) < 2:
        return
    body = lengths.most_common(1)[0][0]
    previous, block = None, None
    for paragraph in paragraphs:
        if paragraph.role is Role.FOOTNOTE:
            continue
        own = settings.get(paragraph.start, body)
        if own != body and previous and _reads_as_prose(words := _words(text, paragraph)):
            follows_body = previous.role is Role.BODY and settings.get(previous.start) != own
            before = _words(text, previous)
            if own == block or (follows_body and _is_set_off(words, before, own, body)):
                paragraph.role = Role.QUOTATION
        previous, block = paragraph, own if paragraph.role is Role.QUOTATION else None


def _words(text: str, paragraph: Paragraph) -> str:
    return text[paragraph.start : paragraph.end]


def _reads_as_prose(words: str) -> bool:
    """No code, formula or item of a list."""
    is_wordy = sum(map(str.isalpha, words)) >= 0.7 * len(words)
    return is_wordy and words[-1] in _SENTENCE_ENDS and not _LIST_ITEM.match(words)


def _is_set_off(words: str, before: str, own: _Setting, body: _Setting) -> bool:
    if before[-1] not in _SENTENCE_ENDS:
        return False
    is_announced, is_smaller = before[-1] == ":", own.size < _SMALLER * body.size
    if own.left < body.left + _LEAST_INDENT:
        return is_announced and is_smaller
    is_narrower = own.right >= body.right + _LEAST_INDENT
    return is_announced + is_smaller + is_narrower + bool(_CITATION.search(words[-120:])) >= 2
