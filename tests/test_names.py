import pytest

from textspur.labels import Submitter, submitters_from
from textspur.names import could_be, is_generic

STUDENT = [Submitter("kbeisp01", "Katharina Müller-Beispiel")]


@pytest.mark.parametrize(
    "name",
    [
        "Mueller-Beispiel, K.",
        "KATHARINA",
        "Kathi",
        "kbeisp01",
        "k.muller",
        "kmueller",
        "s1234567@example.org",
        "Катя Мюллер",
    ],
)
def test_spellings_of_the_submitter(name):
    assert could_be(name, STUDENT)


def test_a_stranger_needs_known_names_to_be_told():
    assert not could_be("Gustav Schreiber", STUDENT)
    assert could_be("Gustav Schreiber", [Submitter("123456")])
    assert could_be("Gustav Schreiber", [])


@pytest.mark.parametrize(
    "name", ["Microsoft Office User", "Windows-Benutzer", "HP", "admin", "x1", "Gastbenutzer"]
)
def test_generic_names(name):
    assert is_generic(name)


@pytest.mark.parametrize(
    ("identifiers", "names", "expected"),
    [
        ("1.234.567", "", [("1234567", None)]),
        ("1234567.0", "Beispiel, Ada", [("1234567", "Beispiel, Ada")]),
        ("1001, 1002", "Ada Eins; Bo Zwei", [("1001", "Ada Eins"), ("1002", "Bo Zwei")]),
        ("1001 1002", "", [("1001", None), ("1002", None)]),
        ("Ada Eins", "", [(None, "Ada Eins")]),
        ("2021/0457", "", [("2021/0457", None)]),
        ("21 4711", "", [("21 4711", None)]),
        ("1001, B.Sc.", "", [("1001", None)]),
        ("fehlt", "Ada Eins", [(None, "Ada Eins")]),
        ("0000000", "--", []),
    ],
)
def test_submitters_as_offices_write_them(identifiers, names, expected):
    assert submitters_from(identifiers, names) == tuple(Submitter(*pair) for pair in expected)


def test_a_number_is_one_submitter_and_a_name_is_not():
    assert Submitter("0012345").key(1) == Submitter("12345", "Ada").key(2)
    assert Submitter(None, "Ada Eins").key(1) != Submitter(None, "Ada Eins").key(2)
