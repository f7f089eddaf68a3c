"""One PDFium function, called for many characters or objects at once.

A declared ctypes call spends most of its time on converting arguments and on the interpreter lock.
Here `starmap` drives an undeclared call with the one tuple that `zip` reuses, so every argument
must be a handle, a ctypes value or an int that fits a C int. Like PDFium itself, this is for one
thread at a time.
"""

import ctypes
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat, starmap
from typing import Any

import numpy as np
import pypdfium2.raw as api
from numpy.typing import NDArray

_ROWS = 512
_NAME_BYTES = 128


def each(name: str, items: Iterable[Any], owner: Any = None) -> list[Any]:
    """The results of `name(item)`, or of `name(owner, item)`."""
    return list(starmap(_function(name), zip(*_inputs(items, owner), strict=False)))


def table(name: str, items: Sequence[Any], owner: Any = None) -> NDArray[Any]:
    """A row for each item, with the numbers that `name` writes through its pointer arguments.

    A row is zero where the call fails.
    """
    if len(items) > _ROWS:
        return np.concatenate([table(name, block, owner) for block in _blocks(items)])
    function, rows, pointers = _outputs(name, 1 if owner is None else 2)
    rows = rows[: len(items)]
    rows.fill(0)
    list(starmap(function, zip(*_inputs(items, owner), *pointers, strict=False)))
    return rows.copy()


def font_names(characters: Any, indices: Sequence[int]) -> list[bytes]:
    """The font of each character. A Type 3 font has no name."""
    if len(indices) > _ROWS:
        return [name for block in _blocks(indices) for name in font_names(characters, block)]
    names, places = _names()
    names = names[: len(indices)]
    names.fill(b"")
    rest = places, repeat(ctypes.c_ulong(_NAME_BYTES)), repeat(None)
    calls = zip(*_inputs(indices, characters), *rest, strict=False)
    list(starmap(_function("FPDFText_GetFontInfo"), calls))
    return names.tolist()


def _blocks(items: Sequence[Any]) -> Iterable[Sequence[Any]]:
    return (items[at : at + _ROWS] for at in range(0, len(items), _ROWS))


@cache
def _names() -> tuple[NDArray[np.bytes_], list[Any]]:
    memory = (ctypes.c_char * (_NAME_BYTES * _ROWS))()
    places = [ctypes.byref(memory, at) for at in range(0, len(memory), _NAME_BYTES)]
    return np.frombuffer(memoryview(memory), f"S{_NAME_BYTES}"), places


def _inputs(items: Iterable[Any], owner: Any) -> tuple[Iterable[Any], ...]:
    return (items,) if owner is None else (repeat(ctypes.byref(owner.contents)), items)


@cache
def _function(name: str) -> Any:
    declared = getattr(api, name)
    function = ctypes.PYFUNCTYPE(declared.restype)(
        ctypes.cast(declared, ctypes.c_void_p).value or 0
    )
    function.argtypes = None  # type: ignore[assignment]
    return function


@cache
def _outputs(name: str, inputs: int) -> tuple[Any, NDArray[Any], list[list[Any]]]:
    """A reused block of rows, and for each pointer argument its place in every row."""
    targets = [pointer._type_ for pointer in getattr(api, name).argtypes[inputs:]]
    # The outputs are either numbers of one type, or one structure of such numbers.
    number = targets[0]._fields_[0][1] if hasattr(targets[0], "_fields_") else targets[0]
    step = ctypes.sizeof(targets[0])
    row = step * len(targets)
    memory = (ctypes.c_char * (row * _ROWS))()
    pointers = [
        [ctypes.byref(memory, at) for at in range(start, len(memory), row)]
        for start in range(0, row, step)
    ]
    return _function(name), np.frombuffer(memoryview(memory), number).reshape(_ROWS, -1), pointers
