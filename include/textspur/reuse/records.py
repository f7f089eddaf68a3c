"""A passage as `--json` and the API give it."""

from typing import Any

from textspur.document import Document
from textspur.reuse.passage import Passage


def passage_record(
    passage: Passage, names: tuple[str, str], documents: tuple[Document, Document]
) -> dict[str, Any]:
    return {
        "suspicious": names[0],
        "source": names[1],
        "offset": passage.offset,
        "length": passage.length,
        "source_offset": passage.source_offset,
        "source_length": passage.source_length,
        "kind": passage.kind,
        "excluded": passage.excluded,
        "page": documents[0].page_at(passage.offset),
        "source_page": documents[1].page_at(passage.source_offset),
    }
