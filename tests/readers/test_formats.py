import random
import re
from pathlib import Path

import pytest

from tests.readers.office.compounds import compound
from tests.readers.office.zips import docx, links, open_file, pack, paragraph, refusal
from textspur.outcome import Reason
from textspur.readers.formats import installed_formats

MANUAL = Path(__file__).parents[2] / "docs" / "formats.md"
OTHERS = {
    "zip": pack({"a.txt": "text"}),
    "ods": pack({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
    "xlsb": pack({"_rels/.rels": links(("officeDocument", "xl/workbook.bin"))}),
    "ppt": compound({"PowerPoint Document": b""}),
    "gif": b"GIF89a" + bytes(50),
    "noise": random.Random(0).randbytes(2000),
    "xml": b"\n<?xml version='1.0'?><p>text</p>",
}


@pytest.mark.parametrize("kind", OTHERS)
def test_other_formats_are_unsupported(kind):
    assert refusal(OTHERS[kind]) is Reason.UNSUPPORTED


def test_no_bytes():
    assert refusal(b"") is Reason.EMPTY


def test_the_content_decides():
    assert open_file(docx(paragraph("text")), "thesis.md").format == "docx"
    assert open_file(b"Such a file starts with %PDF-1.7.", "thesis.pdf").format == "txt"


def test_the_manuals_example_adds_a_format(tmp_path, monkeypatch, request):
    blocks = dict(re.findall(r"```(python|toml)\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL))
    (tmp_path / "textspur_vtt.py").write_text(blocks["python"])
    installed = tmp_path / "textspur_vtt-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: textspur-vtt\nVersion: 1\n")
    points = blocks["toml"].replace("project.entry-points.", "").replace('"', "")
    (installed / "entry_points.txt").write_text(points)
    monkeypatch.syspath_prepend(tmp_path)
    installed_formats.cache_clear()
    request.addfinalizer(installed_formats.cache_clear)
    document = open_file(b"WEBVTT\n\n00:01.000 --> 00:04.000\nGood morning.\n")
    assert (document.format, document.text) == ("vtt", "Good morning.")


def test_a_compound_file_that_lost_its_main_entry_is_damaged():
    data = compound({"One": b"", "Two": b"", "Three": b"", "WordDocument": b""})
    assert refusal(data[:1536]) is Reason.DAMAGED
