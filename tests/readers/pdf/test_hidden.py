import random

import pytest

from tests.readers.pdf.making import flags, form, pdf, picture, read, show, stream

SEEN = show("Words that everybody sees.")
SECRET = "secret filler"
NOISE = random.Random(0).randbytes(200 * 200)
BOX = "60 490 200 30 re f\n"
LONG = "".join(show("A line of ordinary type on the page.", y=400 - 14 * n) for n in range(10))


def secret(state="", x=72, y=500, size=11):
    return show(SECRET, x, y, size, state=state)


def placed(name, box="200 0 0 30 60 490"):
    return f"q {box} cm /{name} Do Q\n"


OPTIONS = {
    "extra": [
        picture(NOISE, 200),
        picture(b"\xff" * 4, 2),
        picture(b"\0" * 4, 2),
        form(secret()),
        form(secret("1 g")),
    ],
    "resources": "/XObject<</Noise 4 0 R/White 5 0 R/Black 6 0 R/Form 7 0 R/WhiteForm 8 0 R>>"
    "/ExtGState<</Clear<</ca 0>>/Faint<</ca 0.02>>/Half<</ca 0.5>>/Pale<</ca 0.07>>"
    "/Lighten<</BM/Lighten>>>>",
}
HIDDEN = {
    "white": secret("1 g"),
    "nearly white": secret("0.97 0.98 0.97 rg"),
    "white in CMYK": secret("0 0 0 0 k"),
    "white outline": secret("1 G 1 Tr"),
    "white over other text": secret("1 g", y=700.5),
    "white beside a dark box": "60 400 200 30 re f " + secret("1 g"),
    "white in a dark frame": "60 490 200 30 re 62 492 196 26 re f* " + secret("1 g"),
    "white on a hairline": "0.85 G 0.25 w 60 503 m 260 503 l S " + secret("1 g"),
    "white on a black line": "0.5 w 60 502.5 m 260 502.5 l S " + secret("1 g"),
    "white twice": secret("1 g") + secret("3 Tr"),
    "large and white": secret("1 g", size=60),
    "white on a white picture": placed("White") + secret("1 g"),
    "black on a black picture": placed("Black") + secret(),
    "red on red": "1 0 0 rg " + BOX + secret(),
    "transparent": secret("/Clear gs"),
    "nearly transparent": secret("/Faint gs"),
    "blended away": "1 g " + BOX + secret("0 g /Lighten gs"),
    "invisible": secret("3 Tr"),
    "invisible on a rule": "60 503 200 1 re f " + secret("3 Tr"),
    "invisible on a blank picture": placed("White") + secret("3 Tr"),
    "tiny": secret(size=1),
    "tiny by its matrix": secret("0.1 0 0 0.1 0 0 cm"),
    "tiny and slanting": secret("0.1 0.1 -0.1 0.1 200 200 cm"),
    "squeezed": secret("5 Tz"),
    "off the page": secret(x=700),
    "below the page": secret(y=-40),
    "clipped": secret("0 0 10 10 re W n"),
    "clipped by two far corners": secret("0 0 9 9 re 590 790 9 9 re W n"),
    "under a box": secret() + "1 g " + BOX,
    "under a broad stroke": secret() + "1 G 20 w 60 504 m 260 504 l S",
    "under a picture": secret() + placed("Noise"),
    "white in a form": "/WhiteForm Do",
    "in a shrunk form": placed("Form", "0.1 0 0 0.1 0 0"),
    "in a form off the page": placed("Form", "1 0 0 1 900 0"),
    "in a clipped form": "0 0 10 10 re W n /Form Do",
    "in a transparent form": "/Clear gs /Form Do",
    "in a covered form": "/Form Do 1 g " + BOX,
}
VISIBLE = {
    "white on a dark box": BOX + secret("1 g"),
    "white on a dark picture": placed("Black") + secret("1 g"),
    "white in a form on a dark box": BOX + "/WhiteForm Do",
    "white with a black outline": secret("1 g 2 Tr"),
    "black on a pale box": "q 0.9 g " + BOX + "Q " + secret(),
    "grey": secret("0.75 g"),
    "yellow": secret("1 1 0 rg"),
    "half transparent": secret("/Half gs"),
    "small": secret(size=4),
    "under a marker pen": secret() + "/Half gs 1 1 0 rg " + BOX,
    "in a frame": secret() + "60 490 200 30 re S",
    "invisible over a picture of it": placed("Noise") + secret("3 Tr"),
    "in a form": "/Form Do",
    "after a white copy": secret("1 g") + secret(),
    "after many invisible copies": secret("3 Tr") * 20 + secret(),
    "in a halo": secret("1 G 3 w 1 Tr") + secret(),
    "painted over and drawn again": secret() + "q 1 g " + BOX + "Q " + secret(),
    "a pale watermark": secret("0.93 g", size=70),
    "a transparent watermark": secret("/Pale gs", size=70),
}


@pytest.mark.parametrize("page", ["", "/Rotate 90/CropBox[20 30 580 780]"])
@pytest.mark.parametrize("trick", HIDDEN)
def test_hidden_text_is_flagged_and_set_aside(trick, page):
    document = read(pdf(show("First page."), SEEN + HIDDEN[trick], page=page, **OPTIONS))
    assert flags(document) == {"hidden_text": (12, [2])}
    assert document.asides.hidden == [SECRET]
    assert " ".join(document.text.split()) == "First page. Words that everybody sees."


