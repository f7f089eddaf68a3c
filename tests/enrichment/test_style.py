import random
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.report.reading import Page
from tests.support.archive import GERMAN, command, ingest, pdf, put, records
from tests.web.site import Site
from textspur.document import Document, Paragraph, Role
from textspur.enrichment.style import style_of
from textspur.report.style import style_plot
from textspur.workspace import Workspace

_THINGS = "garden harbour island kettle ladder meadow orchard quarry valley window bridge".split()
_OTHER_THINGS = "castle dolphin falcon hammer lantern marble rabbit shovel violin walnut".split()
_LINKS = "of the,with a,and the,in the,from the,under the,or a,after the,for a,by this".split(",")


def plain(seed, sentences=10, things=_THINGS):
    chance = random.Random(seed)

    def sentence():
        parts = [
            f"{chance.choice(_LINKS)} {chance.choice(things)}" for _ in range(chance.randint(2, 5))
        ]
        return f"The {chance.choice(things)} is measured {' '.join(parts)}."

    return " ".join(sentence() for _ in range(sentences))


CHATTY = " ".join(
    f"However, I really think that we should not trust our {thing}; indeed, nobody would."
    for thing in _THINGS * 3
)
BODY = [plain(seed) for seed in range(30)]


def document(inserted="", role=Role.BODY, heading=""):
    parts = [(text, Role.BODY) for text in BODY]
    parts[18:18] = [(heading, Role.HEADING), (inserted, role), ("Results", Role.HEADING)]
    starts = accumulate((len(text) + 2 for text, _ in parts), initial=0)
    return Document(
        format="txt",
        text="\n\n".join(text for text, _ in parts),
        paragraphs=[
            Paragraph(at, at + len(text), its)
            for at, (text, its) in zip(starts, parts, strict=False)
        ],
    )


def test_another_hand_is_marked_and_explained():
    mixed = document(CHATTY)
    (stretch,), start = style_of(mixed).stretches, mixed.text.index(CHATTY)
    assert abs(stretch.start - start) < 700 and abs(stretch.end - start - len(CHATTY)) < 700
    assert "," in stretch.frequent and not {"the", *_THINGS} & set(stretch.frequent)
    assert not style_of(document()).stretches


def test_another_subject_is_not():
    assert not style_of(document(plain(99, 35, _OTHER_THINGS))).stretches


@pytest.mark.parametrize(
    "arguments",
    [
        (f"“{CHATTY}”",),
        (CHATTY, Role.QUOTATION),
        (CHATTY, Role.BIBLIOGRAPHY),
        (CHATTY, Role.FOOTNOTE),
        (CHATTY, Role.BODY, "Acknowledgements"),
        (CHATTY, Role.BODY, "Abstract"),
        (" ".join([GERMAN] * 25),),
        ("If x = a, then we have f(x) < b; so it is. " * 50,),
        ("Run 17 of the test 0.25, 3.75, 118.20, 7.00, 64.5 and so on 12.0. " * 50,),
    ],
    ids="marks block bibliography footnote thanks abstract german formulas table".split(),
)
def test_what_is_not_the_authors_prose_has_no_effect(arguments):
    def scores(its):
        return [score for _, score in style_of(its).curve]

    assert scores(document(*arguments)) == scores(document()) != []


def test_one_repeated_sentence_has_no_marks():
    text = "The garden is measured with a ladder in the valley. " * 500
    plot = style_plot(Document(format="txt", text=text, paragraphs=[Paragraph(0, len(text))]))
    assert not plot.bands and "nan" not in plot.points


@given(st.text())
def test_a_short_text_has_no_plot(text):
    assert not style_plot(Document(format="txt", text=text, paragraphs=[Paragraph(0, len(text))]))


def test_the_page_and_the_report_give_a_hint_and_no_share(share, tmp_path):
    pages = ["\n\n".join(BODY[at : at + 3]) for at in range(0, 30, 3)]
    path = put(share / "mixed.pdf", pdf(*pages[:6], CHATTY, *pages[6:]))
    command("check", path, "--report", tmp_path / "checked.html")
    report = Page((tmp_path / "checked.html").read_text("utf-8"))
    # The passage is page 7, and a window reaches a few sentences past it.
    assert report.all("//*[@id='style']//td[1]") == ["pp. 6–8"]
    assert "no part of the share" in report.section("style")
    ingest(share)
    assert records("status")[0]["share"] == 0
    with Workspace() as workspace:
        ada = Site(workspace).client("ada", role="admin")
        page = ada.get(f"/submissions/{records('search', '*')[0]['submission_key']}").text
    assert "The style of 1 stretch departs" in page and page.count('class="band"') == 1
