import shlex
import shutil
from unittest import mock

import pytest

from tests.erasure.remains import remains
from tests.faults.state import differences, state
from tests.support.archive import command, ingest, pdf, prose, put, records, statuses
from tests.test_docs import page
from textspur.backup import objects, saving
from textspur.workspace import Workspace

MARK = "zqxjwombat"
GENERATIONS = "a b%41?#ü"
COPIED = prose("copied", 12)


@pytest.fixture
def archive(share, configure):
    configure(f'[collections.theses]\nsource = "{share}"\npattern = "{{semester}}/{{submitter}}_*"')
    put(share / f"WS2019/1001_{MARK}.txt", f"{prose('own')} The {MARK} is here. {COPIED}")
    put(share / f"WS2019/1001_{MARK}_empty.txt", "")
    put(share / "WS2023/1002_copy.pdf", pdf(prose("copy"), COPIED, title="Müller 😀"))
    return share


@pytest.fixture(params=["embedded", "servers"])
def lose_everything(request, home, monkeypatch):
    def new_places():
        if request.param == "servers":
            monkeypatch.setenv(
                "TEXTSPUR_WAREHOUSE", request.getfixturevalue("mysql").new_database()
            )
            monkeypatch.setenv("TEXTSPUR_STORAGE", request.getfixturevalue("s3").new_bucket())

    new_places()
    return lambda: (shutil.rmtree(home), new_places())


@pytest.fixture
def documented(tmp_path):
    def run(line, code=0):
        assert f"textspur {line}\n" in page("operations")
        words = shlex.split(line)
        return command(
            *(w.replace("/backup/", f"{tmp_path}/{GENERATIONS}/") for w in words), code=code
        )

    return run


def test_a_restored_archive_is_the_same_and_goes_on(archive, lose_everything, documented):
    ingest()
    documented("backup /backup/latest")
    put(archive / "SS2024/1003_late.txt", f"{prose('late')} {COPIED}")
    ingest()
    command("users", "add", "eva", "--no-password", "--course", "Geology")
    documented("backup /backup/latest")
    assert " 0 new objects" in documented("backup /backup/latest").stdout
    before, users = state(), records("users")
    assert len(before["findings"]) == 3
    assert "not empty" in documented("restore /backup/latest", code=1).stderr

    lose_everything()
    assert "another warehouse" in documented("backup /backup/latest", code=1).stderr
    documented("restore /backup/latest")
    assert differences(before) == {} and records("users") == users
    command("verify")
    assert ingest()["unchanged"] == 4
    documented("backup /backup/latest")


def test_later_erasures_hold_in_an_older_backup(
    archive, lose_everything, documented, home, tmp_path
):
    ingest()
    documented("backup /backup/latest")
    shutil.copytree(tmp_path / GENERATIONS / "latest", tmp_path / GENERATIONS / "2027-01")
    command("forget", "--submitter", "1001", "--yes")
    documented("backup /backup/latest")
    before = state()

    lose_everything()
    restored = documented("restore /backup/2027-01 --erasures-from /backup/latest")
    assert "Left out 2 submissions" in restored.stdout
    assert differences(before) == {} and remains(home, MARK) == set()
    assert ingest()["skipped"] == 2


def test_an_erasure_leaves_the_backup_with_the_next_one(archive, tmp_path):
    ingest()
    command("backup", tmp_path / "backup")
    assert remains(tmp_path / "backup", MARK)
    command("forget", "--submitter", "1001", "--yes")
    command("backup", tmp_path / "backup")
    assert remains(tmp_path / "backup", MARK) == set()


def test_a_backup_beside_a_run_and_an_erasure(
    archive, lose_everything, home, tmp_path, monkeypatch
):
    ingest()
    all_rows = saving.all_rows

    def disturbed(snapshot):
        put(archive / "SS2024/1003_late.txt", f"{prose('late')} {COPIED}")
        ingest()
        yield from all_rows(snapshot)
        snapshot.rollback()
        command("forget", "--submitter", "1001", "--yes")

    monkeypatch.setattr(saving, "all_rows", disturbed)
    command("backup", tmp_path / "backup")
    before = state()

    lose_everything()
    command("restore", tmp_path / "backup")
    assert list(statuses()) == ["WS2023/1002_copy.pdf"] and remains(home, MARK) == set()
    assert ingest()["loaded"] == 1
    assert differences(before) == {}


def test_a_backup_outlasts_a_failed_one_and_a_loss_of_objects(archive, home, tmp_path, monkeypatch):
    ingest()
    command("backup", tmp_path / "backup")
    before = state()
    put(archive / "SS2024/1003_late.txt", prose("late"))
    ingest()
    with monkeypatch.context() as patch:
        patch.setattr(objects, "_each", mock.Mock(side_effect=OSError("No space left")))
        command("backup", tmp_path / "backup", code=1)
    shutil.rmtree(home)
    command("restore", tmp_path / "backup")
    assert differences(before) == {}

    with Workspace() as workspace:
        workspace.store.remove("originals")
    command("backup", tmp_path / "backup")
    assert len(list(tmp_path.glob("backup/storage/originals/*/*"))) == 2
    assert "lacks the originals of 2" in command("backup", tmp_path / "second", code=1).stderr


def test_wrong_folders_are_refused(archive, home, tmp_path):
    ingest()
    assert "neither empty nor a backup" in command("backup", archive, code=1).stderr
    for folder in (home, home / "storage/backup"):
        assert "in use" in command("backup", folder, code=1).stderr
    assert "no complete backup" in command("restore", archive, code=1).stderr
    command("backup", tmp_path / "old")
    command("forget", "--submitter", "1001", "--yes")
    command("backup", tmp_path / "new")
    swapped = command("restore", tmp_path / "new", "--erasures-from", tmp_path / "old", code=1)
    assert "no later backup" in swapped.stderr
    put(tmp_path / "old/warehouse.sqlite", "cut off")
    assert "cannot be read" in command("restore", tmp_path / "old", code=1).stderr
