"""The closed list of what can be wrong, each with what to do."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct


class Kind(StrEnum):
    advice: str
    # The others are notes, on what is normal in an archive that is in use.
    is_damage: bool

    def __new__(cls, name: str, advice: str = "", is_damage: bool = True) -> Kind:
        kind = str.__new__(cls, name)
        kind._value_, kind.advice, kind.is_damage = name, advice, is_damage
        return kind

    DATABASE_DAMAGED = (
        "database_damaged",
        "The SQLite file is damaged, so nothing else was checked. Restore it from a backup.",
    )
    ERASURE_UNFINISHED = (
        "erasure_unfinished",
        "An erasure is under way or was interrupted. --repair completes it.",
    )
    ORIGINAL_MISSING = (
        "original_missing",
        "--repair fetches it if its source still has it. Otherwise restore it from a backup.",
    )
    ORIGINAL_DAMAGED = (
        "original_damaged",
        "Its bytes have changed. --repair fetches it if its source still has it. Otherwise "
        "restore it from a backup.",
    )
    TEXT_MISSING = (
        "text_missing",
        "Its extraction is missing or damaged. --repair reads the original again. Without one, "
        "restore it from a backup, or `forget` the file.",
    )
    SCANS_MISSING = "scans_missing", "What OCR has read is missing. --repair reads the pages again."
    ROWS_MISSING = "rows_missing", "The document lacks rows. --repair loads it again."
    ARTICLE_INCOMPLETE = (
        "article_incomplete",
        "Its text, rows, PDF, TEI or an image is missing. --repair makes its dossier again, if "
        "all its pages are at hand. Otherwise restore it from a backup.",
    )
    REPORT_MISSING = (
        "report_missing",
        "A report that was issued cannot be made again. Restore it from a backup.",
    )
    ERASED_CONTENT = "erased_content", "Storage holds what was erased. --repair removes it."
    STRAY_CONTENT = (
        "stray_content",
        "No submission has it, so `forget` cannot find it. It may be the only copy: check that "
        "this is the right warehouse, then load its file again or delete it.",
    )
    SEGMENT_DAMAGED = (
        "segment_damaged",
        "A file of the fingerprint index is missing or damaged. --repair rebuilds it.",
    )
    FINGERPRINTS_WRONG = (
        "fingerprints_wrong",
        "The fingerprint index lacks the document, has it twice, or has one that is gone. "
        "--repair sets that right.",
    )
    FINDINGS_MISSING = "findings_missing", "Its screening lacks rows. --repair screens it again."
    VECTORS_MISSING = (
        "vectors_missing",
        "Sentence vectors are missing or damaged. After --repair, the next deep pass makes them.",
    )
    SEARCH_DAMAGED = (
        "search_damaged",
        "This machine's search index is damaged or differs from the warehouse. --repair "
        "rebuilds it.",
    )
    SOURCE_UNREADABLE = "source_unreadable", "Mount it, or correct the settings file."
    SOURCE_GONE = "source_gone", "A source that was given by hand cannot be listed.", False
    NOT_LOADED = "not_loaded", "It is new, changed or outdated. The next run loads it.", False
    NOT_IN_SOURCE = "not_in_source", "It has left its source. Storage has the only copy.", False
    NOT_SCREENED = "not_screened", "The next run screens what is due.", False


class Fault(Struct, frozen=True):
    kind: Kind
    # A file's path, a storage key, or whatever else says where.
    path: str
    collection: str | None = None
    # A document's key or a content's hash, for the repair.
    subject: Any = None


class Check(NamedTuple):
    """`find` changes nothing. After `mend`, it runs again to tell what remains."""

    find: Callable[[], Iterable[Fault]]
    mend: Callable[[list[Fault]], None] | None = None
