"""The vector index: for every three successive sentences, the signs of their mean vector."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

import faiss
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select, update

from textspur.deep.segments import LOCK, PREFIX, segment_name, sweep
from textspur.deep.stored import read_vectors
from textspur.deep.vectors import SHORTEST_RUN, Vectors
from textspur.outcome import TextspurError
from textspur.warehouse.deep_schema import etl_deep
from textspur.warehouse.writes import in_groups
from textspur.workspace import Workspace

Signs = NDArray[np.uint8]

# In sentences. A smaller segment is built again with those that come next.
SEGMENT = 1_000_000
# A segment has a list for about so many windows, and a search reads the nearest lists.
_LIST, _PROBES = 1_000, 32
_NEIGHBOURS, _CANDIDATES = 64, 100
# The share of signs that may differ. A quarter is a cosine of about 0.7.
_RADIUS = 0.27
# In signs. The second nearest for a place must be this much nearer to rank with another's first.
_RANK_COST = 4
_state = etl_deep.c


def windows(vectors: Vectors) -> Signs:
    sums = sliding_window_view(vectors.rows(), SHORTEST_RUN, axis=0).sum(axis=2)
    return np.packbits(sums > 0, axis=1)


def build_segment(documents: dict[int, Signs]) -> Any:
    signs = np.concatenate(list(documents.values()))
    bits = signs.shape[1] * 8
    segment = faiss.IndexBinaryIVF(faiss.IndexBinaryFlat(bits), bits, len(signs) // _LIST + 1)
    segment.cp.min_points_per_centroid, segment.cp.max_points_per_centroid = 1, 64
    segment.nprobe = _PROBES
    segment.train(signs)
    segment.add_with_ids(signs, np.repeat(list(documents), list(map(len, documents.values()))))
    return segment


def nearest_documents(
    segments: Sequence[Any], vectors: Vectors, without: Collection[int]
) -> list[int]:
    """The likeliest sources first. Boilerplate, which has many, does not crowd out the others."""
    if len(vectors.starts) < SHORTEST_RUN:
        return []
    signs = windows(vectors)
    nearest = faiss.ResultHeap(len(signs), _NEIGHBOURS)
    for segment in segments:
        distances, keys = segment.search(signs, _NEIGHBOURS)
        nearest.add_result(np.where(np.isin(keys, list(without)), np.inf, distances), keys)
    nearest.finalize()
    distances, keys = nearest.D, nearest.I
    is_near = distances <= _RADIUS * signs.shape[1] * 8
    order = (distances + _RANK_COST * np.arange(_NEIGHBOURS))[is_near].argsort(kind="stable")
    return list(dict.fromkeys(keys[is_near][order].tolist()))[:_CANDIDATES]


def open_index(workspace: Workspace, recipe: str) -> list[Any]:
    """The segments, mapped into memory, with all documents that have vectors by now."""
    with workspace.warehouse.exclusively(LOCK):
        # A round that has lost a document to an erasure leaves a segment that does not stand.
        while True:
            sweep(workspace)
            if not (groups := list(_unindexed(workspace, recipe))):
                break
            for keys in groups:
                _publish(workspace, recipe, keys)
        query = select(_state.segment).filter_by(recipe=recipe).distinct()
        with workspace.warehouse.reading() as connection:
            names = sorted(filter(None, connection.scalars(query)))
        return [_read(workspace, f"{PREFIX}/{name}") for name in names]


def _unindexed(workspace: Workspace, recipe: str) -> Iterator[list[int]]:
    indexable = _state.recipe == recipe, _state.sentences >= SHORTEST_RUN
    query = select(_state.document_key, _state.sentences).where(*indexable)
    small = select(_state.segment).where(*indexable).group_by(_state.segment)
    small = small.having(func.sum(_state.sentences) < SEGMENT)
    with workspace.warehouse.reading() as connection:
        if not (rows := [*connection.execute(query.where(_state.segment.is_(None)))]):
            return
        names = list(filter(None, connection.scalars(small)))
        rows += connection.execute(query.where(_state.segment.in_(names)))
    keys, size = [], 0
    for key, sentences in rows:
        keys.append(key)
        if (size := size + sentences) >= SEGMENT:
            yield keys
            keys, size = [], 0
    if keys:
        yield keys


def _publish(workspace: Workspace, recipe: str, keys: list[int]) -> None:
    documents, members = {}, []
    for key, extraction, vectors in read_vectors(workspace, recipe, keys):
        documents[key] = windows(vectors)
        members.append((key, extraction, recipe))
    if documents:
        name, data = segment_name(members), faiss.serialize_index_binary(build_segment(documents))
        workspace.store.write(f"{PREFIX}/{name}", data.tobytes())
        workspace.warehouse.write(partial(_enter, keys=list(documents), name=name))


def _enter(connection: Connection, keys: list[int], name: str) -> None:
    for group in in_groups(sorted(keys)):
        members = update(etl_deep).where(_state.document_key.in_(group))
        connection.execute(members.values(segment=name))


def _read(workspace: Workspace, key: str) -> Any:
    try:
        return faiss.read_index_binary(str(workspace.store.local(key)), faiss.IO_FLAG_MMAP)
    except RuntimeError:
        workspace.store.remove(key)
        raise TextspurError(f"{key} was damaged. The next deep pass builds it again.") from None
