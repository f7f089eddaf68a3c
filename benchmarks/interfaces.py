"""Every feature through every interface, on a small file, on a book and on an archive.

A cell is wall/CPU in milliseconds. CPU time includes children, and the MySQL server. A command
includes its start-up; a Python call does not. A page is timed on its first view, and "again" is
the mean of later ones. Features that use no warehouse are timed once, scans and the deep pass only
on the small file.
"""

import argparse
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import httpx2 as httpx
import psutil

from benchmarks import interface_inputs as inputs
from benchmarks.interface_inputs import PATTERN, SOURCE, SUBJECT, Files
from benchmarks.running import Cost, measure, scratch, textspur, use_home
from benchmarks.servers import cpu_seconds, mysql, serving
from textspur.warehouse.dimensions import collection_key, course_key

if TYPE_CHECKING:
    from tests.support.servers import MySql

INPUTS, WAREHOUSES = ("small", "book", "archive"), ("sqlite", "mysql")
INTERFACES = ("cli", "python", "dag", "api", "pages", "scans", "deep")
_SMALL_PAGES, _REPEATS, _STARTS = 5, 4, 10
_COLLECTION = "theses"
_SQL = "SELECT semester_key, COUNT(*) FROM fact_submission GROUP BY semester_key"
# Times each line that it is given, and prints a JSON line for it.
_PYTHON = """
import json, os, sys, time
for line in sys.argv[1:]:
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    exec(line)
    print(json.dumps({"cpu": sum(os.times()[:4]) - cpu, "wall": time.perf_counter() - wall}))
"""
Rows = Iterator[tuple[str, Cost]]


class Site:
    """One input in one warehouse."""

    def __init__(self, name: str, files: Files, folder: Path, database: MySql | None) -> None:
        self.name, self.files, self.folder, self.database = name, files, folder, database
        self.subject = files.share / SUBJECT
        folder.mkdir()
        (folder / "textspur.toml").write_text(
            f'[collections.{_COLLECTION}]\nsource = "{files.share}"\npattern = "{PATTERN}"'
        )

    def move_in(self, name: str) -> Path:
        """To an empty home and warehouse."""
        home = self.folder / name
        use_home(home, self.database.new_database() if self.database else None)
        home.mkdir()
        (self.folder / "textspur.toml").copy_into(home)
        return home

    def timed(self, work: Callable[[], Cost], *servers: psutil.Process) -> Cost:
        """Adds what the servers have spent meanwhile."""
        if self.database:
            servers += (self.database.process,)
        before = sum(map(cpu_seconds, servers))
        cost = work()
        return cost._replace(cpu=cost.cpu + sum(map(cpu_seconds, servers)) - before)

    def command(self, *arguments: str | Path) -> Cost:
        return self.timed(partial(textspur, *arguments))


def reading(site: Site) -> Rows:
    yield "inspect", site.command("inspect", site.subject)
    yield "text", site.command("text", site.subject, "--out", site.folder / "text")
    yield "compare", site.command("compare", site.subject, site.files.share / SOURCE)


def commands(site: Site) -> Rows:
    out, newcomer = site.folder / "out", site.files.newcomer
    out.mkdir()
    yield "ingest, nothing new", site.command("ingest")
    yield "status", site.command("status")
    yield "findings", site.command("findings")
    yield "search", site.command("search", site.files.word)
    yield "search again", site.command("search", site.files.word)
    yield "check", site.command("check", newcomer)
    yield "report", site.command("report", SUBJECT, "--out", out / "report.html")
    yield "export", site.command("export", "--out", out)
    yield "verify", site.command("verify")
    yield "backup", site.command("backup", site.folder / "backup")


def destructive_commands(site: Site) -> Rows:
    yield "forget", site.command("forget", SUBJECT, "--yes")
    site.move_in("restored").joinpath("textspur.toml").unlink()
    yield "restore", site.command("restore", site.folder / "backup")


def python(site: Site) -> Rows:
    """The MySQL server's time is left out here."""
    site.move_in("python")
    lines = {"import": "from textspur import api"}
    lines |= {name: f"api.{name}()" for name in ("ingest", "status", "documents", "findings")}
    lines |= {"table": "api.table('fact_chunk')", "query": f"api.query({_SQL!r})"}
    if not site.database and site.name != "archive":
        lines["inspect"] = f"api.inspect({str(site.subject)!r})"
    records = measure(sys.executable, "-c", _PYTHON, *lines.values()).records()
    yield from zip(lines, (Cost(**record) for record in records), strict=True)


