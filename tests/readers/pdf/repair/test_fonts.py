"""Fonts whose Unicode is missing or wrong."""

import string

import pytest

from benchmarks.typesetter import face, typeset
from tests.readers.pdf.repair.typeset import GERMAN, GOTHIC, PLAIN, VERA, words_of
from textspur.outcome import Reason, Status
from textspur.readers import read
from textspur.settings import Limits

RUSSIAN = "Вчера вечером мы долго гуляли по городу и говорили о новых книгах, которые прочитали."


def claiming(pdf, font, claims):
    for sign, claim in claims.items():
        entry = b"<%04x><%%04x>" % face(font).number(sign)
        pdf = pdf.replace(entry % ord(sign), entry % ord(claim))
    return pdf


@pytest.mark.parametrize("claim", ["\r", "\x1c", "\uf001", "\ufffd", "Ɵ", "5", "@"])
def test_a_ligature_with_a_wrong_code(claim):
    text = "We define the benefit of a modified profile in 5 steps."
    assert words_of(claiming(typeset(text, VERA, "mapped"), VERA, {"ﬁ": claim})) == text


def test_signs_that_are_printed_inside_a_word_stay():
    text = "Ask info@example about the word2vec and mem2reg tools."
    assert words_of(typeset(text, VERA, "mapped")) == text


@pytest.mark.parametrize(
    "cipher",
    [
        "nopqrstuvwxyzabcdefghijklm",
        "ecdfighjoklmnpuqrstvawxzyb",
        "".join(map(chr, range(0x4E00, 0x4E1A))),
        "".join(map(chr, range(0xE000, 0xE01A))),
    ],
    ids=["shifted", "vowels kept", "other script", "private"],
)
def test_a_font_that_lies_about_every_letter(cipher):
    text = f"{PLAIN} {PLAIN}"
    claims = dict(zip(string.ascii_lowercase, cipher, strict=True))
    assert words_of(claiming(typeset(text, VERA, "mapped"), VERA, claims)) == text


@pytest.mark.parametrize(
    "text", [RUSSIAN * 2, "xkcdqrst bcdfghjk mnpqrstv zxcvbnml qwrtpsdf " * 3 + "end"]
)
def test_an_honest_font_is_believed(text):
    assert words_of(typeset(text, GOTHIC, "mapped")) == text


def test_letters_that_stay_unknown_make_the_document_partial():
    document = read(typeset(f"{PLAIN} {RUSSIAN}", GOTHIC, "cid"), Limits())
    assert "\ufffd" in document.text
    assert document.reason is Reason.UNKNOWN_GLYPHS


def test_unmapped_signs_of_a_formula_are_neither_letters_nor_losses():
    document = read(typeset(f"{GERMAN} ∑ ∂ √ ≈ ∞ Ende", GOTHIC, "stripped"), Limits())
    assert " ".join(document.text.split()) == f"{GERMAN} Ende"
    assert document.status is Status.OK


def test_a_maths_font_is_not_read_as_letters():
    pdf = typeset("x y z", VERA, "stripped").replace(b"/Face", b"/CMEX")
    assert words_of(pdf) == ""


def test_a_letter_with_the_number_of_the_space():
    # The bitmap font numbers its glyphs as they come, so "Q" is the 32nd.
    start = "abcdefghijklm nopqrstuvwxyz, The Big Dog."
    text = f"{start} Queen and Quest met Q in the FAQ room today. {PLAIN}"
    assert len(set(start) - {" "}) == 31
    assert words_of(typeset(text, VERA, "bitmap")) == text


def test_one_unmapped_word_far_into_a_document():
    text = " ".join([PLAIN] * 160) + " Tschüss."
    assert words_of(typeset(text, VERA, "cid")).endswith("winter. Tschüss.")


def test_the_stroke_of_old_tex_fonts():
    # Glyph 32 has no Unicode here. It is set across an l inside a word and an L at its start.
    ma, ly, luk = ("".join(f"{face(VERA).number(s):04x}" for s in w) for w in ("ma", "ly", "Luk"))
    line = f"BT/F 11 Tf 90 600 Td[<{ma}>280<0020>720<{ly}>-400<0020>1040<{luk}>]TJ ET"
    assert words_of(typeset(f"Luk {PLAIN}", VERA, "cid", extra=line)).endswith("mały Łuk")


def test_a_doubled_letter_with_the_number_of_the_space():
    start = "abcdefghijk mnopqrstuvwxyz, The Big Dog. A"
    text = f"{start} yellow ball will fall. {PLAIN}"
    assert len(set(start) - {" "}) == 31
    assert words_of(typeset(text, VERA, "bitmap")).startswith(f"{start} yellow ")


@pytest.mark.parametrize("way", ["stripped", "scrambled"])
def test_the_name_of_a_maths_font_does_not_hide_prose(way):
    assert words_of(typeset(GERMAN, VERA, way).replace(b"/Face", b"/CMEX")) == GERMAN
