"""Where the CPU time of a page goes, from PDFium's text to screening; and the word lists' cost."""

import argparse
import sys
from pathlib import Path
from time import process_time

import pypdfium2 as pdfium

from benchmarks.running import measure, scratch, textspur
from textspur.readers import read
from textspur.settings import Limits

_WORD_LISTS = "from textspur.language.lexicon import prepare; prepare()"


def text_alone(files: list[bytes]) -> float:
    started = process_time()
    for data in files:
        for page in pdfium.PdfDocument(data):
            page.get_textpage().get_text_range()
    return process_time() - started


def ingest(paths: list[Path], *options: str) -> float:
    with scratch():
        return textspur("ingest", *paths, *options).cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("theses", type=Path, help="folder of PDFs")
    paths = sorted(parser.parse_args().theses.glob("*.pdf"))
    files = [path.read_bytes() for path in paths]
    # The first reading loads the word lists and models, as a process does only once.
    documents = [read(data, Limits()) for data in files]
    started = process_time()
    for data in files:
        read(data, Limits())
    reading = process_time() - started
    pages = sum(len(one.page_starts) for one in documents)
    print(f"{pages:,} pages, {sum(len(one.scanned_pages) for one in documents)} of them scanned")
    for name, seconds in (
        ("PDFium's text alone", text_alone(files)),
        ("the whole reader", reading),
        ("ingest --no-screen, with start-up", ingest(paths, "--no-screen")),
        ("ingest, with start-up", ingest(paths)),
    ):
        print(f"{name:36}{1000 * seconds / pages:5.2f} CPU ms a page")
    with scratch() as folder:
        cost = measure(sys.executable, "-c", _WORD_LISTS, XDG_CACHE_HOME=str(folder))
    print(f"Building the word lists: {cost.cpu:.1f} CPU s, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
