import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from sqlalchemy import text

from tests.dossiers import support
from tests.erasure.remains import remains
from tests.faults.state import differences, state
from tests.support.archive import command, ingest, pdf, prose, put, records, rows, zipped
from textspur.erasure import leftovers
from textspur.storage.contents import original_key
from textspur.storage.scans import scans_key
from textspur.verification.faults import Kind
from textspur.workspace import Workspace

COPIED = prose("copied", 12)
SOURCE, MEMBER = pdf(prose(1), COPIED), prose(3).encode()


@pytest.fixture
def archive(share, configure):
    configure(f'[collections.theses]\nsource = "{share}"')
    put(share / "SS2023/mu\u0308ller.pdf", SOURCE)
    put(share / "WS2023/copy.txt", f"{prose(2)}\n\n{COPIED}")
    put(share / "WS2023/class.zip", zipped({"member.txt": MEMBER}))
    ingest()
    return state()


def found(*options, code=0):
    return {one["kind"]: one for one in records("verify", *options, code=code)}


def execute(*statements):
    with Workspace() as workspace:
        for statement in statements:
            workspace.warehouse.write(lambda db, sql=statement: db.execute(text(sql)))


def original(home, data):
    return home / "storage" / original_key(sha256(data).hexdigest())


def overwrite(path, at=0.5):
    with path.open("r+b") as file:
        file.seek(int(path.stat().st_size * at))
        file.write(bytes(32))


def largest(paths):
    return max(paths, key=lambda path: path.stat().st_size)


DAMAGE = [
    ("original_missing", lambda home: original(home, MEMBER).unlink()),
    ("original_damaged", lambda home: overwrite(original(home, SOURCE))),
    ("text_missing", lambda home: shutil.rmtree(home / "storage/extractions")),
    ("rows_missing", lambda _: execute("DELETE FROM fact_chunk WHERE chunk_index = 1")),
    ("rows_missing", lambda _: execute("DELETE FROM fact_document")),
    ("segment_damaged", lambda home: shutil.rmtree(home / "storage/fingerprints")),
    ("segment_damaged", lambda home: overwrite(largest(home.glob("storage/fingerprints/*")))),
    ("fingerprints_wrong", lambda _: execute("DELETE FROM etl_segment")),
    ("fingerprints_wrong", lambda _: execute("DELETE FROM etl_screening")),
    ("findings_missing", lambda _: execute("DELETE FROM fact_finding")),
    ("findings_missing", lambda _: execute("DELETE FROM fact_passage")),
    ("search_damaged", lambda home: overwrite(largest(home.glob("search/*/*.store")))),
    ("search_damaged", lambda home: largest(home.glob("search/*/*.idx")).unlink()),
]


def test_each_kind_of_damage_is_named_and_repaired(any_warehouse, archive, home):
    assert found() == {}
    for kind, damage in DAMAGE:
        damage(home)
        assert list(found(code=1)) == [kind]
        assert [(one, it["repaired"]) for one, it in found("--repair").items()] == [(kind, True)]
        assert found() == {}
        assert differences(archive) == {}, kind


def test_all_but_the_warehouse_comes_back_from_the_source(archive, home):
    shutil.rmtree(home / "storage")
    said = command("verify", code=1).stdout
    assert "original_missing  theses: SS2023/müller.pdf" in said and "3 text_missing: " in said
    assert "No damage remains." in command("verify", "--repair").stdout
    assert differences(archive) == {} and found() == {}


def test_the_page_names_every_kind():
    page = (Path(__file__).parents[2] / "docs/faults.md").read_text()
    assert [kind for kind in Kind if f"`{kind}`" not in page] == []


def test_an_old_version_is_mended_and_stays_old(archive, share, home):
    put(share / "SS2023/mu\u0308ller.pdf", pdf(prose(4)))
    ingest()
    before = state()
    shutil.rmtree(home / "storage/extractions")
    execute("DELETE FROM fact_ngram")
    assert found("--repair").keys() == {"text_missing", "rows_missing"}
    assert differences(before) == {}


