import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textspur.readers.cleaning import clean, clean_value


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("Mu\u0308ller", "Müller"),
        ("e\ufb03cient œuvre, ß, x²", "efficient œuvre, ß, x²"),
        ("Sil\xadben\0tren\x07nung", "Silbentrennung"),
        ("a\r\nb\rc\u2028d\te", "a\nb\nc\nd\te"),
        ("𝑥ℎ 𝐀𝛼 \ud835\udc4e 𝗌𝖺𝗇𝗌 ℝ𝔸𝒜", "xh Aα a sans ℝ𝔸𝒜"),
        ("\ud83d\ude00 \ud83d!", "😀 !"),
    ],
)
def test_clean(raw, cleaned):
    assert clean(raw) == cleaned


@settings(derandomize=True)
@given(st.text(st.characters(exclude_categories=())))
def test_clean_text_can_be_stored_and_stays_as_it_is(raw):
    text = clean(raw)
    assert b"\0" not in text.encode()
    assert unicodedata.is_normalized("NFC", text)
    assert clean(text) == text


def test_an_empty_value_is_none():
    assert [clean_value(v) for v in (None, " \0", "\ufeff a ", 3)] == [None, None, "a", "3"]
