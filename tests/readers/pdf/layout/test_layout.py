from collections import Counter
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readers.pdf.layout.typesetting import justified, line, page, parts, prose, texts, words
from textspur.readers.pdf.layout import lay_out
from textspur.readers.pdf.page import Line


def test_paragraphs_part_at_gaps_indents_and_short_lines():
    lines = [
        line("One starts here and", 100, right=450),
        line("fills its last line.", 112, right=450),
        line("Two is indented and", 124, 65, right=450),
        line("ends early.", 136),
        line("Three is not. It has", 148, right=450),
        line("a full stop in a full line.", 160, right=450),
        line("It goes on to the edge.", 172, right=450),
        line("Four stands apart.", 196),
    ]
    assert [text.split()[0] for text in texts(page(*lines))] == ["One", "Two", "Three", "Four"]


def test_a_word_runs_on_past_a_footnote_and_a_figure():
    start, end = words(1, 70) + " Hoch-", "wasser " + words(2) + "."
    note, caption = "1 A note on the gauge.", "Figure 2: The bridge"
    layout = lay_out(
        [
            page(*justified(start, 640, runs_on=True), line(note, 740, size=8)),
            page(line("axis", 120, 200, size=7), line(caption, 200, 180), *justified(end, 240)),
        ]
    )
    assert layout.text.split("\n\n") == [note, start[:-1] + end, "axis", caption]
    assert layout.page_starts == [0, layout.text.index("wasser")]
    assert [p.role for p in layout.paragraphs] == ["footnote", "body", "body", "caption"]


def test_a_sentence_runs_on_past_a_figure_in_mid_page():
    start, end, caption = words(1), words(2) + ".", "Figure 2: The bridge"
    lines = [*justified(start, 100, runs_on=True), line(caption, 300, 180), *justified(end, 340)]
    assert texts(page(*lines)) == [f"{start} {end}", caption]


def test_a_stamp_in_the_margin_cuts_no_sentence():
    start, end = words(1), words(2) + "."
    stamp = Line("Received in March", 10, 300, 22, 720, 10, upright=False)
    found = texts(page(*justified(start, 640, runs_on=True), stamp), page(*justified(end, 100)))
    assert found == [stamp.text, f"{start} {end}"]


def test_the_roles_of_a_thesis():
    pages = [
        page(
            line("University of Examples", 100, size=24),
            line("Master Thesis", 200, size=24),
            line("How Rivers Move", 300, size=18),
            line("Their Beds", 322, size=18),
            line("Supervisor: A. Placeholder", 500),
        ),
        page(
            line("Contents", 100, size=16),
            line("1 Rivers 1", 130, right=450, bold=True),
            line("1.1 Beds . . . . . . . . 2", 142, right=450),
        ),
        page(
            line("Chapter 1", 100, size=16),
            line("Rivers", 140, size=20),
            *justified(prose(1, 120), 180),
            *justified(f"“{prose(2, 40)}”", 320, 80, 340),
            *justified("Table 2 shows " + words(3) + ".", 400),
            line("References", 500, bold=True),
            line("[1] Alpha, A.: River beds. 2019.", 520),
        ),
    ]
    assert " ".join(role for role, _ in parts(*pages)) == (
        "title_page title_page title_page title_page heading contents contents "
        "heading body quotation body heading bibliography"
    )
    assert lay_out(pages).title == "How Rivers Move Their Beds"


def test_a_first_page_of_prose_is_no_title_page():
    first = page(line("My Thesis on the University", 100, size=20), *justified(prose(1, 40), 140))
    pages = [first, page(*justified(prose(2), 100))]
    assert [role for role, _ in parts(*pages)] == ["heading", "body", "body"]


def test_numbered_lines_of_code_are_no_footnotes():
    code = [line(f"{n} level = read(gauge);", 700 + 10 * n, size=8) for n in range(1, 5)]
    assert {role for role, _ in parts(page(*justified(prose(1, 120), 500), *code))} == {"body"}


def test_empty_pages_keep_their_starts():
    layout = lay_out([page(), page(line("Word", 300)), page()])
    assert (layout.text, layout.page_starts) == ("Word", [0, 0, 4])


LINES = st.builds(
    line,
    st.sampled_from(
        ["-", "a-", "7", "Figure 1: x", "1 note.", "Contents", "/", words(1, 6), prose(2, 9)]
    ),
    st.integers(27, 39).map(lambda row: row * 12),
    st.sampled_from([50, 60, 260, 400]),
    st.sampled_from([0, 8, 10, 10, 10, 16]),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.lists(LINES, max_size=25), max_size=4))
def test_any_lines_keep_their_letters_and_offsets(pages):
    layout = lay_out([page(*lines) for lines in pages])
    printed = "".join(line.text for lines in pages for line in lines)
    assert Counter(filter(str.isalnum, layout.text)) == Counter(filter(str.isalnum, printed))
    assert "\n\n".join(layout.text[p.start : p.end] for p in layout.paragraphs) == layout.text
    assert len(layout.page_starts) == len(pages)
    assert all(a <= b for a, b in pairwise([*layout.page_starts, len(layout.text)]))
