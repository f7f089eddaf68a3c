import unicodedata

import regex
from hypothesis import given
from hypothesis import strategies as st

from textspur.search.links import links
from textspur.search.words import UNSPACED, lowered, plain, words_of


@given(
    st.text(st.characters(exclude_categories=()) | st.sampled_from("İßﬁäue '’-")),
    st.sampled_from(["de", "en", "fr", "und"]),
)
def test_any_text_can_be_indexed_and_keeps_its_offsets(text, language):
    lower = lowered(plain(text))
    assert len(lower) == len(plain(text))
    words = words_of(text)
    assert {link.partition(" ")[2] for link in links(words, language)} <= set(words)


@given(st.text(st.characters(max_codepoint=0x4E10) | st.sampled_from("cfg+# \n\t-ßž×")))
def test_a_word_is_a_run_of_letters_or_the_name_of_a_language(text):
    word = rf"[cfg]\+\+|[cf]#|[{UNSPACED}]|[\p{{L}}\p{{N}}\p{{M}}--[{UNSPACED}]]+"
    text = "".join(one for one in text if unicodedata.category(one) != "Cn")
    assert words_of(text) == regex.findall(word, lowered(plain(text)), regex.V1)


def test_signs_belong_only_to_the_names_of_languages():
    assert words_of("C++/C#, abc++ a+b (g++11) C+") == [
        "c++",
        "c#",
        "abc",
        "a",
        "b",
        "g++",
        "11",
        "c",
    ]
