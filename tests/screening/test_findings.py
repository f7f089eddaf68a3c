import itertools
import json
import shutil
import subprocess
import sys

import pytest

from tests.support.archive import command, ingest, pdf, prose, put, records, rows, statuses, zipped
from textspur.screening import asking
from textspur.screening.decisions import Verdict
from textspur.screening.settings import store_settings
from textspur.screening.works import select_works
from textspur.settings import Screening
from textspur.workspace import Workspace

PATTERN = ("--pattern", "{semester}/{submitter}")
COPIED = prose("copied", 10)


def work(seed, *borrowed):
    return "\n\n".join([prose(seed, 15), *borrowed, prose(f"{seed} again", 15)])


def findings():
    return {(found["path"], found["source_path"]): found for found in records("findings")}


def shares():
    return {pair: found["share"] for pair, found in findings().items()}


def test_the_earlier_one_is_the_source(share, any_warehouse):
    put(share / "WS23/1.pdf", pdf(prose(1, 20), COPIED))
    put(share / "SS24/2.txt", text := work(2, COPIED))
    put(share / "SS24/3.txt", work(3))
    put(share / "SS24/4.pdf", pdf("12"))
    put(share / "SS24/5.pdf", b"")
    assert ingest(share, *PATTERN)["open_findings"] == 1
    assert shares() == {
        ("SS24/2.txt", "WS23/1.pdf"): pytest.approx(len(COPIED) / len(text), abs=1e-3)
    }
    screening = {path: (s["screening"], s["share"]) for path, s in statuses().items()}
    assert screening["SS24/3.txt"] == screening["WS23/1.pdf"] == ("screened", 0)
    assert screening["SS24/4.pdf"][0] != "screened"
    assert screening["SS24/5.pdf"] == ("not screened", None)
    ((start, other_start, page, other_page),) = rows(
        "SELECT start_offset, other_start_offset, first_page, other_first_page FROM fact_passage"
    )
    assert text.index(COPIED) in (start, other_start) and {page, other_page} == {None, 2}


def test_with_no_order_it_shows_on_both_sides_until_a_manifest_tells(share):
    put(share / "a.txt", work(1, COPIED))
    put(share / "b.txt", work(2, COPIED))
    ingest(share)
    assert {pair: found["direction"] for pair, found in findings().items()} == {
        ("a.txt", "b.txt"): "unknown",
        ("b.txt", "a.txt"): "unknown",
    }
    put(share / "manifest.csv", "file,date\na.txt,2024-03-01\nb.txt,2024-03-01 10:00")
    ingest(share)
    assert len(findings()) == 2
    put(share / "manifest.csv", "file,date\na.txt,2024-03-02\nb.txt,2024-03-01 10:00")
    ingest(share)
    assert list(findings()) == [("a.txt", "b.txt")]


def test_the_order_of_loading_makes_no_difference(share, home, monkeypatch):
    texts = {
        "WS22": work(1, COPIED),
        "SS23": work(2, COPIED, prose(9, 8)),
        "WS23": work(3, prose(9, 8)),
    }
    for number, (semester, text) in enumerate(texts.items()):
        put(share / f"{semester}/{number}.txt", text)
    results = []
    for order in [
        ("",),
        *itertools.islice(itertools.permutations(texts), 0, 6, 2),
        tuple(texts)[::-1],
    ]:
        monkeypatch.setenv("TEXTSPUR_HOME", str(home / str(len(results))))
        for semester in order:
            ingest(share, *PATTERN, "--semester", semester)
        results.append((findings(), rows("SELECT * FROM fact_passage ORDER BY 1, 2, 3")))
    assert set(results[0][0]) == {("SS23/1.txt", "WS22/0.txt"), ("WS23/2.txt", "SS23/1.txt")}
    assert all(result == results[0] for result in results)


def test_the_next_run_screens_what_was_only_loaded(share):
    put(share / "WS23/1.txt", work(1, COPIED))
    put(share / "SS24/2.txt", work(2, COPIED))
    ingest(share, "--no-screen")
    assert {(s["screening"], s["share"]) for s in statuses().values()} == {("not screened", None)}
    assert (ingest(share)["screened"], len(findings())) == (2, 1)
    assert ingest(share)["screened"] == 0


