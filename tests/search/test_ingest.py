import shutil

from tests.support.archive import prose, put
from textspur.runner.ingest import ingest
from textspur.search.index import Index
from textspur.stages.scope import Request
from textspur.workspace import Workspace


def test_ingest_keeps_the_index_current_but_starts_none_for_a_filled_archive(share):
    with Workspace() as workspace:
        index, request = Index(workspace), Request(places=(str(share),), screen=False)
        for number in (1, 2):
            put(share / f"{number}.txt", prose(number))
            ingest(workspace, request)
            assert index.lag(index.state()) == 0
            assert index.open(index.state()).searcher().num_docs == number
        shutil.rmtree(index.folder)
        put(share / "3.txt", prose(3))
        assert ingest(workspace, request).loaded == 1 and not index.folder.exists()


def test_an_index_that_cannot_be_written_costs_no_load(share, home):
    put(home / "search", "a file in the folder's place")
    put(share / "1.txt", prose(1))
    with Workspace() as workspace:
        summary = ingest(workspace, Request(places=(str(share),), screen=False))
    assert (summary.loaded, summary.errors) == (1, [])
    assert summary.warnings[0].startswith("The next search")
