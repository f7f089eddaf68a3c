import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.clippings.sheets import block, page
from textspur.clippings.articles import split
from textspur.clippings.document import document_of
from textspur.clippings.model import Content, Headline, Stamp
from textspur.clippings.stamps import without_stamps
from textspur.document import Role
from textspur.outcome import Reason

FILLER = ["the council met to hear the new plans and"] * 30
CLOSED = page(block(" It began when", *FILLER, "then went home. "), title="Harbour plans")
OPEN = page(
    block(" It began when", *FILLER, "agreed on a new har-"), title="Harbour plans fail at last"
)
TAIL = page(block("bour for the town, which", "is to be built soon. "))
NOTE = page(block(" The ferry will not run", "on Sunday, as the pier", "is being painted. "))
LONG = page(block(" Later on", *FILLER, "then went home. "))
BLANK = page(content=Content.BLANK)
PHOTO = page(content=Content.PICTURE, pictures=[(100, 100, 900, 900)])


def spans(*pages, starts={}):  # noqa: B006
    return [article.pages for article in split(pages, starts)]


def paragraphs(document):
    return [(one.role, document.text[one.start : one.end]) for one in document.paragraphs]


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ((OPEN, CLOSED), [[0], [1]]),
        ((CLOSED, CLOSED), [[0], [1]]),
        ((OPEN, page(*TAIL[0].blocks, title="Harbour plans fail at last")), [[0, 1]]),
        ((OPEN, TAIL, NOTE, NOTE), [[0, 1], [2], [3]]),
        ((CLOSED, LONG), [[0, 1]]),
        ((NOTE, LONG), [[0], [1]]),
        ((CLOSED, page(*LONG[0].blocks, letter=0.11)), [[0], [1]]),
        ((CLOSED, page(*LONG[0].blocks, title="A subheading", scale=1.1)), [[0, 1]]),
        ((CLOSED, page(block("Continued from page 1 ", " He left. "), title="Pier")), [[0, 1]]),
        ((OPEN, BLANK, TAIL, BLANK, PHOTO, NOTE), [[0, 1, 2], [3], [4], [5]]),
        ((), []),
    ],
)
def test_boundaries(pages, expected):
    assert spans(*pages) == expected


def test_only_a_short_page_with_no_headline_is_a_short_note():
    brief = page(*NOTE[0].blocks, title="No ferry")
    articles = split([LONG, brief, NOTE, BLANK])
    assert [article.short_note for article in articles] == [False, False, True, False]


def test_pages_without_text_get_a_reason():
    blank, photo = split([BLANK, PHOTO])
    assert (blank.reason, blank.detail) == (Reason.NO_TEXT, "The page is blank.")
    assert (photo.reason, len(photo.pictures)) == (Reason.NO_TEXT, 1)
    assert document_of(photo).reason == Reason.NO_TEXT


def test_a_word_is_joined_across_pages():
    [article] = split([OPEN, TAIL])
    assert article.text.endswith("a new harbour for the town, which is to be built soon.")
    assert article.text[article.page_starts[1] :].startswith("bour for")
    assert len(article.paragraphs) == 2


def test_paragraphs_subheadings_and_captions():
    scan, clipping = page(
        block(" One ends here. ", " Two goes on in the", "Subheading", " Three goes on in the"),
        block("The pier in May ", left=800, top=910),
        block("next column.", "It ends here. ", left=800, top=1100),
        block("NORTH SEA", left=800, top=500),
        title="Title",
        pictures=[(800, 300, 1400, 900)],
    )
    clipping.headlines.append(Headline(text="", box=(100, 390, 700, 428), scale=1.2))
    [article] = split([(scan, clipping)])
    assert paragraphs(article) == [
        (Role.HEADING, "Title"),
        (Role.BODY, "One ends here."),
        (Role.BODY, "Two goes on in the"),
        (Role.HEADING, "Subheading"),
        (Role.BODY, "Three goes on in the next column. It ends here."),
        (Role.CAPTION, "The pier in May"),
    ]
    assert article.pictures[0].caption == "The pier in May"


def test_a_merged_article_keeps_the_second_title_as_a_heading():
    [article] = split([CLOSED, OPEN], {1: False})
    assert article.title.text == "Harbour plans"
    assert (Role.HEADING, "Harbour plans fail at last") in paragraphs(article)


def stamped(words):
    stamp = Stamp(text=words, box=(1500, 100, 2100, 140))
    text = block(" The Town Library Archive is", "closed on Sunday. ")
    return page(block(words, left=1500, top=100), text, stamps=[stamp])


def test_a_stamp_that_recurs_is_left_out_however_it_is_misread():
    pages = [stamped("TOWN LIBRARY ARCHIVE"), stamped("T0WN LIBRARV ARCHIVE"), stamped("Gift")]
    body = "The Town Library Archive is closed on Sunday."
    assert [article.text for article in split(pages)][:2] == [body, body]
    assert [len(scan.blocks) for scan in without_stamps(pages)] == [1, 1, 2]
    assert split(pages[:1], known_stamps=["Town Library Archive"])[0].text == body


def test_under_a_stamp_the_legible_words_of_the_article_stay():
    stamp = Stamp(text="", box=(100, 290, 700, 400), certain=True, overprints=True)
    scan, clipping = page(block("The ferry ARCHIVE will", "n#%t run today. "), stamps=[stamp])
    scan.blocks[0].paragraphs[0][1].words[0].confidence = 20
    [article] = split([(scan, clipping)], known_stamps=["TOWN ARCHIVE"])
    assert article.text == "The ferry will run today."


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from([CLOSED, OPEN, TAIL, NOTE, BLANK, PHOTO]), max_size=6),
    st.dictionaries(st.integers(0, 7), st.booleans()),
    st.sampled_from([None, "A", "A title that is longer than any other"]),
)
def test_corrections_hold_and_offsets_are_sound(pages, starts, title):
    articles = split(pages, starts)
    assert [at for article in articles for at in article.pages] == list(range(len(pages)))
    firsts = {article.pages[0] for article in articles}
    assert all((at in firsts) == begins for at, begins in starts.items() if 0 < at < len(pages))
    for article in articles:
        document = document_of(article, title=title)
        assert "\n\n".join(text for _, text in paragraphs(document)) == document.text
        assert document.text.startswith(document.metadata.title or "")
        assert len(document.page_starts) == len(article.pages)
        assert document.page_starts == sorted(document.page_starts)
        assert document.page_starts[-1] <= len(document.text)