def test_two_runs_at_once_find_each_others_copies(share, any_warehouse):
    for folder, number in itertools.product("ab", range(4)):
        put(share / folder / f"{folder}{number}.txt", work(f"{folder}{number}", prose(number, 10)))
    call = [sys.executable, "-m", "textspur", "ingest", "--json"]
    runs = [subprocess.Popen([*call, share / folder], stdout=subprocess.PIPE) for folder in "ab"]
    assert [json.loads(run.communicate()[0])["errors"] for run in runs] == [[], []]
    assert {(a[1], b[1]) for a, b in findings()} == {(n, n) for n in "0123"}
    assert len(findings()) == 8


def test_the_index_is_merged_and_works_through_s3(share, s3, home, monkeypatch):
    monkeypatch.setenv("TEXTSPUR_STORAGE", bucket := s3.new_bucket())
    for number in range(7):
        put(share / f"{number}.txt", work(number, *[COPIED] * (number in (0, 6))))
        # Another worker, with no local copy.
        shutil.rmtree(home / "cache", ignore_errors=True)
        ingest(share)
    assert set(findings()) == {("0.txt", "6.txt"), ("6.txt", "0.txt")}
    listed = {name for (name,) in rows("SELECT name FROM etl_segment")}
    stored = {path.rpartition("/")[2] for path in s3.files.find(f"{bucket}/fingerprints")}
    assert listed == stored and len(listed) <= 3


def test_the_same_bytes_own_work_and_versions(share):
    put(share / "WS23/1.txt", work(1, COPIED))
    put(share / "SS24/1.txt", work(2, COPIED))
    put(share / "WS23/2.txt", work(3))
    put(share / "SS24/3.txt", work(3))
    ingest(share, *PATTERN)
    put(share / "SS24/1.txt", work(2, COPIED, "One more sentence."))
    ingest(share)
    assert shares() == {("SS24/3.txt", "WS23/2.txt"): 1, ("SS24/1.txt", "WS23/1.txt"): 0}
    assert findings()["SS24/1.txt", "WS23/1.txt"]["own_share"] > 0.2
    assert statuses()["SS24/3.txt"]["share"] == 1


def test_a_replaced_draft_is_still_a_source_and_namesakes_are_not_one_submitter(share):
    put(share / "WS23/Ada Eins.txt", work(1, COPIED))
    ingest(share, "--pattern", "{semester}/{name}")
    put(share / "WS23/Ada Eins.txt", work(1))
    put(share / "SS24/Ada Eins.txt", work(2, COPIED))
    ingest(share)
    (found,) = findings().values()
    assert found["source_version"] == 1 and found["share"] > 0.2


def test_findings_follow_templates_references_and_settings(share):
    put(share / "in/a.txt", work(1, COPIED))
    put(share / "in/b.txt", work(2, COPIED, f"“{prose(7, 4)}”"))
    put(share / "books/book.txt", work(3, prose(7, 4)))
    put(share / "forms/form.txt", COPIED)
    ingest(share / "in")
    ingest(share / "books", "--kind", "references")
    assert set(findings()) == {("a.txt", "b.txt"), ("b.txt", "a.txt")}
    ingest(share / "forms", "--kind", "templates")
    assert not findings()
    with Workspace() as workspace:
        store_settings(workspace, Screening(quotations=False))
    ingest(share / "in")
    assert list(findings()) == [("b.txt", "book.txt")]


def test_a_short_phrase_stops_counting_once_it_is_common_and_a_long_one_does_not(share):
    phrase = prose("phrase", 2)
    for number in range(2):
        put(share / f"{number}.txt", work(number, phrase))
    ingest(share)
    assert len(findings()) == 2
    for number in range(2, 8):
        put(share / f"{number}.txt", work(number, phrase))
    ingest(share)
    assert not findings()


