"""A file's bytes, and its container, which is opened once for all formats that ask."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from textspur.scan import Scan
from textspur.settings import Limits

if TYPE_CHECKING:
    from textspur.readers.office.compound import Compound
    from textspur.readers.office.package import Package


class Content:
    def __init__(
        self, data: bytes, limits: Limits, name: str = "", scans: Mapping[int, Scan] | None = None
    ) -> None:
        self.data, self.limits, self.name, self.scans = data, limits, name, scans or {}

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    @property
    def is_compound(self) -> bool:
        """The container of Office before 2007, and of newer files with a password."""
        return self.data.startswith(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")

    @cached_property
    def package(self) -> Package:
        from textspur.readers.office.package import Package

        return Package(self.data, self.limits)

    @cached_property
    def compound(self) -> Compound:
        from textspur.readers.office.compound import Compound

        return Compound(self.data)
