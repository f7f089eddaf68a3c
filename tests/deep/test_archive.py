import subprocess
import sys

import pytest

from tests.deep.texts import BAKERY, COURT, GERMAN, ORIGINAL, RAILWAY, SAME_SUBJECT, within
from tests.support.archive import command, ingest, put, records, rows
from tests.web.site import Site
from textspur.deep import index
from textspur.runner.deep import deep_pass
from textspur.workspace import Workspace

NO_ENTITIES = "[deep]\nentity_models = {}\n"
FILES = {
    "WS22/1.txt": within(RAILWAY, ORIGINAL),
    "SS23/2.txt": within(BAKERY, GERMAN),
    "SS23/3.txt": within(COURT, SAME_SUBJECT),
    "SS23/4.txt": "Too short.",
}
SHARE = pytest.approx(len(" ".join(GERMAN)) / len(FILES["SS23/2.txt"]), abs=0.01)
FOUND = {("SS23/2.txt", "WS22/1.txt"): SHARE}


@pytest.fixture
def load(share, configure):
    configure(NO_ENTITIES)

    def load(names, *options):
        for name in names:
            put(share / name, FILES[name])
        ingest(share, "--pattern", "{semester}/{submitter}", *options)

    return load


def shares():
    return {(one["path"], one["source_path"]): one["share"] for one in records("findings")}


def run(*arguments):
    with Workspace() as workspace:
        summary = deep_pass(workspace, 1, *arguments)
    return summary.embedded, summary.aligned


def test_a_translation_is_a_finding_and_stays_one(load, any_warehouse, configure, tmp_path):
    load(FILES)
    assert shares() == {}
    load([], "--deep")
    assert shares() == FOUND and rows("SELECT kind FROM fact_passage") == [("translated",)]
    assert run() == (0, 0)
    load([], "--again")
    configure(NO_ENTITIES + "[screening]\ncandidates = 7")
    load([])
    assert shares() == FOUND
    assert run() == (0, 4) and len(rows("SELECT kind FROM fact_passage")) == 1

    command("report", "2.txt", "--out", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text()
    assert "in another language" in report and "in 4 of the archive" in report
    assert " ".join(GERMAN) in report and " ".join(ORIGINAL) in report


def test_the_page_of_the_finding_explains_it_and_marks_no_words(load):
    load(FILES, "--deep")
    ((key, source),) = rows("SELECT submission_key, source_submission_key FROM fact_finding")
    with Workspace() as workspace:
        page = Site(workspace).client("ada", role="admin").get(f"/findings/{key}/{source}").text
    assert "in another language" in page and "Words that differ" not in page
    assert f'<p class="prose">{" ".join(ORIGINAL)}</p>' in page


@pytest.mark.parametrize(("step", "segment"), [(1, 5), (-1, 1_000)])
def test_neither_the_order_of_loading_nor_the_segments_matter(
    load, monkeypatch, home, step, segment
):
    monkeypatch.setattr(index, "SEGMENT", segment)
    for name in list(FILES)[::step]:
        load([name], "--deep")
    assert shares() == FOUND
    assert len(list(home.glob("storage/neighbours/*"))) == (3 if segment == 5 else 1)


def test_a_pass_that_was_stopped_goes_on_and_makes_again_what_is_lost(load, home):
    def stop(step, done, total):
        if done == 3:
            raise KeyboardInterrupt

    load(FILES)
    with pytest.raises(KeyboardInterrupt):
        run(stop)
    assert run() == (1, 4) and shares() == FOUND
    for path in [*home.glob("storage/vectors/*/*/*"), *home.glob("storage/neighbours/*")]:
        path.unlink()
    records("check", "--deep", put(home / "new.txt", COURT))
    assert run() == (3, 3) and shares() == FOUND


def test_a_document_that_is_read_anew_loses_its_passages_until_the_next_pass(load, configure):
    load(FILES, "--deep")
    configure(NO_ENTITIES + "[limits]\ncharacters = 100000")
    load([])
    assert shares() == {}
    assert run() == (4, 4) and shares() == FOUND


def test_check_stores_nothing_and_says_what_it_could_not_search(load, home):
    file = put(home / "new.txt", FILES["SS23/2.txt"])
    load(["WS22/1.txt"])
    assert "Only 0 of the archive's 1" in command("check", "--deep", file).stderr
    run()
    before = sorted(home.glob("storage/**/*"))
    assert records("check", file) == []
    (found,) = records("check", "--deep", file)
    assert (found["share"], found["passages"][0]["kind"]) == (SHARE, "translated")
    assert sorted(home.glob("storage/**/*")) == before


def test_forget_takes_the_vectors_out_of_storage_and_index(load, home, s3, monkeypatch):
    bucket = s3.new_bucket()
    monkeypatch.setenv("TEXTSPUR_STORAGE", f"{bucket}/textspur")
    load(FILES, "--deep")
    assert shares() == FOUND and list(home.glob("cache/*/neighbours/*"))
    command("forget", "WS22/1.txt", "--yes")
    s3.files.invalidate_cache()
    assert len(s3.files.find(f"{bucket}/textspur/vectors")) == 3
    assert not s3.files.find(f"{bucket}/textspur/neighbours")
    assert not list(home.glob("cache/*/neighbours/*")) and shares() == {}
    (found,) = records("check", "--deep", put(home / "new.txt", " ".join(ORIGINAL)))
    assert found["source_path"] == "SS23/2.txt"


def test_the_dag_does_what_the_command_does(load):
    load(FILES)
    arguments = [sys.executable, "-m", "textspur", "airflow", "dags", "test", "textspur_deep"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    assert shares() == FOUND and run() == (0, 0)
