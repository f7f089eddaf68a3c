import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readers.office.zips import open_file, paragraphs
from textspur.document import Flag
from textspur.outcome import Reason


def page(body, head="", **limits):
    source = f'<!DOCTYPE html><html><head><meta charset="utf-8">{head}</head><body>{body}</body>'
    return open_file(source.encode(), **limits)


def test_blocks_are_paragraphs_with_roles():
    document = page(
        "<h1>Moose</h1><p>Gr&uuml;n  <i>und\n </i> w<b>ei</b>ch<br>\n am <q>Bach</q>"
        "<blockquote><p>Zitat</p></blockquote>lose<ul><li>a<li>b</ul><table><tr><td>c<td>d</table>"
        "<pre>e  f</pre>"
    )
    assert (document.format, document.reason) == ("html", None)
    assert paragraphs(document) == [
        ("Moose", "heading"),
        ("Grün und weich\nam “Bach”", "body"),
        ("Zitat", "quotation"),
        *((text, "body") for text in ("lose", *"abcd", "e  f")),
    ]


def test_head_scripts_and_comments_are_no_text():
    head = '<title>Moss</title><meta name="Author" content="Jane Doe"><style>p {}</style>'
    document = page("one<script>if (a<b) run()</script><!-- note --> two", head)
    assert (document.text, document.asides.comments) == ("one two", ["note"])
    assert (document.metadata.title, document.metadata.authors) == ("Moss", ["Jane Doe"])


@pytest.mark.parametrize(
    "hiding",
    [
        "hidden",
        *(
            f'style="{rule}"'
            for rule in ("DISPLAY: none !important", "visibility:hidden", "opacity:0")
        ),
        *(f'style="{rule}"' for rule in ("font-size:0", "font-size: 1px", "color:#FFF")),
    ],
)
def test_hidden_elements_go_to_the_asides(hiding):
    document = page(f"<p>one <span {hiding}><i>filler</i></span>two</p>")
    assert document.text.split() == ["one", "two"]
    assert (document.asides.hidden, document.flags) == (["filler"], [Flag("hidden_text")])


def test_white_text_on_a_ground_is_seen():
    assert page('<div style="background:navy"><p style="color:white">one</div>').text == "one"


def test_no_outside_entity_is_loaded(tmp_path):
    (secret := tmp_path / "secret").write_text("classified")
    source = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{secret.as_uri()}">]><html><p>one &x; two</p>'
    assert open_file(source.encode()).text.endswith("one &x; two")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_declared_encoding_holds(encoding):
    source = f'<?xml version="1.0"?><!-- saved --><html><meta charset="{encoding}"><p>Größe</p>'
    assert open_file(source.encode(encoding)).text == "Größe"


def test_the_name_decides_on_a_fragment():
    assert open_file(b"<p>one</p>", "onlinetext.html").text == "one"
    assert open_file(b"<p>one</p>", "notes.md").format == "md"


@pytest.mark.parametrize(
    "middle", ["<div>" * 5000, "</body></html>", f'<img src="{"A" * 11_000_000}">'], ids=len
)
def test_nothing_is_lost_after_odd_markup(middle):
    assert page(f"<p>one</p>{middle}<p>two</p>").text == "one\n\ntwo"


def test_limits_and_empty_pages():
    assert page("<p>word</p>" * 100, characters=50).reason is Reason.TRUNCATED
    assert page("word " * 100, characters=50).reason is Reason.TRUNCATED
    assert page("").reason is Reason.NO_TEXT


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'<>/&;"= a', "<p", "<!--", "<q>", "</p>", "style", "&#0"])))
def test_any_markup_is_read(pieces):
    assert page("start " + "".join(pieces)).text.startswith("start")
