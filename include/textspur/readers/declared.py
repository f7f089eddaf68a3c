"""Turn the properties that an office or Markdown file declares into metadata."""

import re
from collections.abc import Mapping
from typing import Any

from textspur.document import Metadata
from textspur.readers.cleaning import clean_value, distinct_values
from textspur.readers.dates import parse_date

_COUNT = re.compile(r"[0-9]{1,10}")
# From here on, a 32-bit number is a negative placeholder that lost its sign.
_SIGN_BIT = 2**31


def declare(
    metadata: Metadata, section: str, values: Mapping[str, Any], fields: Mapping[str, str]
) -> None:
    """Keep `values` as they are spelt under `raw[section]`, and fill the `fields` they name."""
    spelt = json_values(values)
    if spelt:
        metadata.raw[section] = spelt
    for key, field in fields.items():
        if text := clean_value(spelt.get(key)):
            _set(metadata, field, text)


def json_values(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: clean_value(value) if isinstance(value, str) else value
        for key, value in values.items()
        if (name := clean_value(key))
    }


def split_keywords(text: str) -> list[str]:
    return distinct_values(re.split("[,;\n]", text))


def _set(metadata: Metadata, field: str, text: str) -> None:
    match field:
        case "title":
            metadata.title, metadata.title_source = text, "metadata"
        case "authors":
            metadata.authors = [text]
        case "keywords":
            metadata.keywords = split_keywords(text)
        case "created" | "modified" | "printed":
            setattr(metadata, field, parse_date(text))
        case "revision_count" | "editing_seconds":
            setattr(metadata, field, _count(text, 1))
        case "editing_minutes":
            metadata.editing_seconds = _count(text, 60)
        case _:
            setattr(metadata, field, text)


def _count(text: str, unit: int) -> int | None:
    if _COUNT.fullmatch(text) and int(text) * unit < _SIGN_BIT:
        return int(text) * unit
    return None
