"""What a run has done, in numbers."""

from collections import Counter

from msgspec import Struct

from textspur.outcome import Reason, Status
from textspur.sources.file import File, Work


class Counts(Struct):
    """Each file found is loaded, unchanged, refused, failed or skipped."""

    found: int = 0
    loaded: int = 0
    unchanged: int = 0
    refused: int = 0
    failed: int = 0
    skipped: int = 0
    pages: int = 0
    # Among the loaded, and among the unchanged.
    partial: int = 0
    moved: int = 0
    # Manifest rows that have no file.
    missing: int = 0
    # Documents that had waited for OCR. They count as loaded in the first phase.
    recognised: int = 0
    # Documents that were compared with the archive.
    screened: int = 0
    reasons: dict[str, int] = {}
    # Spent in each stage, summed over all batches.
    seconds: dict[str, float] = {}

    def count(self, file: File, *, is_news: bool) -> None:
        if file.work is Work.DOSSIER:  # its articles and its bad pages are what counts
            return
        if file.reason is Reason.NO_FILE:
            self.missing += 1
            return
        self.found += file.work is not Work.RECOGNISE
        if file.work is Work.RECOGNISE:
            self.recognised += 1
            self.partial += file.status is Status.PARTIAL
        elif not file.has_document:
            setattr(self, file.status, getattr(self, file.status) + 1)
        elif not is_news:
            self.unchanged += 1
            return
        else:
            self.loaded += 1
            self.partial += file.status is Status.PARTIAL
            self.pages += file.pages
        if file.reason:
            self.reasons[file.reason.value] = self.reasons.get(file.reason, 0) + 1

    def add(self, other: Counts) -> None:
        for name in Counts.__struct_fields__:
            ours, theirs = getattr(self, name), getattr(other, name)
            total = (
                dict(Counter(ours) + Counter(theirs)) if isinstance(ours, dict) else ours + theirs
            )
            setattr(self, name, total)


class Summary(Counts):
    # In the whole archive, those that nobody has decided on.
    open_findings: int = 0
    # Documents whose sentences the deep pass has read.
    embedded: int = 0
    # A cell of a manifest that stayed unknown, say. The run still succeeds.
    warnings: list[str] = []
    # A source or a batch that could not be done. The run has failed.
    errors: list[str] = []

    def follow(self, second_phase: Summary) -> None:
        waited = self.reasons.pop(Reason.OCR_PENDING, 0)
        self.partial, self.screened = self.partial - waited, max(self.screened - waited, 0)
        self.add(second_phase)
        self.open_findings = second_phase.open_findings
        self.warnings += second_phase.warnings
        self.errors += [error for error in second_phase.errors if error not in self.errors]

    def lines(self) -> list[str]:
        lines = [
            f"Found {self.found:,} files: {self.loaded:,} loaded ({self.pages:,} pages), "
            f"{self.unchanged:,} unchanged, {self.refused:,} refused, {self.failed:,} failed, "
            f"{self.skipped:,} skipped."
        ]
        reasons = {**self.reasons, Reason.NO_FILE.value: self.missing}
        lines += [f"  {n:,} {name}: {Reason(name).advice}" for name, n in reasons.items() if n]
        if self.recognised:
            lines.append(f"  {self.recognised:,} read by OCR.")
        if self.moved:
            lines.append(f"  {self.moved:,} moved to a new path.")
        if self.embedded:
            lines.append(f"The deep pass has read {self.embedded:,} documents.")
        if self.screened or self.open_findings:
            lines.append(
                f"Compared {self.screened:,} documents with the archive. "
                f"Findings to review: {self.open_findings:,}."
            )
        return lines + [f"Note: {warning}" for warning in self.warnings]