def test_a_source_that_is_loaded_late_is_found_for_the_whole_class(share):
    for number in range(30):
        put(share / f"SS24/{number}.txt", work(number, COPIED))
    ingest(share, *PATTERN)
    assert all(found["share"] > 0.2 for found in statuses().values())
    put(share / "WS22/99.txt", work(99, COPIED))
    ingest(share)
    assert sum(source == "WS22/99.txt" for _, source in findings()) == 30


def test_a_new_reader_has_the_passages_aligned_again(share, configure):
    put(share / "WS23/1.txt", work(1, COPIED))
    put(share / "SS24/2.txt", work(2, COPIED))
    ingest(share)
    before = findings()
    configure("[limits]\ncharacters = 500")
    ingest(share)
    assert not findings()
    assert {found["screening"] for found in statuses().values()} == {"partly screened"}
    configure("")
    ingest(share)
    assert findings() == before


def test_a_decision_survives_reprocessing_and_reopens_when_its_text_is_gone(share):
    put(share / "WS23/1.txt", work(1, COPIED, prose(5, 12), prose(8, 10)))
    put(share / "SS24/2.txt", work(2, COPIED))
    ingest(share)
    with Workspace() as workspace:
        with workspace.warehouse.reading() as connection:
            copy, source = sorted(select_works(connection), key=lambda one: one.path)
        asking.decide(workspace, copy, source, [COPIED], Verdict.DISMISSED, "Allowed.", "examiner")

    def state():
        return [(found["share"] > 0, found["review"]) for found in findings().values()]

    assert state() == [(False, "dismissed")] and statuses()["SS24/2.txt"]["share"] == 0
    put(share / "SS24/2.txt", work(4, COPIED))
    ingest(share, "--again")
    assert state() == [(False, "dismissed")]
    put(share / "SS24/2.txt", work(4, COPIED, prose(5, 2)))
    ingest(share)
    assert state() == [(True, "open")]
    put(share / "SS24/2.txt", work(4, prose(8, 10)))
    ingest(share)
    assert state() == [(True, "open")]


def test_check_names_a_twin_apart_and_stores_nothing(share, tmp_path, home):
    put(share / "WS23/1.txt", work(1, COPIED))
    put(share / "SS24/2.txt", text := work(2, COPIED))
    ingest(share, *PATTERN)
    twin, source = records("check", put(tmp_path / "new.txt", text))
    assert (twin["source_path"], twin["is_identical"], twin["share"]) == ("SS24/2.txt", True, 1)
    assert source["overall_share"] == source["share"] < 0.5
    (passage,) = source["passages"]
    assert text[passage["offset"] :][: passage["length"]] == COPIED

    stored = sorted(home.glob("storage/**/*")), rows("SELECT count(*) FROM dim_document")
    own = records("check", put(tmp_path / "own.txt", work(3, COPIED)), "--submitter", "1")
    assert [(one["source_path"], one["share"] > 0) for one in own] == [
        ("SS24/2.txt", True),
        ("WS23/1.txt", False),
    ]
    assert (sorted(home.glob("storage/**/*")), rows("SELECT count(*) FROM dim_document")) == stored
    assert "empty" in command("check", put(tmp_path / "x.pdf", b""), code=1).stderr


def test_compare_pairs_goes_on_after_a_bad_file(share):
    a, b = put(share / "a.txt", work(1, COPIED)), put(share / "b.pdf", pdf(prose(2), COPIED))
    pairs = put(share / "pairs", f"{a}\t{share}/absent\r\n\r\n{a}\t{b}\r\n")
    (passage,) = records("compare", "--pairs", pairs, code=1)
    assert passage == records("compare", a, b)[0]
    assert (passage["length"], passage["kind"], passage["source_page"]) == (
        len(COPIED),
        "verbatim",
        2,
    )
    refused = put(pairs, f"{a}\t{put(share / 'empty', '')}")
    assert "has no bytes" in command("compare", "--pairs", refused).stderr
    assert "Line 1" in command("compare", "--pairs", put(pairs, "a b"), code=2).stderr


