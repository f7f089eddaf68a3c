import io
from datetime import datetime

import openpyxl
import pytest

from tests.support.archive import ingest, prose, put, rows, statuses
from textspur.labels import Labels, Submitter
from textspur.outcome import TextspurError
from textspur.semester import Semester
from textspur.sources.manifest import read_manifest

EXPECTED = Labels(
    Semester(2023, True), "Ökologie", (Submitter("1001", "Jörg Beispiel"),), datetime(2024, 3, 13)
)
CLEAN = "file,semester,course,student number,name,date\na.pdf,WS2023,Ökologie,1001,Jörg Beispiel,{}"
GERMAN = (
    "Abgaben im Winter;;;\r\n\r\nDATEINAME;Semester;Kurs;Matr.-Nr.;Vorname;Name;Abgabedatum\r\n;;;\r\n"
    " a.pdf ;WiSe 23/24;Ökologie;1001;Jörg;Beispiel;13.03.2024\r\n"
)


def labels_of(data, warnings=None):
    found = read_manifest(data, "m.csv", [] if warnings is None else warnings)
    return [(row.file, row.labels) for row in found]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [";", "\t", ","])
def test_as_an_office_saves_it(encoding, separator):
    assert labels_of(GERMAN.replace(";", separator).encode(encoding)) == [("a.pdf", EXPECTED)]


@pytest.mark.parametrize(
    "date",
    ["2024-03-13", "13.3.24", "13/03/2024", "3/13/2024", "13. März 2024", "13-Mar-24", "45364"],
)
def test_date_spellings(date):
    assert labels_of(CLEAN.format(date).encode()) == [("a.pdf", EXPECTED)]


@pytest.mark.parametrize(
    ("date", "cause"),
    [
        ("03/04/2024", "day or the month"),
        ("März 2024", "not a whole date"),
        ("bald", "no date"),
        ("31.03.2024 23:" + "9" * 40, "no date"),
    ],
)
def test_an_unclear_date_stays_unknown_and_is_named(date, cause):
    warnings = []
    assert labels_of(CLEAN.format(date).encode(), warnings)[0][1].submitted is None
    assert len(warnings) == 1 and "row 2" in warnings[0] and cause in warnings[0]


@pytest.mark.parametrize(
    ("cell", "identifiers"),
    [
        ("1.001234E+06", ["1001234"]),
        ("1.2E+11", []),
        ("#N/A", []),
        ("NaN", []),
        ("#DIV/0!", []),
        ("１２", ["12"]),
    ],
)
def test_student_numbers_that_a_spreadsheet_has_touched(cell, identifiers):
    ((_, labels),) = labels_of(f"file,student number\na.pdf,{cell}".encode())
    assert [one.identifier for one in labels.submitters] == identifiers


def test_a_column_of_folders_serves_where_there_is_none_of_files():
    assert labels_of(b"Ordner;Kurs\nA;Physik") == [("A", Labels(course="Physik"))]
    assert labels_of(b"Ordner;Datei;Kurs\nA;a.pdf;Physik") == [("a.pdf", Labels(course="Physik"))]


def test_another_row_settles_the_order_of_day_and_month():
    found = labels_of(b"file,date\na,03/04/2024\nb,25/04/2024")
    assert found[0][1].submitted == datetime(2024, 4, 3)


def test_a_workbook_with_a_cover_sheet():
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["Title"], [], CLEAN.split("\n")[0].split(",")):
        sheet.append(row)
    sheet.append(["a.pdf", "2023W", "Ökologie", 1001, "Jörg Beispiel", datetime(2024, 3, 13)])
    sheet.append(["b.pdf"])
    sheet.merge_cells("B4:B5")
    book.save(buffer := io.BytesIO())
    assert labels_of(buffer.getvalue()) == [
        ("a.pdf", EXPECTED),
        ("b.pdf", Labels(EXPECTED.semester)),
    ]


@pytest.mark.parametrize("data", [b"", b"a,b\n1,2", b"PK\x03\x04broken", bytes(range(256))])
def test_an_unusable_manifest_is_an_error(data):
    with pytest.raises(TextspurError, match=r"m\.csv"):
        labels_of(data)


