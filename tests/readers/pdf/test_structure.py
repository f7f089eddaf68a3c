import struct

import pytest

from tests.readers.pdf.making import stream
from textspur.readers.pdf.structure import open_structure


def packed(positions):
    """A catalog and an Info dictionary in one object stream, listed at these positions in it."""
    catalog, info = b"<</Type/Catalog>> ", b"\n<</Title(Rivers)>>"
    head = b"1 0 2 %d " % len(catalog)
    holder = stream(head + catalog + info, f"/Type/ObjStm/N 2/First {len(head)}")
    data = b"%%PDF-1.5\n3 0 obj\n%b\nendobj\n" % holder
    rows = [(0, 0, 0), *((2, 3, at) for at in positions), (1, 9, 0), (1, len(data), 0)]
    table = b"".join(struct.pack(">BHB", *row) for row in rows)
    index = stream(table, "/Type/XRef/W[1 2 1]/Size 5/Root 1 0 R/Info 2 0 R")
    return data + b"4 0 obj\n%b\nendobj\nstartxref\n%d\n%%%%EOF\n" % (index, len(data))


@pytest.mark.parametrize("positions", [(0, 1), (1, 0), (0, 9)])
def test_a_packed_object_is_found_even_at_a_wrong_position(positions):
    assert open_structure(packed(positions)).trailer["/Info"] == {"/Title": "Rivers"}


def test_only_the_object_that_is_asked_for_is_parsed():
    structure = open_structure(packed((0, 1)))
    assert structure.root_object["/Type"] == "/Catalog"
    assert structure.cache_get_indirect_object(0, 2) is None
