"""An article's document, rows and objects, with the admin's corrections."""

import hashlib
from collections.abc import Sequence

from msgspec import json, structs
from sqlalchemy import select

from textspur.clippings.document import document_of
from textspur.clippings.model import Article, Picture, Title
from textspur.clippings.tei import Header, tei_of
from textspur.document import Document
from textspur.dossiers import STAMP, VERSION, objects
from textspur.dossiers.binding import joined_pdf
from textspur.dossiers.corrections import Correction, Corrections
from textspur.dossiers.cutters import Cutters
from textspur.dossiers.folders import dossier_row, place_key
from textspur.dossiers.model import Folder, Sheet, joined, page_name
from textspur.dossiers.questions import Draw, Drawing
from textspur.dossiers.splitting import Piece
from textspur.dossiers.trail import Step, Trail
from textspur.keys import digest, key_of
from textspur.language.detect import UNKNOWN, detect
from textspur.outcome import Reason, Refusal
from textspur.readers.scan.languages import install_advice
from textspur.scan import Box, around
from textspur.sources.file import File, Work
from textspur.storage.contents import write_extraction
from textspur.warehouse.articles import Closing, Entry
from textspur.warehouse.clippings_schema import fact_article
from textspur.warehouse.schema import fact_submission
from textspur.warehouse.writes import Row
from textspur.workspace import Workspace

Result = tuple[File, Document | None]
_BOX_COLUMNS = "box_left", "box_top", "box_right", "box_bottom"


def article_hash(sheets: Sequence[Sheet]) -> str:
    return hashlib.sha256(json.encode(["article", *(one.content for one in sheets)])).hexdigest()


def article_key(sheets: Sequence[Sheet]) -> int:
    return key_of("article", [one.page_key for one in sheets])


def _title_region(piece: Piece) -> Title | None:
    """A short note has no title, and shows whole."""
    article = piece.article
    if article.short_note:
        for page, scan in zip(article.pages, piece.scans, strict=True):
            if boxes := [word.box for word in scan.words()]:
                boxes += [picture.box for picture in article.pictures if picture.page == page]
                return Title(text="", page=page, box=around(boxes))
    return article.title


