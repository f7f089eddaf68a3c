from hypothesis import given
from hypothesis import strategies as st

from textspur.search.words import links, lowered, plain, words_of


@given(
    st.text(st.characters(exclude_categories=()) | st.sampled_from("İßﬁäue '’-")),
    st.sampled_from(["de", "en", "fr", "und"]),
)
def test_any_text_can_be_indexed_and_keeps_its_offsets(text, language):
    lower = lowered(plain(text))
    assert len(lower) == len(plain(text))
    assert {link.partition(" ")[2] for link in links(lower, language)} <= set(words_of(text))
