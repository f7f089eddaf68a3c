import zipfile

import pytest

from tests.support.archive import ingest, prose, put, records, statuses, zipped
from textspur.sources import fetch


def moodle(**extra):
    return zipped(
        {
            "Ada Eins_11_assignsubmission_file_/essay.txt": prose(1, 3),
            "Bö Zwei_12_assignsubmission_file_/all.zip": zipped({"in/essay.txt": prose(2, 3)}),
            "__MACOSX/._essay.txt": b"\0",
            **extra,
        }
    )


def test_a_moodle_export_is_read_like_a_folder(share, home, monkeypatch):
    put(share / "WS23/export.zip", moodle())
    summary = ingest(share)
    assert (summary["found"], summary["loaded"], summary["skipped"]) == (3, 2, 1)
    inner = statuses()["WS23/export.zip/Bö Zwei_12_assignsubmission_file_/all.zip/in/essay.txt"]
    assert (inner["semester"], inner["submitters"]) == ("WS 2023/24", ["moodle:12"])
    stored = [path.read_text() for path in home.glob("storage/originals/*/*")]
    assert sorted(stored) == sorted([prose(1, 3), prose(2, 3)])

    with monkeypatch.context() as patch:
        patch.setattr(fetch, "open_file", None)
        assert ingest(share)["unchanged"] == 2

    put(share / "WS23/export.zip", moodle(**{"Cy Drei_13_assignsubmission_file_/a.txt": prose(3)}))
    summary = ingest(share)
    assert (summary["loaded"], summary["unchanged"]) == (1, 2)


def test_a_renamed_export_has_moved(share):
    put(share / "a.zip", moodle())
    ingest(share)
    (share / "a.zip").rename(share / "b.dat")
    assert ingest(share)["moved"] == 2
    assert {path[:5] for path, found in statuses().items() if found["status"] == "ok"} == {"b.dat"}


def test_a_cut_off_zip_is_named_until_it_is_whole(share):
    put(share / "a.zip", moodle()[:-40])
    assert ingest(share)["reasons"] == {"damaged": 1}
    put(share / "a.zip", moodle())
    assert ingest(share)["loaded"] == 2
    assert "a.zip" not in statuses()


def test_an_entry_with_no_name_does_not_end_the_run(share):
    put(share / "a.zip", zipped({zipfile.ZipInfo(""): "x", "b.txt": prose(1, 2)}))
    ingest(share)
    assert statuses()["a.zip/b.txt"]["status"] == "ok"


def test_names_stay_inside_the_archive(share, tmp_path):
    put(share / "a.zip", zipped({"../../up.txt": prose(1, 2), f"{tmp_path}/abs.txt": prose(2, 2)}))
    assert ingest(share)["loaded"] == 2
    assert "a.zip/up.txt" in statuses()
    assert not list(tmp_path.parent.rglob("up.txt")) and not (tmp_path / "abs.txt").exists()


@pytest.mark.parametrize(
    ("limit", "content", "path"),
    [
        ("entries = 5", zipped({f"{n}.txt": "x" for n in range(6)}), "a.zip"),
        ("archive_megabytes = 1", zipped({"a.txt": bytes(2 << 20)}), "a.zip"),
        ("megabytes = 1", zipped({"a.txt": bytes(2 << 20)}), "a.zip/a.txt"),
        ("archive_depth = 1", zipped({"b.zip": zipped({"c.txt": "x"})}), "a.zip/b.zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(share, configure, limit, content, path):
    configure(f"[limits]\n{limit}")
    put(share / "a.zip", content)
    ingest(share)
    found = statuses()
    assert list(found) == [path] and found[path]["reason"] == "too_large"
    assert limit.split()[0] in found[path]["advice"]


def test_a_damaged_or_encrypted_member_costs_only_itself(share):
    data = bytearray(zipped({"a.txt": prose(1), "b.txt": prose(2), "c.txt": prose(3)}))
    data[60] ^= 0xFF
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    put(share / "x.zip", bytes(data))
    found = records("inspect", share / "x.zip")
    assert [record["reason"] for record in found] == ["damaged", None, "encrypted"]