def test_a_folder_that_changes_its_collection_is_no_copy_of_itself(share, configure):
    put(share / "1.txt", work(1))
    put(share / "books/2.txt", work(2))
    ingest(share)
    ingest(share / "books", "--kind", "references")
    ingest(share, "--collection", "first")
    configure(f'[collections.second]\nsource = "{share}"')
    ingest()
    assert not findings()
    assert sorted((s["collection"], s["path"]) for s in records("status")) == [
        ("references", "2.txt"),
        ("second", "1.txt"),
    ]


@pytest.mark.parametrize(
    "folder",
    ["Gruppe 1-{} Beispiel_{}_assignsubmission_file_", "Abgaben/Team 1/Beispiel_{}_login{}_77"],
)
def test_a_teams_copies_in_an_export_are_its_own_work(share, folder):
    members = {f"{folder.format(name, n)}/a.txt": work(1) for n, name in enumerate(["Ada", "Bo"])}
    put(share / "export.zip", zipped(members))
    assert ingest(share)["open_findings"] == 0
    assert {found["own_share"] for found in findings().values()} == {1}


def test_mistakes_in_a_manifest_hide_no_copy_and_turn_none_round(share):
    put(share / "a.txt", work(1, COPIED))
    put(share / "b.txt", work(2, COPIED))
    put(
        share / "manifest.csv",
        "file,semester,date,login,name\n"
        "a.txt,WS19,2020-02-01,4711,Ada Eins\nb.txt,SS24,01.01.1970,4711,Gustav Schreiber",
    )
    assert "Row 3" in ingest(share)["warnings"][0]
    assert list(shares()) == [("b.txt", "a.txt")] and all(shares().values())


def test_a_file_that_another_student_overwrites_keeps_its_own_record(share):
    put(share / "a.txt", work(1, COPIED))
    put(share / "manifest.csv", "file,semester,login\na.txt,WS23,1")
    ingest(share)
    put(share / "a.txt", work(2, COPIED))
    put(share / "manifest.csv", "file,semester,login\na.txt,SS24,2")
    ingest(share)
    assert ingest(share)["unchanged"] == 1
    ((path, source),) = findings()
    assert path == "a.txt" and source.startswith("a.txt (replaced")
    assert rows("SELECT count(DISTINCT file_key), sum(is_current) FROM fact_submission") == [(2, 2)]


@pytest.mark.parametrize(
    ("date", "sources"), [("2019-09-01", "b"), ("2020-05-01", "ab"), ("2020-10-01", "a")]
)
def test_a_date_beside_a_semester(share, date, sources):
    put(share / "a.txt", work(1, COPIED))
    put(share / "b.txt", work(2, COPIED))
    put(share / "manifest.csv", f"file,semester,date\na.txt,WS19,\nb.txt,,{date}")
    ingest(share)
    assert sorted(source[0] for _, source in findings()) == list(sources)


def test_a_clean_version_does_not_clear_a_confirmed_finding(share, any_warehouse):
    put(share / "WS23/1.txt", work(1, COPIED))
    put(share / "SS24/2.txt", work(2, COPIED))
    ingest(share)
    with Workspace() as workspace:
        with workspace.warehouse.reading() as connection:
            copy, source = sorted(select_works(connection), key=lambda one: one.path)
        asking.decide(workspace, copy, source, [COPIED], Verdict.CONFIRMED, "", "examiner")
        put(share / "SS24/2.txt", work(2))
        ingest(share)
        assert [(one["version"], one["review"]) for one in findings().values()] == [
            (1, "confirmed")
        ]
        assert statuses()["SS24/2.txt"]["share"] == 0
        asking.decide(workspace, copy, source, [COPIED], Verdict.OPEN, "", "examiner")
    assert not findings()


def test_drafts_do_not_make_a_phrase_common(share, any_warehouse):
    phrase = prose("phrase", 3)
    put(share / "WS23/source.txt", work(1, phrase))
    for number in range(6):
        put(share / f"SS24/{number}.txt", work(2, phrase) + f" Draft {number}.")
    ingest(share)
    assert "WS23/source.txt" in {source for _, source in findings()}
