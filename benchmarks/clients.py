"""Many clients upload and search at once: is there an error, or a lost upload?

It starts its own `textspur serve` on loopback, with an empty archive in a temporary folder.
"""

import argparse
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

import httpx2 as httpx

from benchmarks.corpus import Corpus
from benchmarks.running import scratch, use_home
from benchmarks.servers import mysql, serving

# Of so many uploads, the first two share a passage. They arrive at once, and must find each other.
_PAIR_EVERY = 5


class Answer(NamedTuple):
    number: int
    is_upload: bool
    seconds: float
    error: str


def text_of(corpus: Corpus, number: int) -> str:
    pair, place = divmod(number // 2, _PAIR_EVERY)
    # Shuffled, so that it is none of the boilerplate that many documents have.
    words = corpus.document(-pair - 1).split() if place < 2 else []
    shared = " ".join(random.Random(pair).sample(words, min(len(words), 200)))
    return f"Upload mark{number}x.\n\n{corpus.document(number)}\n\n{shared}"


def ask(client: httpx.Client, corpus: Corpus, number: int) -> Answer:
    """Even requests upload, all with one file name. Odd ones search."""
    is_upload, text = number % 2 == 0, text_of(corpus, number // 2 * 2)
    if is_upload:
        fields = {"collection": f"c{number % 3}", "submitter": f"s{number}"}
        fields |= {"id": str(number)} if number % 4 else {}
        request = client.build_request(
            "POST", "/api/documents", data=fields, files={"file": ("essay.txt", text.encode())}
        )
    else:
        words = " ".join(random.Random(number).sample(text.split(), 2))
        request = client.build_request("GET", "/api/search", params={"q": words})
    started = time.perf_counter()
    try:
        response = client.send(request)
        is_good = response.status_code == (201 if is_upload else 200)
        error = "" if is_good else f"{response.status_code} {response.text[:200]}"
    except httpx.HTTPError as failure:
        error = type(failure).__name__
    return Answer(number, is_upload, time.perf_counter() - started, error)


def losses(client: httpx.Client, corpus: Corpus, numbers: list[int]) -> Counter[str]:
    """Each upload must be listed with its bytes, be screened, and be found by its own word."""
    stored = {one["submitters"][0]["id"]: one for one in _listed(client, "documents")}
    pairs = {frozenset([one["key"], one["source_key"]]) for one in _listed(client, "findings")}
    lost: Counter[str] = Counter()
    for number in numbers:
        one = stored.get(f"s{number}")
        if not one or one["sha256"] != sha256(text_of(corpus, number).encode()).hexdigest():
            lost["not stored"] += 1
            continue
        hits = client.get("/api/search", params={"q": f'"mark{number}x"'}).json()["hits"]
        lost["not found"] += one["key"] not in [hit["submission_key"] for hit in hits]
        lost["not screened"] += one["screening"] == "not screened"
        if number // 2 % _PAIR_EVERY == 1 and (partner := stored.get(f"s{number - 2}")):
            lost["pair missed"] += frozenset([one["key"], partner["key"]]) not in pairs
    return +lost


def _listed(client: httpx.Client, name: str) -> Iterator[dict[str, Any]]:
    for page in count(1):
        answer = client.get(f"/api/{name}", params={"page": page}).json()
        yield from answer[name]
        if not answer["has_next"]:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=25)
    parser.add_argument("--requests", type=int, default=2_000)
    parser.add_argument("--words", type=int, default=1_000, help="in a document, on average")
    parser.add_argument("--mysql", action="store_true", help="in place of SQLite")
    options = parser.parse_args()
    corpus = Corpus(words=options.words)
    with scratch() as folder, ExitStack() as stack:
        if options.mysql:
            use_home(folder / "home", stack.enter_context(mysql()).new_database())
        client, _ = stack.enter_context(serving(folder, options.clients))
        started = time.perf_counter()
        with ThreadPoolExecutor(options.clients) as threads:
            answers = list(threads.map(partial(ask, client, corpus), range(options.requests)))
        seconds = time.perf_counter() - started
        lost = losses(client, corpus, [one.number for one in answers if one.is_upload])
    errors = Counter(one.error for one in answers if one.error)
    print(f"{len(answers):,} requests from {options.clients} clients in {seconds:.0f} s")
    for name, is_upload in (("Uploads", True), ("Searches", False)):
        times = [one.seconds for one in answers if one.is_upload == is_upload]
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: {len(times):,}, median {median:.2f} s, 95th percentile {high:.2f} s")
    print(f"Errors: {errors.total()}\nFaulty uploads: {lost.total()}")
    for cause, times_seen in (errors + lost).items():
        print(f"  {times_seen} × {cause}")
    sys.exit(bool(errors or lost))


if __name__ == "__main__":
    main()
