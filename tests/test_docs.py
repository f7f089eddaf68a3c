"""The docs name all that there is, and their examples run."""

import re
import tomllib
from pathlib import Path

import click
import msgspec
import pytest

from tests.support.archive import ingest, rows
from textspur.cli import main
from textspur.flags import FLAGS
from textspur.outcome import Reason
from textspur.settings import Limits, Settings
from textspur.warehouse.queries import STAR_TABLES

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def examples(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


def test_the_example_queries_find_something_in_the_samples(any_warehouse):
    ingest(ROOT / "samples")
    for query in examples("schema", "sql"):
        found = rows(query)
        assert found and found[0][-1] is not None, query


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(examples("schema", "python")[0], {})
    assert "WS 2023/24" in capsys.readouterr().out


def test_the_settings_shown_are_all_the_defaults():
    defaults = msgspec.to_builtins(Settings())
    del defaults["collections"], defaults["limits"]
    assert tomllib.loads(examples("settings", "toml")[0]) == defaults
    for name, value in msgspec.to_builtins(Limits()).items():
        assert f"| `{name}` | {value:,} |" in page("loading")


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("commands", main.list_commands(click.Context(main))),
        ("loading", [f"{reason}` | {reason.advice}" for reason in Reason]),
        ("flags", FLAGS),
        ("schema", STAR_TABLES),
        ("measures", STAR_TABLES["fact_document"].columns.keys()[2:]),
    ],
)
def test_everything_is_documented(name, terms):
    assert [term for term in terms if f"`{term}" not in page(name)] == []


def test_every_command_and_option_has_help():
    for command in main.commands.values():
        assert command.help
        assert all(one.help for one in command.params if isinstance(one, click.Option))


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    pages = sorted((ROOT / "docs").glob("*.md"))
    for path in [ROOT / "README.md", *pages]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text()):
            assert (path.parent / target).exists(), f"{path.name}: {target}"
    assert [p.name for p in pages if f"docs/{p.name}" not in (ROOT / "README.md").read_text()] == []
