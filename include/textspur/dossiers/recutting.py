"""Make a few adjacent articles anew from storage, after a correction."""

from collections.abc import Iterator

from msgspec import convert

from textspur.dossiers import catalogue
from textspur.dossiers.corrections import corrections_of
from textspur.dossiers.cutters import Cutters
from textspur.dossiers.folders import folder_by_key
from textspur.dossiers.model import Sheet, Wish
from textspur.dossiers.publishing import Publisher, Result
from textspur.dossiers.reading import Reader
from textspur.dossiers.splitting import pieces_of
from textspur.dossiers.trail import Step, Trail
from textspur.outcome import Refusal, TextspurError
from textspur.warehouse.articles import Closing
from textspur.workspace import Workspace


def recut(workspace: Workspace, wish: Wish, load_recipe: str, trail: Trail) -> Iterator[Result]:
    with workspace.warehouse.reading() as connection:
        found = catalogue.articles_by_key(connection, wish.articles).values()
        articles = sorted(found, key=lambda article: article.position)
        folder = folder_by_key(connection, articles[0].dossier_key) if articles else None
        if not folder or len(articles) < len(wish.articles):
            return  # a run has split the dossier anew meanwhile
        pages = [page for article in articles for page in article.pages]
        corrections = corrections_of(connection, (page.sha256 for page in pages))
    sheets = [convert(page, Sheet, from_attributes=True) for page in pages]
    starts = {page.page_key: wish.starts.get(page.page_key, page.position == 1) for page in pages}
    trail.add(Step(files=[sheet.sha256 for sheet in sheets]))
    with Cutters(workspace) as cutters:
        read = Reader(workspace, cutters, folder.contents).read
        publisher = Publisher(workspace, cutters, folder, corrections, load_recipe, trail)
        try:
            for pieces in pieces_of(
                sheets, read, starts, folder.contents.stamps, articles[0].position
            ):
                yield from map(publisher.article, pieces)
        except Refusal as refusal:
            raise TextspurError(f"A page is {refusal.reason}. {refusal.detail}".strip()) from None
    yield publisher.closing(Closing(kept=publisher.keys, replaced=wish.articles)), None
