"""A span of one text with the span of another that it matches. Offsets count code points."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

SUMMARY_RATIO = 2.2


class Kind(StrEnum):
    VERBATIM = "verbatim"
    ALTERED = "altered"
    TRANSLATED = "translated"
    PARAPHRASED = "paraphrased"


class Excluded(StrEnum):
    """Why matching text does not count. Where several reasons hold, the first one is given."""

    TITLE_PAGE = "title_page"
    CONTENTS = "contents"
    DECLARATION = "declaration"
    BIBLIOGRAPHY = "bibliography"
    TEMPLATE = "template"
    QUOTATION = "quotation"
    COMMON_PHRASE = "common_phrase"
    OWN_WORK = "own_work"
    SHORT = "short"
    DISMISSED = "dismissed"


class Passage(Struct, frozen=True, gc=False):
    offset: int
    length: int
    source_offset: int
    source_length: int
    kind: Kind
    excluded: Excluded | None = None

    @property
    def end(self) -> int:
        return self.offset + self.length

    @property
    def source_end(self) -> int:
        return self.source_offset + self.source_length

    @property
    def is_deep(self) -> bool:
        """Whether it was found by its meaning, and not by its words."""
        return self.kind in (Kind.TRANSLATED, Kind.PARAPHRASED)

    @property
    def is_summarised(self) -> bool:
        """Whether the source has only a summary of it, so that most of it matches nothing."""
        return self.kind is Kind.ALTERED and self.length > SUMMARY_RATIO * self.source_length

    @property
    def is_lopsided(self) -> bool:
        return self.is_summarised or self.mirrored().is_summarised

    def mirrored(self) -> Passage:
        """The same raw alignment, seen from the source."""
        return replace(
            self,
            offset=self.source_offset,
            length=self.source_length,
            source_offset=self.offset,
            source_length=self.length,
        )


def text_order(passage: Passage) -> tuple[int, int, int, int]:
    return passage.offset, -passage.length, passage.source_offset, passage.source_length
