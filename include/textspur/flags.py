"""What each flag may mean, and how it comes about harmlessly: the catalogue's English."""

import tomllib
from pathlib import Path
from typing import NamedTuple


class Meaning(NamedTuple):
    may_mean: str
    harmless: str


_CATALOGUE = Path(__file__).parent / "messages" / "flags.toml"
FLAGS = {
    name: Meaning(texts["may_mean"]["en"], texts["harmless"]["en"])
    for name, texts in tomllib.loads(_CATALOGUE.read_text("utf-8")).items()
    if name != "*"
}
