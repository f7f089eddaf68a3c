"""Score the analysis of clippings. FOLDER holds pages/ and a truth.json.

truth.json has {"pages": [...]}, each with the keys that `textspur clippings --json` prints.
"""

import argparse
import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

import msgspec

from textspur.clippings.articles import split
from textspur.clippings.boxes import area, share_within
from textspur.clippings.page import examine
from textspur.clippings.stamps import Page
from textspur.readers.scan import recognise
from textspur.readers.scan.images import page_image
from textspur.scan import Box
from textspur.settings import Limits


class Facts(msgspec.Struct):
    file: str
    article: int
    rotation: int
    short_note: bool
    title: str | None
    pictures: list[Box]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ocr-language", default="deu")
    arguments = parser.parse_args()
    folder = arguments.folder
    truth = msgspec.convert(json.loads((folder / "truth.json").read_bytes())["pages"], list[Facts])
    pages = [_page(folder / "pages" / facts.file, arguments.ocr_language) for facts in truth]
    pairs = list(zip(truth, _found(truth, pages), strict=True))
    verdicts = {
        "boundaries": [
            (wanted.article == wanted_next.article) == (found.article == found_next.article)
            for (wanted, found), (wanted_next, found_next) in pairwise(pairs)
        ],
        "rotations": [wanted.rotation == found.rotation for wanted, found in pairs],
        "short notes": [wanted.short_note == found.short_note for wanted, found in pairs],
        "titles": [_same_title(one.title, found.title) for one, found in pairs if one.title],
        "pictures found": [_among(box, b.pictures) for a, b in pairs for box in a.pictures],
        "found pictures true": [_among(box, a.pictures) for a, b in pairs for box in b.pictures],
    }
    for name, results in verdicts.items():
        print(f"{name}: {sum(results)} of {len(results)}")


def _page(path: Path, language: str) -> Page:
    image = page_image(path.read_bytes(), 0, Limits())
    scan = recognise(image, language)
    return scan, examine(image, scan)


def _found(truth: list[Facts], pages: list[Page]) -> Iterator[Facts]:
    for number, article in enumerate(split(pages)):
        for at in article.pages:
            scan = pages[at][0]
            title = article.title.text if article.title and at == article.pages[0] else None
            boxes = [scan.to_file(one.box) for one in article.pictures if one.page == at]
            yield Facts(truth[at].file, number, scan.rotation, article.short_note, title, boxes)


def _same_title(wanted: str, found: str | None) -> bool:
    return SequenceMatcher(None, wanted.casefold(), (found or "").casefold()).ratio() >= 0.9


def _among(box: Box, others: list[Box]) -> bool:
    """Whether its intersection with one of them is at least half of their union."""
    return any(3 * share_within(box, one) * area(box) >= area(box) + area(one) for one in others)


if __name__ == "__main__":
    main()
