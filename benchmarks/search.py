"""Search against MySQL FULLTEXT, and the search pages on an archive and on a tenth of it."""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import numpy as np
from fastapi.testclient import TestClient

from benchmarks.corpus import Corpus
from benchmarks.running import scratch, textspur, use_home
from benchmarks.search_peer import fulltext
from textspur.search.engine import Engine
from textspur.search.results import EVERYTHING
from textspur.web.app import create_app
from textspur.web.gate import AirflowUser
from textspur.workspace import Workspace

_PATTERN = "{semester}/{course}/{submitter}_*"
_WARM_UP, _FIRST, _FOR_PAGES = 30, 300, 100
Site = tuple[Engine, TestClient]


class Question(NamedTuple):
    kind: str
    ours: str
    # In MySQL's boolean mode.
    theirs: str


def questions(corpus: Corpus, documents: int, seed: int) -> Iterator[Question]:
    """Words are drawn from running text, so common ones are asked for more often than rare ones."""
    chance = random.Random(seed)
    while True:
        text = corpus.document(chance.randrange(documents)).lower().split()
        # MySQL ignores short words and stop words.
        usable = [at for at, word in enumerate(text) if len(word) > 5 and word.isalpha()]
        a, b, c, d, e, f, g, h = (text[at] for at in chance.sample(usable, 8))
        start = chance.choice(sorted(set(usable) & {at - 1 for at in usable}))
        phrase = f'"{text[start]} {text[start + 1]}"'
        yield Question("word", a, a)
        yield Question("and", f"{b} {c}", f"+{b} +{c}")
        yield Question("or", f"{d} OR {e}", f"{d} {e}")
        yield Question("not", f"{f} NOT {g}", f"+{f} -{g}")
        yield Question("phrase", phrase, phrase)
        yield Question("prefix", f"{h[:5]}*", f"{h[:5]}*")


def loaded(corpus: Corpus, documents: int, root: Path, stack: ExitStack) -> Site:
    """The index is the one that `textspur ingest` leaves."""

    async def as_admin(_: object) -> AirflowUser:
        return AirflowUser("benchmark", is_admin=True)

    for number in range(documents):
        folder = root / f"corpus/SS{2015 + number % 10}/course-{number // 10 % 20}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{100_000 + number}_thesis.txt").write_text(corpus.document(number))
    use_home(root / "home")
    textspur("ingest", root / "corpus", "--pattern", _PATTERN, "--no-screen")
    workspace = stack.enter_context(Workspace())
    return Engine(workspace), stack.enter_context(TestClient(create_app(workspace, as_admin)))


def timed(call: Callable[[], Any]) -> float:
    started = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - started)


def compare(engine: Engine, peer: Callable[[str], Any], asked: list[Question]) -> None:
    """In turns, so that both meet the same disturbances."""

    def search(text: str) -> None:
        engine.view(EVERYTHING).search(text)

    times = defaultdict(list)
    for kind, ours, theirs in asked:
        pair = timed(partial(search, ours)), timed(partial(peer, theirs))
        times[kind].append(pair)
        times["all"].append(pair)
    times[f"first {_FIRST}"] = times["all"][:_FIRST]
    print(f"{'ms':10}{'Textspur p50':>14}{'p95':>8}{'MySQL p50':>12}{'p95':>8}{'p95 ratio':>11}")
    for kind in sorted(times, key=lambda kind: kind.startswith(("all", "first"))):
        (a50, b50), (a95, b95) = np.percentile(times[kind], [50, 95], axis=0)
        print(f"{kind:10}{a50:14.1f}{a95:8.1f}{b50:12.1f}{b95:8.1f}{b95 / a95:11.1f}")


def addresses(engine: Engine, question: Question, number: int) -> dict[str, str]:
    (hit,) = engine.view(EVERYTHING).search(f"submitter:{100_000 + number}").hits
    rows = {"field": ["course", "semester"], "value": [f"course-{number % 20}", "SS2020"]}
    rows |= {"weight": ["2", "1"], "need": ["must", "should"]}
    start = question.ours.strip('"')[:4]
    return {
        "start": "/search",
        "results": f"/search?{urlencode({'q': question.ours})}",
        "builder": f"/search/builder?{urlencode(rows, doseq=True)}",
        "similar": f"/submissions/{hit.submission_key}/similar",
        "suggest": f"/search/suggestions?q={start}",
        "api": f"/api/search?{urlencode({'q': question.ours})}",
    }


def scale(sites: list[Site], asked: list[Question]) -> None:
    def get(client: TestClient, address: str) -> None:
        client.get(address).raise_for_status()

    times: dict[str, list[list[float]]] = defaultdict(lambda: [[], []])
    for number, question in enumerate(asked):
        for size, (engine, client) in enumerate(sites):
            for page, address in addresses(engine, question, number).items():
                times[page][size].append(timed(partial(get, client, address)))
    print(f"\n{'ms':10}{'small p50':>11}{'p95':>8}{'large p50':>11}{'p95':>8}{'ratios':>14}")
    for page, both in times.items():
        (a50, b50), (a95, b95) = np.percentile(both, [50, 95], axis=1)
        ratios = f"{b50 / a50:8.2f}{b95 / a95:6.2f}"
        print(f"{page:10}{a50:11.1f}{a95:8.1f}{b50:11.1f}{b95:8.1f}{ratios}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=10_000)
    parser.add_argument("--queries", type=int, default=3_000)
    arguments = parser.parse_args()
    corpus, sizes = Corpus(), {"small": arguments.documents // 10, "large": arguments.documents}
    source = questions(corpus, sizes["small"], seed=1)
    for_pages = min(_FOR_PAGES, sizes["small"])
    warm_up, first, second = (
        list(islice(source, count)) for count in (_WARM_UP, arguments.queries, for_pages)
    )
    with scratch() as folder, ExitStack() as stack:
        sites = [loaded(corpus, size, folder / name, stack) for name, size in sizes.items()]
        with fulltext(folder / "large/corpus") as peer:
            for question in warm_up:
                peer(question.theirs)
                for _, client in sites:
                    client.get("/search", params={"q": question.ours})
            compare(sites[1][0], peer, first)
        scale(sites, second)


if __name__ == "__main__":
    main()
