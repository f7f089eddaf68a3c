"""How the cost of a run grows with the archive.

Usage: python -m benchmarks.scale small [--documents 1000 10000 100000]
       python -m benchmarks.scale theses [--documents 2000]
       python -m benchmarks.scale dag THESES [--pages 20000]
       python -m benchmarks.scale submissions|clippings FOLDER

`small` and `theses` load and screen generated text, then run a night with nothing new. `dag` sets
the DAG beside `textspur ingest`, on byte-distinct copies of a folder's PDFs. The last two load real
files, for the cost of a page.
"""

import argparse
import math
from functools import partial
from pathlib import Path

import pypdfium2

from benchmarks.corpus import Corpus
from benchmarks.ingest import copy_distinctly
from benchmarks.running import scratch, textspur

_WORDS = {"small": 300, "theses": 25_000}
_A_FOLDER = 500


def generated(documents: int, words: int, root: Path) -> str:
    corpus, archive, home = Corpus(words=words), root / "archive", root / "home"
    for number in range(documents):
        folder = archive / str(number // _A_FOLDER)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.txt").write_text(corpus.document(number))
    first, night = (textspur("ingest", archive, "--json") for _ in range(2))
    (summary,) = first.records()
    if summary["loaded"] != documents or night.records()[0]["unchanged"] != documents:
        raise SystemExit("Not every document was loaded once.")
    return (
        f"{documents:,} documents of {words:,} words: {1000 * first.cpu / documents:.1f} CPU ms "
        f"each, {first.wall:.0f} s, largest process {first.megabytes:.0f} MB\n"
        f"  a night with nothing new: {night.cpu:.2f} CPU s ({night.cpu / first.cpu:.1%}), "
        f"{night.megabytes:.0f} MB\n  seconds: {summary['seconds']}\n"
        f"  bytes a document: {_sizes(home, documents)}"
    )


def real(folder: Path, kind: str, root: Path) -> str:
    """What a page costs in time and space."""
    load = textspur("ingest", folder, "--kind", kind, "--json")
    (summary,) = load.records()
    pages = summary["pages"]
    return (
        f"{pages:,} pages: {1000 * load.cpu / pages:.1f} CPU ms each\n"
        f"  seconds: {summary['seconds']}\n  bytes a page: {_sizes(root / 'home', pages)}"
    )


def _sizes(home: Path, count: int) -> dict[str, int]:
    places = [*home.glob("warehouse.sqlite"), *home.glob("storage/*"), *home.glob("search")]
    return {place.name: size for place in places if (size := round(_bytes(place) / count))}


def _bytes(path: Path) -> int:
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file())


def dag(theses: Path, pages: int, root: Path) -> str:
    originals, archive = sorted(theses.glob("*.pdf")), root / "archive"
    a_copy = sum(len(pypdfium2.PdfDocument(path)) for path in originals)
    copy_distinctly(originals, math.ceil(pages / a_copy), archive)
    homes = {name: str(root / name) for name in ("ingest", "run")}
    # Airflow's database is made once, not for each run.
    textspur("airflow", "version", TEXTSPUR_HOME=homes["run"])
    # As references, the copies are still aligned with each other, but yield no findings.
    (settings := root / "textspur.toml").write_text(
        f'[collections.books]\nsource = "{archive}"\nkind = "references"'
    )
    costs = {
        name: textspur(name, "--json", TEXTSPUR_HOME=home, TEXTSPUR_SETTINGS=str(settings))
        for name, home in homes.items()
    }
    return (
        f"{costs['run'].records()[0]['pages']:,} pages: ingest {costs['ingest'].cpu:.1f} CPU "
        f"s, the DAG {costs['run'].cpu:.1f} ({costs['run'].cpu / costs['ingest'].cpu:.2f} times)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=[*_WORDS, "dag", "submissions", "clippings"])
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--documents", type=int, nargs="+")
    parser.add_argument("--pages", type=int, default=20_000)
    arguments = parser.parse_args()
    what, folder = arguments.what, arguments.folder
    if what in _WORDS:
        usual = [1_000, 10_000, 100_000] if what == "small" else [2_000]
        jobs = [partial(generated, count, _WORDS[what]) for count in arguments.documents or usual]
    elif not folder:
        parser.error(f"{what} needs a folder.")
    elif what == "dag":
        jobs = [partial(dag, folder.resolve(), arguments.pages)]
    else:
        jobs = [partial(real, folder, what)]
    for job in jobs:
        with scratch() as root:
            print(job(root), flush=True)


if __name__ == "__main__":
    main()
