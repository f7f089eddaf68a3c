"""The whole path for two documents, by words and by meaning."""

from functools import cached_property

from textspur.deep.align import align_deep
from textspur.deep.encoder import Encoder
from textspur.deep.vectors import Vectors
from textspur.document import Document
from textspur.reuse.compare import Prepared
from textspur.reuse.passage import Passage
from textspur.settings import Screening


class Embedded(Prepared):
    """Compared with another of its kind, it also finds translations and paraphrases."""

    def __init__(self, document: Document, settings: Screening, encoder: Encoder) -> None:
        super().__init__(document, settings)
        self._encoder = encoder

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors.of(self.document, self._encoder)

    def align(self, source: Prepared) -> list[Passage]:
        raw = super().align(source)
        if isinstance(source, Embedded):
            texts = self.document.text, source.document.text
            raw += align_deep(texts, (self.vectors, source.vectors), raw)
        return raw