def test_a_lacking_column_is_explained():
    with pytest.raises(TextspurError, match=r"recognised: Kurs, Name\.$"):
        read_manifest(b"Ablage;Name;Kurs\na;Roe;Art", "m.csv", [])


def test_rows_find_their_files(share):
    for seed, path in enumerate(["WS23/Group.txt", "WS23/a/x.txt", "WS23/b/x.txt", "loose.txt"]):
        put(share / path, prose(seed, 2))
    put(
        share / "Manifest.CSV",
        "file,student number\nws23\\group.TXT,1\nGroup,2\nx.txt,3\nWS23/b,4\ngone.txt,5",
    )
    summary = ingest(share)
    assert (summary["found"], summary["loaded"], summary["missing"]) == (4, 4, 2)
    found = statuses()
    assert found["WS23/Group.txt"]["submitters"] == ["1", "2"]
    assert found["WS23/b/x.txt"]["submitters"] == ["4"]
    assert found["WS23/a/x.txt"]["unknown"] == ["course", "submitter"]
    assert found["loose.txt"]["unknown"] == ["semester", "course", "submitter"]
    assert found["gone.txt"]["reason"] == found["x.txt"]["reason"] == "no_file"
    assert "several files" in found["x.txt"]["advice"]


def test_a_row_finds_a_folder_by_the_end_of_its_path(share):
    for path in "export/Ada/a.txt", "WS23/Drafts/b.txt", "SS24/Drafts/c.txt":
        put(share / path, "")
    put(share / "manifest.csv", "folder,student number\nada,1001\nDrafts,1002")
    ingest(share, "--no-screen")
    numbers = {path: one["submitters"] for path, one in statuses().items() if one["submitters"]}
    assert numbers == {"export/Ada/a.txt": ["1001"], "Drafts": ["1002"]}


def test_a_corrected_manifest_updates_files_that_have_not_changed(share, any_warehouse):
    put(share / "a.txt", prose(1, 2))
    put(share / "manifest.csv", "file,semester,student number\na.txt,WS23,1\nb.txt,WS23,2")
    ingest(share)
    put(share / "manifest.csv", "file,semester,student number\na.txt,SS24,9")
    assert ingest(share)["unchanged"] == 1
    assert [(s["path"], s["semester"], s["version"]) for s in statuses().values()] == [
        ("a.txt", "SS 2024", 1)
    ]
    joined = "SELECT identifier FROM bridge_submission_submitter JOIN dim_submitter USING (submitter_key)"
    assert rows(joined) == [("9",)]


def test_a_broken_manifest_fails_the_run_and_loses_no_label(share):
    put(share / "a.txt", prose(1, 2))
    put(share / "manifest.csv", "file,semester\na.txt,WS23")
    ingest(share)
    put(share / "manifest.csv", "nonsense")
    assert "no header row" in ingest(share, code=1)["errors"][0]
    assert statuses()["a.txt"]["semester"] == "WS 2023/24"


def test_labels_outlive_their_row_and_a_move(share):
    put(share / "old/a.txt", prose(1, 2))
    put(share / "manifest.csv", "file,semester,Matrikel-Nr. 1,Matrikel-Nr. 2\nold/a.txt,WS23,1,2")
    ingest(share)
    put(share / "manifest.csv", "file,semester\nb.txt,SS24")
    put(share / "b.txt", prose(2, 2))
    ingest(share)
    (share / "old").rename(share / "older")
    ingest(share)
    found = statuses()["older/a.txt"]
    assert (found["semester"], found["submitters"]) == ("WS 2023/24", ["1", "2"])


def test_a_number_from_the_manifest_keeps_the_name_from_the_export(share):
    put(share / "Ada Eins_5_assignsubmission_file_/a.txt", prose(1, 2))
    put(share / "manifest.csv", "file,student number\na.txt,4711")
    ingest(share)
    assert rows("SELECT identifier, name FROM dim_submitter") == [("4711", "Ada Eins")]
