"""An assessment's sources, numbered, with only what the reader may know of each."""

import re

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, select

from textspur.report.audience import BLANK, Audience, Sight, Veil
from textspur.report.excerpts import Pair
from textspur.reuse.passage import Excluded, Passage
from textspur.screening.archive import Archive
from textspur.screening.assessment import Assessment, Match
from textspur.screening.texts import Gone
from textspur.screening.traces import SharedTrace
from textspur.settings import Kind
from textspur.warehouse.schema import (
    bridge_document_person,
    dim_document,
    dim_person,
    fact_submission,
)
from textspur.warehouse.writes import in_groups

# What does not count for any other reason may be the source's title page, and is shown alone.
SHOWN_WITH_SOURCE = (None, Excluded.OWN_WORK, Excluded.DISMISSED)


class Source(Struct):
    number: int
    sight: Sight
    match: Match
    title: str | None
    traces: list[SharedTrace]

    @property
    def is_open(self) -> bool:
        return self.sight is Sight.OPEN

    @property
    def is_restricted(self) -> bool:
        return self.sight is Sight.RESTRICTED

    @property
    def order(self) -> str:
        """The key of a message that says which came first."""
        if not self.match.source_is_earlier:
            return "unknown_order"
        if self.is_restricted:
            return "older"
        return "earlier" if self.match.source.kind is Kind.SUBMISSIONS else "reference"

    def passages(self, excluded: Excluded | None) -> list[Passage]:
        return [one for one in self.match.passages if one.excluded == excluded]


class Sources:
    """Only findings are sources: one who shares just a declaration is not named."""

    def __init__(self, assessment: Assessment, archive: Archive, audience: Audience) -> None:
        self._assessment, self._archive, self._audience = assessment, archive, audience
        self._restricted, self.veil = Veil(assessment.work), Veil(assessment.work)
        self.listed: list[Source] = []
        keys = [match.source.submission_key for match in assessment.matches]
        with archive.workspace.warehouse.reading() as connection:
            known = _look_up(connection, keys, audience)
        for key, match in zip(keys, assessment.matches, strict=True):
            if key not in known:
                raise Gone("A source has just been erased. Try again.")
            self._add(match, known[key])

    def pair(self, source: Source) -> Pair:
        theirs = self._archive.texts[source.match.source.document_key].document
        if source.is_restricted:
            theirs = replace(theirs, page_starts=[])
        cover = self._cover_unknown if source.is_restricted else self.veil
        return Pair((self._assessment.document, theirs), (self.veil, cover))

    def cover(self, text: str) -> str:
        """For what an examiner has written."""
        return self._restricted(self.veil(text))

    def _cover_unknown(self, text: str) -> str:
        """To blank what the submission spells out beside it would tell whose name that is."""

        def unless_known(blank: re.Match[str]) -> str:
            name = text[slice(*blank.span())]
            return name if name in self._assessment.document.text else blank[0]

        return self.veil(re.sub(f"{BLANK}+", unless_known, self._restricted(text)))

    def _add(self, match: Match, known: _Known) -> None:
        work = match.source
        sight = self._audience.sight(self._assessment.work, work, known.is_granted)
        has_text = any(one.excluded in SHOWN_WITH_SOURCE for one in match.passages)
        is_listed = match.is_finding and (known.is_granted or has_text)
        if sight is not Sight.OPEN:
            veil = self.veil if self._audience.pseudonymise else self._restricted
            veil.cover(work, known.title, known.people)
        if is_listed:
            is_open = sight is Sight.OPEN
            traces = [one if is_open else replace(one, value="") for one in match.traces]
            number, title = len(self.listed) + 1, known.title if is_open else None
            self.listed.append(Source(number, sight, match, title, traces * known.is_granted))


class _Known(Struct):
    is_granted: bool
    title: str | None
    people: list[str] = []


def _look_up(connection: Connection, keys: list[int], audience: Audience) -> dict[int, _Known]:
    column, known = fact_submission.c.submission_key, dict[int, _Known]()
    query = (
        select(column, audience.sees, dim_document.c.title, dim_person.c.name)
        .join_from(fact_submission, dim_document)
        .outerjoin(bridge_document_person)
        .outerjoin(dim_person)
    )
    for some in in_groups(keys):
        for key, is_granted, title, name in connection.execute(query.where(column.in_(some))):
            known.setdefault(key, _Known(bool(is_granted), title)).people.append(name or "")
    return known
