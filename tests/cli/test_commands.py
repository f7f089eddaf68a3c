import csv

import pandas as pd
import pytest

import textspur
from tests.support.archive import ENGLISH, GERMAN, command, ingest, pdf, prose, put, records
from textspur.cli.output import print_table


def test_inspect_has_the_fixed_keys_and_stores_nothing(share, home):
    put(share / "a.pdf", pdf(GERMAN, title="Laufen in der Stadt", author="Ada Eins"))
    good, bad = records("inspect", share / "a.pdf", put(share / "b.pdf", b""))
    assert (good["format"], good["status"], good["pages"], good["language"]) == (
        "pdf",
        "ok",
        1,
        "de",
    )
    assert good["text"].strip() == GERMAN
    assert good["metadata"]["authors"] == ["Ada Eins"]
    assert good["asides"] == {"comments": [], "deleted": [], "hidden": []}
    assert (bad["file"], bad["status"], bad["reason"]) == (str(share / "b.pdf"), "refused", "empty")
    assert bad.keys() == good.keys()
    assert not list(home.iterdir())
    assert "Laufen in der Stadt" in command("inspect", share / "a.pdf").stdout


def test_text_overwrites_neither_an_input_nor_another_text(share):
    files = (
        put(share / "a.pdf", pdf(ENGLISH)),
        put(share / "a.txt", "x"),
        put(share / "b.pdf", pdf(GERMAN)),
    )
    command("text", *files, "--out", share)
    assert (share / "a.txt").read_text() == "x"
    assert (share / "a.pdf.txt").read_text().strip() == ENGLISH
    assert (share / "b.txt").read_text().strip() == GERMAN


def test_text_keeps_the_files_of_a_folder_that_it_reads(share):
    put(share / "a.md", ENGLISH)
    put(share / "texts/a.txt", GERMAN)
    command("text", share, "--out", share / "texts", "--ocr-language", "auto")
    assert (share / "texts/a.txt").read_text() == GERMAN
    assert (share / "texts/a.md.txt").read_text().strip() == ENGLISH


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["ingest"], 2, "Give a PATH"),
        (["ingest", "/no/such/folder"], 1, "cannot be listed"),
        (["ingest", ".", "--semester", "soon"], 2, "no semester"),
        (["ingest", "ftp://127.0.0.1/x"], 1, "neither a local path"),
        (["inspect", "/no/such/file"], 1, "/no/such/file"),
        (["status", "--collection", "thesen"], 1, 'no collection "thesen"'),
        (["findings", "--collection", "thesen"], 1, 'no collection "thesen"'),
        (["search", "rain", "--collection", "thesen"], 1, 'no collection "thesen"'),
        (["export", "nothing", "--out", "/no/such"], 2, "fact_chunk"),
    ],
)
def test_errors_name_their_cause(arguments, code, cause):
    assert cause in command(*arguments, code=code).stderr


def test_an_empty_archive_clears_no_file(share):
    result = command("check", put(share / "a.txt", ENGLISH))
    assert "%" not in result.stdout and "nothing to compare with" in result.stderr


def test_a_semester_that_selects_nothing_is_named(share):
    put(share / "a.txt", ENGLISH)
    (note,) = ingest(share, "--semester", "WS23")["warnings"]
    assert "puts a file in WS 2023/24" in note


def test_forget_tells_of_work_that_stays_under_the_students_name(share):
    for path in "a.txt", "b.txt", "Ada Eins_7_assignsubmission_file_/c.txt":
        put(share / path, "")
    put(
        share / "manifest.csv",
        "file;student number;name\na.txt;1001;Eins, Ada\nb.txt;1002;Ada Zwei",
    )
    ingest(share, "--no-screen")
    assert "1 submission under the same name stays" in command("forget", "--submitter", 1001).stdout
    assert "same name" not in command("forget", "--submitter", 1002).stdout


def test_a_misspelt_setting_is_named(configure):
    configure("[chunks]\nsise = 500")
    assert "sise" in command("status", code=1).stderr


