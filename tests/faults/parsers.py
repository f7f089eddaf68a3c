"""Every parser of the project's own, with sound inputs for a fuzzer to start from."""

import io
import signal
from contextlib import contextmanager, suppress
from itertools import pairwise
from struct import pack

import msgspec
from openpyxl import Workbook

from tests.readers.office import compounds, test_bad_input
from tests.readers.office.compounds import string_property
from tests.readers.pdf import making
from tests.support.archive import GERMAN, zipped
from textspur.outcome import Refusal, TextspurError
from textspur.readers import read
from textspur.readers.dates import parse_date
from textspur.readers.oddities import flag_oddities
from textspur.search.syntax import Parser
from textspur.semester import find_semesters, parse_semester
from textspur.settings import Limits, Semesters
from textspur.sources.archives import Members, list_members
from textspur.sources.file import File
from textspur.sources.manifest import read_manifest
from textspur.sources.patterns import path_labeller, team_of
from textspur.warehouse.dimensions import Dimensions
from textspur.warehouse.documents import DocumentRows

MARKDOWN = f"""---
title: "A title"
author: [Ada Eins, Bo Zwei]
date: 2024-03-31
---
# Heading

{GERMAN} A [link](https://example.org)[^1] <!-- remark -->

> quoted

```python
code
```

| a | b |
|---|---|

Literatur
=========
[^1]: Eins, A. (2020): Title, S. 3-5.
"""
HTML = f"""<!DOCTYPE html><html><head><meta charset="utf-8"><title>A title</title>
<meta name="author" content="Ada Eins"><meta name="dcterms.created" content="2024-03-31T10:00+02:00">
<style>.a {{ display: none; font-size: 1px }} p.b {{ color: #fff }}</style></head><body>
<h1>Heading</h1><p class="a">hidden</p><p style="font-size:2pt;color:rgb(255,255,255);opacity:0.1">pale</p>
<p>{GERMAN}&#8211;&amp;<br><del>gone</del><sup>1</sup></p><!-- remark --><pre> a  b</pre>
<ol start="3"><li>item</li></ol><table><tr><td colspan="2">cell</td></tr></table></body></html>"""
XMP = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
xmlns:mm="http://ns.adobe.com/xap/1.0/mm/" xmlns:e="http://ns.adobe.com/xap/1.0/sType/ResourceEvent#"
xmp:CreateDate="2024-03-31T10:00:00.5+02:00" mm:DocumentID="uuid:0123456789abcdef0123">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">A title</rdf:li></rdf:Alt></dc:title>
<dc:creator><rdf:Seq><rdf:li>Ada Eins</rdf:li></rdf:Seq></dc:creator><mm:DerivedFrom rdf:resource="uuid:1"/>
<mm:History><rdf:Seq><rdf:li e:action="saved" e:when="2024-01-01"/></rdf:Seq></mm:History>
</rdf:Description></rdf:RDF></x:xmpmeta>"""
PAGE = "".join(
    making.show(f"Line {n} of a page that goes on and on, hyphen-", y=700 - 14 * n)
    for n in range(4)
)
PAGE += making.show("white", y=90, state="1 g") + making.show("tiny", y=80, size=1, state="3 Tr")
ROWS = [
    ["Datei", "Semester", "Kurs", "Matrikelnummer", "Name", "Abgabedatum"],
    ["a.pdf", "WS 2023/24", "Moose", "1.234567E+6", "Eins, Ada", "31.03.2024 23:59"],
    ["b.pdf", "SoSe24", "Moose", "1002; 1003", "Bo Zwei und Cy Drei", "2024-03-31T10:00+02:00"],
    ["c.pdf", "2024S", "", "1004", "Di Vier", "3. März 2024"],
    ["d.pdf", "20241", "", "1005", "", "45382"],
]
PATHS = (
    "WS2023/Moose/1001_Ada_Eins.pdf",
    "Gruppe 3-Ada Eins_12345_assignsubmission_file_/a.pdf",
    "SoSe 24/x.zip/Abgaben/Team 1/von_Eins_Ada_aeins_123/a.pdf",
)
PATTERN = "{semester}/**/{course}/{submitter}_{name}*"


def document(data, name=""):
    """As far as the rows that the warehouse would get."""
    with suppress(Refusal):
        found = read(data, Limits(), name)
        flag_oddities(found)
        found = msgspec.json.decode(msgspec.json.encode(found), type=type(found))
        edges = [
            0,
            *(edge for one in found.paragraphs for edge in (one.start, one.end)),
            len(found.text),
        ]
        assert all(earlier <= later for earlier, later in pairwise(edges))
        assert found.page_starts == sorted(found.page_starts)
        assert max(found.page_starts, default=0) <= len(found.text)
        DocumentRows(Dimensions(Semesters())).add("0" * 64, found)


def with_properties():
    values = {
        1: pack("<IH2x", 2, 1252),
        2: string_property("A title", "cp1252"),
        9: string_property("12", "cp1252"),
        10: pack("<IQ", 64, 600_000_000),
        12: pack("<IQ", 64, 132_223_104_005_000_000),
        14: pack("<Ii", 3, 7),
    }
    names = pack("<3I", 1, 2, 5) + "Kurs\0\0".encode("utf-16-le")
    custom = {0: names, 1: pack("<IH2x", 2, 1200), 2: pack("<Id", 5, 1.5), 3: pack("<Id", 7, 4.5e4)}
    return [compounds.property_sets((b"", values), (compounds.USER_DEFINED, custom))]


def properties(data):
    names = "\x05SummaryInformation", "\x05DocumentSummaryInformation"
    document(compounds.doc([("text\r", b"")], streams=dict.fromkeys(names, data[:15_000])))


def manifest(data):
    with suppress(TextspurError):
        msgspec.json.encode(read_manifest(data, "manifest", []))


def manifests():
    book, saved = Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.active.merge_cells("C2:C3")
    book.save(saved)
    return ["\n".join(";".join(f'"{cell}"' for cell in row) for row in ROWS), saved.getvalue()]


def archive(data):
    with suppress(Refusal):
        for member in list_members(File(location="a.zip"), io.BytesIO(data), Limits()) or ():
            if not member.reason:
                Members(io.BytesIO(data), Limits()).read(member.members)


def path(text):
    # No file system has longer names.
    text = "/".join(name[:255] for name in text[:4096].split("/"))
    msgspec.json.encode([path_labeller("/share", PATTERN)(text), team_of(text)])


def pattern(text):
    with suppress(TextspurError):
        path_labeller("/share", text)(PATHS[0])


def of_text(parse):
    return lambda data: parse(data.decode(errors="replace"))


PARSERS = {
    **{name: (document, lambda make=make: [make()]) for name, make in test_bad_input.FILES.items()},
    "property set": (properties, with_properties),
    "old doc": (document, lambda: [compounds.old_doc(b"Some text\r", 0)]),
    "markdown": (lambda data: document(data, "a.md"), lambda: [MARKDOWN]),
    "html": (document, lambda: [HTML]),
    "text": (
        document,
        lambda: [f"Inhalt\n\n1 Moose ... 3\n\n{GERMAN}\n\nLiteratur\n\nEins (2020)."],
    ),
    "xmp": (
        lambda data: document(
            making.pdf(PAGE, extra=[making.stream(data)], catalog=f"/Metadata {making.EXTRA} 0 R")
        ),
        lambda: [XMP],
    ),
    "pdf page": (lambda data: document(making.pdf(making.stream(data))), lambda: [PAGE]),
    "pdf file": (
        document,
        lambda: [making.pdf(making.stream(PAGE), info="/Title(A)/ModDate(D:2020)")],
    ),
    "zip": (archive, lambda: [zipped({"a/ü.txt": "text", "b.zip": zipped({"c.txt": "text"})})]),
    "date": (
        of_text(parse_date),
        lambda: [
            "D:20240331100000+02'00'",
            "2024-03-31T10:00:00.5Z",
            "31 March 2024 10:00",
            "31.03.2024",
        ],
    ),
    "semester": (
        of_text(lambda text: (parse_semester(text), find_semesters(text))),
        lambda: [row[1] for row in ROWS],
    ),
    "manifest": (manifest, manifests),
    "path": (of_text(path), lambda: PATHS),
    "pattern": (of_text(pattern), lambda: [PATTERN]),
    "search": (
        of_text(lambda text: Parser(lambda name: name).parse(text)),
        lambda: [
            '(kiln* OR "a b c"~2) AND NOT author:Müller~1 -x semester:"WS 2023/24" title:(a b?)'
        ],
    ),
}


def samples(name):
    return [one.encode() if isinstance(one, str) else one for one in PARSERS[name][1]()]


class Hang(BaseException):
    """No parser's own `except` may swallow it."""


@contextmanager
def cpu_limit(seconds):
    def interrupt(*_):
        raise Hang

    before = signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