def test_the_only_copy_is_never_destroyed(archive, share, home):
    put(share / "SS2023/mu\u0308ller.pdf", pdf(prose(4)))
    overwrite(original(home, SOURCE))
    damaged = original(home, SOURCE).read_bytes()
    stray = put(original(home, b"an upload"), "an upload")
    assert {kind: one["repaired"] for kind, one in found("--repair", code=1).items()} == {
        "original_damaged": False,
        "stray_content": False,
        "not_loaded": False,
    }
    assert (original(home, SOURCE).read_bytes(), stray.read_bytes()) == (damaged, b"an upload")


def test_sources_that_change_are_no_damage_but_an_unmounted_one_is(archive, share):
    (share / "WS2023/copy.txt").unlink()
    put(share / "new.txt", prose(5))
    paths = {kind: one["path"] for kind, one in found().items()}
    assert paths == {"not_loaded": "new.txt", "not_in_source": "WS2023/copy.txt"}
    ingest("--no-screen")
    assert "not_screened" in found()
    shutil.rmtree(share)
    assert found(code=1)["source_unreadable"]["collection"] == "theses"


def test_an_erasure_is_completed_and_what_was_erased_goes_again(archive, share, home, monkeypatch):
    secret = put(share / "secret.txt", f"{prose(6)} zqxjwombat").read_bytes()
    ingest()
    with monkeypatch.context() as patch:
        patch.setattr(leftovers, "drop_contents", lambda *_: (home / "absent").read_bytes())
        records("forget", "secret.txt", "--yes", code=1)
    assert list(found(code=1)) == ["erasure_unfinished", "not_screened"]
    assert found("--repair")["erasure_unfinished"]["repaired"]
    put(original(home, secret), secret)
    assert found("--repair")["erased_content"]["repaired"]
    assert remains(home, "zqxjwombat") == set()


def test_scans_and_articles_are_made_again(share, home):
    put(share / "scans/scan.tif", support.page("bridge"))
    support.fill(share / "press/Harbour", "harbour")
    ingest(share / "scans", "--ocr-language", "eng")
    support.clippings(share / "press")
    before = state()
    assert found() == {}
    (article,) = support.articles()
    for key in (article.pdf, article.pages[0].thumbnail):
        (home / "storage" / key).unlink()
    (home / "storage" / scans_key(sha256(support.page("bridge")).hexdigest())).unlink()
    assert found("--repair").keys() == {"scans_missing", "article_incomplete"}
    assert found() == {} and differences(before) == {}
    shutil.rmtree(home / "storage")
    assert found("--repair").keys() >= {"text_missing", "article_incomplete"}
    assert found() == {} and differences(before) == {}


def test_lost_vectors_are_left_to_the_deep_pass(archive):
    execute(
        "INSERT INTO etl_deep (document_key, extraction, recipe, sentences, segment, is_aligned) "
        "SELECT document_key, extraction, 'model', 1, 'gone', 1 FROM dim_document"
    )
    assert list(found(code=1)) == ["vectors_missing"]
    assert found("--repair")["vectors_missing"]["repaired"]
    assert rows("SELECT * FROM etl_deep") == []


def test_what_only_a_backup_can_mend(archive, home):
    columns = "report_key, submission_key, issued, issued_by, language, is_pseudonymised"
    execute(f"INSERT INTO app_report ({columns}) VALUES (7, 1, '2024-01-01', 'eva', 'en', 0)")
    assert found("--repair", code=1)["report_missing"]["path"] == "reports/7.html"
    with closing(sqlite3.connect(home / "warehouse.sqlite")) as database:
        query = "SELECT rootpage FROM sqlite_schema WHERE name = 'fact_chunk'"
        ((page,),) = database.execute(query)
    with (home / "warehouse.sqlite").open("r+b") as file:
        file.seek((page - 1) * 16384)
        file.write(bytes(100))
    assert list(found("--repair", code=1)) == ["database_damaged"]
