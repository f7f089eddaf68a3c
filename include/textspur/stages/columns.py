"""Moves between Arrow's nested lists and NumPy's flat arrays."""

import sys

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray


class _NoPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def spare_pandas() -> None:
    """Arrow imports pandas to ask whether a list is a Series, unless its first try has failed.

    For a process of our own that hands Arrow no frames.
    """
    sys.meta_path.insert(0, finder := _NoPandas())
    try:
        pa.array([])
    finally:
        sys.meta_path.remove(finder)


def numbers(array: pa.Array | pa.ChunkedArray) -> NDArray[np.int64]:
    return np.asarray(array, dtype=np.int64)


def sums(groups: NDArray[np.int64], values: ArrayLike | None, size: int) -> NDArray[np.int64]:
    """For each of `size` groups, the sum of its values, or the number of its members."""
    return np.bincount(groups, values, size).astype(np.int64)


def grouped(values: pa.Array, groups: NDArray[np.int64], size: int) -> pa.ListArray:
    """One list for each of `size` groups. `groups` is sorted."""
    offsets = np.searchsorted(groups, np.arange(size + 1)).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, values)
