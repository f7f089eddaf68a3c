import pytest
from hypothesis import given
from hypothesis import strategies as st

from textspur.web.money import cents_of, money


@given(st.integers(0, 9_999_999), st.sampled_from(["en", "de"]))
def test_a_price_comes_back_from_its_form_to_the_cent(cents, language):
    assert cents_of(money(language, cents)) == cents


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("0,5", 50), ("0.07", 7), (" 12 ", 1200), ("19.99", 1999)]
    + [(bad, None) for bad in ["", "1.234", "1,234.50", "-1", "1e3", "NaN", "100000", "٣"]],
)
def test_only_unambiguous_prices_are_taken(typed, cents):
    assert cents_of(typed) == cents


def test_amounts_are_written_as_the_language_does():
    written = [money(language, 123_456_705, "EUR").split() for language in ("en", "de")]
    assert written == [["1,234,567.05", "EUR"], ["1.234.567,05", "EUR"]]
