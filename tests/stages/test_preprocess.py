import pytest

from tests.support.archive import ENGLISH, GERMAN
from textspur.document import Document
from textspur.settings import Chunks, Preprocessing
from textspur.stages.chunk import chunk_documents
from textspur.stages.preprocess import preprocess_chunks


def preprocessed(text, **settings):
    chunks = chunk_documents({"0" * 64: Document(format="txt", text=text, paragraphs=[])}, Chunks())
    return preprocess_chunks(chunks, Preprocessing(**settings)).to_pylist()


def test_german():
    (chunk,) = preprocessed(GERMAN)
    assert chunk["language_key"] == "de"
    assert [" ".join(sentence) for sentence in chunk["sentences"]] == [
        "läuferin laufen . märz straße stadt .",
        "laufen , . . park , groß strecke ; trinken wasser .",
    ]


@pytest.mark.parametrize(
    ("language", "text", "lemmas"),
    [
        ("en", ENGLISH, {"researcher", "mouse", "animal"}),
        ("cs", "Studenti četli knihy o českých městech a psali o nich své dlouhé práce.", {"kniha", "český"}),
        ("sk", "Študenti čítali knihy o slovenských mestách a písali o nich svoje práce.", {"čítať", "mesto"}),
        ("fr", "Les étudiants lisaient l'histoire des chevaux dans les grandes écoles.", {"cheval", "histoire"}),
        ("es", "Los estudiantes leyeron los libros sobre las ciudades más pequeñas.", {"libro", "ciudad"}),
        ("pl", "Studenci czytali książki o polskich miastach i pisali o nich prace.", {"książka", "miasto"}),
        ("hi", "विद्यार्थियों ने पुस्तकालय में बहुत सारी किताबें पढ़ीं और परीक्षा दी।", {"पुस्तकालय"}),
        ("sw", "Wanafunzi walisoma vitabu vingi kwenye maktaba ya chuo kikuu jana.", {"maktaba"}),
    ],
)  # fmt: skip
def test_other_languages(language, text, lemmas):
    (chunk,) = preprocessed(text)
    assert chunk["language_key"] == language
    assert lemmas <= {token for sentence in chunk["sentences"] for token in sentence}


def test_each_chunk_has_its_own_language():
    first, *_, last = preprocessed(" ".join([GERMAN] * 30 + [ENGLISH] * 12))
    assert (first["language_key"], last["language_key"]) == ("de", "en")
    assert "mouse" in last["sentences"][-2]


def test_numbers_symbols_addresses_and_leaders_leave_no_marks():
    text = f"{ENGLISH} Prices 3.14 1,000 § € H2O www.example.org a@example.org . . . . grew"
    assert preprocessed(text)[0]["sentences"][-1] == ["price", "grow"]


def test_a_word_with_no_lemma_is_stemmed_and_keeps_its_letters():
    (chunk,) = preprocessed(f"{GERMAN} Die Größenblörpfes und Größenblörpfem")
    assert chunk["sentences"][-1] == ["größenblörpf"] * 2


def test_the_length_limits_are_settings():
    text = f"{ENGLISH} Cats ate fish. Dinner"
    assert preprocessed(text)[0]["sentences"][-1] == ["fish", "."]
    loose = preprocessed(text, min_word_length=3, min_sentence_tokens=1)
    assert loose[0]["sentences"][-2:] == [["cat", "eat", "fish", "."], ["dinner"]]
