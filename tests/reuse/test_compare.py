import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reuse.texts import CORPUS, ENGLISH, GERMAN, around, document, filler
from textspur.document import Role
from textspur.reuse.compare import Prepared
from textspur.reuse.counting import counted_length, review
from textspur.reuse.exclusions import Outline, Span, outline
from textspur.reuse.passage import Excluded, Kind, Passage
from textspur.settings import Screening

SOURCE = document(around(GERMAN, 2), around(ENGLISH, 4))
SENTENCES = [sentence.rstrip(".") + "." for sentence in ENGLISH.split(". ")]


def compare(suspicious, source, settings):
    return Prepared(suspicious, settings).compare(Prepared(source, settings))


def shown(suspicious, source=SOURCE, **switches):
    passages = compare(suspicious, source, Screening(**switches))
    return [(suspicious.text[p.offset : p.end].strip(), p.excluded) for p in passages]


@pytest.mark.parametrize("marks", ["„“", "»«", "«»", "“”", '""', "„”", ("« ", " »")])
def test_a_marked_quotation_does_not_count(marks):
    thesis = document(around(GERMAN.join(marks), 1))
    assert shown(thesis) == [(GERMAN, Excluded.QUOTATION)]
    assert shown(thesis, quotations=False) == [(GERMAN, None)]


@pytest.mark.parametrize(
    ("copy", "kept"),
    [((1800, 900), (1000, 800)), ((400, 900), (1300, 700)), ((1200, 1800), (1000, 1000))],
)
def test_an_altered_passage_leaves_its_loose_end_to_a_copy(copy, kept):
    raw = [
        Passage(1000, 1000, 1000, 1000, Kind.ALTERED),
        Passage(*copy, 50_000, copy[1], Kind.VERBATIM),
    ]
    passages = review(raw, Outline([], [], [], 3000), [], Screening())
    assert Passage(*kept, *kept, Kind.ALTERED) in passages
    assert counted_length(passages) == counted_length(raw)


def test_a_citation_alone_hides_nothing():
    assert shown(document(around(f"{GERMAN} (Muster 2020, S. 3)", 1))) == [(GERMAN, None)]


def test_an_unclosed_quotation_ends_with_its_paragraph():
    thesis = document(f"{filler(1)} „{GERMAN}", filler(3), ENGLISH)
    assert shown(thesis) == [(GERMAN, Excluded.QUOTATION), (ENGLISH, None)]


def test_a_quotation_goes_on_after_a_footnote():
    thesis = document(f"„{GERMAN}", (Role.FOOTNOTE, filler(3)), f"{ENGLISH}“ {filler(1)}")
    assert shown(thesis) == [(GERMAN, Excluded.QUOTATION), (ENGLISH, Excluded.QUOTATION)]


def test_inch_marks_and_quoted_terms_hide_nothing():
    copy = ENGLISH.replace("the yard", "“the yard”")
    assert shown(document(f'A 19" rack. {around(copy, 5)}')) == [(copy, None)]


def test_a_passage_is_cut_at_a_quotation_on_both_sides():
    first, second, third, fourth = SENTENCES
    thesis = document(f"{first} {second} “{third}” {fourth}")
    passages = compare(thesis, SOURCE, Screening())
    assert [p.excluded for p in passages] == [None, Excluded.QUOTATION, None]
    assert [SOURCE.text[p.source_offset : p.source_end].rstrip(".") for p in passages] == [
        part.rstrip(".") for part in (f"{first} {second}", third, fourth)
    ]


def test_marks_that_were_copied_along_hide_nothing():
    copy = ENGLISH.replace(SENTENCES[2], f"“{SENTENCES[2]}”")
    assert shown(document(around(copy, 1)), document(around(copy, 2))) == [(copy, None)]


def test_two_works_may_quote_the_same_text():
    a, b = (document(around(f"Muster schreibt: „{GERMAN}“ (2020, S. 3).", n)) for n in (1, 2))
    assert {reason for _, reason in shown(a, b)} == {Excluded.QUOTATION}