class Publisher:
    """Makes what load takes of one dossier. Any thread may call it."""

    def __init__(
        self,
        workspace: Workspace,
        cutters: Cutters,
        folder: Folder,
        corrections: Corrections,
        recipe: str,
        trail: Trail,
    ) -> None:
        """`recipe` is that of the later stages. An empty one has everything made again."""
        self._store, self._cutters, self._trail = workspace.store, cutters, trail
        self._folder, self._corrections = folder, corrections
        self._sizes = {file.name: file.size for file in folder.contents.files}
        query = select(*fact_article.c["submission_key", "recipe"]).join(fact_submission)
        query = query.add_columns(fact_submission.c.recipe == recipe)
        with workspace.warehouse.reading() as connection:
            rows = connection.execute(query.where(fact_article.c.dossier_key == folder.dossier_key))
            self._made = {key: (made, bool(is_loaded)) for key, made, is_loaded in rows if recipe}
        # Of the articles and notes that it has made.
        self.keys: list[int] = []

    def article(self, piece: Piece) -> Result:
        """With no document if the warehouse has it as it is. Raises `Refusal`."""
        sheets, said = piece.sheets, self._corrections[piece.sheets[0].content]
        key, sha256 = article_key(sheets), article_hash(sheets)
        article, pictures = self._without_removed_pictures(piece)
        document = document_of(article, format="pdf", title=said.title)
        if lacking := sorted({scan.lacking for scan in piece.scans} - {""}):
            document.reason, document.detail = Reason.OCR_MISSING, install_advice(*lacking)
        editions = list(map(self._edition, sheets))
        recipe = digest(VERSION, document, piece.scans, article.title, article.pictures, editions)
        made, is_loaded = self._made.get(key, ("", False))
        files = [one for sheet in sheets for one in (sheet.sha256, sheet.colour_sha256) if one]
        pages = [sheet.content for sheet in sheets]
        self._trail.add(Step(files=files, submission_key=key, sha256=sha256, pages=pages))
        if made != recipe:
            self._draw(piece, pictures, sha256, document.metadata.title)
        self._write_tei(key, article, sheets, pictures, said, document)
        row = {
            "submission_key": key,
            "dossier_key": self._folder.dossier_key,
            "position": piece.position,
            "title": document.metadata.title,
            "newspaper": said.newspaper,
            "published": said.published,
            "is_short_note": article.short_note,
            "has_title_region": _title_region(piece) is not None,
            "page_count": len(sheets),
            "recipe": recipe,
        }
        entry = self._entry(key)
        entry.article, entry.extras = row, self._extras(said)
        entry.pages, entry.pictures = self._page_rows(key, piece, pictures)
        file = self._file(sheets[0].name, entry)
        file.size = sum(self._sizes.get(name, 0) for name in {sheet.file for sheet in sheets})
        file.sha256, file.reason, file.detail = sha256, document.reason, document.detail
        if made == recipe and is_loaded:
            file.work = Work.RELABEL
            return file, None
        write_extraction(self._store, sha256, digest(document), document)
        return file, document

    def note(self, file_name: str, frame: int, refusal: Refusal) -> File:
        """Why a file or a page is in no article."""
        entry = self._entry(key_of("note", self._folder.dossier_key, file_name, frame))
        entry.extras = {"file": file_name, "page": frame + 1}
        file = self._file(page_name(file_name, frame), entry)
        file.size, file.reason, file.detail = self._sizes[file_name], refusal.reason, refusal.detail
        return file

    def closing(self, closing: Closing) -> File:
        entry = structs.replace(self._entry(0), closing=closing)
        place = {"location": self._folder.location, "path": self._folder.path}
        return structs.replace(self._file("", entry), work=Work.DOSSIER, **place)

    def _entry(self, key: int) -> Entry:
        folder = self._folder
        self.keys += [key] * bool(key)
        return Entry(
            dossier=dossier_row(folder),
            revision=folder.revision,
            place=place_key(folder.location),
            has_vanished=folder.has_vanished,
            submission_key=key,
        )

    def _file(self, name: str, entry: Entry) -> File:
        return File(
            location=f"{self._folder.location}/{name}",
            path=joined(self._folder.path, name),
            collection=self._folder.collection,
            stamp=STAMP,
            # Erased pages are known by their content. Another page may take the name of one.
            revives=True,
            clipping=json.encode(entry).decode(),
        )

    def _extras(self, said: Correction) -> Row:
        """For the search index."""
        day = said.published and said.published.isoformat()
        extras = {"dossier": self._folder.name, "newspaper": said.newspaper, "published": day}
        return {name: value for name, value in extras.items() if value}

    def _edition(self, sheet: Sheet) -> str:
        return digest(self._folder.contents.ocr, sheet.colour_sha256)

    def _without_removed_pictures(self, piece: Piece) -> tuple[Article, list[dict[int, Box]]]:
        """Also each page's pictures, by an index that a removal does not shift."""
        article, kept, by_page = piece.article, list[Picture](), []
        for page, sheet, scan in zip(article.pages, piece.sheets, piece.scans, strict=True):
            found = enumerate((one for one in article.pictures if one.page == page), 1)
            said = self._corrections[sheet.content]
            left = {index: one for index, one in found if not said.removes(scan.to_file(one.box))}
            kept += left.values()
            by_page.append({index: one.box for index, one in left.items()})
        return structs.replace(article, pictures=kept), by_page

    def _draw(
        self, piece: Piece, pictures: list[dict[int, Box]], sha256: str, title: str | None
    ) -> None:
        pdfs, found, first = [], _title_region(piece), piece.sheets[0]
        if not found:  # an earlier split may have put another page's title there
            old = objects.page_object(*first.content, self._edition(first), objects.TITLE_REGION)
            self._store.remove(old)
        pages = zip(piece.article.pages, piece.sheets, piece.scans, pictures, strict=True)
        for page, sheet, scan, boxes in pages:
            file = sheet.colour_sha256 or sheet.sha256
            region = found if found and found.page == page else None
            drawing: Drawing = self._cutters.ask(Draw(file, sheet.frame, scan, region, boxes))
            pdfs.append(drawing.pdf)
            for name, image in drawing.images.items():
                # It is looked for with the first page, though a title may stand on the second.
                home = first if name == objects.TITLE_REGION else sheet
                key = objects.page_object(*home.content, self._edition(home), name)
                self._store.write(key, image)
        self._store.write(objects.pdf_key(sha256), joined_pdf(pdfs, title))

    def _write_tei(
        self,
        key: int,
        article: Article,
        sheets: Sequence[Sheet],
        pictures: list[dict[int, Box]],
        said: Correction,
        document: Document,
    ) -> None:
        language = detect(document.text)
        header = Header(
            dossier=self._folder.name,
            page_names=[sheet.name for sheet in sheets],
            picture_names=[
                objects.exported_picture(sheet.name, index)
                for sheet, boxes in zip(sheets, pictures, strict=True)
                for index in boxes
            ],
            title=said.title,
            newspaper=said.newspaper,
            published=said.published,
            language=None if language == UNKNOWN else language,
        )
        self._store.write(objects.tei_key(key), tei_of(article, header))

    def _page_rows(
        self, key: int, piece: Piece, pictures: list[dict[int, Box]]
    ) -> tuple[list[Row], list[Row]]:
        page_rows, picture_rows = list[Row](), list[Row]()
        for sheet, scan, boxes in zip(piece.sheets, piece.scans, pictures, strict=True):
            own = {"rotation": scan.rotation, "edition": self._edition(sheet)}
            place = {"submission_key": key, "position": len(page_rows) + 1}
            page_rows.append(structs.asdict(sheet) | place | own)
            picture_rows += [
                {"page_key": sheet.page_key, "picture_index": index}
                | dict(zip(_BOX_COLUMNS, scan.to_file(box), strict=True))
                for index, box in boxes.items()
            ]
        return page_rows, picture_rows
