import statistics
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tests.support.archive import prose
from textspur.document import Document, Paragraph, Role
from textspur.settings import Chunks
from textspur.stages.chunk import chunk_documents

PIECES = ["word", "Länge", "Ende.", "z. B.", "Was?", "x" * 70, "😀", " ", " ", " ", "\n", "\n\n"]


def chunks_of(text, settings=None, **parts):
    document = Document(format="txt", text=text, **({"paragraphs": []} | parts))
    return chunk_documents({"0" * 64: document}, settings or Chunks()).to_pylist()


@given(st.lists(st.sampled_from(PIECES), max_size=400), st.integers(50, 300), st.integers(0, 25))
def test_chunks_cover_the_text_and_cut_no_word(pieces, size, overlap):
    text = " ".join(pieces)
    chunks = chunks_of(text, Chunks(size, overlap))
    assert "".join(c["text"][c["overlap"] :] for c in chunks) == (text if text.strip() else "")
    for chunk in chunks:
        start, end = chunk["start_offset"], chunk["end_offset"]
        assert chunk["text"] == text[start:end]
        assert chunk["overlap"] in chunk["sentence_bounds"]
        for cut in {start, end} - {0, len(text)}:
            assert text[cut - 1].isspace() or text[cut].isspace()


def test_prose_is_cut_at_sentence_ends_near_the_size():
    chunks = chunks_of(prose(1, 400))
    assert all(chunk["text"].rstrip().endswith(".") for chunk in chunks)
    assert all(chunk["text"].startswith("The ") for chunk in chunks)
    assert 950 < statistics.mean(len(chunk["text"]) for chunk in chunks[:-1]) < 1050
    assert all(50 < a["end_offset"] - b["start_offset"] < 150 for a, b in pairwise(chunks))


def test_text_with_no_spaces_is_still_cut():
    assert [len(chunk["text"]) for chunk in chunks_of("字" * 2500)] == [1000, 1000, 500]


def test_chunks_carry_pages_section_and_role():
    body, references = prose(1, 14), prose(2, 30)
    text = f"Method\n\n{body}\n\nReferences\n\n{references}"
    second = text.index("References")
    paragraphs = [
        Paragraph(0, 6, Role.HEADING),
        Paragraph(8, second - 2),
        Paragraph(second, second + 10, Role.HEADING),
        Paragraph(second + 12, len(text), Role.BIBLIOGRAPHY),
    ]
    # The second page is blank.
    first, *_, last = chunks_of(text, paragraphs=paragraphs, page_starts=[0, 500, 500, second])
    fields = ("first_page", "last_page", "section", "role")
    assert [first[name] for name in fields][::2] == [1, "Method"]
    assert first["last_page"] in (3, 4) and first["role"] == "body"
    assert [last[name] for name in fields] == [4, 4, "References", "bibliography"]
