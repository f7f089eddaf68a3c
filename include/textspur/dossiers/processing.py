"""One folder's way from its files to its articles."""

from collections.abc import Iterator
from functools import partial
from posixpath import basename

from msgspec import Struct, json, structs
from sqlalchemy import select

from textspur.clippings.model import Clipping, Content
from textspur.clippings.stamps import recurring_stamps
from textspur.dossiers.corrections import Corrections, corrections_of
from textspur.dossiers.cutters import Cutters
from textspur.dossiers.folders import folder_at, folder_by_key, moved_here, new_key, place_key
from textspur.dossiers.listing import settled_files, signature
from textspur.dossiers.model import Contents, Folder, PageFile, Sheet, sheets_of
from textspur.dossiers.publishing import Publisher, Result
from textspur.dossiers.reading import Reader, take
from textspur.dossiers.splitting import Piece, pieces_of
from textspur.dossiers.trail import Step, Trail
from textspur.outcome import Reason, Refusal
from textspur.sources.file import File
from textspur.sources.presence import Presence
from textspur.warehouse.articles import Closing
from textspur.warehouse.clippings_schema import fact_article, fact_page
from textspur.warehouse.submissions import location_key
from textspur.workspace import Workspace

_PASSING = Reason.UNREADABLE, Reason.OCR_MISSING


class Orders(Struct, kw_only=True):
    language: str | None
    ocr_recipe: str
    load_recipe: str
    dossier_recipe: str
    # Files that are no part of any source.
    excluded: list[str]
    again: bool
    trail: Trail


def process(workspace: Workspace, dossier: File, orders: Orders) -> Iterator[Result]:
    with Cutters(workspace, dossier.cores) as cutters:
        work = _Dossier(workspace, cutters, dossier, orders)
        if folder := work.read():
            yield from work.results(folder)
        else:
            path, why = dossier.path or basename(dossier.location), work.obstacle
            note = File(location=dossier.location, collection=dossier.collection, path=path)
            yield structs.replace(note, reason=why.reason, detail=why.detail), None


