"""Write a large TXT or RTF of made-up prose, or an XLS or XLSX like the answers to a survey."""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import xlwt
from openpyxl import Workbook

from benchmarks.corpus import Corpus


def sentences(rows: int) -> Iterator[str]:
    corpus = Corpus()
    texts = (corpus.document(number) for number in count())
    return islice((f"{one}. " for text in texts for one in text.split(". ")), rows)


def survey(rows: int) -> Iterator[list[float | str]]:
    chance = random.Random(0)
    for number in range(rows):
        group, answer = f"group {chance.randrange(50)}", f"answer {chance.randrange(rows)}"
        yield [number, group, chance.randrange(1000) / 10, answer, chance.randrange(99)]


def write(file: Path, rows: int) -> None:
    match file.suffix:
        case ".txt":
            file.write_text("".join(sentences(rows)))
        case ".rtf":
            body = "".join(sentences(rows)).replace("\n\n", "\\par\n")
            file.write_text(rf"{{\rtf1\ansi {body}}}")
        case ".xls":
            table = (workbook := xlwt.Workbook()).add_sheet("Survey")
            for number, row in enumerate(survey(rows)):
                for column, value in enumerate(row):
                    table.write(number, column, value)
            workbook.save(file)
        case ".xlsx":
            table = (workbook := Workbook(write_only=True)).create_sheet()
            for row in survey(rows):
                table.append(row)
            workbook.save(file)
        case _:
            raise SystemExit(__doc__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("rows", type=int, help="or sentences")
    arguments = parser.parse_args()
    write(arguments.file, arguments.rows)


if __name__ == "__main__":
    main()
