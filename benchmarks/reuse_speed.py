"""The CPU time of `textspur compare --pairs` against copydetect's on the same pairs."""

import argparse
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

# The peer's default thresholds, without the filter that is meant for source code.
_COPYDETECT = """
import sys
from copydetect import CodeFingerprint, compare_files
for line in open(sys.argv[1]):
    paths = line.rstrip("\\n").split("\\t")
    compare_files(*(CodeFingerprint(path, 25, 1, filter=False) for path in paths))
"""


def _seconds(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="PAN folder with pairs, susp/ and src/")
    parser.add_argument("peer", type=Path, help="a Python that has copydetect")
    parser.add_argument("--every", type=int, default=5, help="take every n-th pair")
    arguments = parser.parse_args()
    corpus = arguments.corpus.resolve()
    names = (corpus / "pairs").read_text().splitlines()[:: arguments.every]
    with TemporaryDirectory() as folder:
        pairs = Path(folder, "pairs")
        pairs.write_text(
            "".join(f"{corpus}/susp/{a}\t{corpus}/src/{b}\n" for a, b in map(str.split, names))
        )
        textspur = Path(sys.executable).with_name("textspur")
        ours = _seconds(textspur, "compare", "--pairs", pairs, "--json")
        theirs = _seconds(arguments.peer, "-c", _COPYDETECT, pairs)
    print(f"{len(names)} pairs: {ours:.1f} s against {theirs:.1f} s, {ours / theirs:.2f} of it")


if __name__ == "__main__":
    main()
