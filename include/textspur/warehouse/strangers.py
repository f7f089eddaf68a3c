"""Flag submissions whose author or last editor is not a submitter.

A name that is frequent in the archive raises nothing, so these flags follow the change log.
"""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from sqlalchemy import Connection, Select, delete, func, select

from textspur.labels import Labels
from textspur.names import could_be, is_generic
from textspur.settings import Settings
from textspur.warehouse import changes
from textspur.warehouse.dimensions import Dimensions
from textspur.warehouse.schema import (
    bridge_document_person,
    bridge_submission_submitter,
    dim_person,
    etl_change,
    fact_submission,
    fact_submission_flag,
)
from textspur.warehouse.writes import in_groups, upsert

_FLAGS = {"author": "author_not_submitter", "last_editor": "editor_not_submitter"}
_named, _submission = bridge_document_person.c, fact_submission.c


def flag_strangers(connection: Connection, settings: Settings) -> None:
    frequent = settings.hints.frequent_name_submitters
    reader, last = f"strangers:{frequent}", changes.lock(connection)
    since = changes.follower(connection, reader) or 0
    if since == last:
        return
    changed = select(etl_change).where(etl_change.c.change_id > since).subquery()
    flags = fact_submission_flag.c
    connection.execute(
        delete(fact_submission_flag).where(
            flags.submission_key.in_(select(changed.c.submission_key))
        )
    )
    people = connection.execute(
        select(*dim_person.c["person_key", "name"])
        .join(bridge_document_person)
        .where(_named.document_key.in_(select(changed.c.document_key)))
        .distinct()
    )
    for group in in_groups(key for key, name in people if not is_generic(name)):
        connection.execute(delete(fact_submission_flag).where(flags.person_key.in_(group)))
        _flag(connection, connection.scalars(_rare(group, frequent)).all(), settings)
    changes.advance(connection, reader, last)


def _rare(people: Sequence[int], frequent: int) -> Select[int]:
    """One student's many files do not make a name frequent, and nor does one group's file."""
    hand = func.coalesce(bridge_submission_submitter.c.submitter_key, _submission.file_key)
    return (
        select(_named.person_key)
        .join(fact_submission, _submission.document_key == _named.document_key)
        .outerjoin(bridge_submission_submitter)
        .where(_named.person_key.in_(people))
        .group_by(_named.person_key)
        .having(
            (func.count(hand.distinct()) < frequent)
            | (func.count(_named.document_key.distinct()) < frequent)
        )
    )


def _flag(connection: Connection, people: Sequence[int], settings: Settings) -> None:
    query = (
        select(
            _submission.submission_key,
            _submission.labels,
            dim_person.c.person_key,
            dim_person.c.name,
            _named.role,
        )
        .select_from(bridge_document_person)
        .join(dim_person)
        .join(fact_submission, _submission.document_key == _named.document_key)
        .where(_named.person_key.in_(people))
    )
    roles = defaultdict(set)
    for submission, labels, person, name, role in connection.execute(query):
        if not could_be(name, msgspec.json.decode(labels, type=Labels).submitters):
            roles[submission, person].add(role)
    dimensions = Dimensions(settings.semesters)
    rows = [
        {"submission_key": submission, "flag_key": dimensions.flag(flag), "person_key": person}
        for (submission, person), held in roles.items()
        # A supervisor who comments or corrects also saves the file.
        if "author" in held or held.isdisjoint({"commenter", "reviser"})
        for role, flag in _FLAGS.items()
        if role in held
    ]
    dimensions.write(connection)
    upsert(connection, fact_submission_flag, rows)
