import random

import msgspec
import pytest

from tests.readers.office import test_doc, test_odt, test_pptx, test_rtf, test_spreadsheets
from tests.readers.office.zips import docx, odt, open_file, pack, paragraph, refusal, run, unpack
from textspur.outcome import Reason, Refusal

FILES = {
    "docx": lambda: docx(paragraph("Some text") + paragraph(run("x", '<w:sz w:val="2"/>'))),
    "doc": test_doc.with_everything,
    "odt": lambda: odt(test_odt.BODY, test_odt.STYLES),
    "rtf": lambda: test_rtf.HEAD + test_rtf.BODY,
    "xlsx": test_spreadsheets.new_workbook,
    "xls": test_spreadsheets.with_drawings,
    "pptx": test_pptx.talk,
}


def mutate(data, chance):
    changed = bytearray(data)
    used = [at for at, byte in enumerate(data) if 0 < byte < 255]
    for at in chance.choices(used, k=chance.choice([1, 3, 20])):
        changed[at] = chance.choice([0, 255, chance.randrange(256), *b'9-{}"x'])
    return bytes(changed)


@pytest.mark.parametrize("format", FILES)
def test_mutations_give_a_sound_document_or_a_refusal(format):
    original, chance, documents = FILES[format](), random.Random(format), 0
    for _ in range(250):
        if original.startswith(b"PK") and chance.random() < 0.8:
            parts = unpack(original)
            name = chance.choice(sorted(parts))
            data = pack(parts | {name: mutate(parts[name], chance)})
        else:
            data = mutate(original, chance)
        try:
            document = open_file(data)
        except Refusal:
            continue
        documents += 1
        msgspec.json.encode(document)
        spans = [document.text[one.start : one.end] for one in document.paragraphs]
        assert document.format == "txt" or "\n\n".join(spans) == document.text
    assert documents > 25


@pytest.mark.parametrize("format", FILES)
def test_text_stops_at_the_limit(format):
    data = FILES[format]()
    document = open_file(data, characters=7)
    assert (document.format, document.reason) == (format, Reason.TRUNCATED)
    assert document.text == open_file(data).text[:7].rstrip("\n")


@pytest.mark.parametrize("format", FILES)
def test_a_file_cut_off_early_is_damaged(format):
    assert refusal(FILES[format]()[:150]) is Reason.DAMAGED


def test_zip_limits():
    padded = docx(paragraph("text"), {"padding": bytes(2 << 20)})
    assert refusal(padded, unpacked_megabytes=1) is Reason.TOO_LARGE
    assert refusal(padded, entries=3) is Reason.TOO_LARGE
    assert refusal(padded, unpacked_megabytes=3, entries=4) is None
    assert refusal(docx(paragraph("a" * 500_000)), memory_megabytes=1) is Reason.TOO_LARGE


def with_entities(declarations):
    parts = unpack(docx(paragraph("before") + paragraph("&e9;")))
    parts["word/document.xml"] = (
        f"<!DOCTYPE d [{declarations}]>".encode() + parts["word/document.xml"]
    )
    return open_file(pack(parts), characters=1000)


def test_an_outside_entity_is_never_loaded(tmp_path):
    (tmp_path / "outside.txt").write_text("outside")
    document = with_entities(f'<!ENTITY e9 SYSTEM "{(tmp_path / "outside.txt").as_uri()}">')
    assert (document.text, document.reason) == ("before", Reason.DAMAGED_PART)


def test_nested_entities_do_not_grow_without_bound():
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    document = with_entities(f'<!ENTITY e0 "{"a" * 999}">{levels}')
    assert document.text.startswith("before")
    assert document.detail == "Not read in full: text."


def test_nesting_without_end_is_damage():
    document = open_file(docx(paragraph("kept") + "<w:sdt>" * 5000 + "</w:sdt>" * 5000))
    assert (document.text, document.reason) == ("kept", Reason.DAMAGED_PART)
    assert refusal(rb"{\rtf1" + b"{" * 5000) is Reason.DAMAGED
