"""What the report and the web app say, in English and German.

Each TOML file here is one catalogue. Its entry `title = { en = "…", de = "…" }` has the key
`<file>.title`. A text may hold `{placeholders}`, and may be a list of a singular and a plural,
of which the placeholder `count` chooses one.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "de")


@cache
def catalogue() -> dict[str, dict[str, str | list[str]]]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return dict(_entries("", {path.stem: tomllib.loads(path.read_text("utf-8")) for path in files}))


def translate(language: str, key: str, /, **values: object) -> str:
    """Plain text, which a template escapes like any other."""
    if key not in catalogue():
        key, values = _catch_all(key)
    text = catalogue()[key][language]
    if isinstance(text, list):
        text = text[values["count"] != 1]
    numbers = {name: number(language, v) for name, v in values.items() if type(v) is int}
    return text.format_map(values | numbers)


def number(language: str, value: float, decimals: int = 0) -> str:
    english = f"{value:,.{decimals}f}"
    return english.translate(str.maketrans(",.", ".,")) if language == "de" else english


def _catch_all(key: str) -> tuple[str, dict[str, object]]:
    """A reader from another package has flags and traces of its own, for which `*` stands."""
    parts = key.split(".")
    for index, part in enumerate(parts):
        if (general := ".".join([*parts[:index], "*", *parts[index + 1 :]])) in catalogue():
            return general, {"name": part}
    raise KeyError(key)


def _entries(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value.get("en"), str | list):
            yield prefix + name, value
        else:
            yield from _entries(f"{prefix}{name}.", value)
