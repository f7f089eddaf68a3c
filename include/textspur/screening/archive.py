"""The archive as one screening sees it: its settings, index, templates and texts."""

from collections.abc import Collection
from functools import cached_property, partial

import numpy as np

from textspur.keys import digest
from textspur.reuse.align import align
from textspur.reuse.arrays import Hashes
from textspur.reuse.compare import Prepared
from textspur.reuse.exclusions import Span
from textspur.reuse.fingerprints import fingerprints
from textspur.reuse.passage import Excluded
from textspur.reuse.retrieval import EARLIEST, Candidates, candidates, count_holders, holding
from textspur.reuse.segment import Segment
from textspur.screening.index import live_segments
from textspur.screening.passages import near_copies
from textspur.screening.settings import screening_settings
from textspur.screening.texts import Texts, fingerprints_of
from textspur.screening.traces import Links, archive_size, shared_traces
from textspur.screening.works import Work, count_unrelated, select_works, versions_of, works_of
from textspur.settings import Kind
from textspur.traces import all_traces
from textspur.warehouse.schema import dim_collection
from textspur.workspace import Workspace

# Raise this when the same passages and settings give other findings.
_ASSESSMENT_VERSION = 1
# A source that is loaded late is aligned with up to so many who have copied from it.
_WHOLE_CLASS = 500
_KEPT_WORKS = 10_000
# A phrase with more holders is common, whoever they are.
_MOST_PHRASE_HOLDERS = 200
_LEAST_TEMPLATE_HITS = 3


class Archive:
    """Make one for each piece of work: it does not notice what is loaded later."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.months = workspace, workspace.settings.semesters
        self.settings = screening_settings(workspace)
        self.texts = Texts(workspace, self.settings)
        with workspace.warehouse.reading() as connection:
            templates = select_works(connection, dim_collection.c.kind == Kind.TEMPLATES.value)
            self._size = archive_size(connection, self.settings)
        self._templates = sorted({work.document_key for work in templates})
        self._crowds: dict[int, list[Work]] = {}
        # When this changes, every finding must be derived again.
        self.recipe = digest(
            _ASSESSMENT_VERSION, self.settings, self.months, self._templates, self._size
        )

    @cached_property
    def segments(self) -> list[Segment]:
        return list(live_segments(self.workspace).values())

    def works(self, document_keys: Collection[int]) -> dict[int, list[Work]]:
        with self.workspace.warehouse.reading() as connection:
            return works_of(connection, document_keys)

    def links(self, document_key: int, prepared: Prepared) -> Links:
        metadata, traces = prepared.document.metadata, all_traces(prepared.document)
        dates = metadata.created, metadata.modified
        with self.workspace.warehouse.reading() as connection:
            return shared_traces(connection, document_key, traces, self.settings, self._size, dates)

    def candidates(self, document_key: int, prepared: Prepared, own: list[Work]) -> Candidates:
        """`own` are the document's submissions."""
        # One student's drafts must not take the places of the real sources.
        drafts = self.versions(own) | {document_key}
        search = partial(candidates, self.segments, fingerprints_of(prepared), without=drafts)
        found = search(self.settings.candidates, earliest_first=self._earliest_first)
        crowd = self._works_of_crowd(found.crowd)
        later = {
            key
            for key, works in crowd.items()
            if any(ours.precedes(theirs, self.months) for theirs in works for ours in own)
        }
        left_out = crowd.keys() - set(found.keys)
        if 2 * len(left_out & later) <= len(left_out):
            return found
        # Those who came later may have been screened already, and will not look for it again.
        whole = search(_WHOLE_CLASS, depth=_WHOLE_CLASS)
        more = [key for key in whole.keys if key not in found.keys]
        copies = [key for key in more if key in later]
        is_among_earliest = len(more) - len(copies) < EARLIEST
        return found._replace(keys=found.keys + copies) if is_among_earliest else found

    def _earliest_first(self, keys: list[int]) -> list[int]:
        crowd = self._works_of_crowd(keys)
        ages = [(work.age(self.months), key) for key, works in crowd.items() for work in works]
        return list(dict.fromkeys(key for _, key in sorted(one for one in ages if one[0])))

    def _works_of_crowd(self, keys: Collection[int]) -> dict[int, list[Work]]:
        """Boilerplate brings up the same thousand works for one document after another."""
        kept = self._crowds
        if unseen := set(keys) - kept.keys():
            kept = kept | self.works(unseen)
        crowd = {key: kept.get(key, []) for key in keys}
        self._crowds = kept if len(kept) <= _KEPT_WORKS else crowd
        return crowd

    def template_spans(self, prepared: Prepared) -> list[Span]:
        if not (self.settings.templates and self._templates):
            return []
        ours = fingerprints(prepared.words)
        return [
            Span(passage.offset, passage.end, Excluded.TEMPLATE)
            for key, theirs in self._template_fingerprints.items()
            if np.isin(theirs, ours).sum() >= _LEAST_TEMPLATE_HITS
            for passage in align(prepared.words, self.texts[key].words)
            if not passage.is_summarised
        ]

    def is_common(self, phrase: Hashes) -> bool:
        """Whether many unrelated works hold most of these fingerprints."""
        needed, phrase = self.settings.common_phrase_works, np.unique(phrase)
        holders = count_holders(self.segments, phrase)
        if not needed <= holders <= _MOST_PHRASE_HOLDERS:
            return holders >= needed
        keys = holding(self.segments, phrase, 10 * _MOST_PHRASE_HOLDERS)
        with self.workspace.warehouse.reading() as connection:
            # Drafts are one work, whether or not a label says that they are one student's.
            drafts = {later for _, later in near_copies(connection, keys)}
            works = works_of(connection, set(keys) - drafts)
        return count_unrelated(work for its in works.values() for work in its) >= needed

    @cached_property
    def _template_fingerprints(self) -> dict[int, Hashes]:
        return {key: fingerprints(self.texts[key].words) for key in self._templates}

    def versions(self, own: list[Work]) -> set[int]:
        """The documents that are nothing but other versions of this one's only file."""
        if len({work.file_key for work in own}) != 1 or not own[0].file_key:
            return set()
        with self.workspace.warehouse.reading() as connection:
            versions = versions_of(connection, own[0].file_key)
            others = works_of(
                connection, {work.document_key for work in versions} - {own[0].document_key}
            )
        return {
            key
            for key, works in others.items()
            if all(work.is_version_of(own[0]) for work in works)
        }
