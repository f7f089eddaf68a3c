"""What the warehouse has of a source. Only keys are held, and rows are read a few at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import batched

from sqlalchemy import bindparam

from textspur.sources.file import File, is_within, shown
from textspur.warehouse.database import Warehouse
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.sources import Known, known_keys, known_where
from textspur.warehouse.submissions import location_key

_AT_A_TIME = 500


class Inventory:
    def __init__(
        self, warehouse: Warehouse, collection: str, place: str, excluded: Iterable[str]
    ) -> None:
        self._warehouse, self._collection = warehouse, collection
        self._unseen: set[int] = set()
        # By the stamp of their ZIP.
        self._members: dict[str, list[int]] = defaultdict(list)
        self.has_contents = False
        apart = list(map(shown, excluded))
        with warehouse.reading() as connection:
            for location, key, stamp, sha256 in known_keys(connection, collection, shown(place)):
                if apart and any(is_within(location, inner) for inner in apart):
                    continue
                self._unseen.add(key)
                self.has_contents |= bool(sha256)
                if "#" in stamp:
                    self._members[stamp.partition("#")[0]].append(key)

    def pair(self, files: Iterable[File]) -> Iterator[tuple[File, Known | None]]:
        for group in batched(files, _AT_A_TIME, strict=False):
            keys = [location_key(self._collection, file.location) for file in group]
            known = dict(self._having("location_key", keys))
            yield from ((file, known.get(file.location)) for file in group)

    def members_of(self, archive: File) -> dict[str, Known]:
        """Those that were loaded from the ZIP as it is now."""
        members = self._having("submission_key", sorted(self._members.get(archive.stamp, ())))
        return {at: known for at, known in members if is_within(at, archive.location)}

    def tick_off(self, known: Known) -> None:
        self._unseen.discard(known.submission_key)

    def unseen(self) -> Iterator[tuple[str, Known]]:
        return self._having("submission_key", sorted(self._unseen))

    def _having(self, column: str, keys: list[int]) -> Iterator[tuple[str, Known]]:
        for group in batched(keys, _AT_A_TIME, strict=False):
            is_among = fact_submission.c[column].in_(bindparam("keys", group))
            with self._warehouse.reading() as connection:
                found = list(known_where(connection, self._collection, is_among))
            yield from found
