"""Find the archive's stamp, and keep it out of the text."""

from collections.abc import Iterable, Sequence

from textspur.clippings.model import Clipping
from textspur.scan import Scan


def recurring_stamps(clippings: Iterable[Clipping]) -> list[str]:
    return []


def without_stamps(
    pages: Sequence[tuple[Scan, Clipping]], known_stamps: Iterable[str] = ()
) -> list[Scan]:
    return [scan for scan, _ in pages]
