"""Record a file as a submission: a new one, a new version, a move, or the same with new labels."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, select

from textspur.keys import key_of, key_of_hash
from textspur.labels import Labels
from textspur.outcome import Reason
from textspur.sources.file import File, Given, Work, is_upload
from textspur.warehouse import changes
from textspur.warehouse.articles import Shelf
from textspur.warehouse.dimensions import Dimensions, collection_key
from textspur.warehouse.intake_schema import etl_given
from textspur.warehouse.schema import bridge_submission_submitter, fact_submission
from textspur.warehouse.writes import Row, in_groups, upsert

# Whether the file at a location and path has gone, so that a file at another path may be it.
HasGone = Callable[[str, str, File], bool]


def location_key(collection: str, location: str) -> int:
    """A file of a source is in one collection at a time, or it would be a copy of itself."""
    return key_of("location", collection if is_upload(location) else None, location)


def label_columns(labels: Labels, dimensions: Dimensions) -> Row:
    return {
        "semester_key": dimensions.semester(labels.semester),
        "course_key": dimensions.course(labels.course),
        "submitted_date_key": dimensions.date(labels.submitted),
        "submitted": labels.submitted,
        "labels": msgspec.json.encode(labels).decode(),
    }


class Ledger:
    """One transaction's view of the submissions that some files touch."""

    def __init__(
        self, connection: Connection, files: list[File], dimensions: Dimensions, has_gone: HasGone
    ) -> None:
        self._connection, self._dimensions, self._has_gone = connection, dimensions, has_gone
        changes.lock(connection)
        self._shelf = Shelf(connection)
        files = [file for file in files if not file.clipping]
        self._rows: dict[int, Row] = {}
        self._select("location_key", (location_key(f.collection, f.location) for f in files))
        self._select("document_key", (key_of_hash(f.sha256) for f in files if f.sha256))
        self._select("file_key", [row["file_key"] for row in self._rows.values()])
        self._select("submission_key", (_first_key(file) for file in files))
        self._given, self._homes = _given(
            connection, {row["file_key"] for row in self._rows.values()}
        )
        self._current, self._versions = {}, defaultdict(list)
        self._by_content = defaultdict(list)
        for row in sorted(self._rows.values(), key=lambda row: (row["version"], row["location"])):
            self._versions[row["file_key"]].append(row)
            if row["is_current"]:
                self._current[row["location_key"]] = row
                home = self._homes.get(row["file_key"], row["collection_key"])
                self._by_content[home, row["sha256"]].append(row)
        self._changed: dict[int, Row] = {}
        self._dropped: list[int] = []
        # A backup that touches every file must not have the whole archive screened again.
        self._only_touched: set[int] = set()

    def record(self, file: File, recipe: str, run_key: int) -> bool:
        """Returns whether the file turned out to have moved."""
        place = location_key(file.collection, file.location)
        if file.clipping:
            collection = {"collection_key": collection_key(file.collection)}
            row = collection | self._place_columns(file, file.labels) | _outcome(file)
            self._shelf.record(file, row | {"recipe": recipe, "run_key": run_key})
            return False
        latest = self._current.get(place)
        is_same = bool(latest and latest["sha256"] == file.sha256)
        if file.work is Work.RECOGNISE or (is_upload(file.location) and not file.given):
            # The stages were repeated from storage, and the file may have been changed meanwhile.
            if not (latest and is_same):
                return False
            file.labels, file.path, file.stamp = _labels(latest), latest["path"], latest["stamp"]
        is_from_storage = file.work is Work.RELABEL or (file.work is Work.REDO and not file.given)
        if is_from_storage and not is_same:
            return False  # another run has been here since, and knew better
        if latest and not latest["sha256"] and file.sha256:
            latest = self._drop_placeholder(latest)
        moved = None if latest else self._moved_here(file)
        latest = latest or moved
        if latest and (latest["sha256"] == file.sha256 or not latest["sha256"]):
            row = latest
        else:
            row = self._new_version(file, latest)
        before = row | {"stamp": file.stamp}
        if row["file_key"] not in self._homes:
            row["collection_key"] = collection_key(file.collection)
        if file.given:
            self._take(row, msgspec.json.decode(file.given, type=Given))
        # Other bytes at the same path may be someone else's, whom no manifest has listed.
        told = file.labels.after(_labels(row)) if "labels" in row else file.labels
        labels = self._given.get(row["file_key"], Labels()).over(told)
        row.update(self._place_columns(file, labels))
        if file.work is not Work.RELABEL:
            row.update(_outcome(file), recipe=recipe, run_key=run_key)
        elif row == before:
            self._only_touched.add(row["submission_key"])
        self._current[place] = self._changed[row["submission_key"]] = row
        return moved is not None

    def describe(self, file: File) -> None:
        """Take what is given for a file, whatever its latest content is."""
        if latest := self._current.get(location_key(file.collection, file.location)):
            file.sha256, file.path, file.stamp = latest["sha256"], latest["path"], latest["stamp"]
            file.work, file.labels = Work.RELABEL, _labels(latest)
            self.record(file, latest["recipe"], latest["run_key"])

    def commit(self) -> None:
        connection, rows = self._connection, self._changed.values()
        members = [
            {
                "submission_key": row["submission_key"],
                "submitter_key": self._dimensions.submitter(submitter, row["file_key"]),
            }
            for row in rows
            for submitter in _labels(row).submitters
        ]
        self._dimensions.write(connection)
        for table, keys in (
            (fact_submission, self._dropped),
            (bridge_submission_submitter, list(self._changed)),
        ):
            for group in in_groups(keys):
                connection.execute(delete(table).where(table.c.submission_key.in_(group)))
        upsert(connection, fact_submission, rows)
        upsert(connection, bridge_submission_submitter, members)
        given = [
            {
                "file_key": key,
                "labels": msgspec.json.encode(self._given[key]).decode(),
                "source_collection_key": self._homes.get(key),
            }
            for key in {row["file_key"] for row in rows} & self._given.keys()
        ]
        upsert(connection, etl_given, given)
        news = [row for row in rows if row["submission_key"] not in self._only_touched]
        logged = [(row["submission_key"], row["document_key"]) for row in news]
        changes.append(connection, [*((key, None) for key in self._dropped), *logged])
        self._shelf.commit()

    def _place_columns(self, file: File, labels: Labels) -> Row:
        return label_columns(labels, self._dimensions) | {
            "is_current": True,
            "path": file.path,
            "dossier": file.path.rpartition("/")[0],
            "location": file.location,
            "location_key": location_key(file.collection, file.location),
            "stamp": file.stamp,
        }

    def _take(self, row: Row, given: Given) -> None:
        """Merged here, under the lock, so that two requests at once lose nothing."""
        labels, extras = given.labels, given.extras
        if not given.replaces:
            labels = labels.over(self._given.get(row["file_key"], Labels()))
            extras = (row["extras"] or {}) | extras
        self._given[row["file_key"]] = labels
        if given.collection:
            self._homes.setdefault(row["file_key"], row["collection_key"])
            row["collection_key"] = collection_key(given.collection)
        row["external_id"] = given.external_id or row["external_id"]
        row["extras"] = {name: v for name, v in extras.items() if v is not None} or None

    def _select(self, column: str, values: Iterable[Any]) -> None:
        for group in in_groups(set(values)):
            query = select(fact_submission).where(fact_submission.c[column].in_(group))
            for row in self._connection.execute(query).mappings():
                self._rows.setdefault(row["submission_key"], dict(row))

    def _drop_placeholder(self, row: Row) -> Row | None:
        """A file that could not be read is no version: the one before it is the latest again."""
        self._dropped.append(row["submission_key"])
        self._changed.pop(row["submission_key"], None)
        versions = self._versions[row["file_key"]]
        versions.remove(row)
        return versions[-1] if versions else None

    def _moved_here(self, file: File) -> Row | None:
        alike = (
            self._by_content[collection_key(file.collection), file.sha256] if file.sha256 else []
        )
        # With the same name first: two copies that move together must not change places.
        for row in sorted(alike, key=lambda row: not row["path"].endswith(file.name)):
            if (
                row["submission_key"] not in self._changed
                and not (is_upload(row["location"]) or is_upload(file.location))
                and not file.labels.names_someone_else(_labels(row))
                and self._has_gone(row["location"], row["path"], file)
            ):
                del self._current[row["location_key"]]
                return row
        return None

    def _new_version(self, file: File, previous: Row | None) -> Row:
        key = key_of(previous["submission_key"], file.sha256) if previous else _first_key(file)
        while key in self._rows:  # the file that first had this key has moved away
            key = key_of(key)
            self._select("submission_key", [key])
        row: Row = {"submission_key": key, "file_key": key, "version": 1}
        inherited = "external_id", "extras", "collection_key"
        row |= {name: previous[name] if previous else None for name in inherited}
        if previous and _incoming(file).names_someone_else(_labels(previous)):
            self._displace(previous, file, key)
        elif previous:
            row |= {"file_key": previous["file_key"], "version": previous["version"] + 1}
            previous["is_current"] = False
            self._changed[previous["submission_key"]] = previous
        self._rows[key] = row
        self._versions[row["file_key"]].append(row)
        return row

    def _displace(self, previous: Row, file: File, successor_key: int) -> None:
        """Another student's file has taken its place. It stays, as a file that has vanished."""
        if given := self._given.get(previous["file_key"]):
            self._given[successor_key] = Labels(given.semester, given.course)
        if home := self._homes.get(previous["file_key"]):
            self._homes[successor_key] = home
        mark = f" (replaced {successor_key:x})"
        previous.update(path=previous["path"] + mark, location=previous["location"] + mark)
        previous.update(location_key=location_key(file.collection, previous["location"]))
        previous["external_id"] = None
        self._changed[previous["submission_key"]] = previous


def _incoming(file: File) -> Labels:
    given = msgspec.json.decode(file.given, type=Given).labels if file.given else Labels()
    return given.over(file.labels)


def _given(
    connection: Connection, file_keys: Iterable[int]
) -> tuple[dict[int, Labels], dict[int, int]]:
    """The API's labels, and the source's collection of each file that it has put in another."""
    rows = [
        row
        for keys in in_groups(file_keys)
        for row in connection.execute(select(etl_given).where(etl_given.c.file_key.in_(keys)))
    ]
    labels = {key: msgspec.json.decode(text, type=Labels) for key, text, _ in rows}
    return labels, {key: home for key, _, home in rows if home}


def _first_key(file: File) -> int:
    return key_of("submission", file.collection, file.location, file.sha256)


def _labels(row: Row) -> Labels:
    return msgspec.json.decode(row["labels"], type=Labels)


def _outcome(file: File) -> Row:
    return {
        "document_key": key_of_hash(file.sha256) if file.sha256 and file.has_document else None,
        "status": file.status.value,
        "reason": file.reason and Reason(file.reason).value,
        "detail": file.detail or None,
        "bytes": file.size,
        "sha256": file.sha256,
    }