def dag(site: Site) -> Rows:
    # Airflow's own database is made once, and not timed.
    (shared := site.folder.parent / "airflow").mkdir(exist_ok=True)
    (site.move_in("dag") / "airflow").symlink_to(shared)
    if not any(shared.iterdir()):
        textspur("airflow", "version")
    yield "run", site.command("run", "--json")


class Browser:
    def __init__(self, site: Site, client: httpx.Client, server: psutil.Process) -> None:
        self.site, self.client, self.server = site, client, server

    def send(self, method: str, address: str, times: int = 1, **options: Any) -> Cost:
        def work() -> Cost:
            started = time.perf_counter()
            for _ in range(times):
                response = self.client.request(method, address, **options)
                if not response.is_success:
                    raise SystemExit(
                        f"{method} {address}: {response.status_code} {response.text[:300]}"
                    )
            return Cost(0, time.perf_counter() - started, output=response.text)

        cost = self.site.timed(work, self.server)
        return cost._replace(cpu=cost.cpu / times, wall=cost.wall / times)

    def views(self, addresses: dict[str, str], again: tuple[str, ...] = ()) -> Rows:
        for name, address in addresses.items():
            yield name, self.send("GET", address)
            if name in again:
                yield f"{name} again", self.send("GET", address, _REPEATS)

    def upload(self, address: str, mark: str, **fields: str) -> Cost:
        """With other bytes each time, so that nothing is known already."""
        content = self.site.files.newcomer.read_bytes() + f"\n%{mark}\n".encode()
        return self.send("POST", address, data=fields, files={"file": (f"{mark}.pdf", content)})


def json_api(browser: Browser, subject: str) -> Rows:
    document = f"/api/documents/{subject}"
    addresses = {
        "documents": "/api/documents",
        "document with text": f"{document}?text=true",
        "its findings": f"{document}/findings",
        "findings": "/api/findings",
        "search": f"/api/search?q={browser.site.files.word}",
    }
    yield from browser.views(addresses, again=("its findings",))
    yield "check", browser.upload("/api/check", "checked")
    yield "add", browser.upload("/api/documents", "added", collection="uploads", submitter="3")
    # Or the next upload would have a twin.
    textspur("forget", "--submitter", "3", "--yes")


def pages(browser: Browser, subject: str, source: str) -> Rows:
    document, course = f"/submissions/{subject}", course_key(inputs.COURSE)
    addresses = {
        "overview": "/",
        "unread": "/unread",
        "list": "/list",
        "list as XLSX": "/list/submissions.xlsx",
        "a course's reports": f"/list/reports.zip?course={course}",
        "a course's groups": f"/courses/{course}/groups",
        "browse": f"/browse/{collection_key(_COLLECTION)}",
        "search": f"/search?q={browser.site.files.word}",
        "similar": f"{document}/similar",
        "document": document,
        "page image": f"{document}/image?page=2",
        "page marks": f"{document}/marks?page=1&spans=current-0-1000",
        "finding": f"/findings/{subject}/{source}",
        "report": f"{document}/report",
        "access log": "/admin/log",
    }
    again = "overview", "list", "document", "page image", "page marks", "finding"
    yield from browser.views(addresses, again)
    # On MySQL, the console needs an account of its own.
    if not browser.site.database:
        yield "SQL console", browser.send("POST", "/admin/sql", data={"sql": _SQL})
    yield "check", browser.upload("/upload/check", "dropped")
    yield "upload", browser.upload("/upload/add", "uploaded", collection="uploads", submitter="4")


def scans(site: Site) -> Rows:
    site.move_in("scans")
    scan = inputs.write_scan(site.subject, site.folder / "dossier")
    english = "--ocr-language", "eng"
    if not site.database:
        yield "text --pdf", site.command("text", scan, "--pdf", "--out", site.folder, *english)
    yield "clippings", site.command("clippings", scan.parent, *english)
    with serving(site.folder) as (client, server):
        (article,) = client.get("/api/documents").json()["documents"]
        addresses = {
            "collection": f"/room/collections/{collection_key(article['collection'])}",
            "article": f"/room/articles/{article['key']}",
            "room search": f"/room/search?q={site.files.word}",
        }
        yield from Browser(site, client, server).views(addresses)


