"""How many of the facts in a folder's expected.jsonl `textspur inspect` finds in its files."""

import argparse
import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks.running import scratch, textspur

Record = dict[str, Any]
IN_TEXT = ("inserted_phrase", "footnote_phrase", "endnote_phrase", "textbox_phrase")
IN_ASIDES = {"comment_phrase": "comments", "deleted_phrase": "deleted", "hidden_phrase": "hidden"}


def squash(text: str | None) -> str:
    return "".join((text or "").split())


def same_time(wanted: str, found: str | None) -> bool:
    """Compare instants where both have a zone, else wall-clock times."""
    try:
        times = [datetime.fromisoformat(t or "").replace(microsecond=0) for t in (wanted, found)]
    except ValueError:
        return False
    if not all(time.tzinfo for time in times):
        times = [time.replace(tzinfo=None) for time in times]
    return times[0] == times[1]


def facts(wanted: Record, found: Record) -> Iterator[tuple[str, bool]]:
    """Yield each expected fact's name, and whether it was found."""
    if wanted["expect"] != "ok":
        yield "refused as encrypted", found.get("reason") == "encrypted"
        return
    metadata, text = found.get("metadata") or {}, squash(found.get("text"))
    yield "format", found.get("format") == wanted["format"]
    if author := wanted.get("author"):
        names = [squash(name) for name in metadata.get("authors") or []]
        yield "author", squash(author) in names or squash(author) == ",".join(names)
    for key in ("title", "last_modified_by", "company", "producer", "application"):
        if wanted.get(key):
            yield key, squash(metadata.get(key)).startswith(squash(wanted[key]))
    for key in ("created", "modified"):
        if wanted.get(key):
            yield key, same_time(wanted[key], metadata.get(key))
    for key in ("comment_authors", "revision_authors"):
        if wanted.get(key):
            yield key, set(metadata.get(key) or []) == set(wanted[key])
    if custom := wanted.get("custom_properties"):
        yield "custom", set(custom) <= set(metadata.get("custom") or {})
    for phrase in wanted.get("must_contain") or []:
        yield "text", squash(phrase) in text
    for key in IN_TEXT:
        if wanted.get(key):
            yield key, squash(wanted[key]) in text
    for key, kind in IN_ASIDES.items():
        if wanted.get(key):
            asides = (found.get("asides") or {}).get(kind) or []
            yield key, squash(wanted[key]) in squash("".join(asides))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    lines = (folder / "expected.jsonl").read_bytes().splitlines()
    expected = {folder / record["file"]: record for record in map(json.loads, lines)}
    with scratch():
        found = textspur("inspect", "--json", *expected).records()
    results = [
        (wanted["file"], fact, right)
        for wanted, record in zip(expected.values(), found, strict=True)
        for fact, right in facts(wanted, record)
    ]
    for name, fact, right in results:
        if not right:
            print(f"missed {name}: {fact}")
    hits = sum(right for *_, right in results)
    print(f"{hits} of {len(results)} facts in {len(expected)} files")


if __name__ == "__main__":
    main()
