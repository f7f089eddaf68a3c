"""Which places a run looks at, and to which source and collection each belongs."""

from functools import partial
from posixpath import dirname
from typing import NamedTuple

from msgspec import Struct, structs

from textspur.outcome import TextspurError
from textspur.readers.scan.languages import check_name
from textspur.semester import Semester
from textspur.settings import Kind, absolute, settings_path
from textspur.sources.file import is_within, shown
from textspur.sources.labelling import Source, configured_sources, find_manifest, read_rows
from textspur.sources.patterns import path_labeller
from textspur.storage.filesystems import filesystem
from textspur.warehouse import sources as remembered
from textspur.workspace import Workspace


class Request(Struct, frozen=True):
    """With no places, a run covers the collections of the settings file."""

    places: tuple[str, ...] = ()
    collection: str | None = None
    kind: Kind | None = None
    pattern: str | None = None
    manifest: str | None = None
    semester: Semester | None = None
    again: bool = False
    screen: bool = True
    # A run that nobody asked for is no failure just because no collection is listed yet.
    is_scheduled: bool = False
    # For the collections of this run, from now on. "auto" has it detected again.
    ocr_language: str | None = None
    # Whether the deep pass follows.
    deep: bool = False
    # The second phase of a run: scans that wait for OCR, and dossiers of clippings.
    scans: bool = False


class Scan(NamedTuple):
    source: Source
    # The source itself, or a folder or a file in it.
    place: str
    # Sources within the place that have scans of their own.
    excluded: frozenset[str]


class Scope:
    """A file must not be loaded twice because a run names its folder and a later one the parent."""

    def __init__(self, workspace: Workspace, request: Request) -> None:
        self._workspace, self._request = workspace, request
        self._configured = configured_sources(workspace.settings)
        for source in self._configured:
            self._register(source)
        with workspace.warehouse.reading() as connection:
            self._kinds = remembered.collection_kinds(connection)
            by_hand = remembered.known_sources(connection)
        urls = {source.url for source in self._configured}
        if len(urls) < len(self._configured):
            raise TextspurError(f"Two collections in {settings_path()} have the same source.")
        self._known = self._configured + [source for source in by_hand if source.url not in urls]

    def scans(self) -> list[Scan]:
        request = self._request
        if not all(request.places):
            raise TextspurError("A path is empty.")
        if request.places:
            places = sorted({absolute(place) for place in request.places})
            starts = [(self._source_of(place), place) for place in places]
        else:
            starts = [(source, source.url) for source in self._configured if self._fits(source)]
            starts += [(source, source.url) for source in self._clippings_given_by_hand()]
        if not (starts or request.is_scheduled or request.scans or self._has_uploads()):
            which = (
                f'no collection "{request.collection}"' if request.collection else "no collection"
            )
            raise TextspurError(f"No source was given, and {settings_path()} lists {which}.")
        scans: dict[tuple[str, str], Scan] = {}
        while starts:
            source, place = starts.pop(0)
            if any(s.source == source and is_within(place, s.place) for s in scans.values()):
                continue
            inner = self._inner_sources(source, place)
            scans[source.collection, place] = Scan(source, place, frozenset(s.url for s in inner))
            starts += [(other, other.url) for other in inner if self._fits(other)]
        for name in {collection for collection, _ in scans}:
            self._settle_ocr_language(name)
        return list(scans.values())

    def _settle_ocr_language(self, collection: str) -> None:
        configured = self._workspace.settings.collections.get(collection)
        fixed, given = configured and configured.ocr_language, self._request.ocr_language
        if fixed and given not in (None, fixed):
            raise TextspurError(f'The OCR language of "{collection}" is set in {settings_path()}.')
        chosen = None if given == "auto" else given
        if language := fixed or chosen:
            check_name(language)
        if given:
            self._workspace.warehouse.write(
                partial(remembered.remember_ocr_language, collection=collection, language=chosen)
            )

    def _clippings_given_by_hand(self) -> list[Source]:
        """A run of the nightly DAG may have been given one, and has left it to the next phase."""
        if not (self._request.scans and self._request.is_scheduled):
            return []
        by_hand = [s for s in self._known if s.kind is Kind.CLIPPINGS and s not in self._configured]
        s3 = self._workspace.s3
        return [s for s in by_hand if self._fits(s) and filesystem(s.url, s3).isdir(s.url)]

    def _has_uploads(self) -> bool:
        with self._workspace.warehouse.reading() as connection:
            return remembered.has_uploads(connection, self._request.collection)

    def _fits(self, source: Source) -> bool:
        request = self._request
        return request.collection in (None, source.collection) and request.kind in (
            None,
            source.kind,
        )

    def _source_of(self, place: str) -> Source:
        request = self._request
        around = [s for s in self._known if self._fits(s) and is_within(place, s.url)]
        nearest = max(around, key=lambda source: len(source.url), default=None)
        if nearest and not (request.pattern or request.manifest):
            return nearest
        if nearest in self._configured:
            raise TextspurError(f"The pattern and manifest of {place} belong in {settings_path()}.")
        name = request.collection or (nearest.collection if nearest else None)
        kind = self._kinds.get(name or "", request.kind or Kind.SUBMISSIONS)
        if request.kind not in (None, kind):
            raise TextspurError(f'The collection "{name}" holds {kind}, not {request.kind}.')
        if kind is Kind.CLIPPINGS:
            from textspur.dossiers.takeover import require_no_submissions

            require_no_submissions(self._workspace, shown(place))
        is_folder = filesystem(place, self._workspace.s3).isdir(place)
        url = place if is_folder else dirname(place)
        before = (
            nearest if nearest and nearest.url == url else Source(name or kind.value, kind, url)
        )
        source = structs.replace(
            before,
            pattern=request.pattern or before.pattern,
            manifest=absolute(request.manifest) if request.manifest else before.manifest,
        )
        if request.manifest and source.manifest:
            # A mistyped path must not be remembered.
            read_rows(source.manifest, self._workspace.s3, [])
        for other in [s for s in self._known if s.url == url and is_folder]:
            if other in self._configured:
                raise TextspurError(f'{url} is the source of "{other.collection}" in the settings.')
            # Its files change their collection, and keep what else is known about them.
            rules = source.pattern or other.pattern, source.manifest or other.manifest
            source = structs.replace(source, pattern=rules[0], manifest=rules[1])
            self._unregister(other)
        # A single file's folder is not remembered: it may be as wide as a home folder.
        self._register(source, remember=is_folder)
        self._known += [source] * is_folder
        return source

    def _inner_sources(self, source: Source, place: str) -> list[Source]:
        """Those with rules of their own stay apart. The others become part of `source`."""
        apart = []
        for other in [s for s in self._known if s.url != place and is_within(s.url, place)]:
            has_rules = other in self._configured or other.collection != source.collection
            if has_rules or other.pattern or find_manifest(other, self._workspace.s3):
                apart.append(other)
            else:
                self._unregister(other)
        return apart

    def _unregister(self, source: Source) -> None:
        self._known.remove(source)
        self._workspace.warehouse.write(partial(remembered.unregister_source, source=source))

    def _register(self, source: Source, *, remember: bool = True) -> None:
        # A mistyped pattern must not be remembered.
        path_labeller(source.url, source.pattern)
        write = self._workspace.warehouse.write
        write(partial(remembered.register_collection, source=source))
        if remember:
            is_configured = source in self._configured
            write(partial(remembered.register_source, source=source, is_configured=is_configured))
