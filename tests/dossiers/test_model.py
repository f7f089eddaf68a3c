from hypothesis import given
from hypothesis import strategies as st

from textspur.dossiers.model import PageFile, natural_order, sheets_of

NAMES = st.builds(
    "{}.{}".format, st.text("aB01²-. ", max_size=3), st.sampled_from(["tif", "TIF", "jpg", "001"])
)


def files(frames):
    return [
        PageFile(name=name, stamp="", size=1, sha256="0", frames=n) for name, n in frames.items()
    ]


def test_natural_order():
    names = ["7.tif", "7-1.tif", "7a.tif", "010.jpg", "p2.tif", "P10.tif", "s.9", "s.10"]
    assert sorted(set(names), key=natural_order) == names


def test_only_a_single_tiff_has_a_colour_twin():
    frames = {"1.jpg": 1, "1.TIF": 1, "2.jpg": 1, "2.tif": 0, "3.jpg": 1, "3.tif": 2}
    assert [(one.name, one.colour_file) for one in sheets_of(1, files(frames))] == [
        ("1.TIF", "1.jpg"),
        ("2.jpg", None),
        ("3.jpg", None),
        ("3.tif", None),
        ("3.tif#2", None),
    ]


@given(st.dictionaries(NAMES, st.integers(0, 3), max_size=8))
def test_no_page_is_lost_or_shares_its_key(frames):
    sheets = list(sheets_of(1, files(frames)))
    assert sum(1 + bool(one.colour_file) for one in sheets) == sum(frames.values())
    assert len({one.page_key for one in sheets}) == len(sheets)
    assert sheets == list(sheets_of(1, files(frames)[::-1]))
