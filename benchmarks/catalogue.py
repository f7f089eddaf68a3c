"""Which commands give the figures of which pages in docs/."""

from typing import NamedTuple

# What a command's {name} stands for, below DATA.
PLACES = {
    "answers": "reuse/clough-stevenson",
    "clippings": "clippings",
    "fragments": "reuse/vroniplag-fragments.jsonl",
    "glyphs": "glyphs",
    "office": "office",
    "pan": "reuse/pan-train.tar.xz",
    "scans": "scans",
    "stsb": "reuse/stsb",
    "theses": "theses",
}


class Benchmark(NamedTuple):
    pages: list[str]
    # Each is a module of this package, with its arguments.
    commands: list[str]


BENCHMARKS = {
    "interfaces": Benchmark(["speed"], ["interfaces --theses {theses}"]),
    "ingest": Benchmark(["speed"], ["ingest {theses} --mysql"]),
    "page-cost": Benchmark(["speed", "settings", "ocr"], ["page_cost {theses}"]),
    "screening": Benchmark(["speed"], ["screening"]),
    "compare-speed": Benchmark(["speed"], ["reuse_speed {pan}"]),
    "formats-speed": Benchmark(
        ["speed", "formats"], ["formats speed {office} {theses}", "formats sheet"]
    ),
    "glyphs-speed": Benchmark(["speed"], ["glyphs time {glyphs}"]),
    "search": Benchmark(["speed", "search"], ["search"]),
    "clients": Benchmark(["speed", "api"], ["clients", "clients --mysql"]),
    "growth": Benchmark(["capacity"], ["scale small", "scale theses"]),
    "dag": Benchmark(["capacity"], ["scale dag {theses}"]),
    "sizes": Benchmark(
        ["capacity"], ["scale submissions {theses}", "scale clippings {clippings}/pages"]
    ),
    "pan": Benchmark(["alignment"], ["reuse_plagdet {pan}"]),
    "real-reuse": Benchmark(["alignment"], ["reuse_theses {theses} {fragments} {answers}"]),
    "retrieval": Benchmark(["alignment"], ["reuse_archive"]),
    "formats": Benchmark(["formats"], ["metadata {office}", "formats twins {theses}"]),
    "glyphs": Benchmark(
        ["glyphs", "layout"], ["glyphs score {glyphs}", "glyphs held-out {glyphs}"]
    ),
    "highlights": Benchmark(["layout"], ["highlights {theses}"]),
    "ocr": Benchmark(["ocr"], ["ocr {scans}", "ocr {scans} --detect"]),
    "ocr-speed": Benchmark(["ocr"], ["ocr {scans} --ocrmypdf"]),
    "clippings": Benchmark(["articles"], ["clippings {clippings}"]),
    "deep": Benchmark(
        ["deep"], ["deep --theses {theses} --stsb {stsb} --answers {answers} --pan {pan}"]
    ),
    "deep-speed": Benchmark(["deep"], ["deep_speed {theses} {stsb}"]),
    "enrichment": Benchmark(["measures", "deep"], ["enrichment --theses {theses}"]),
    "style": Benchmark(["style"], ["style {theses}"]),
    "soak": Benchmark(["faults"], ["soak --seed 1"]),
    "fuzz": Benchmark(["faults"], ["fuzz"]),
}
