"""Read a manifest, as an office saves it: one row for a file, or for each member of a group."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from textspur.labels import Labels, Submitter, submitters_from
from textspur.outcome import TextspurError
from textspur.readers.cleaning import clean
from textspur.readers.decoding import decode
from textspur.semester import parse_semester
from textspur.sources.manifest_dates import DateColumn

MAX_BYTES = 100 << 20
_HEADER_WITHIN_ROWS = 50
# For each column, its headings from the clearest to the vaguest.
_HEADINGS = {
    "file": "path pfad filepath dateipfad file datei filename dateiname document dokument pdf "
    "folder directory ordner verzeichnis",
    "semester": "semester term sem",
    "course": "course kurs coursename kursname lehrveranstaltung veranstaltung module modul lv "
    "seminar fach studiengang",
    "identifier": "studentnumber matrikelnummer matrikelnr matrnr matnr matrikel studentid "
    "mtknr studentno studentnr matriculationnumber submitterid idnumber idnummer login username "
    "benutzername anmeldename kennung",
    "submitter": "submitter submitters student students studentin studierende studierender "
    "einreicher",
    "name": "fullname vollständigername studentname submittername name author autor autorin "
    "verfasser verfasserin",
    "first_name": "firstname vorname givenname",
    "last_name": "lastname nachname surname familyname familienname",
    "submitted": "submitted submittedat submittedon submissiondate abgabedatum abgabe abgegeben "
    "abgabetermin abgegebenam eingereicht eingereichtam date datum",
}
# A group may have a column for each member: "Matrikelnummer 2".
_MORE_MEMBERS = {
    f"identifier {number}": f"{number} ".join([*_HEADINGS["identifier"].split(), ""])
    for number in range(2, 10)
}
# What a spreadsheet or pandas writes for no value. "Nan" is a name.
_SPREADSHEET_ERROR = re.compile(r"#[A-ZÜ/0]+[!?]?|nan|NaN|NaT|<NA>")
_EXPONENT = re.compile(r"(\d)[.,]?(\d*)E\+(\d+)", re.I)
_BLANKS = {"", "0", "-", "–", "—", "?", "n/a", "na", "null", "none", "unknown", "unbekannt", "k.a."}
Sheet = list[list[Any]]


class Row(NamedTuple):
    number: int
    file: str
    labels: Labels


def read_manifest(data: bytes, name: str, warnings: list[str]) -> list[Row]:
    """A cell that is unclear stays unknown and adds to `warnings`; an unusable file raises."""
    sheets = _sheets(data, name)
    tables = [table for sheet in sheets if (table := _table(sheet))]
    if not tables:
        # Only those that it knows: a row that is no header holds a student's name.
        rows = (row for sheet in sheets for row in sheet[:_HEADER_WITHIN_ROWS])
        known = max(
            ([_text(row[i]) for i in _columns(row).values()] for row in rows), key=len, default=[]
        )
        raise TextspurError(
            f'The manifest {name} has no header row with a column "file" (or "Datei") and one of '
            "semester, course, student number, name and date. "
            f"The headings that were recognised: {', '.join(known) or 'none'}."
        )
    return [row for table in tables for row in _rows(table, name, warnings)]


def _sheets(data: bytes, name: str) -> list[Sheet]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from python_calamine import CalamineError, CalamineWorkbook

        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            return [_cells(book, sheet) for sheet in book.sheet_names]
        except CalamineError as error:
            raise TextspurError(f"The manifest {name} cannot be opened: {error}.") from None
    text, tried = decode(data) or "", []
    try:
        for separator in ",;\t|":
            lines = io.StringIO(text, newline="")
            sheet = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
            if _table(sheet):
                return [sheet]
            tried.append(sheet[:_HEADER_WITHIN_ROWS])
    except csv.Error as error:
        raise TextspurError(f"The manifest {name} is not a table: {error}.") from None
    return tried


def _cells(book: Any, name: str) -> Sheet:
    """A merged cell, such as one semester beside many files, holds for all of its rows."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    cells = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in cells[top + 1 : bottom + 1]:
            row[left : left + 1] = cells[top][left : left + 1]
    return cells


def _table(sheet: Sheet) -> dict[int, dict[str, str]] | None:
    """The rows below the header, by their number, with their cells by column."""
    for number, header in enumerate(sheet[:_HEADER_WITHIN_ROWS], 1):
        columns = _columns(header)
        if "file" in columns and len(columns) > 1:
            rows = {
                below: {name: _text(row[i]) if i < len(row) else "" for name, i in columns.items()}
                for below, row in enumerate(sheet[number:], number + 1)
                if row != header
            }
            return rows or {number: dict.fromkeys(columns, "")}
    return None


def _columns(header: list[Any]) -> dict[str, int]:
    headings = [re.sub(r"\(.*\)|[\W_]|(?<!\d)1$", "", _text(cell)).lower() for cell in header]
    return {
        column: headings.index(found[0])
        for column, known in (_HEADINGS | _MORE_MEMBERS).items()
        if (found := [heading for heading in known.split() if heading in headings])
    }


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = clean(str(cell)).strip()
    return "" if text.lower() in _BLANKS or _SPREADSHEET_ERROR.fullmatch(text) else text


def _rows(table: dict[int, dict[str, str]], name: str, warnings: list[str]) -> Iterator[Row]:
    dates = DateColumn(cells.get("submitted", "") for cells in table.values())
    for number, cells in table.items():
        if not cells["file"]:
            if _submitters(cells):
                warnings.append(f"{name}, row {number}: it names a submitter, but no file.")
            continue
        semester, submitted = parse_semester(spelt := cells.get("semester", "")), None
        if spelt and not semester:
            warnings.append(f'{name}, row {number}: "{spelt}" is no semester. Write it as WS2023.')
        try:
            submitted = dates.parse(cells.get("submitted", ""))
        except ValueError as error:
            warnings.append(f"{name}, row {number}: {error} Write it as 2024-03-31.")
        if number_as_shown := _EXPONENT.fullmatch(cells.get("identifier", "")):
            first, rest, exponent = number_as_shown.groups()
            # Rounded, it would make many students one submitter.
            cells["identifier"] = first + rest if len(rest) == int(exponent) else ""
            if not cells["identifier"]:
                warnings.append(f"{name}, row {number}: the student number was saved rounded.")
        course = " ".join(cells.get("course", "").split()) or None
        yield Row(number, cells["file"], Labels(semester, course, _submitters(cells), submitted))


def _submitters(cells: dict[str, str]) -> tuple[Submitter, ...]:
    identifier, name = cells.get("identifier", ""), cells.get("name", "")
    if cells.get("first_name") or cells.get("last_name"):
        name = f"{cells.get('first_name', '')} {cells.get('last_name') or name}"
    # A column "Student" holds logins in one office and names in the next.
    if vague := cells.get("submitter"):
        if identifier or (vague.istitle() and not re.search(r"[\d@]", vague)):
            name = name or vague
        else:
            identifier = vague
    identifier = ";".join(filter(None, [identifier, *(cells.get(n) for n in _MORE_MEMBERS)]))
    return submitters_from(unicodedata.normalize("NFKC", identifier), name)
