"""Read an XLSX row by row, so that neither its length nor its extent costs memory."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from textspur.document import Document
from textspur.readers.content import Content
from textspur.readers.office.cells import Numbers, add_sheet
from textspur.readers.office.draft import TEXT, Draft
from textspur.readers.office.drawing import Drawing
from textspur.readers.office.flow import Flow
from textspur.readers.office.markup import attribute, child, descendants, is_on, local, text_of
from textspur.readers.office.ooxml import start_draft
from textspur.readers.office.package import Package

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
# The author of the note that Excel writes beside a threaded comment, for older versions.
_THREAD_STAND_IN = "tc="


def read_xlsx(content: Content) -> Document:
    draft, package = start_draft("xlsx", content), content.package
    workbook = Element("workbook")
    with draft.part(TEXT):
        workbook = package.xml(package.main)
    for pointer in descendants(workbook, "revisionPtr"):
        draft.trace_document_id(pointer.get("documentId", "").rpartition("_")[2])
    for folder in descendants(workbook, "absPath"):
        draft.note("saved_in", folder.get("url"))
    _read_people(draft, package)
    strings: list[str] = []
    with draft.part(TEXT):
        for part in filter(package.has, package.linked(package.main, "sharedStrings")):
            strings.extend(map(_string, package.stream(part)))
    numbers = Numbers()
    with draft.part("styles"):
        numbers = _numbers(package, is_on(attribute(child(workbook, "workbookPr"), "date1904")))
    for sheet in descendants(workbook, "sheet"):
        if sheet.get("state", "visible") != "visible":
            draft.note("hidden_sheets", sheet.get("name"))
        # The sheets of old macros have no part.
        if link_id := attribute(sheet, "id"):
            with draft.part(TEXT):
                part = package.links(package.main)[link_id].target
                with draft.part("comments"):
                    _read_comments(draft, package, part)
                drawings: list[str] = []
                rows = _rows(draft, _row_elements(package, part, drawings), strings, numbers)
                add_sheet(draft, sheet.get("name", ""), rows)
                _read_drawings(draft, package, part, drawings)
    return draft.finish(prose=False)


def _row_elements(package: Package, sheet: str, drawings: list[str]) -> Iterator[Element]:
    """Adds the link ids of the sheet's `drawings`. Some writers link one that they never make."""
    for element in package.stream(sheet, inside=("sheetData",)):
        name = local(element.tag)
        if name == "row":
            yield element
        elif name == "drawing":
            drawings.append(attribute(element, "id"))


def _rows(
    draft: Draft, rows: Iterator[Element], strings: list[str], numbers: Numbers
) -> Iterator[list[str]]:
    for row in rows:
        cells, value_tag = [], row.tag.removesuffix("row") + "v"
        for cell in row:
            kind, value = cell.get("t"), cell.findtext(value_tag)
            try:
                if not value:
                    if kind == "inlineStr":
                        cells += [_string(text) for text in cell if local(text.tag) == "is"]
                elif kind == "s":
                    cells.append(strings[int(value)])
                elif kind is None or kind == "n":
                    cells.append(numbers.spell(float(value), int(cell.get("s", 0))))
                else:
                    cells.append(str(is_on(value)).upper() if kind == "b" else value)
            except ValueError, IndexError:
                draft.lose(TEXT)
        yield cells


def _string(rich_text: Element) -> str:
    text = ""
    for piece in rich_text:
        # Other children hold reading aids, which repeat the text.
        name = local(piece.tag)
        if name == "t":
            text += piece.text or ""
        elif name == "r":
            text += text_of(child(piece, "t"))
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text


def _numbers(package: Package, from_1904: bool) -> Numbers:
    codes: dict[int, str] = {}
    format_ids: list[int] = []
    for part in package.linked(package.main, "styles"):
        for table in package.stream(part):
            if local(table.tag) == "numFmts":
                codes = {int(one.get("numFmtId", 0)): one.get("formatCode", "") for one in table}
            elif local(table.tag) == "cellXfs":
                format_ids = [int(style.get("numFmtId", 0)) for style in table]
                break
    return Numbers(format_ids, codes, from_1904)


def _read_people(draft: Draft, package: Package) -> None:
    with draft.part("comments"):
        for part in package.linked(package.main, "person"):
            draft.comment_authors += [person.get("displayName") for person in package.xml(part)]
    with draft.part("history of changes"):
        for part in package.linked(package.main, "revisionHeaders"):
            draft.revision_authors += [header.get("userName") for header in package.xml(part)]


def _read_comments(draft: Draft, package: Package, sheet: str) -> None:
    threads = set()
    for part in package.linked(sheet, "threadedComment"):
        for comment in descendants(package.xml(part), "threadedComment"):
            threads.add(comment.get("ref"))
            draft.set_aside(draft.asides.comments, text_of(child(comment, "text")))
    for part in package.linked(sheet, "comments"):
        notes = package.xml(part)
        authors = map(text_of, descendants(notes, "author"))
        draft.comment_authors += [one for one in authors if not one.startswith(_THREAD_STAND_IN)]
        for note in descendants(notes, "comment"):
            if note.get("ref") not in threads and (text := child(note, "text")) is not None:
                draft.set_aside(draft.asides.comments, _string(text))


def _read_drawings(draft: Draft, package: Package, sheet: str, link_ids: list[str]) -> None:
    with draft.part("drawings"):
        for link_id in dict.fromkeys(link_ids):
            part = package.links(sheet)[link_id].target
            flow = Flow(draft)
            Drawing(draft, package, part, flow).read(package.stream(part))
            flow.close()