def test_a_warehouse_that_cannot_be_opened_shows_no_password(mysql, monkeypatch):
    monkeypatch.setenv("TEXTSPUR_WAREHOUSE", f"mysql://x:hunter2@127.0.0.1:{mysql.port}/absent")
    message = command("status", code=1).stderr
    assert "cannot be used" in message and "hunter2" not in message


def test_status_lists_what_needs_attention_as_plain_text(share):
    put(share / "[bold]\x1b[2J.pdf", b"")
    put(share / "b.txt", prose(1, 2))
    ingest(share)
    shown = command("status").stdout
    assert "1 ok, 1 refused" in shown and "[bold]\ufffd[2J.pdf" in shown
    assert "b.txt" in shown.partition("Not told")[2]


def test_export_keeps_text_from_becoming_a_formula(share, tmp_path, any_warehouse):
    text = '=HYPERLINK("x");+1\n@SUM(A1) stays text'
    put(share / "-1.txt", text)
    ingest(share)
    command("export", "--out", tmp_path / "out")
    with (tmp_path / "out/fact_chunk.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert row["text"] == "'=HYPERLINK(\"x\");'+1\n'@SUM(A1) stays text"
    command("export", "--out", tmp_path / "out", "--format", "parquet")
    assert pd.read_parquet(tmp_path / "out/fact_chunk.parquet")["text"][0] == text
    assert pd.read_parquet(tmp_path / "out/fact_submission.parquet")["path"][0] == "-1.txt"


def test_the_python_api_returns_frames(share):
    put(share / "WS23/a.pdf", pdf(GERMAN))
    put(share / "b.pdf", b"")
    assert textspur.ingest(share).loaded == 1
    (row,) = textspur.documents().to_dict("records")
    assert (row["path"], row["semester"], row["language_key"]) == ("WS23/a.pdf", "WS 2023/24", "de")
    assert list(textspur.status()["status"]) == ["ok", "refused"]
    assert list(textspur.table("fact_submission")["document_key"].dropna()) == [row["document_key"]]
    assert textspur.inspect(share / "WS23")["pages"][0] == 1
    with pytest.raises(textspur.TextspurError, match="cannot be listed"):
        textspur.ingest(share / "absent")


def test_a_query_takes_values_from_a_frame_and_changes_nothing(share, any_warehouse):
    put(share / "a.txt", prose(1, 2))
    put(share / "manifest.csv", "file,student number,date\na.txt,1001,2024-03-13")
    ingest(share, "--no-screen")
    works = textspur.documents()
    assert list(works["submitters"]) == [["1001"]]
    for sql in "DELETE FROM fact_submission", "DROP TABLE fact_ngram", "SELEC 1", "SELECT :absent":
        with pytest.raises(textspur.TextspurError, match="The query failed"):
            textspur.query(sql)
    sql = "SELECT sum(version) / 2.0 AS half FROM fact_submission WHERE submission_key = :key AND submitted = :day"
    day = works["submitted"][0]
    for spelt in day, day.to_datetime64(), day.tz_localize("UTC").tz_convert("Europe/Berlin"):
        found = textspur.query(sql, key=works["submission_key"][0], day=spelt)["half"]
        assert (found[0], found.dtype) == (0.5, float)


def test_the_home_may_have_any_name(share, tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTSPUR_HOME", str(home := tmp_path / "why? 100%41 #ü"))
    put(share / "a.txt", prose(1, 2))
    ingest(share, "--no-screen")
    assert len(textspur.documents()) == 1
    assert (home / "warehouse.sqlite").stat().st_size and set(tmp_path.iterdir()) == {share, home}


def test_a_table_fits_a_terminal_and_keeps_its_rows_whole_in_a_pipe(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "22")
    rows = [("a long name of a file", 1), ("論文", None), ("論", 2)]
    print_table(["Path", "N"], rows)
    assert capsys.readouterr().out.splitlines()[1] == "a long name of a file  1"
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    print_table(["Path", "N"], rows)
    assert capsys.readouterr().out.splitlines() == [
        "Path                 N",
        "a long name of a     1",
        "file",
        "論文",
        "論                   2",
    ]