@pytest.mark.parametrize("page", ["", "/Rotate 90/CropBox[20 30 580 780]"])
@pytest.mark.parametrize("look", VISIBLE)
def test_visible_text_raises_nothing(look, page):
    document = read(pdf(SEEN + VISIBLE[look], page=page, **OPTIONS))
    assert (document.flags, document.asides.hidden) == ([], [])
    assert SECRET in document.text


def test_white_letters_between_words_become_spaces():
    words = " 1 g (x) Tj 0 g ".join(f"({word}) Tj" for word in ["These", "words", "are", "copied"])
    document = read(pdf(f"BT /F 11 Tf 72 700 Td {words} ET"))
    assert document.text.strip() == "These words are copied"
    assert flags(document) == {"hidden_text": (3, [1])}


def test_tiny_letters_inside_a_word_leave_it_whole():
    content = "BT /F 11 Tf 72 700 Td (A cop) Tj /F 0.2 Tf (qq) Tj /F 11 Tf (ied word) Tj ET"
    document = read(pdf(content))
    assert (document.text.strip(), document.asides.hidden) == ("A copied word", ["qq"])


def test_only_the_covered_part_of_a_line_goes():
    document = read(pdf(show("Seen and covered words") + "1 g 122 690 200 30 re f"))
    assert (document.text.strip(), document.asides.hidden) == ("Seen and", ["covered words"])


def test_text_under_an_annotation_is_hidden():
    cover = "/Annots[<</Subtype/Square/Rect[60 490 260 520]/IC[1 1 1]/C[1 1 1]/F 4>>]"
    assert read(pdf(SEEN + secret(), page=cover)).asides.hidden == [SECRET]


def test_text_in_a_layer_that_is_off_is_hidden():
    data = pdf(
        f"{SEEN} /OC /Layer BDC {secret()} EMC",
        extra=["<</Type/OCG/Name(Layer)>>"],
        catalog="/OCProperties<</OCGs[4 0 R]/D<</OFF[4 0 R]>>>>",
        resources="/Properties<</Layer 4 0 R>>",
    )
    assert read(data).asides.hidden == [SECRET]


def test_text_in_empty_glyphs_is_hidden():
    font = (
        "/E<</Type/Font/Subtype/Type3/FontBBox[0 0 0 0]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 97"
        "/LastChar 99/Widths[500 500 500]/Encoding<</Differences[97/a/b/c]>>"
        "/CharProcs<</a 4 0 R/b 4 0 R/c 4 0 R>>>>"
    )
    data = pdf(SEEN + show("abcabc", y=500, font="E"), fonts=font, extra=[stream("500 0 d0")])
    assert read(data).asides.hidden == ["abcabc"]


@pytest.mark.parametrize("order", ["{scan}{inkless}", "{inkless}{scan}", "{inked}{scan}"])
def test_the_text_layer_of_a_scan_is_read(order):
    scan = placed("Noise", "600 0 0 800 0 0")
    content = order.format(scan=scan, inkless="3 Tr " + LONG, inked=LONG)
    document = read(pdf(content, **OPTIONS))
    assert (document.flags, document.reason, document.text.count("ordinary")) == ([], None, 10)


def test_a_blank_background_does_not_turn_invisible_text_into_a_text_layer():
    content = placed("White", "600 0 0 800 0 0") + LONG + secret("3 Tr")
    assert read(pdf(content, **OPTIONS)).asides.hidden == [SECRET]


def test_a_copy_of_other_words_does_not_vouch_for_hidden_ones():
    document = read(pdf(secret("1 g") + show("plain words", y=500) * 2))
    assert (document.text.strip(), document.asides.hidden) == ("plain words", [SECRET])


def test_a_sentence_piled_into_a_blot_is_hidden():
    words = "words that nobody can make out"
    font = "/C<</Type/Font/Subtype/Type1/BaseFont/Courier>>"
    document = read(pdf(SEEN + show(words, y=500, size=10, font="C", state="-5.9 Tc"), fonts=font))
    assert (document.text, list(flags(document))) == ("Words that everybody sees.", ["hidden_text"])


@pytest.mark.parametrize(
    ("before", "hidden", "after", "is_flagged"),
    [
        ("", "12", "", False),
        ("MAE ", "[%]", " 0,55", False),
        ("See https://example.org/", "c7d5eb/", "", False),
        ("See https://example.org/", "a few words", "", True),
        ("See https://example.org/", 'c7d5eb"', "", True),
        ("See www.", "filler_" * 50, "", True),
        ("MAE ", "# " * 200 + "#", "", True),
        ("It was ", "12", "", True),
        ("one", "#", "two", True),
        ("He said ", '"', " so", True),
    ],
)
def test_what_typesetting_hides_is_set_aside_without_a_flag(before, hidden, after, is_flagged):
    line = f"BT /F 11 Tf 72 500 Td ({before}) Tj 1 g ({hidden}) Tj 0 g ({after}) Tj ET"
    document = read(pdf(SEEN + line))
    assert (document.asides.hidden, bool(document.flags)) == ([hidden], is_flagged)


@pytest.mark.parametrize(("sign", "rise"), [("1", 40), ("#", 40), (" # ", 0)])
def test_a_sign_within_each_word_is_no_typesetting(sign, rise):
    words = "copied passage stands right before"
    unseen = f"1 g 1 Tz {rise} Ts ({sign}) Tj 0 g 100 Tz 0 Ts"
    line = " ".join(f"({word[:3]}) Tj {unseen} ({word[3:]} ) Tj" for word in words.split())
    document = read(pdf(f"{SEEN}BT /F 11 Tf 72 500 Td {line} ET"))
    assert document.text.endswith(words)
    assert list(flags(document)) == ["hidden_text"]
