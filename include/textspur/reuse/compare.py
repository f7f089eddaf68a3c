"""The whole path for two documents: align, exclude, join."""

from collections.abc import Sequence
from functools import cached_property

from textspur.document import Document
from textspur.reuse.align import align
from textspur.reuse.counting import counted_length, review
from textspur.reuse.exclusions import Outline, outline
from textspur.reuse.passage import Passage
from textspur.reuse.words import Words, prepare
from textspur.settings import Screening


class Prepared:
    """A document that is ready to be compared with any number of others."""

    def __init__(self, document: Document, settings: Screening) -> None:
        self.document, self.settings = document, settings

    @cached_property
    def words(self) -> Words:
        return prepare(self.document.text)

    @cached_property
    def outline(self) -> Outline:
        return outline(self.document.text, self.document.paragraphs, self.settings)

    def align(self, source: Prepared) -> list[Passage]:
        return align(self.words, source.words)

    def compare(self, source: Prepared) -> list[Passage]:
        raw = self.align(source)
        if not raw:
            return []
        words = self.words, source.words
        return review(raw, self.outline, source.outline.marks, self.settings, words=words)

    def share(self, passages: Sequence[Passage]) -> float:
        return counted_length(passages) / max(self.outline.body_length, 1)
