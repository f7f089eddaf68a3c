"""What became of a file: its status, and the closed list of reasons."""

from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    PARTIAL = "partial"
    REFUSED = "refused"
    FAILED = "failed"
    SKIPPED = "skipped"


class Reason(StrEnum):
    """Why a file is not `ok`. Each reason implies a status and says what to do."""

    status: Status
    advice: str

    def __new__(cls, name: str, status: Status = Status.FAILED, advice: str = "") -> Reason:
        reason = str.__new__(cls, name)
        reason._value_, reason.status, reason.advice = name, status, advice
        return reason

    def advise(self, detail: str | None) -> str:
        """What to do, and what is known about this file."""
        return f"{self.advice} {detail or ''}".strip()

    NO_TEXT = (
        "no_text",
        Status.PARTIAL,
        "It has no text, or many pages have none that can be read. Ask for a copy with text.",
    )
    OCR_PENDING = (
        "ocr_pending",
        Status.PARTIAL,
        "Its scanned pages wait for OCR, which follows the other work of a run.",
    )
    OCR_MISSING = (
        "ocr_missing",
        Status.PARTIAL,
        "OCR or its language is not installed. The next run after that reads the scanned pages.",
    )
    UNKNOWN_GLYPHS = (
        "unknown_glyphs",
        Status.PARTIAL,
        "Many letters could not be recognised. Ask for a new export or the original file.",
    )
    DAMAGED_PART = (
        "damaged_part",
        Status.PARTIAL,
        "A part of the file is damaged and the rest was read. Ask for a new copy.",
    )
    TRUNCATED = (
        "truncated",
        Status.PARTIAL,
        "Only the start of its text was read. Raise limits.characters if the rest matters.",
    )
    EMPTY = "empty", Status.REFUSED, "The file has no bytes. Copy it again."
    ENCRYPTED = "encrypted", Status.REFUSED, "It needs a password. Ask for a copy without one."
    DAMAGED = "damaged", Status.REFUSED, "It is damaged or cut off. Copy it again."
    UNSUPPORTED = "unsupported", Status.REFUSED, "Textspur cannot read this format. Save it as PDF."
    TOO_LARGE = (
        "too_large",
        Status.REFUSED,
        "It is over a limit. Split it, or raise that limit in the settings.",
    )
    TIMEOUT = (
        "timeout",
        Status.FAILED,
        "Reading it took too long. Export it again, or raise limits.seconds.",
    )
    OUT_OF_MEMORY = (
        "out_of_memory",
        Status.FAILED,
        "Reading it took too much memory. Export it again, or raise limits.memory_megabytes.",
    )
    CRASHED = "crashed", Status.FAILED, "The parser crashed on it. Export it again."
    UNREADABLE = (
        "unreadable",
        Status.FAILED,
        "It could not be opened. Check its permissions; the next run tries again.",
    )
    CHANGING = (
        "changing",
        Status.SKIPPED,
        "It changed while it was read. The next run picks it up.",
    )
    LINK = (
        "link",
        Status.SKIPPED,
        "Links are not followed, since one could lead anywhere. Put the file itself there.",
    )
    SYSTEM_FILE = (
        "system_file",
        Status.SKIPPED,
        "It is a lock file, a hidden folder or the like. Rename it if it holds real work.",
    )
    BLANK = "blank", Status.SKIPPED, "The page is blank, and belongs to no article."
    NO_FILE = (
        "no_file",
        Status.SKIPPED,
        "The manifest lists it, but there is no such file. Correct the row or add the file.",
    )


class Refusal(Exception):
    """A file yields no document. `detail` is stored and shown, so it never quotes the file."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


class TextspurError(Exception):
    """A job cannot be done. The message names the cause and is shown without a traceback."""
