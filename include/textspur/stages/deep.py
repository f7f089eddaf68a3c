"""The deep pass: vectors for all that is due, then the search for sources, then entities and tone.

Each step records every document that it has done, so it can be stopped at any time.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec
from sqlalchemy import ColumnElement

from textspur.deep import require
from textspur.enrichment.annotation import enrich, waiting
from textspur.outcome import TextspurError
from textspur.screening.archive import Archive
from textspur.screening.asking import catch_up
from textspur.screening.indexing import update_index
from textspur.screening.texts import Gone, Lost
from textspur.stages.batching import Batching, cut
from textspur.warehouse.schema import etl_screening
from textspur.workspace import Workspace

if TYPE_CHECKING:
    from textspur.screening.deep import DeepPass

# Is told how many of a step's documents are done, of how many.
Progress = Callable[[int, int], None]
_LAST_KEY = (1 << 63) - 1


class Lot(msgspec.Struct, frozen=True):
    """A range of document keys, by default all. Keys are strings, as in `Batch`."""

    first: str = "0"
    last: str = str(_LAST_KEY)

    @property
    def keys(self) -> range:
        return range(int(self.first), int(self.last) + 1)

    @property
    def condition(self) -> ColumnElement[bool]:
        return etl_screening.c.document_key.between(int(self.first), int(self.last))


def plan(workspace: Workspace, batching: Batching) -> list[Lot]:
    """`batching` counts documents."""
    update_index(workspace)
    deep = _deep_pass(workspace)
    due = sorted({*deep.to_embed(), *deep.to_align(), *waiting(workspace)})
    return [Lot(str(keys[0]), str(keys[-1])) for keys in cut(due, lambda key: 1, batching)]


def embed(workspace: Workspace, lot: Lot, threads: int, progress: Progress) -> int:
    """Returns how many documents were due."""
    deep = _deep_pass(workspace, threads)
    return _each(deep.to_embed(lot.condition), deep.embed, progress)


def align(workspace: Workspace, lot: Lot, threads: int, progress: Progress) -> int:
    """Store the passages, and the findings that follow. Returns how many documents were due."""
    deep, affected = _deep_pass(workspace, threads), set[int]()
    due = deep.to_align(lot.condition)
    count = _each(due, lambda key: affected.update(deep.align(key)), progress)
    catch_up(workspace, affected)
    return count


def annotate(workspace: Workspace, lot: Lot, progress: Progress) -> str:
    """Returns why entities are still missing, or "". The findings do not depend on them."""
    due = [key for key in waiting(workspace) if key in lot.keys]
    progress(0, len(due))
    try:
        enrich(workspace, due)
    except TextspurError as error:
        return f"Named entities were left out. {error}"
    finally:
        progress(len(due), len(due))
    return ""


def _deep_pass(workspace: Workspace, threads: int = 1) -> DeepPass:
    require()
    from textspur.screening.deep import DeepPass

    return DeepPass(Archive(workspace), threads)


def _each(keys: Sequence[int], work: Callable[[int], None], progress: Progress) -> int:
    """A document whose text is lost stays due, and does not hold up the others."""
    lost = []
    progress(0, len(keys))
    for done, key in enumerate(keys, 1):
        try:
            with suppress(Gone):
                work(key)
        except Lost as error:
            lost.append(error)
        progress(done, len(keys))
    if lost:
        raise lost[0]
    return len(keys)
