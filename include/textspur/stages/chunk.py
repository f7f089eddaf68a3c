"""Chunk: cut each text at sentence ends into overlapping pieces that cover all of it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import pyarrow as pa

from textspur.document import Document, Paragraph, Role
from textspur.keys import key_of_hash
from textspur.language.sentences import sentence_starts
from textspur.settings import Chunks
from textspur.stages.artifacts import Batch, documents_of, parts_of, timed
from textspur.workspace import Workspace

SCHEMA = pa.schema(
    {
        "document_key": pa.int64(),
        "chunk_index": pa.int32(),
        "start_offset": pa.int32(),
        "end_offset": pa.int32(),
        "overlap": pa.int32(),
        "first_page": pa.int32(),
        "last_page": pa.int32(),
        "section": pa.string(),
        "role": pa.string(),
        "text": pa.string(),
        # Offsets into the chunk's text, from 0 to its length.
        "sentence_bounds": pa.list_(pa.int32()),
    }
)
_WORD_START = re.compile(r"\s\S")
_LAST_WORD_START = re.compile(r".*\s(?=\S)", re.DOTALL)
# A longer run without white space is no word, and may be cut anywhere.
_LONGEST_WORD = 1_000
_SECTION_LENGTH = 255


@timed
def chunk(workspace: Workspace, batch: Batch) -> Batch:
    for part in parts_of(workspace, batch):
        documents = documents_of(part.read("extract", "documents"))
        part.write("chunk", "chunks", chunk_documents(documents, workspace.settings.chunks))
    return batch


def chunk_documents(documents: dict[str, Document], settings: Chunks) -> pa.Table:
    rows = [
        (key_of_hash(sha256), index, *row)
        for sha256, document in documents.items()
        for index, row in enumerate(_chunks(document, settings))
    ]
    return pa.table(list(zip(*rows, strict=True)), schema=SCHEMA) if rows else SCHEMA.empty_table()


def _chunks(document: Document, settings: Chunks) -> Iterator[tuple[Any, ...]]:
    text, pages = document.text, document.page_starts
    if not text or text.isspace():
        return
    bounds = _sentence_bounds(document, settings.size)
    outline = _Outline(document)
    start = done = 0
    while done < len(text):
        end = _end(bounds, done, start + settings.size, settings.size)
        piece = text[start:end]
        inner = bounds[bisect_right(bounds, start) : bisect_right(bounds, end)]
        last = start + max(len(piece.rstrip()) - 1, 0)
        yield (
            start,
            end,
            done - start,
            bisect_right(pages, start) or None,
            bisect_right(pages, last) or None,
            *outline.section_and_role(done, end),
            piece,
            [0, *(bound - start for bound in inner)],
        )
        start, done = _next_start(text, bounds, start, end, settings.overlap), end


def _sentence_bounds(document: Document, size: int) -> list[int]:
    """From 0 to the text's length. What is longer than a chunk is cut between words."""
    text = document.text
    starts = sentence_starts(text, document.paragraphs or [Paragraph(0, len(text))])
    bounds = [0]
    for start, end in pairwise([0, *starts[1:], len(text)]):
        while end - start > size:
            if word := _LAST_WORD_START.match(text, start, start + size + 1):
                start = word.end()
            elif later := _WORD_START.search(text, start, min(end, start + _LONGEST_WORD)):
                start = later.start() + 1
            else:
                start = min(end, start + max(size, _LONGEST_WORD))
            bounds.append(start)
        if end > bounds[-1]:
            bounds.append(end)
    return bounds


def _end(bounds: list[int], done: int, aim: int, size: int) -> int:
    """The sentence end nearest to `aim`, but not far past it, after at least one new sentence."""
    after = min(bisect_left(bounds, max(aim, done + 1)), len(bounds) - 1)
    before = bounds[after - 1]
    too_far = bounds[after] - aim > min(aim - before, size // 5)
    return before if before > done and too_far else bounds[after]


def _next_start(text: str, bounds: list[int], start: int, end: int, overlap: int) -> int:
    """The sentence start nearest to `overlap` before `end`, or else the nearest word's."""
    aim, earliest = end - overlap, max(start + 1, end - overlap * 5 // 2)
    near = bounds[bisect_left(bounds, earliest) : bisect_right(bounds, end - overlap // 4)]
    if near := [bound for bound in near if bound < end]:
        return min(near, key=lambda bound: abs(bound - aim))
    word = _WORD_START.search(text, max(start, aim - 1), end)
    return word.start() + 1 if word else end


class _Outline:
    def __init__(self, document: Document) -> None:
        self._text, self._paragraphs = document.text, document.paragraphs
        self._ends = [paragraph.end for paragraph in document.paragraphs]
        self._headings = [p for p in document.paragraphs if p.role is Role.HEADING]
        self._heading_starts = [heading.start for heading in self._headings]

    def section_and_role(self, start: int, end: int) -> tuple[str | None, str]:
        """The last heading before the span's middle, and the role of most of its text."""
        section = None
        if before := bisect_right(self._heading_starts, (start + end) // 2):
            heading = self._headings[before - 1]
            section = self._text[heading.start : min(heading.end, heading.start + _SECTION_LENGTH)]
        sizes: Counter[Role] = Counter()
        first, last = bisect_right(self._ends, start), bisect_left(self._ends, end)
        for paragraph in self._paragraphs[first : last + 1]:
            sizes[paragraph.role] += min(end, paragraph.end) - max(start, paragraph.start)
        return section, max(sizes, key=sizes.__getitem__, default=Role.BODY).value
