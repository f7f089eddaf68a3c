"""A list of submissions as an XLSX file."""

import io
from collections.abc import Sequence
from functools import partial

from textspur.messages import translate
from textspur.web.roster import Line

_WIDTHS = {
    "student": 26,
    "identifier": 14,
    "collection": 16,
    "semester": 11,
    "course": 22,
    "submitted": 17,
    "file": 40,
    "title": 40,
    "state": 18,
    "reason": 20,
    "share": 10,
    "findings": 10,
    "review": 14,
}
_FORMATS = {"submitted": "yyyy-mm-dd hh:mm", "share": "0.0%"}


def workbook(lines: Sequence[Line], language: str) -> bytes:
    import xlsxwriter

    t, file = partial(translate, language), io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet(t("web.nav.list"))
        # Left to itself, `write` takes some texts for formulas or links.
        sheet.add_write_handler(str, lambda its, *cell: its.write_string(*cell))
        for number, (name, width) in enumerate(_WIDTHS.items()):
            style = book.add_format({"num_format": _FORMATS.get(name, "General")})
            sheet.set_column(number, number, width, style)
        heads = [t(f"pages.column.{name}") for name in _WIDTHS]
        sheet.write_row(0, 0, heads, book.add_format({"bold": True}))
        for number, line in enumerate(lines, 1):
            cells = (
                line.students or None,
                line.identifiers or None,
                line.collection,
                line.semester,
                line.course,
                line.submitted,
                line.path,
                line.title,
                t(f"pages.state.{line.state.name.lower()}"),
                line.reason and t(f"outcome.reason.{line.reason}"),
                line.share,
                None if line.share is None else line.findings,
                line.review and t(f"pages.review.{line.review}"),
            )
            # Cell by cell, since `write_row` drops the rest of a row after a text that it has cut.
            for column, cell in enumerate(cells):
                sheet.write(number, column, cell)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(lines), len(_WIDTHS) - 1)
    return file.getvalue()
