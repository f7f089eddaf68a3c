"""How the public data sets are laid out, and planting a text in one of the theses."""

import csv
import random
import zlib
from pathlib import Path
from typing import NamedTuple

from textspur.document import Document, Paragraph, Role
from textspur.reuse.compare import Prepared
from textspur.settings import Screening


class PanPair(NamedTuple):
    suspicious: Path
    source: Path
    # It lies in the folder of its kind of disguise.
    truth: Path

    @property
    def quarter(self) -> int:
        return zlib.crc32(self.suspicious.name.encode()) % 4 + 1

    @property
    def part(self) -> str:
        return "held-out" if self.quarter == 4 else "tuning"


class Answer(NamedTuple):
    """One of Clough and Stevenson's."""

    path: Path
    source: Path
    category: str


def pan_pairs(corpus: Path) -> list[PanPair]:
    truths = {path.stem: path for path in corpus.glob("[0-9][0-9]-*/*.xml")}
    names = map(str.split, (corpus / "pairs").read_text().splitlines())
    paths = ((corpus / "susp" / one, corpus / "src" / other) for one, other in names)
    return [PanPair(one, other, truths[f"{one.stem}-{other.stem}"]) for one, other in paths]


def answers(folder: Path) -> list[Answer]:
    with (folder / "file_information.csv").open() as rows:
        return [
            Answer(folder / row["File"], folder / f"orig_task{row['Task']}.txt", row["Category"])
            for row in csv.DictReader(rows)
            if row["Category"] != "orig"
        ]


def sts_rows(folder: Path, language: str) -> list[list[str]]:
    """Two sentences and their score."""
    return list(csv.reader((folder / f"stsb-{language}-dev.csv").read_text("utf-8").splitlines()))


def work(name: str) -> str:
    """Theses are named language-producer-number; the files of one work share the number."""
    return Path(name).stem.split("-")[2]


def plant(host: Document, fragment: str, chance: random.Random) -> tuple[Prepared, int]:
    """Put the fragment between two paragraphs of the body."""
    old = host.paragraphs
    index = chance.choice(
        [k for k in range(1, len(old)) if old[k - 1].role is old[k].role is Role.BODY]
    )
    at, shift = old[index].start, len(fragment) + 2
    moved = [Paragraph(p.start + shift, p.end + shift, p.role) for p in old[index:]]
    document = Document(
        format=host.format,
        text=f"{host.text[:at]}{fragment}\n\n{host.text[at:]}",
        paragraphs=[*old[:index], Paragraph(at, at + len(fragment)), *moved],
    )
    return Prepared(document, Screening()), at
