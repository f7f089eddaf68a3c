from datetime import UTC, datetime, timedelta

import pytest

from textspur.document import Document, Metadata
from textspur.flags import FLAGS
from textspur.readers.oddities import flag_oddities

MARCH = datetime(2024, 3, 1, 12, tzinfo=UTC)
WORD = "Microsoft Office Word"


@pytest.mark.parametrize(
    ("metadata", "expected"),
    [
        ({}, []),
        ({"created": MARCH, "modified": MARCH - timedelta(days=3)}, ["changed_before_created"]),
        ({"created": MARCH, "modified": datetime(2024, 3, 1, 3)}, []),
        ({"modified": datetime.now() + timedelta(days=3)}, ["future_date"]),
        ({"application": WORD, "created": MARCH.replace(microsecond=5)}, ["fine_timestamp"]),
        ({"application": "LibreOffice", "created": MARCH.replace(microsecond=5)}, []),
        ({"editing_seconds": 120}, ["short_editing_time"]),
        ({"editing_seconds": 0}, []),
        ({"editing_seconds": 36_000}, []),
    ],
)
def test_flags(metadata, expected):
    text = "word " * 10_000
    document = Document(format="docx", text=text, paragraphs=[], metadata=Metadata(**metadata))
    flag_oddities(document)
    assert [flag.name for flag in document.flags] == expected
    assert set(expected) <= set(FLAGS)
