"""Each source against the warehouse, as a run would compare them."""

from collections.abc import Iterator

from textspur import settings
from textspur.outcome import TextspurError
from textspur.sources.file import is_within, shown
from textspur.sources.labelling import configured_sources
from textspur.sources.walk import walk
from textspur.stages.comparison import Comparison
from textspur.stages.counts import Summary
from textspur.stages.scope import Request, Scan
from textspur.verification.faults import Fault, Kind
from textspur.warehouse.sources import known_sources
from textspur.workspace import Workspace


def find(workspace: Workspace) -> Iterator[Fault]:
    configured = {source.url: source for source in configured_sources(workspace.settings)}
    with workspace.warehouse.reading() as connection:
        sources = {source.url: source for source in known_sources(connection)} | configured
    for url, source in sources.items():
        inner = frozenset(other for other in sources if other != url and is_within(other, url))
        try:
            yield from _compare(workspace, Scan(source, url, inner))
        except TextspurError:
            kind = Kind.SOURCE_UNREADABLE if url in configured else Kind.SOURCE_GONE
            yield Fault(kind, shown(url), source.collection)


def _compare(workspace: Workspace, scan: Scan) -> Iterator[Fault]:
    collection = scan.source.collection
    if scan.source.kind is settings.Kind.CLIPPINGS:  # its files are pages, not submissions
        next(walk(scan.place, workspace.s3), None)
        return
    comparison = Comparison(workspace, Request(), scan, Summary())
    for file in comparison.work():
        yield Fault(Kind.NOT_LOADED, file.path, collection)
    for _, known in comparison.gone():
        if known.document_key:
            yield Fault(Kind.NOT_IN_SOURCE, known.path, collection)
