"""The index follows the warehouse."""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from filelock import FileLock
from sqlalchemy import delete, select, update

from tests.support.archive import command, pdf, prose, records
from textspur.search import index
from textspur.search.engine import Engine
from textspur.search.results import EVERYTHING
from textspur.search.syntax import Hint
from textspur.warehouse import changes
from textspur.warehouse.schema import fact_submission
from textspur.workspace import Workspace


def found(query):
    return sorted(hit["path"] for hit in records("search", query, "--limit", 100))


def alter(engine, path, statement):
    def work(connection):
        which = fact_submission.c.path == path
        keys = connection.execute(
            select(*fact_submission.c["submission_key", "document_key"]).where(which)
        ).all()
        connection.execute(statement.where(which))
        changes.append(connection, keys)

    engine.index.workspace.warehouse.write(work)


def stored(home):
    return b"".join(path.read_bytes() for path in (home / "search").rglob("*") if path.is_file())


def test_the_command(load, home):
    assert found("anything") == []
    load({"a.pdf": pdf(prose(1), "The glaze melts."), "b.txt": "A glaze."})
    first, second = sorted(records("search", "glaze"), key=lambda hit: hit["path"])
    assert (first["page"], first["snippet"], second["page"]) == (2, "… The glaze melts.", None)
    assert len(records("search", "glaze", "--limit", 1)) == 1
    assert "a.pdf, page 2" in command("search", "glaze", "melts").stdout
    assert records("search", '"') == []
    assert (home / "search").stat().st_mode & 0o077 == 0


def test_new_versions_and_moves(any_warehouse, load, share):
    load({"a.txt": "The first glaze.", "b.txt": "A kiln."})
    assert found("glaze") == ["a.txt"]
    (share / "b.txt").rename(share / "c.txt")
    load({"a.txt": "The second enamel, at last."})
    assert (found("glaze"), found("enamel"), found("kiln")) == ([], ["a.txt"], ["c.txt"])


def test_another_machine_needs_only_the_warehouse(load, home, tmp_path, monkeypatch):
    load({"a.pdf": pdf(prose(1, 40), f"{prose(2, 25)} The glaze melts.", author="Erika Muster")})
    monkeypatch.setenv("TEXTSPUR_WAREHOUSE", f"sqlite:///{home}/warehouse.sqlite")
    monkeypatch.setenv("TEXTSPUR_HOME", str(tmp_path / "elsewhere"))
    assert [hit["page"] for hit in records("search", "glaze author:erika")] == [2]


def test_extras_and_the_callers_id(any_warehouse, load, engine):
    load({"a.txt": "A kiln.", "b.txt": "A glaze."})
    extras = {"Second Marker": {"name": "Dr. Jörg Beispiel"}, "grade": 1.3, "tags": ["x1", "y2"]}
    assert found("beispiel") == []
    alter(engine, "a.txt", update(fact_submission).values(external_id="T-17", extras=extras))
    for query in ("beispiel", "second_marker.name:joerg", "extras.grade:1.3", "tags:y*", "id:T-17"):
        assert found(query) == ["a.txt"]
    assert found('tags:"x1 y2"') == found("grade:beispiel") == []
    assert ("extras.second_marker.name", 1) in engine.view(EVERYTHING).fields()


def test_a_restored_warehouse_that_has_moved_on(load, share, home, tmp_path):
    def copy(source, target):
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)

    load({"a.txt": "A kiln."})
    copy(home / "warehouse.sqlite", tmp_path / "backup")
    load({"lost.txt": "A lost kiln."})
    assert found("kiln") == ["a.txt", "lost.txt"]
    copy(tmp_path / "backup", home / "warehouse.sqlite")
    (share / "lost.txt").unlink()
    load({"new.txt": "A new kiln."})
    assert found("kiln") == ["a.txt", "new.txt"]


def test_another_version_or_damage_rebuilds(load, home, monkeypatch):
    load({"a.txt": "A kiln."})
    generations = set()
    for harm in (
        lambda: None,
        lambda: monkeypatch.setattr(index, "_MADE_BY", "next"),
        lambda: next(home.glob("search/*/*.term")).write_bytes(b"rubbish"),
        lambda: next(home.glob("search/*/*.idx")).unlink(),
        lambda: (home / "search/state.json").write_text("{"),
        lambda: shutil.rmtree(home / "search"),
    ):
        harm()
        assert found("kiln") == ["a.txt"]
        (generation,) = home.glob("search/*/")
        assert generation not in generations
        generations.add(generation)


