"""A list of records that takes a few dozen bytes for each, so that a source may have millions."""

from collections.abc import Iterable, Iterator
from compression import zstd
from itertools import batched, chain

from msgspec import msgpack

_PAGE = 500


class Packed[T]:
    """Each pass over it yields new copies. It stays in memory: paths bear students' names."""

    def __init__(self, records: Iterable[T], page_type: type[list[T]]) -> None:
        self._decoder = msgpack.Decoder(page_type)
        pages = batched(records, _PAGE, strict=False)
        self._pages = [zstd.compress(msgpack.encode(page), 1) for page in pages]

    def pages(self) -> Iterator[list[T]]:
        return (self._decoder.decode(zstd.decompress(page)) for page in self._pages)

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self.pages())
