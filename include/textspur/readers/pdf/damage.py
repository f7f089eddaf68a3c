"""Find pages whose content is broken. PDFium shows what it can of them and says nothing."""

import re
from collections.abc import Sequence
from typing import Any

from isal import isal_zlib
from pypdf.filters import ASCII85Decode
from pypdf.generic import ArrayObject, NullObject, StreamObject

from textspur.readers.pdf.file import PdfFile, tolerated

# Fonts, pictures, colour profiles and indices say what they are. A page's content does not.
_NOT_CONTENT = re.compile(rb"/(?:Subtype|Type|Length1|N)\b")
_DICTIONARY_BYTES = 600
_BLOCK = 1 << 16
_TREE_DEPTH = 64


def damaged_pages(pdf: PdfFile, blank: Sequence[int]) -> list[int]:
    """`blank` are those that draw nothing. Pages count from 0."""
    # Parsing every page again costs more than one look at the raw streams.
    doubtful = blank if pdf.has_valid_index and _streams_inflate(pdf.data) else range(len(pdf))
    tree = pdf.catalog_entry("/Pages") if doubtful else None
    return [] if tree is None else [index for index in doubtful if not _is_whole(tree, index)]


def _streams_inflate(data: bytes) -> bool:
    end = 0
    while (start := data.find(b"stream", end)) >= 0:
        dictionary = data[max(end, start - _DICTIONARY_BYTES) : start].rpartition(b"obj")[2]
        end = data.find(b"endstream", start) + len(b"endstream")
        if end < start or dictionary.endswith(b"end"):
            return False
        if b"/Filter" in dictionary and not _NOT_CONTENT.search(dictionary):
            stream = data[start + len(b"stream") : end].lstrip()
            if not _inflates(stream):
                return False
    return True


def _inflates(stream: bytes) -> bool:
    inflater = isal_zlib.decompressobj()
    try:
        # In blocks, because a small stream can unpack to gigabytes.
        for start in range(0, len(stream), _BLOCK):
            inflater.decompress(stream[start : start + _BLOCK])
    except isal_zlib.error:  # type: ignore[misc]
        return False
    return inflater.eof


def _is_whole(tree: Any, index: int) -> bool:
    with tolerated():
        page = _find_page(tree, index)
        if isinstance(page.get("/Contents", NullObject()), NullObject):
            return True
        contents = page["/Contents"]
        parts = contents if isinstance(contents, ArrayObject) else [contents]
        return all(_decodes(part.get_object()) for part in parts)
    return False


def _find_page(node: Any, index: int) -> Any:
    """Go down the page tree. pypdf's list of pages would parse them all, and fail with any."""
    for _ in range(_TREE_DEPTH):
        if "/Kids" not in node:
            return node
        kids = node["/Kids"]
        if node.get("/Count") == len(kids):
            node, index = kids[index].get_object(), 0
            continue
        for kid in kids:
            node = kid.get_object()
            count = node["/Count"] if node and "/Kids" in node else 1
            if index < count:
                break
            index -= count
    raise LookupError(index)


def _decodes(stream: StreamObject) -> bool:
    # The stream's own `get_data` would recover from errors without a word.
    data = StreamObject.get_data(stream)
    filters: Any = stream["/Filter"] if "/Filter" in stream else []
    names = filters if isinstance(filters, list) else [filters]
    if names[:1] == ["/ASCII85Decode"]:
        data, names = ASCII85Decode.decode(data), names[1:]
    return not data or names[:1] != ["/FlateDecode"] or _inflates(data)
