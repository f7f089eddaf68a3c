"""What a user can see of an archive, to be compared with an undisturbed run's."""

import os
from unittest import mock

from tests.support.archive import ingest, pdf, prose, put, records, snapshot, zipped

# A word in every text of `prose`, a phrase, and a field.
QUERIES = ("carries", '"under the"', "format:pdf")


def fill(share):
    """Copies, an identical pair, a ZIP and refused files, which two workers share."""
    copied, other = prose("copied", 12), prose("other", 12)
    put(share / "SS2023/anna.pdf", pdf(prose(1), copied))
    put(share / "SS2023/bert.txt", f"{prose(2)}\n\n{other}")
    put(share / "SS2023/empty.txt", "")
    put(share / "SS2023/twin.txt", prose(3))
    put(share / "WS2023/carl.txt", f"{prose(4)}\n\n{copied}")
    put(
        share / "WS2023/class.zip", zipped({"dora.md": f"{other}\n\n{prose(5)}", "e.txt": prose(6)})
    )
    put(share / "WS2023/twin.txt", prose(3))
    for semester in ("SS2023", "WS2023"):
        put(share / semester / "film.bin", semester.encode() + bytes(range(256)) * 17_000)
    return share


def state(queries=QUERIES):
    """Of the archive that the environment names. It is the same on SQLite and on MySQL."""
    found = {**snapshot(), "findings": records("findings")}
    for query in queries:
        hits = records("search", query, "--limit", 100_000)
        # A score also counts the replaced entries that the index has not merged away yet.
        found[f"search {query}"] = [hit | {"score": None} for hit in hits]
    return {name: sorted(repr(_plain(row)) for row in rows) for name, rows in found.items()}


def undisturbed(home, *arguments, queries=QUERIES):
    """The state after one `ingest` into a new `home`, with the settings that are in force."""
    own = {"TEXTSPUR_HOME": str(home), "TEXTSPUR_WAREHOUSE": "", "TEXTSPUR_STORAGE": ""}
    with mock.patch.dict(os.environ, own):
        ingest(*arguments)
        return state(queries)


def differences(expected, queries=QUERIES):
    """For each table or result that differs, some rows that are missing or extra."""
    found = state(queries)
    return {
        name: {
            "missing": sorted(set(rows) - set(found[name]))[:3],
            "extra": sorted(set(found[name]) - set(rows))[:3],
        }
        for name, rows in expected.items()
        if rows != found[name]
    }


def _plain(value):
    """MySQL sorts the keys of JSON, and may change the last digit of a number in it."""
    if isinstance(value, dict):
        return {key: _plain(value[key]) for key in sorted(value)}
    if isinstance(value, list) or hasattr(value, "_fields"):
        return [_plain(one) for one in value]
    return round(value, 9) if isinstance(value, float) else value