class _Dossier:
    def __init__(self, workspace: Workspace, cutters: Cutters, place: File, orders: Orders) -> None:
        self._workspace, self._cutters, self._place, self._orders = (
            workspace,
            cutters,
            place,
            orders,
        )
        self._contents = Contents(language=orders.language, ocr=orders.ocr_recipe)
        self._reader = Reader(workspace, cutters, self._contents)
        self._stamp = ""
        self._sheets: list[Sheet] = []
        # By file and frame, the files and pages that are in no article.
        self._left_out: dict[tuple[str, int], Refusal] = {}
        self.obstacle = Refusal(Reason.CHANGING, "It is a folder.")

    def read(self) -> Folder | None:
        """None if it must wait for its `obstacle` to go. What OCR has read until then is kept."""
        with self._workspace.warehouse.reading() as connection:
            folder = folder_at(connection, self._place.location)
        before = folder.contents.files if folder else []
        if (listed := self._listed()) is None:
            return None
        # Those that have left the folder leave the storage once it is loaded.
        self._orders.trail.add(Step(files=[file.sha256 for file in before if file.sha256]))
        files = self._contents.files = self._taken(listed, before) if listed else before
        if any(file.reason is Reason.CHANGING for file in files):
            return None
        self._left_out = {
            (one.name, 0): Refusal(one.reason, one.detail) for one in files if one.reason
        }
        folder = folder or self._first_seen()
        self._examine(self._sheets_of(folder))
        if (now := self._listed()) is None or signature(now) != signature(listed):
            return None
        if passing := self._passing_loss(folder.dossier_key, before):
            stays = "The folder's articles stay as they are until all their pages can be read."
            self.obstacle = Refusal(passing.reason, f"{passing.detail} {stays}".strip())
            return None
        self._stamp = signature(listed)
        return folder

    def _passing_loss(self, dossier_key: int, before: list[PageFile]) -> Refusal | None:
        """Why a page of a loaded article cannot be read just now, which must not remove it."""
        held = self._held(dossier_key)
        names = {sheet.file for sheet in sheets_of(dossier_key, before) if sheet.page_key in held}
        lost = (why for (name, _), why in self._left_out.items() if name in names)
        return next((why for why in lost if why.reason in _PASSING), None)

    def _held(self, dossier_key: int) -> set[int]:
        query = select(fact_page.c.page_key).join(fact_article).filter_by(dossier_key=dossier_key)
        with self._workspace.warehouse.reading() as connection:
            return set(connection.scalars(query))

    def results(self, folder: Folder) -> Iterator[Result]:
        workspace, orders, place = self._workspace, self._orders, self._place
        # Only now, and in this order, since OCR takes long and an admin may have been at work.
        with workspace.warehouse.reading() as connection:
            folder = folder_by_key(connection, folder.dossier_key) or folder
        here = {"collection": place.collection, "path": place.path, "location": place.location}
        folder = structs.replace(folder, contents=self._contents, **here)
        folder.has_vanished = not place.address
        corrections, sheets = self._corrections(folder, self._sheets)
        starts = {
            sheet.page_key: said
            for sheet in sheets
            if (said := corrections[sheet.content].starts) is not None
        }
        recipe = "" if orders.again else orders.load_recipe
        publisher = Publisher(workspace, self._cutters, folder, corrections, recipe, orders.trail)
        for pieces in pieces_of(sheets, self._reader.read, starts, self._contents.stamps):
            yield from filter(None, self._cutters.map(partial(self._article, publisher), pieces))
        for page, refusal in self._left_out.items():
            yield publisher.note(*page, refusal), None
        yield publisher.closing(self._closing(publisher.keys)), None

    def _listed(self) -> list[File] | None:
        if not self._place.address:
            return []
        return settled_files(self._place, self._workspace.s3, self._orders.excluded) or None

    def _taken(self, listed: list[File], before: list[PageFile]) -> list[PageFile]:
        known = {} if self._orders.again else {file.name: file for file in before}
        take_file = partial(take, self._workspace, self._cutters, self._orders.trail)
        return list(
            self._cutters.map(lambda one: take_file(one, known.get(basename(one.location))), listed)
        )

    def _first_seen(self) -> Folder:
        workspace, place = self._workspace, self._place
        presence = Presence(workspace.s3, workspace.settings.limits)
        with workspace.warehouse.reading() as connection:
            return moved_here(connection, place, self._contents.files, presence) or Folder(
                dossier_key=new_key(connection, place.location),
                collection=place.collection,
                path=place.path,
                location=place.location,
                contents=self._contents,
            )

    def _sheets_of(self, folder: Folder) -> list[Sheet]:
        sheets = list(sheets_of(folder.dossier_key, self._contents.files))
        return self._corrections(folder, sheets)[1]

    def _corrections(self, folder: Folder, sheets: list[Sheet]) -> tuple[Corrections, list[Sheet]]:
        """Also the pages that are not erased. One that was erased in another dossier stays here."""
        with self._workspace.warehouse.reading() as connection:
            said = corrections_of(connection, (sheet.sha256 for sheet in sheets))
        held = self._held(folder.dossier_key)
        return said, [s for s in sheets if s.page_key in held or not said[s.content].is_erased]

    def _examine(self, sheets: list[Sheet]) -> None:
        clippings = []
        for sheet, found in zip(sheets, self._cutters.map(self._clipping, sheets), strict=True):
            if isinstance(found, Refusal):
                self._left_out[sheet.file, sheet.frame] = found
            else:
                self._sheets.append(sheet)
                clippings.append(found)
        self._contents.stamps = recurring_stamps(clippings)

    def _clipping(self, sheet: Sheet) -> Clipping | Refusal:
        try:
            clipping = self._reader.read(sheet, again=self._orders.again).clipping
        except Refusal as refusal:
            # Without its frames, which hold the file.
            return Refusal(refusal.reason, refusal.detail)
        return Refusal(Reason.BLANK) if clipping.content is Content.BLANK else clipping

    def _article(self, publisher: Publisher, piece: Piece) -> Result | None:
        try:
            return publisher.article(piece)
        except Refusal as refusal:
            failure = Refusal(refusal.reason, refusal.detail)
            self._left_out.update(((sheet.file, sheet.frame), failure) for sheet in piece.sheets)
            return None

    def _closing(self, kept: list[int]) -> Closing:
        place = self._place
        is_whole = all(one.reason is not Reason.UNREADABLE for one in self._left_out.values())
        state = {
            "location_key": place_key(place.location),
            "stamp": self._stamp if is_whole else "",
            "recipe": self._orders.dossier_recipe,
            "contents": json.encode(self._contents).decode(),
        }
        locations = (f"{place.location}/{file.name}" for file in self._contents.files)
        keys = [location_key(place.collection, location) for location in locations]
        return Closing(kept=kept, state=state, location_keys=keys)
