"""The CPU time of `textspur compare --pairs` against copydetect's on the same pairs."""

import argparse
from pathlib import Path

from benchmarks.datasets import pan_pairs
from benchmarks.peers import peer_python
from benchmarks.running import measure, scratch, textspur

# The peer's default thresholds, without the filter that is meant for source code.
_COPYDETECT = """
import sys
from copydetect import CodeFingerprint, compare_files
for line in open(sys.argv[1]):
    paths = line.rstrip("\\n").split("\\t")
    compare_files(*(CodeFingerprint(path, 25, 1, filter=False) for path in paths))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="PAN folder with pairs, susp/ and src/")
    parser.add_argument("--every", type=int, default=5, help="take every n-th pair")
    arguments = parser.parse_args()
    pairs, peer = (
        pan_pairs(arguments.corpus.resolve())[:: arguments.every],
        peer_python("copydetect"),
    )
    with scratch() as folder:
        listed = folder / "pairs"
        listed.write_text("".join(f"{one.suspicious}\t{one.source}\n" for one in pairs))
        ours = textspur("compare", "--pairs", listed, "--json").cpu
        theirs = measure(peer, "-c", _COPYDETECT, listed).cpu
    print(f"{len(pairs)} pairs: {ours:.1f} s against {theirs:.1f} s, {ours / theirs:.2f} of it")


if __name__ == "__main__":
    main()
