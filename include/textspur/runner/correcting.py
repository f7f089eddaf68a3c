"""An admin's corrections to articles. Each takes effect before its function returns."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from msgspec import json, structs
from sqlalchemy import Connection, select, update

from textspur.dossiers import catalogue, corrections
from textspur.dossiers.catalogue import Article, Page
from textspur.dossiers.model import Wish
from textspur.outcome import TextspurError
from textspur.readers.cleaning import clean
from textspur.runner.upload_run import process_files, upload_batch
from textspur.screening.asking import catch_up
from textspur.sources.file import File, Work
from textspur.stages.dossiers import sweep_replaced
from textspur.warehouse import changes
from textspur.warehouse.clippings_schema import dim_dossier, fact_article, fact_page
from textspur.warehouse.schema import NAME_LENGTH
from textspur.workspace import Workspace

_TITLE_LENGTH = 1_000
_JOB = "corrections"
# By page key, the fields of its `Correction` that change.
_Said = Mapping[int, Mapping[str, Any]]


class NotCorrected(TextspurError):
    """`name` is one of: gone, first_page, last_article, too_long, empty."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def split(workspace: Workspace, page_key: int) -> int:
    """Start a new article at a page. Returns its submission key."""
    with workspace.warehouse.exclusively(_JOB):
        article, page = _holding(workspace, page_key)
        if page.position == 1:
            raise NotCorrected("first_page")
        _correct(workspace, [article], _bounds(article.pages, {page_key}))
        return _holding(workspace, page_key)[0].submission_key


def merge(workspace: Workspace, submission_key: int) -> int:
    """Join an article and the one after it. Returns the submission key of the whole."""
    with workspace.warehouse.exclusively(_JOB):
        article = _article(workspace, submission_key)
        with workspace.warehouse.reading() as connection:
            following = catalogue.neighbour(connection, article)
        if not following:
            raise NotCorrected("last_article")
        said, first = _bounds(article.pages + following.pages, set()), article.pages[0].page_key
        said[first]["newspaper"] = article.newspaper or following.newspaper
        said[first]["published"] = article.published or following.published
        _correct(workspace, [article, following], said)
        return _holding(workspace, first)[0].submission_key


def describe(
    workspace: Workspace, submission_key: int, title: str, newspaper: str, published: date | None
) -> None:
    """An empty title brings back the one that was found on the page."""
    said: dict[str, Any] = {"starts": True, "published": published}
    said["newspaper"] = _line(newspaper, NAME_LENGTH)
    with workspace.warehouse.exclusively(_JOB):
        article = _article(workspace, submission_key)
        # A title that is sent back as it was shown is no correction, and may yet be read better.
        if title != article.title:
            said["title"] = _line(title, _TITLE_LENGTH)
        _correct(workspace, [article], {article.pages[0].page_key: said})


def remove_picture(workspace: Workspace, page_key: int, index: int) -> None:
    with workspace.warehouse.exclusively(_JOB):
        article, page = _holding(workspace, page_key)
        picture = next((one for one in page.pictures if one.index == index), None)
        if not picture:
            raise NotCorrected("gone")
        with workspace.warehouse.reading() as connection:
            before = corrections.corrections_of(connection, [page.sha256])[page.sha256, page.frame]
        removed = (*before.removed_pictures, picture.box)
        _correct(workspace, [article], {page_key: {"removed_pictures": removed}})


def rename(workspace: Workspace, dossier_key: int, name: str) -> None:
    if not (given := _line(name, NAME_LENGTH)):
        raise NotCorrected("empty")

    def write(connection: Connection) -> list[int]:
        changes.lock(connection)
        its = update(dim_dossier).filter_by(dossier_key=dossier_key)
        connection.execute(its.values(name=given, is_renamed=True))
        corrections.outdate(connection, [dossier_key])
        articles = select(fact_article.c.submission_key).filter_by(dossier_key=dossier_key)
        return list(connection.scalars(articles))

    with workspace.warehouse.exclusively(_JOB):
        if not (articles := workspace.warehouse.write(write)):
            raise NotCorrected("gone")
        _make_anew(workspace, Wish(articles=articles))


def _bounds(pages: Sequence[Page], starts: set[int]) -> dict[int, dict[str, Any]]:
    """The admin has seen these pages, so none of them is left to a later analysis."""
    return {
        page.page_key: {"starts": page is pages[0] or page.page_key in starts} for page in pages
    }


def _correct(workspace: Workspace, articles: list[Article], said: _Said) -> None:
    pages = [page for article in articles for page in article.pages if page.page_key in said]

    def write(connection: Connection) -> None:
        changes.lock(connection)
        before = corrections.corrections_of(connection, (page.sha256 for page in pages))
        after = {
            (p.sha256, p.frame): structs.replace(before[p.sha256, p.frame], **said[p.page_key])
            for p in pages
        }
        corrections.save(connection, after)

    workspace.warehouse.write(write)
    starts = {key: fields["starts"] for key, fields in said.items() if "starts" in fields}
    _make_anew(workspace, Wish(articles=[one.submission_key for one in articles], starts=starts))
    # So that their duplicates are known again.
    catch_up(workspace, {_holding(workspace, key)[0].document_key for key in said})


def _make_anew(workspace: Workspace, wish: Wish) -> None:
    file = File(location="", work=Work.DOSSIER, clipping=json.encode(wish).decode())
    with upload_batch(workspace) as batch:
        if error := process_files(workspace, batch, [file]):
            raise TextspurError(f"The correction is saved, and shows after the next run. {error}")
    sweep_replaced(workspace)


def _article(workspace: Workspace, submission_key: int) -> Article:
    with workspace.warehouse.reading() as connection:
        if article := catalogue.article(connection, submission_key):
            return article
    raise NotCorrected("gone")


def _holding(workspace: Workspace, page_key: int) -> tuple[Article, Page]:
    with workspace.warehouse.reading() as connection:
        pages = catalogue.pages(connection, fact_page.c.page_key == page_key)
    if not pages:
        raise NotCorrected("gone")
    return _article(workspace, pages[0].submission_key), pages[0]


def _line(text: str, longest: int) -> str | None:
    if len(line := " ".join(clean(text).split())) > longest:
        raise NotCorrected("too_long")
    return line or None
