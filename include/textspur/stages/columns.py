"""Moves between Arrow's nested lists and NumPy's flat arrays."""

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray


def numbers(array: pa.Array | pa.ChunkedArray) -> NDArray[np.int64]:
    return np.asarray(array, dtype=np.int64)


def sums(groups: NDArray[np.int64], values: ArrayLike | None, size: int) -> NDArray[np.int64]:
    """For each of `size` groups, the sum of its values, or the number of its members."""
    weights = None if values is None else np.asarray(values, np.float64)
    return np.bincount(groups, weights, size).astype(np.int64)


def grouped(values: pa.Array, groups: NDArray[np.int64], size: int) -> pa.ListArray:
    """One list for each of `size` groups. `groups` is sorted."""
    offsets = np.searchsorted(groups, np.arange(size + 1)).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, values)
