"""The tables. docs/schema.md explains them; a change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)
from sqlalchemy.dialects.mysql import MEDIUMBLOB, MEDIUMTEXT

NAME_LENGTH = 255
# MySQL's TEXT ends at 64 kB.
LongText = Text().with_variant(MEDIUMTEXT(), "mysql")
Name = String(NAME_LENGTH)
Code = String(32)

metadata = MetaData(
    naming_convention={
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _table(name: str, *columns: Column[Any]) -> Table:
    # A binary collation compares as SQLite does: Müller is not Muller.
    return Table(name, metadata, *columns, mysql_charset="utf8mb4", mysql_collate="utf8mb4_bin")


def _key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _to(table: Table, name: str = "", **options: Any) -> Column[Any]:
    (key,) = table.primary_key
    return Column(name or key.name, key.type, ForeignKey(key), autoincrement=False, **options)


def _part_of(table: Table, name: str = "", **options: Any) -> Column[Any]:
    """A key column of a table whose rows go with their document or submission."""
    (key,) = table.primary_key
    owner = ForeignKey(key, ondelete="CASCADE")
    return Column(
        name or key.name, key.type, owner, primary_key=True, autoincrement=False, **options
    )


def _span(side: str) -> list[Column[Any]]:
    return [
        *(_required(f"{side}{name}_offset", Integer) for name in ("start", "end")),
        *(Column(f"{side}{name}_page", Integer) for name in ("first", "last")),
    ]


def _measures() -> list[Column[Any]]:
    counts = "sentence token unique_token char punctuation".split()
    written = "word sentence char punctuation".split()
    means = "unique_token_ratio mean_word_length mean_sentence_length".split()
    written_means = "written_mean_word_length written_mean_sentence_length readability".split()
    return [
        _to(dim_language, nullable=False),
        *(_required(f"{name}_count", Integer) for name in counts),
        *(Column(name, Double) for name in means),
        *(_required(f"written_{name}_count", Integer) for name in written),
        *(Column(name, Double) for name in written_means),
    ]


dim_language = _table(
    "dim_language",
    _key("language_key", String(8)),
    _required("name", Name),
    Column("readability_index", Code),
)
dim_date = _table(
    "dim_date",
    _key("date_key", Integer),
    _required("date", Date),
    *(_required(name, Integer) for name in ("year", "month", "day", "weekday")),
)
dim_semester = _table(
    "dim_semester",
    _key("semester_key", Integer),
    _required("name", Code),
    _required("season", Code),
    _required("year", Integer),
    _required("start_date", Date),
    _required("end_date", Date),
)
dim_collection = _table(
    "dim_collection",
    _key("collection_key"),
    _required("name", Name),
    _required("kind", Code),
    Column("ocr_language", Name),
)
dim_course = _table("dim_course", _key("course_key"), _required("name", Name))
dim_submitter = _table(
    "dim_submitter", _key("submitter_key"), Column("identifier", Name), Column("name", Name)
)
dim_person = _table("dim_person", _key("person_key"), _required("name", Name))
dim_application = _table(
    "dim_application",
    _key("application_key"),
    *(Column(name, Name) for name in ("name", "version", "producer")),
)
dim_flag = _table(
    "dim_flag", _key("flag_key", Code), _required("may_mean", Text), _required("harmless", Text)
)
dim_document = _table(
    "dim_document",
    _key("document_key"),
    _required("sha256", String(64)),
    _required("format", Code),
    Column("pages", Integer),
    *(
        Column(name, Text)
        for name in ("title", "subject", "keywords", "doi", "company", "template")
    ),
    Column("title_source", Code),
    _to(dim_application),
    *(Column(name, DateTime) for name in ("created", "modified", "printed")),
    _to(dim_date, "created_date_key"),
    _to(dim_date, "modified_date_key"),
    Column("editing_seconds", BigInteger),
    Column("revision_count", BigInteger),
    _required("metadata", JSON),
    # Names the stored extraction, to which all of the document's offsets refer.
    _required("extraction", Code),
)

bridge_document_person = _table(
    "bridge_document_person",
    _part_of(dim_document),
    _to(dim_person, primary_key=True, index=True),
    _key("role", Code),
    _required("position", Integer),
)
fact_document = _table(
    "fact_document", _part_of(dim_document), _required("chunk_count", Integer), *_measures()
)
fact_chunk = _table(
    "fact_chunk",
    _part_of(dim_document),
    _key("chunk_index", Integer),
    *(_required(name, Integer) for name in ("start_offset", "end_offset", "overlap")),
    Column("first_page", Integer),
    Column("last_page", Integer),
    Column("section", Name),
    _required("role", Code),
    *_measures(),
    *(_required(f"top_{name}", JSON) for name in ("words", "bigrams", "trigrams")),
    _required("text", LongText),
    _required("sentences", JSON),
)
fact_ngram = _table(
    "fact_ngram",
    _part_of(dim_document),
    _key("n", Integer),
    _key("extreme", Code),
    # RANK is a reserved word in MySQL.
    _key("ngram_rank", Integer),
    _required("ngram", Text),
    _required("count", Integer),
)
fact_aside = _table(
    "fact_aside",
    _part_of(dim_document),
    _key("kind", Code),
    _key("position", Integer),
    _required("text", LongText),
)
fact_trace = _table(
    "fact_trace",
    _part_of(dim_document),
    Column("trace_key", BigInteger, primary_key=True, autoincrement=False, index=True),
    _required("kind", Code),
    _required("value", Name),
)
fact_flag = _table(
    "fact_flag",
    _part_of(dim_document),
    _to(dim_flag, primary_key=True),
    _required("count", Integer),
    _required("pages", JSON),
)

etl_run = _table(
    "etl_run",
    _key("run_key"),
    _required("name", Name),
    _required("started", DateTime),
    Column("finished", DateTime),
    Column("succeeded", Boolean),
    Column("summary", JSON),
)
fact_submission = _table(
    "fact_submission",
    _key("submission_key"),
    # The first version's key: all versions of a file share it.
    _required("file_key", BigInteger, index=True),
    _required("version", Integer),
    _required("is_current", Boolean),
    _to(dim_collection, nullable=False),
    _required("path", LongText),
    _required("dossier", LongText),
    _to(dim_document, index=True),
    _to(dim_semester),
    _to(dim_course, index=True),
    _to(dim_date, "submitted_date_key"),
    Column("submitted", DateTime),
    _required("status", Code),
    Column("reason", Code),
    Column("detail", Text),
    _required("bytes", BigInteger),
    Column("sha256", String(64)),
    _to(etl_run, nullable=False),
    # Given by whoever added the file through the API.
    Column("external_id", Name, index=True),
    Column("extras", JSON(none_as_null=True)),
    # What discover compares with the source.
    _required("location", LongText),
    _required("location_key", BigInteger, index=True),
    _required("stamp", Name),
    _required("labels", LongText),
    _required("recipe", Code),
)
Index("ix_fact_submission_outcome", *fact_submission.c["status", "reason"])
bridge_submission_submitter = _table(
    "bridge_submission_submitter",
    _part_of(fact_submission),
    _to(dim_submitter, primary_key=True, index=True),
)
fact_submission_flag = _table(
    "fact_submission_flag",
    _part_of(fact_submission),
    _to(dim_flag, primary_key=True),
    _to(dim_person, primary_key=True, index=True),
)

fact_passage = _table(
    "fact_passage",
    # Each pair of documents stands once, with the lower key first.
    _part_of(dim_document),
    _part_of(dim_document, "other_document_key", index=True),
    _key("passage_index", Integer),
    _required("kind", Code),
    *_span(""),
    *_span("other_"),
)
fact_screening = _table(
    "fact_screening",
    _part_of(fact_submission),
    _required("state", Code),
    Column("share", Double, index=True),
    *(_required(name, Integer) for name in ("body_characters", "counted_characters", "findings")),
    Column("review", Code),
)
fact_finding = _table(
    "fact_finding",
    _part_of(fact_submission),
    _part_of(fact_submission, "source_submission_key", index=True),
    _required("direction", Code),
    _required("share", Double, index=True),
    _required("own_share", Double),
    _required("passages", Integer),
    _required("is_identical", Boolean),
    _required("traces", JSON),
    _required("trace_weight", Double),
    Column("review", Code),
)
Index(
    "ix_fact_finding_strength",
    *fact_finding.c["review", "share", "trace_weight"],
    *fact_finding.primary_key,
)
fact_decision = _table(
    "fact_decision",
    # It belongs to the files, not to their versions, and so outlives a new version.
    _key("file_key"),
    Column("source_file_key", BigInteger, primary_key=True, autoincrement=False, index=True),
    _key("position", Integer),
    _required("verdict", Code),
    _required("reason", Text),
    _required("decided_by", Name),
    _required("decided", DateTime),
    _required("quoted", LongText),
)
etl_screening = _table(
    "etl_screening",
    _part_of(dim_document),
    _required("extraction", Code),
    _required("is_aligned", Boolean),
    _required("is_complete", Boolean),
    _required("is_due", Boolean, index=True),
    # Counts the reasons to assess it again, so that an outdated assessment is not stored.
    _required("causes", Integer),
    # The fingerprints and traces whose rarity its findings depend on.
    Column("watched", LargeBinary().with_variant(MEDIUMBLOB(), "mysql")),
)
etl_segment = _table(
    "etl_segment", _key("name", Code), _required("recipe", Code), _required("bytes", BigInteger)
)
app_setting = _table("app_setting", _key("name", Code), _required("value", Text))

etl_source = _table(
    "etl_source",
    _key("source_key"),
    _to(dim_collection, nullable=False),
    _required("url", Text),
    Column("pattern", Text),
    Column("manifest", Text),
    _required("is_configured", Boolean),
)
etl_change = _table(
    "etl_change",
    _key("change_id"),
    _required("submission_key", BigInteger),
    Column("document_key", BigInteger),
)
etl_cursor = _table(
    "etl_cursor", _key("name", String(64)), _required("change_id", BigInteger, server_default="0")
)