def deep(site: Site) -> Rows:
    site.move_in("deep")
    yield "ingest", site.command("ingest", "--deep")
    yield "check", site.command("check", site.files.newcomer, "--deep")


def visit(site: Site, interfaces: list[str]) -> Rows:
    def chosen(interface: str, rows: Rows) -> Rows:
        if interface in interfaces:
            yield from ((f"{interface} {name}", cost) for name, cost in rows)

    if {"cli", "api", "pages"} & set(interfaces):
        site.move_in("home")
        if not site.database and site.name != "archive":
            yield from chosen("cli", reading(site))
        yield "cli ingest", site.command("ingest")
        yield from chosen("cli", commands(site))
    if {"api", "pages"} & set(interfaces):
        # This search also waits for the index, which a server would catch up in the background.
        hits = textspur("search", "submitter:1 OR submitter:2", "--json").records()
        keys = {hit["path"]: hit["submission_key"] for hit in hits}
        with serving(site.folder) as (client, server):
            browser = Browser(site, client, server)
            yield from chosen("api", json_api(browser, keys[SUBJECT]))
            yield from chosen("pages", pages(browser, keys[SUBJECT], keys[SOURCE]))
    yield from chosen("cli", destructive_commands(site))
    yield from chosen("python", python(site))
    yield from chosen("dag", dag(site))
    if site.name == "small":
        yield from chosen("scans", scans(site))
        yield from chosen("deep", deep(site))


def start_up() -> str:
    """The best of several, in turns."""
    script = Path(sys.executable).with_name("textspur")
    runs = [(measure(script, "--help"), measure(sys.executable, "-c", "")) for _ in range(_STARTS)]
    ours, bare = (1000 * min(cost.wall for cost in costs) for costs in zip(*runs, strict=True))
    return f"textspur --help: {ours:.0f} ms, {ours / bare:.1f} times a bare Python's {bare:.0f} ms"


def table(columns: dict[str, dict[str, Cost]]) -> str:
    names = dict.fromkeys(name for column in columns.values() for name in column)
    lines = [["wall/CPU ms", *columns]]
    for name in sorted(names, key=lambda name: INTERFACES.index(name.split()[0])):
        costs = (column.get(name) for column in columns.values())
        cells = (f"{1000 * c.wall:.0f}/{1000 * c.cpu:.0f}" if c else "" for c in costs)
        lines.append([name, *cells])
    return "\n".join(f"{name:26}{''.join(f'{c:>15}' for c in cells)}" for name, *cells in lines)


def files_of(name: str, options: argparse.Namespace, folder: Path) -> Files:
    length = options.pages if name == "book" else _SMALL_PAGES
    is_real = name == "book" and options.theses
    pool = inputs.real_pages(options.theses) if is_real else inputs.generated_pages(2 * length)
    files = inputs.write_pdfs(pool, length, folder)
    if name == "archive":
        inputs.write_archive(files.share, options.documents)
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--theses", type=Path, help="PDFs for the book, which is else generated")
    parser.add_argument("--pages", type=int, default=1_000, help="of the book")
    parser.add_argument("--documents", type=int, default=2_000, help="in the archive")
    parser.add_argument("--inputs", nargs="+", choices=INPUTS, default=INPUTS)
    parser.add_argument("--warehouses", nargs="+", choices=WAREHOUSES, default=WAREHOUSES)
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    options = parser.parse_args()
    columns = defaultdict[str, dict[str, Cost]](dict)
    with scratch() as folder, ExitStack() as stack:
        if "cli" in options.interfaces:
            print(start_up(), flush=True)
        # What was measured before a failure is still shown.
        stack.callback(lambda: print(table(columns)))
        server = stack.enter_context(mysql()) if "mysql" in options.warehouses else None
        for name in options.inputs:
            files = files_of(name, options, folder / name)
            for warehouse in options.warehouses:
                column, database = f"{name} {warehouse}", server if warehouse == "mysql" else None
                site = Site(name, files, folder / f"{name}-{warehouse}", database)
                columns[column].update(visit(site, options.interfaces))


if __name__ == "__main__":
    main()
