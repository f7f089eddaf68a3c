"""The reports that were issued. Each is kept unchanged, until a file that it quotes is erased."""

from collections.abc import Iterable

from sqlalchemy import BigInteger, Boolean, Column, Connection, DateTime, Double, select

from textspur.warehouse.schema import Code, Name, _key, _part_of, _required, _table
from textspur.warehouse.writes import in_groups

# With no foreign keys to submissions: a row must not go before its object has.
app_report = _table(
    "app_report",
    _key("report_key"),
    _required("submission_key", BigInteger, index=True),
    _required("issued", DateTime),
    _required("issued_by", Name),
    _required("language", Code),
    _required("is_pseudonymised", Boolean),
    Column("share", Double),
)
# The submission itself, and each source that the report names or quotes.
app_report_file = _table(
    "app_report_file",
    _part_of(app_report),
    Column("submission_key", BigInteger, primary_key=True, autoincrement=False, index=True),
    # Whether it shows more of the file than matched passages, so that a reader needs its grant.
    _required("needs_grant", Boolean),
)


def report_object(report_key: int) -> str:
    return f"reports/{report_key}.html"


def reports_quoting(connection: Connection, submission_keys: Iterable[int]) -> list[int]:
    """The reports on these submissions, and those that have one of them as a source."""
    files = app_report_file.c
    queries = (
        select(files.report_key).where(files.submission_key.in_(keys))
        for keys in in_groups(submission_keys)
    )
    return sorted({key for query in queries for key in connection.scalars(query)})
