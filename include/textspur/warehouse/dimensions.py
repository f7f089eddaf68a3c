"""Collects the dimension rows that a load refers to, and hands out their keys."""

from collections import defaultdict
from datetime import date, datetime, timedelta

from sqlalchemy import Connection, Table

from textspur.document import Metadata
from textspur.flags import FLAGS
from textspur.keys import key_of
from textspur.labels import Submitter
from textspur.language.readability import index_name
from textspur.semester import Semester
from textspur.settings import Semesters
from textspur.warehouse import schema
from textspur.warehouse.writes import Row, upsert


def cut(text: str | None, length: int = schema.NAME_LENGTH) -> str | None:
    return text[:length] if text else None


def collection_key(name: str) -> int:
    return key_of("collection", name)


def course_key(name: str) -> int:
    return key_of("course", name.casefold())


class Dimensions:
    def __init__(self, months: Semesters) -> None:
        self._months = months
        self._rows: dict[tuple[Table, tuple[str, ...]], list[Row]] = defaultdict(list)

    def write(self, connection: Connection) -> None:
        for table, columns in sorted(self._rows, key=lambda entry: (entry[0].name, entry[1])):
            # A course that is typed in another letter case is not renamed for everybody.
            upsert(connection, table, self._rows[table, columns], keep=table is schema.dim_course)

    def language(self, code: str) -> None:
        from textspur.language.detect import language_name  # CLD2, which only a load needs

        name, index = language_name(code), index_name(code)
        self._add(schema.dim_language, language_key=code, name=name, readability_index=index)

    def flag(self, name: str) -> str:
        # A reader from another package may raise flags of its own.
        may_mean, harmless = FLAGS.get(name, ("", ""))
        self._add(schema.dim_flag, flag_key=name, may_mean=may_mean, harmless=harmless)
        return name

    def date(self, moment: datetime | None) -> int | None:
        if moment is None:
            return None
        day: date = moment.date()
        key = day.year * 10_000 + day.month * 100 + day.day
        parts = {"year": day.year, "month": day.month, "day": day.day, "weekday": day.isoweekday()}
        self._add(schema.dim_date, date_key=key, date=day, **parts)
        return key

    def semester(self, semester: Semester | None) -> int | None:
        if semester is None:
            return None
        self._add(
            schema.dim_semester,
            semester_key=semester.key,
            name=semester.name,
            season="winter" if semester.is_winter else "summer",
            year=semester.year,
            start_date=semester.start(self._months),
            end_date=semester.following().start(self._months) - timedelta(days=1),
        )
        return semester.key

    def course(self, name: str | None) -> int | None:
        if name is None:
            return None
        key = course_key(name)
        self._add(schema.dim_course, course_key=key, name=cut(name))
        return key

    def submitter(self, submitter: Submitter, file_key: int) -> int:
        key = submitter.key(file_key)
        # A path that gives only the number must not erase the name that a manifest gave.
        name = {"name": cut(submitter.name)} if submitter.name else {}
        identifier = cut(submitter.identifier)
        self._add(schema.dim_submitter, submitter_key=key, identifier=identifier, **name)
        return key

    def person(self, name: str) -> int:
        key = key_of("person", name)
        self._add(schema.dim_person, person_key=key, name=cut(name))
        return key

    def application(self, metadata: Metadata) -> int | None:
        name, version, producer = (
            cut(part)
            for part in (metadata.application, metadata.application_version, metadata.producer)
        )
        if not (name or producer):
            return None
        key = key_of("application", name, version, producer)
        self._add(
            schema.dim_application,
            application_key=key,
            name=name,
            version=version,
            producer=producer,
        )
        return key

    def _add(self, table: Table, /, **row: object) -> None:
        self._rows[table, tuple(row)].append(row)
