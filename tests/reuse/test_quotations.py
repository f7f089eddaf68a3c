import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reuse.test_compare import SENTENCES, shown
from tests.reuse.texts import ENGLISH, GERMAN, around, document, filler
from textspur.document import Role
from textspur.reuse.exclusions import outline
from textspur.reuse.passage import Excluded
from textspur.settings import Screening

WORDS = "one two three four five six"
DOUBLE = ["„“", "»«", "«»", "“”", '""', ("« ", " »"), (",,", '"'), (">>", "<<"), ("``", "''")]
SINGLE = ["‘’", "''", "‚‘", "›‹", ("‹ ", " ›")]


def quoted(*parts):
    thesis = document(*parts)
    spans = outline(thesis.text, thesis.paragraphs, Screening()).spans
    return [thesis.text[start:end] for start, end, _ in spans]


@pytest.mark.parametrize("marks", DOUBLE + SINGLE)
def test_each_kind_of_mark_excludes(marks):
    thesis = document(f"Muster writes: {ENGLISH.join(marks)} (2020, p. 3).")
    assert [reason for _, reason in shown(thesis)] == [Excluded.QUOTATION]


@pytest.mark.parametrize("marks", DOUBLE + SINGLE)
@pytest.mark.parametrize("inside", ["{0} {1} {0}", "{0} ({1}) {0}", "{0} {1}, {1} {0}."])
def test_marks_of_the_same_kind_nest(marks, inside):
    quotation = inside.format(WORDS, "term".join(marks)).join(marks)
    assert quoted(f"Before {quotation} and {WORDS}.") == [quotation]


@pytest.mark.parametrize("marks", DOUBLE + SINGLE)
def test_one_pair_of_marks_holds_several_paragraphs(marks):
    quotation = f"{WORDS}.\n\n{WORDS} {'term'.join(marks)}.\n\n{WORDS}.\n\nEnd.".join(marks)
    assert quoted(*f"Before: {quotation} After {WORDS}.".split("\n\n")) == [quotation]


def test_single_marks_may_open_each_paragraph():
    parts = [f"‘{WORDS}.", f"‘{WORDS}.", f"‘{WORDS}.’"]
    assert quoted(*parts) == ["\n\n".join(parts)]


@pytest.mark.parametrize(
    "later",
    [
        ["The “term” is mine."],
        ['A 24" screen.'],
        [(Role.HEADING, "Next"), "A stray.”"],
        [*map(filler, range(12)), "A stray.”"],
    ],
)
def test_an_unclosed_quotation_is_not_closed_by_chance(later):
    assert quoted(f"“{WORDS}.", ENGLISH, *later) == [f"“{WORDS}."]


def test_a_long_quotation_of_many_paragraphs_is_flagged():
    thesis = document(f"„{GERMAN}", *[ENGLISH] * 8, f"{GERMAN}“")
    found = outline(thesis.text, thesis.paragraphs, Screening())
    assert (found.spans, [flag.name for flag in found.flags]) == ([], ["long_quotation"])


@pytest.mark.parametrize("apostrophe", "'’")
@pytest.mark.parametrize(
    "text",
    [
        "The students' work {} and the teachers' marks.",
        "L'eau {} qu'il n'a pas.",
        "In the '90s {} the students' work grew.",
        "Rock 'n' roll {} Marx' Werk.",
        "The 'models' fail {} the students' work.",
        "A stray 'mark {}.",
        "Call `run` {} the students' work.",
        "cat <<END {}, a >> b, 1,,2",
    ],
)
def test_apostrophes_and_code_open_nothing(text, apostrophe):
    assert quoted(text.format(WORDS).replace("'", apostrophe)) == []


@pytest.mark.parametrize("marks", ["‘’", "''"])
@pytest.mark.parametrize("end", ["end.", "ends"])
def test_apostrophes_close_nothing(marks, end):
    quotation = f"the students' work isn't l'eau {WORDS} {end}".replace("'", marks[1]).join(marks)
    assert quoted(f"So {quotation} and the teachers{marks[1]} marks.") == [quotation]


def test_single_marks_that_were_copied_along_hide_nothing():
    copy = ENGLISH.replace(SENTENCES[2], f"‘{SENTENCES[2]}’")
    assert shown(document(around(copy, 1)), document(around(copy, 2))) == [(copy, None)]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from([*"„“”\"»«‚‘’'›‹,<>` s", WORDS]), min_size=1), max_size=5))
def test_any_marks_give_spans_in_order_and_apart(parts):
    thesis = document(*map("".join, parts))
    spans = outline(thesis.text, thesis.paragraphs, Screening()).spans
    edges = [0, *(edge for span in spans for edge in span[:2]), len(thesis.text)]
    assert edges == sorted(edges)
