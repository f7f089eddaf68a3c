import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.archive import prose
from textspur.document import Document
from textspur.language.readability import readability, syllables
from textspur.settings import Chunks, Features, Preprocessing
from textspur.stages.chunk import chunk_documents
from textspur.stages.features import measure
from textspur.stages.preprocess import preprocess_chunks

WORDS = "The the and of garden Garden kettle, ladder. meadow; island 42 Tunnel. Zebra!".split()


def measured(*texts, chunks=None):
    documents = {
        f"{2 * number:016x}": Document(format="txt", text=text, paragraphs=[])
        for number, text in enumerate(texts)
    }
    table = preprocess_chunks(chunk_documents(documents, chunks or Chunks()), Preprocessing())
    tables = measure(list(range(len(texts))), table, Features())
    return {name: table.to_pylist() for name, table in tables.items()}


def test_measures_worked_out_by_hand():
    tables = measured(
        "The garden has a kettle, and the garden is in the meadow. They like tunnels."
    )
    (chunk,), (document,) = tables["fact_chunk"], tables["fact_document"]
    assert json.loads(chunk["sentences"]) == [
        ["garden", "kettle", ",", "garden", "meadow", "."],
        ["tunnel", "."],
    ]
    expected = {
        "sentence_count": 2,
        "token_count": 8,
        "unique_token_count": 6,
        "unique_token_ratio": 0.75,
        "char_count": 33,
        "punctuation_count": 3,
        "mean_word_length": 6,
        "mean_sentence_length": 4,
        "written_word_count": 15,
        "written_sentence_count": 2,
        "written_char_count": 76,
        "written_punctuation_count": 3,
        "written_mean_word_length": 59 / 15,
        "written_mean_sentence_length": 7.5,
        "readability": 206.835 - 1.015 * 7.5 - 84.6 * 20 / 15,
    }
    for row in (chunk, document):
        assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_an_empty_ratio_is_null():
    tables = measured("12 34 %", "")
    for row in (*tables["fact_chunk"], *tables["fact_document"]):
        assert row["token_count"] == 0
        assert row["unique_token_ratio"] is row["mean_word_length"] is row["readability"] is None
    assert len(tables["fact_document"]) == 2
    assert tables["fact_chunk"][0]["top_words"] == "[]"


def test_a_documents_measures_do_not_depend_on_its_chunks():
    whole, cut = (measured(prose(1, 90), chunks=c) for c in (Chunks(50_000, 0), Chunks(300, 120)))
    assert cut["fact_document"][0]["chunk_count"] > 20
    assert cut["fact_document"][0] | {"chunk_count": 1} == whole["fact_document"][0]
    assert cut["fact_ngram"] == whole["fact_ngram"]


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=60).map(" ".join), min_size=1, max_size=3)
)
def test_ngrams_equal_a_plain_count_with_ties_by_the_alphabet(texts):
    tables = measured(*texts)
    for chunk in tables["fact_chunk"]:
        sentences = [[t for t in s if t.isalpha()] for s in json.loads(chunk["sentences"])]
        for n, column in enumerate(("top_words", "top_bigrams", "top_trigrams"), 1):
            counts = Counter(
                " ".join(s[i : i + n]) for s in sentences for i in range(len(s) - n + 1)
            )
            most = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
            least = sorted(counts.items(), key=lambda item: (item[1], item[0]))
            assert json.loads(chunk[column]) == [list(item) for item in most[:5]]
            for extreme, expected in (("most", most), ("least", least)):
                wanted = (chunk["document_key"], n, extreme)
                assert expected[:20] == [
                    (row["ngram"], row["count"])
                    for row in tables["fact_ngram"]
                    if (row["document_key"], row["n"], row["extreme"]) == wanted
                ]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", {"like": 1, "table": 2, "walked": 1, "wanted": 2, "boxes": 2, "the": 1}),
        ("de", {"häuser": 2, "quelle": 2, "theater": 3, "liebe": 2}),
        ("fr", {"école": 2, "beaucoup": 2}),
        ("es", {"ciudad": 2, "poeta": 3, "día": 2}),
    ],
)
def test_syllables(language, words):
    assert {word: syllables(word, language) for word in words} == words


def test_each_language_has_the_index_that_suits_it():
    assert readability("de", 2, 20, 40, 5) == pytest.approx(180 - 10 - 117)
    assert readability("cs", 2, 20, 0, 5) == pytest.approx(10 + 25)
    assert readability("zh", 2, 20, 0, 5) is None
