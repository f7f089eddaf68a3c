"""What the deep pass costs, and its speed and recall beside plain sentence-transformers.

Both get the same sentences and cores. Loading the model is not timed.
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.datasets import sts_rows
from benchmarks.deep import embedded, encoder
from benchmarks.peers import peer_python
from textspur.deep.sentences import sentence_spans
from textspur.deep.vectors import Vectors, packed
from textspur.reuse.arrays import Floats
from textspur.settings import Deep, cores

_PEER = """
import json, sys, time, numpy, torch
from sentence_transformers import SentenceTransformer
model, task = SentenceTransformer(sys.argv[1], device="cpu"), json.load(sys.stdin)
torch.set_num_threads(task["cores"])
model.encode(task["documents"][0][:64])
started = time.perf_counter(), time.process_time()
for sentences in task["documents"]:
    model.encode(sentences)
print(time.perf_counter() - started[0], time.process_time() - started[1])
numpy.save(sys.argv[2], model.encode(task["pairs"], normalize_embeddings=True))
"""


def _recall(rows: Floats) -> str:
    """How often the nearest of all English sentences is a German one's own original."""
    german, english = np.split(rows, 2)
    return f"{np.mean((german @ english.T).argmax(axis=1) == np.arange(len(german))):.1%}"


def _pairs(folder: Path) -> list[str]:
    german, english = ([row[0] for row in sts_rows(folder, code)] for code in ("de", "en"))
    distinct = dict(zip(english, german, strict=True))
    return [*distinct.values(), *distinct]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("theses", type=Path, help="folder of PDFs")
    parser.add_argument("stsb", type=Path, help="folder of stsb-LANGUAGE-dev.csv")
    parser.add_argument("--sample", type=int, default=6, help="so many theses")
    arguments = parser.parse_args()
    paths = random.Random(0).sample(sorted(arguments.theses.glob("*.pdf")), arguments.sample)
    documents, pairs = [embedded(path).document for path in paths], _pairs(arguments.stsb)
    texts = [[" ".join(d.text[a:b].split()) for a, b in sentence_spans(d)] for d in documents]
    sentences, pages = sum(map(len, texts)), sum(len(one.page_starts) for one in documents)

    started = time.perf_counter(), time.process_time()
    made = [Vectors.of(document, encoder()) for document in documents]
    seconds, cpu = time.perf_counter() - started[0], time.process_time() - started[1]
    size = sum(vectors.table().nbytes for vectors in made)
    places = np.arange(len(pairs))
    ours = Vectors(places, places, packed(encoder().encode(pairs))).rows()
    print(f"{sentences:,} sentences on {pages:,} pages; {size / sentences:.0f} bytes a sentence")
    print(f"{1000 * cpu / pages:.0f} CPU ms a page")

    with tempfile.TemporaryDirectory() as folder:
        out = f"{folder}/peer.npy"
        task = json.dumps({"documents": texts, "pairs": pairs, "cores": cores()})
        command = [str(peer_python("sentence-transformers")), "-c", _PEER, Deep().model, out]
        times = subprocess.check_output(command, input=task, text=True).split()
        theirs = np.load(out)
    for name, (wall, used), rows in (
        ("Textspur", (seconds, cpu), ours),
        ("sentence-transformers", map(float, times), theirs),
    ):
        print(
            f"{name}: {sentences / wall:.0f} sentences a second, {sentences / used:.0f} a CPU "
            f"second; recall {_recall(rows)} of {len(pairs) // 2:,}"
        )


if __name__ == "__main__":
    main()