def test_two_works_may_quote_the_same_two_texts():
    first, second, third, fourth = SENTENCES
    a, b = (
        document(f"“{first} {second}” {' '.join(filler(n).split()[:16])} “{third} {fourth}”")
        for n in (1, 2)
    )
    assert shown(a, b)
    assert all(reason for _, reason in shown(a, b))


def test_own_words_between_two_quotations_do_not_count():
    first, second, third, fourth = SENTENCES
    own = "Having said so much about machines, our author turns at last to what worries people:"
    passages = shown(document(f"“{first} {second}” {own} “{third} {fourth}”"))
    assert passages
    assert all(reason for _, reason in passages)


@pytest.mark.parametrize(
    "role", [Role.TITLE_PAGE, Role.CONTENTS, Role.BIBLIOGRAPHY, Role.DECLARATION]
)
def test_a_formal_part_is_left_out_with_its_heading(role):
    thesis = document(filler(1), (Role.HEADING, "Heading"), (role, GERMAN))
    assert shown(thesis) == [(GERMAN, Excluded(role))]
    assert Prepared(thesis, Screening()).outline.body_length == len(filler(1)) + 2
    assert shown(thesis, **{role: False}) == [(GERMAN, None)]


def test_a_block_quotation_is_body_that_does_not_count():
    thesis = document(filler(1), (Role.QUOTATION, GERMAN))
    assert shown(thesis) == [(GERMAN, Excluded.QUOTATION)]
    assert Prepared(thesis, Screening()).outline.body_length == len(thesis.text)


@pytest.mark.parametrize(
    ("parts", "flag"),
    [
        ([f"“{' '.join(map(filler, range(4)))}”"], "long_quotation"),
        ([f"“{filler(number)}”" for number in range(8)], "long_quotation"),
        ([(Role.BIBLIOGRAPHY, filler(number)) for number in range(8)], "long_bibliography"),
    ],
)
def test_implausible_parts_are_flagged_and_hide_nothing(parts, flag):
    thesis = document(filler(20), *parts)
    found = outline(thesis.text, thesis.paragraphs, Screening())
    assert [one.name for one in found.flags] == [flag]
    assert (found.spans, found.body_length) == ([], len(thesis.text))


def test_a_very_short_match_does_not_count():
    thesis = document(around(GERMAN, 1))
    assert shown(thesis, shortest_match=500) == [(GERMAN, Excluded.SHORT)]
    assert shown(thesis, shortest_match=500, short_matches=False) == [(GERMAN, None)]


def test_a_copy_that_is_padded_with_other_words_counts():
    padding = filler(9).lower().replace(".", "").split()
    padded = " ".join(
        f"{one} {' '.join(padding[22 * k :][:22])}" for k, one in enumerate(SENTENCES)
    )
    passages = compare(document(padded), SOURCE, Screening())
    assert counted_length(passages) > 0.95 * len(ENGLISH)


def test_a_summary_counts_whole_but_what_it_summarises_does_not():
    paragraphs = CORPUS.document(11).split("\n\n")[:3] + CORPUS.document(12).split("\n\n")[:3]
    summary = " ".join(" ".join(one.split()[:10]).rstrip(".") + "." for one in paragraphs)
    short, long = (Prepared(d, Screening()) for d in (document(summary), document(*paragraphs)))
    [passage] = short.compare(long)
    assert short.share([passage]) > 0.95
    assert counted_length(long.compare(short)) < 1.5 * len(summary)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 100), st.integers(1, 30)), max_size=6))
def test_pieces_count_exactly_outside_the_spans(places):
    spans = [Span(10 * at, 10 * (at + length), Excluded.TEMPLATE) for at, length in places]
    plain = Outline([], [], [], 1000)
    raw = [Passage(0, 1000, 50, 1000, Kind.VERBATIM)]
    pieces = review(raw, plain, plain.marks, Screening(short_matches=False), more_spans=spans)
    hidden = {at for start, end, _ in spans for at in range(start, end)}
    counted = {at for p in pieces if not p.excluded for at in range(p.offset, p.end)}
    assert counted == set(range(1000)) - hidden
    assert sum(p.length for p in pieces) == 1000
    assert all(p.source_offset == p.offset + 50 for p in pieces)
