"""From raw passages to findings. The warehouse, `check` and the report all show this result."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from itertools import pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from textspur.document import Document, Flag
from textspur.outcome import Status
from textspur.reuse.compare import Prepared
from textspur.reuse.counting import counted_length, review
from textspur.reuse.fingerprints import fingerprints
from textspur.reuse.passage import Excluded, Kind, Passage
from textspur.reuse.words import prepare
from textspur.screening.archive import Archive
from textspur.screening.decisions import Decision, Verdict, decisions_on, overall, standing
from textspur.screening.traces import SharedTrace
from textspur.screening.works import Work
from textspur.settings import Kind as CollectionKind

# If a whole year hands in the same bytes, each gets the earliest so many as sources.
_MOST_SOURCES_A_DOCUMENT = 20
_MANY = 20


class State(StrEnum):
    SCREENED = "screened"
    PARTLY = "partly screened"
    NOT = "not screened"


class Match(Struct, kw_only=True):
    """All that one submission has in common with one source."""

    source: Work
    source_is_earlier: bool
    is_identical: bool
    # In text order, whether they count or not; `decisions` has an entry for each.
    passages: list[Passage]
    decisions: list[Decision | None]
    share: float
    own_share: float
    traces: list[SharedTrace]
    trace_decision: Decision | None
    review: Verdict | None

    @property
    def is_finding(self) -> bool:
        return bool(self.review or self.own_share)

    @property
    def trace_weight(self) -> float:
        return round(sum(trace.weight for trace in self.traces), 4)


class Assessment(Struct, kw_only=True):
    work: Work
    document: Document
    state: State
    # None if there is no text to screen.
    share: float | None
    body_length: int
    counted_length: int
    # The strongest first. Those whose passages are all excluded come last, and are no findings.
    matches: list[Match]
    flags: list[Flag]
    # Whether translations and paraphrases were looked for too.
    is_deep: bool = False


class Assessor:
    """Assesses the submissions of one document."""

    def __init__(
        self,
        archive: Archive,
        document_key: int,
        prepared: Prepared,
        raw: Mapping[int, Sequence[Passage]],
        is_complete: bool,
    ) -> None:
        """`raw` has the alignments with each other document; `is_complete`, that none is left."""
        self._archive, self._key, self._prepared = archive, document_key, prepared
        self._raw, self._is_complete = raw, is_complete
        self._links = archive.links(document_key, prepared)
        self.works = archive.works({document_key, *raw, *self._links.by_document})
        self._templates = archive.template_spans(prepared) if raw else []
        self._reviewed: dict[int, list[Passage]] = {}
        self._is_common: dict[tuple[int, ...], bool] = {}
        # If more documents come to hold one of these, the assessment may change.
        self.watched = set(self._links.keys)

    def assess(self, work: Work) -> Assessment:
        prepared, body = self._prepared, self._prepared.outline.body_length
        # Most assessments need no words but for this.
        has_text = bool(self._raw or len(prepared.words))
        matches = sorted(self._matches(work), key=_strength)
        # For a file that is only being checked, its twin in the archive may be the very same work.
        counting = [one for one in matches if work.submission_key or not one.is_identical]
        counted = min(counted_length(p for one in counting for p in one.passages), body)
        share = max([counted / max(body, 1), *(one.share for one in counting)])
        is_whole = self._is_complete and prepared.document.status is Status.OK
        return Assessment(
            work=work,
            document=prepared.document,
            state=(State.SCREENED if is_whole else State.PARTLY) if has_text else State.NOT,
            share=round(share, 6) if has_text or share else None,
            body_length=body,
            counted_length=counted,
            matches=matches,
            flags=prepared.outline.flags,
        )

    def _matches(self, work: Work) -> list[Match]:
        """For each source file, the version that has most in common with the work."""
        if not (sources := list(self._sources(work))):
            return []
        with self._archive.workspace.warehouse.reading() as connection:
            decisions = decisions_on(connection, work.file_key)
        best: dict[int, Match] = {}
        for source in sources:
            match = self._match(work, source, decisions.get(source.file_key, ()))
            if match.passages or match.traces:
                best[source.file_key] = min(match, best.get(source.file_key, match), key=_strength)
        return list(best.values())

    def _sources(self, work: Work) -> Iterator[Work]:
        months = self._archive.months
        twins = set() if work.submission_key else {one.file_key for one in self.works[self._key]}
        for key, works in self.works.items():
            possible = [
                source
                for source in works
                if source.kind is not CollectionKind.TEMPLATES
                and not source.is_version_of(work)
                and not work.precedes(source, months)
                and (key == self._key or source.file_key not in twins)
            ]
            possible.sort(key=lambda one: (one.age(months) or datetime.max, one.submission_key))
            yield from possible[:_MOST_SOURCES_A_DOCUMENT]

    def _match(self, work: Work, source: Work, decided: Sequence[Decision]) -> Match:
        text, is_identical = self._prepared.document.text, source.document_key == self._key
        if is_identical:
            is_form = self._archive.settings.templates and any(
                one.kind is CollectionKind.TEMPLATES for one in self.works[self._key]
            )
            reason = Excluded.TEMPLATE if is_form else None
            passages = [Passage(0, len(text), 0, len(text), Kind.VERBATIM, reason)]
        else:
            passages = self._passages(source.document_key)

        def share(counted: list[Passage]) -> float:
            if is_identical:
                return float(not counted[0].excluded)
            body = max(self._prepared.outline.body_length, 1)
            return round(min(counted_length(counted) / body, 1), 6)

        is_own = work.has_submitter_of(source)
        own_share = share(passages) if is_own else 0.0
        if is_own and self._archive.settings.own_work:
            passages = [replace(p, excluded=p.excluded or Excluded.OWN_WORK) for p in passages]
        traces = [] if is_own else self._links.by_document.get(source.document_key, [])
        *decisions, on_traces = standing(decided, [*(text[p.offset : p.end] for p in passages), ""])
        decisions = [
            None if p.excluded else its for p, its in zip(passages, decisions, strict=True)
        ]
        to_decide = [its for p, its in zip(passages, decisions, strict=True) if not p.excluded]
        to_decide = to_decide or [on_traces] * bool(traces)
        passages = [
            replace(p, excluded=Excluded.DISMISSED)
            if its and its.verdict is Verdict.DISMISSED
            else p
            for p, its in zip(passages, decisions, strict=True)
        ]
        return Match(
            source=source,
            source_is_earlier=source.surely_precedes(work, self._archive.months),
            is_identical=is_identical,
            passages=passages,
            decisions=decisions,
            share=share(passages),
            own_share=own_share,
            traces=traces,
            trace_decision=on_traces,
            review=overall(its.verdict if its else Verdict.OPEN for its in to_decide),
        )

    def _passages(self, source_key: int) -> list[Passage]:
        if source_key in self._raw and source_key not in self._reviewed:
            ours, raw = self._prepared, self._raw[source_key]
            spans = ours.outline.spans + self._templates
            # Reading the source costs more than all the rest, and only a cut needs it.
            is_cut = (
                len(raw) > _MANY
                or any(later.offset < earlier.end for earlier, later in pairwise(raw))
                or any(
                    span.start < one.end and one.offset < span.end for span in spans for one in raw
                )
            )
            theirs = self._archive.texts[source_key] if is_cut else None
            passages = review(
                raw,
                ours.outline,
                theirs.outline.marks if theirs else (),
                self._archive.settings,
                more_spans=self._templates,
                words=(ours.words, theirs.words) if theirs else None,
            )
            self._reviewed[source_key] = [
                replace(one, excluded=Excluded.COMMON_PHRASE)
                if self._is_common_phrase(one, source_key)
                else one
                for one in passages
            ]
        return self._reviewed.get(source_key, [])

    def _is_common_phrase(self, passage: Passage, source_key: int) -> bool:
        """Judged by the part that both sides have, since an altered passage's edges are a guess."""
        settings = self._archive.settings
        longest = settings.longest_common_phrase if settings.common_phrases else 0
        is_altered = passage.kind is not Kind.VERBATIM
        if passage.excluded or passage.length > longest * (1 + is_altered):
            return False
        ours = theirs = fingerprints(
            prepare(self._prepared.document.text[passage.offset : passage.end])
        )
        if is_altered:
            text = self._archive.texts[source_key].document.text
            theirs = fingerprints(prepare(text[passage.source_offset : passage.source_end]))
        (shared,) = np.isin(ours, theirs).nonzero()
        if not len(shared) or (shared[-1] - shared[0] + 1) / len(ours) * passage.length > longest:
            return False
        self.watched.update(phrase := tuple(ours[shared].tolist()))
        if phrase not in self._is_common:
            self._is_common[phrase] = self._archive.is_common(ours[shared])
        return self._is_common[phrase]


def _strength(match: Match) -> tuple[object, ...]:
    source = match.source
    order = -match.share, -match.own_share, not match.is_finding, -match.trace_weight
    return not match.is_identical, *order, -source.version, source.path, source.submission_key
