"""The Info dictionary and the file's ids as plain values."""

import codecs
import math
import re
from contextlib import suppress
from typing import Any

from pypdf import PdfReader
from pypdf.generic import BooleanObject, ByteStringObject, TextStringObject

from textspur.readers.cleaning import clean
from textspur.readers.pdf.file import tolerated

_LANGUAGE_MARK = re.compile("\x1b[^\x1b]{1,4}\x1b")
_DEPTH = 4


def read_info(structure: PdfReader) -> dict[str, Any]:
    """Keys lose their slash. A broken entry is left out."""
    info: dict[str, Any] = {}
    with tolerated():
        info = _plain(structure.trailer["/Info"], set())
    return info if isinstance(info, dict) else {}


def read_ids(structure: PdfReader) -> list[str]:
    """The id from when the file was made, and that from its last save."""
    with tolerated():
        ids: Any = structure.trailer["/ID"]
        return [part.get_object().original_bytes.hex() for part in ids]
    return []


def _plain(value: Any, seen: set[int], depth: int = 0) -> Any:
    value = value.get_object()
    if isinstance(value, TextStringObject | ByteStringObject):
        return clean(_LANGUAGE_MARK.sub("", _decode(value)))
    if isinstance(value, str):
        return clean(value.removeprefix("/"))
    if isinstance(value, BooleanObject):
        return bool(value.value)
    if isinstance(value, int):
        return int(value) if abs(value) < 2**63 else str(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    # References can form loops.
    if not isinstance(value, list | dict) or depth > _DEPTH or id(value) in seen:
        return None
    seen.add(id(value))
    if isinstance(value, list):
        return [_plain(item, seen, depth + 1) for item in value]
    entries = {}
    for key, item in value.items():
        with tolerated():
            entries[clean(key.removeprefix("/"))] = _plain(item, seen, depth + 1)
    return entries


def _decode(value: TextStringObject | ByteStringObject) -> str:
    data = bytes(value.original_bytes)
    if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)):
        return data.decode("utf-16", "ignore")
    # Against the standard, many programs write UTF-8 with no mark.
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    return str(value) if isinstance(value, str) else data.decode("cp1252", "replace")
