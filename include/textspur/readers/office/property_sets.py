"""The declared metadata of DOC and XLS: OLE property sets ([MS-OLEPS])."""

import math
import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from textspur.readers.content import Content
from textspur.readers.declared import declare, json_values
from textspur.readers.office import code_pages
from textspur.readers.office.binary import u16, u32, u32s
from textspur.readers.office.damage import DAMAGE
from textspur.readers.office.draft import Draft

_SUMMARY = {
    1: "code_page",
    2: "title",
    3: "subject",
    4: "authors",
    5: "keywords",
    6: "comments",
    7: "template",
    8: "last_modified_by",
    9: "revision_count",
    10: "editing_seconds",
    11: "printed",
    12: "created",
    13: "modified",
    14: "pages",
    15: "words",
    16: "characters",
    18: "application",
    19: "security",
}
_DOCUMENT_SUMMARY = {
    2: "category",
    14: "manager",
    15: "company",
    23: "application_version",
    26: "content_type",
    27: "content_status",
    28: "language",
}
_SUMMARY_FIELDS = {_SUMMARY[key]: _SUMMARY[key] for key in (*range(2, 6), *range(7, 14), 18)}
_DOCUMENT_FIELDS = {"company": "company", "application_version": "application_version"}
_USER_DEFINED = bytes.fromhex("05d5cdd59c2e1b10939708002b2cf9ae")
_NUMBERS = {2: "<h", 3: "<i", 4: "<f", 5: "<d", 18: "<H", 19: "<I", 20: "<q", 22: "<i", 23: "<I"}
_BOOLEAN, _STRING, _WIDE_STRING, _FILE_TIME, _BLOB = 11, 30, 31, 64, 65
_DICTIONARY, _CODE_PAGE = 0, 1
_START_OF_TIME = datetime(1601, 1, 1, tzinfo=UTC)


def start_draft(format: str, content: Content) -> Draft:
    """A draft with all that the compound file says outside its main streams."""
    draft = Draft(format, content.limits)
    with draft.part("properties"):
        for _, section in _sections(content, "\x05SummaryInformation"):
            values = section.named(_SUMMARY)
            # This one is a span of time, stored as a date.
            if isinstance(edited := values.get("editing_seconds"), datetime):
                values["editing_seconds"] = (edited - _START_OF_TIME) // timedelta(seconds=1)
            declare(draft.metadata, "summary", _spelt(values), _SUMMARY_FIELDS)
    with draft.part("properties"):
        for format_id, section in _sections(content, "\x05DocumentSummaryInformation"):
            if format_id == _USER_DEFINED:
                _keep_custom(draft, json_values(_spelt(section.named(section.dictionary()))))
                continue
            values = section.named(_DOCUMENT_SUMMARY)
            if isinstance(version := values.get("application_version"), int):
                values["application_version"] = f"{version >> 16}.{version & 0xFFFF:04}"
            declare(draft.metadata, "document_summary", _spelt(values), _DOCUMENT_FIELDS)
    for name in content.compound.attachments():
        draft.note("attachments", name)
    return draft


def _keep_custom(draft: Draft, values: dict[str, Any]) -> None:
    """Office keeps values of its own among the user's, such as the id that Office 97 gives."""
    draft.metadata.custom = {key: one for key, one in values.items() if not key.startswith("_PID_")}
    draft.trace_document_id(str(values.get("_PID_GUID") or ""))


class _Section:
    def __init__(self, data: bytes) -> None:
        table = u32s(data, 8, 2 * u32(data, 4))
        # Each value ends where the next begins, so that no byte is read twice.
        starts = sorted(dict(zip(table[1::2], table[::2], strict=True)).items())
        ends = [start for start, _ in starts[1:]] + [len(data)]
        self._values = {key: data[at:end] for (at, key), end in zip(starts, ends, strict=False)}
        declared = self._values.get(_CODE_PAGE, b"")
        self._codec = code_pages.codec(int.from_bytes(declared[4:6], "little"))

    def named(self, names: dict[int, str]) -> dict[str, Any]:
        values = {}
        for key in sorted(names.keys() & self._values.keys()):
            with suppress(*DAMAGE):
                values[names[key]] = self._value(self._values[key])
        return values

    def dictionary(self) -> dict[int, str]:
        data, at, names = self._values.get(_DICTIONARY, bytes(4)), 4, {}
        is_wide = self._codec == code_pages.UTF_16
        for _ in range(u32(data)):
            key, length = u32s(data, at, 2)
            size = length * 2 if is_wide else length
            names[key] = _string(data[at + 8 : at + 8 + size], self._codec)
            at += 8 + size + (-size % 4 if is_wide else 0)
        return names

    def _value(self, data: bytes) -> Any:
        kind = u16(data)
        if kind in _NUMBERS:
            number = struct.unpack_from(_NUMBERS[kind], data, 4)[0]
            return number if math.isfinite(number) else None
        if kind == _BOOLEAN:
            return u16(data, 4) != 0
        if kind == _STRING:
            return _string(data[8 : 8 + u32(data, 4)], self._codec)
        if kind == _WIDE_STRING:
            return _string(data[8 : 8 + 2 * u32(data, 4)], code_pages.UTF_16)
        if kind == _FILE_TIME:
            ticks = struct.unpack_from("<Q", data, 4)[0]
            return _START_OF_TIME + timedelta(microseconds=ticks // 10)
        if kind == _BLOB and data[8:10] == b"{\0":
            return _string(data[8:], code_pages.UTF_16)
        return None


def _sections(content: Content, stream: str) -> Iterator[tuple[bytes, _Section]]:
    data = content.compound.read(stream) if content.compound.has(stream) else b""
    for at in range(28, 28 + 20 * min(u32(data, 24), 2), 20) if data else ():
        yield data[at : at + 16], _Section(data[u32(data, at + 16) :])


def _string(data: bytes, codec: str) -> str:
    return data.decode(codec, "replace").partition("\0")[0]


def _spelt(values: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in values.items()
    }
