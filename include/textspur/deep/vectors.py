"""A document's sentence vectors, at four bits a dimension."""

from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from textspur.deep.sentences import sentence_spans
from textspur.deep.stock import STOCK_LIKENESS
from textspur.document import Document
from textspur.reuse.arrays import Floats, Integers, Mask

if TYPE_CHECKING:
    from textspur.deep.encoder import Encoder

# In sentences.
SHORTEST_RUN = 3
# Sixteen even levels fit a normal distribution best at this many deviations apart.
_STEP, _MIDDLE = 0.335, 7.5


class Vectors(NamedTuple):
    """A row for each sentence. A byte of `codes` holds two dimensions."""

    starts: Integers
    ends: Integers
    codes: NDArray[np.uint8]

    @classmethod
    def of(cls, document: Document, encoder: Encoder) -> Self:
        spans = sentence_spans(document)
        rows = encoder.encode([" ".join(document.text[slice(*span)].split()) for span in spans])
        kept = is_own(rows, encoder)
        starts, ends = np.array(spans, np.int32).reshape(-1, 2)[kept].T
        return cls(starts, ends, packed(rows[kept]))

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        codes = table["codes"].combine_chunks()
        rows = codes.flatten().to_numpy().reshape(-1, codes.type.list_size)
        return cls(table["start"].to_numpy(), table["end"].to_numpy(), rows)

    def table(self) -> pa.Table:
        codes = pa.FixedSizeListArray.from_arrays(self.codes.ravel(), self.codes.shape[1])
        return pa.table({"start": self.starts, "end": self.ends, "codes": codes})

    def rows(self) -> Floats:
        return _unit(np.hstack((self.codes >> 4, self.codes & 15)).astype(np.float32) - _MIDDLE)


def is_own(rows: Floats, encoder: Encoder) -> Mask:
    """Which sentences are no stock sentences."""
    likeness: Floats = (_unit(rows) @ _unit(encoder.stock).T).max(axis=1)
    return likeness < STOCK_LIKENESS


def packed(rows: Floats) -> NDArray[np.uint8]:
    deviations = _unit(rows) * rows.shape[1] ** 0.5
    levels = np.rint(deviations / _STEP + _MIDDLE).clip(0, 15).astype(np.uint8)
    high, low = np.hsplit(levels, 2)
    return high << 4 | low


def _unit(rows: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.maximum(lengths, 1e-9)
