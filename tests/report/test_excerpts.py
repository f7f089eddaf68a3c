from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from tests.support.archive import prose
from textspur.document import Document
from textspur.report.bar import stretches
from textspur.report.excerpts import Pair, marked, parts_of
from textspur.report.templating import pages, percent
from textspur.reuse.passage import Kind, Passage


def document(text):
    return Document(format="txt", text=text, paragraphs=[])


def parts(ours, theirs, margin=""):
    pair = Pair((document(margin + ours + margin), document(margin + theirs + margin)), (str, str))
    passage = Passage(len(margin), len(ours), len(margin), len(theirs), Kind.ALTERED)
    return [pair.part(passage, *part) for part in parts_of(passage.length)]


def test_the_sides_stay_level_after_an_insertion():
    start, inserted, rest = prose(1, 10), prose(2, 15), prose(3, 200)
    ours, theirs = zip(*parts(f"{start} {rest}", f"{start} {inserted} {rest}"), strict=True)
    assert len(ours) > 5 and "<mark>" in theirs[0].html
    assert [one.html for one in ours[1:]] == [one.html for one in theirs[1:]]


@given(st.integers(0, 99), st.integers(1, 90), st.integers(1, 90), st.sampled_from([" ", "", "\n"]))
def test_the_parts_hold_all_of_a_passage_and_nothing_around_it(seed, ours, theirs, space):
    texts = [prose(seed, count).replace(" ", space) for count in (ours, theirs)]
    found = parts(*texts, margin=" SECRET ")
    for text, excerpts in zip(texts, zip(*found, strict=True), strict=True):
        covered = {at for one in excerpts for at in range(*one.span)}
        assert covered == set(range(8, 8 + len(text)))
        assert not any("SECRET" in one.html for one in excerpts)


@given(st.text("<>&\"' a%s{}", min_size=1), st.lists(st.tuples(*[st.integers(-5, 30)] * 2)))
def test_marking_changes_no_text(text, spans):
    element = html.fromstring(f"<p>.{marked(text, sorted(spans))}.</p>")
    assert element.text_content() == f".{text}."
    assert {child.tag for child in element} <= {"mark"}


def test_the_bar_shows_a_sentence_in_a_book_and_stays_small():
    book = document(" " * 3_000_000)
    (last,) = stretches(book, [Passage(2_999_940, 60, 0, 60, Kind.VERBATIM)])
    assert last.width >= 0.25 and last.left + last.width <= 100
    many = [Passage(at, 60, 0, 60, Kind.VERBATIM) for at in range(0, 2_999_000, 200)]
    found = stretches(book, many)
    assert len(found) <= 400 and max(one.opacity for one in found) < 0.5
    assert stretches(book, [Passage(0, 500_000, 0, 500_000, Kind.VERBATIM)])[0].opacity == 1


def test_pages_and_shares_in_words():
    assert [pages("en", one) for one in ([], [4, 4], [7, 1, 2, 3])] == ["", "p. 4", "pp. 1–3, 7"]
    shares = [" ".join(percent("en", one).split()) for one in (0, 0.001, 0.999, 1)]
    assert shares == ["0 %", "< 1 %", "99 %", "100 %"]
