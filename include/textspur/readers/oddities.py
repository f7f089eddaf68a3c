"""Flags for metadata that does not add up. An honest student must raise none of them."""

import re
from datetime import UTC, datetime, timedelta

from textspur.document import Document, Flag, Metadata

# Many programs write local time as if it were UTC, or leave the zone out.
_ZONE_SLACK = timedelta(hours=26)
# These write whole seconds (Word even whole minutes), so a fraction came from another tool.
_WHOLE_SECONDS = re.compile(r"Microsoft (Office |Macintosh )?(Word|Excel|PowerPoint)")
_TIMED_FORMATS = ("docx", "doc", "odt", "rtf")
_LONG_TEXT_CHARACTERS = 30_000
_NEXT_TO_NO_SECONDS = 300


def flag_oddities(document: Document) -> None:
    metadata = document.metadata
    created, modified = _instant(metadata.created), _instant(metadata.modified)
    dates = [date for date in (created, modified, _instant(metadata.printed)) if date]
    found = {
        "changed_before_created": created and modified and created - modified > _ZONE_SLACK,
        "future_date": any(date > datetime.now(UTC) + _ZONE_SLACK for date in dates),
        "fine_timestamp": document.format in ("docx", "xlsx", "pptx") and _too_fine(metadata),
        "short_editing_time": document.format in _TIMED_FORMATS and _too_quick(document),
    }
    document.flags += [Flag(name) for name, raised in found.items() if raised]


def _instant(date: datetime | None) -> datetime | None:
    return date if date is None or date.tzinfo else date.replace(tzinfo=UTC)


def _too_fine(metadata: Metadata) -> bool:
    dates = (metadata.created, metadata.modified)
    return bool(_WHOLE_SECONDS.match(metadata.application or "")) and any(
        date.microsecond for date in dates if date
    )


def _too_quick(document: Document) -> bool:
    # Word does not count editing time at all in Germany and some other countries, and writes 0.
    seconds = document.metadata.editing_seconds
    return len(document.text) >= _LONG_TEXT_CHARACTERS and 0 < (seconds or 0) <= _NEXT_TO_NO_SECONDS
