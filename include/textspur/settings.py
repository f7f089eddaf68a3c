"""Every setting, once."""

from typing import Annotated

from msgspec import Meta, Struct

Positive = Annotated[int, Meta(gt=0)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key is an error, not a silent default."""


class Limits(Section, frozen=True):
    megabytes: Positive = 500
    pages: Positive = 5_000
    characters: Positive = 10_000_000
    seconds: Positive = 300
    memory_megabytes: Positive = 2_048
    unpacked_megabytes: Positive = 2_000
    entries: Positive = 20_000