def test_an_erased_text_leaves_the_files(load, engine, home):
    others = {f"{number}.txt": f"Kiln {number}." for number in range(40)}
    load(others | {"a.txt": "Qxjzvwy first."})
    engine.index.catch_up()
    load({"a.txt": "Zyqwvjx, the second."})
    assert found("zyqwvjx") == ["a.txt"]
    assert b"xjzvwy" in stored(home) and b"yqwvjx" in stored(home)
    alter(engine, "a.txt", delete(fact_submission))
    assert found("zyqwvjx") == []
    assert b"xjzvwy" not in stored(home) and b"yqwvjx" not in stored(home)
    assert found("kiln") == sorted(others)


def test_purge_also_removes_what_a_change_replaced(load, engine, home):
    load({f"{number}.txt": f"Kiln {number}." for number in range(40)})
    alter(engine, "0.txt", update(fact_submission).values(extras={"by": "Qxjzvwy"}))
    shutil.rmtree(home / "search")
    engine.index.purge()
    assert not (home / "search").exists()
    engine.index.catch_up()
    alter(engine, "0.txt", update(fact_submission).values(extras=None))
    engine.index.catch_up()
    assert b"xjzvwy" in stored(home)
    engine.index.purge()
    assert b"xjzvwy" not in stored(home)
    assert len(found("kiln")) == 40


def test_single_uploads_leave_the_large_segment_alone(load, engine, home):
    def segments():
        listed = json.loads(next(home.glob("search/*/meta.json")).read_text())["segments"]
        return {one["segment_id"] for one in listed}

    load({f"{number}.txt": f"Kiln {number}." for number in range(40)})
    engine.index.catch_up()
    (large,) = segments()
    for number in range(9):
        alter(engine, f"{number}.txt", update(fact_submission).values(external_id="new"))
        engine.index.catch_up()
    assert large in segments() and len(segments()) <= 3
    assert (len(found("kiln")), len(found("id:new"))) == (40, 9)


def test_a_facet_counts_exactly_across_segments(load, engine):
    crowd = {f"{number}_{copy}.txt": "A kiln." for number in range(100, 220) for copy in "ab"}
    load(crowd | {"7_a.txt": "A kiln."}, "--pattern", "{submitter}_*")
    engine.index.catch_up()
    load({f"7_{copy}.txt": "A kiln." for copy in "bcd"}, "--pattern", "{submitter}_*")
    assert engine.view(EVERYTHING).search("kiln", with_facets=True).facets["person"][0] == ("7", 4)


def test_a_view_that_cannot_wait_shows_nothing_out_of_date(load, engine, home):
    load({"a.txt": "A kiln.", "b.txt": "Another kiln."})
    engine.index.catch_up()
    alter(engine, "a.txt", delete(fact_submission))
    with FileLock(home / "search/lock"):
        results = engine.view(EVERYTHING, patience=0).search("kiln")
    assert ([hit.path for hit in results.hits], results.hints) == (["b.txt"], [Hint.CATCHING_UP])
    assert engine.view(EVERYTHING, patience=60).search("kiln").hints == []


def test_threads_and_processes_at_once(load, engine):
    load({f"{number}.txt": f"Kiln {number}." for number in range(8)})
    call = [sys.executable, "-m", "textspur", "search", "kiln", "--json"]
    children = [subprocess.Popen(call, stdout=subprocess.DEVNULL) for _ in range(2)]

    def change_and_find(number):
        with Workspace() as workspace:
            own = engine if number % 4 else Engine(workspace)
            for turn in range(3):
                mark = f"m{number}x{turn}"
                alter(engine, f"{number}.txt", update(fact_submission).values(external_id=mark))
                assert own.view(EVERYTHING, patience=60).search(mark).total == 1

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(change_and_find, range(8)))
    assert [child.wait() for child in children] == [0, 0]
    assert len(found("kiln")) == 8
