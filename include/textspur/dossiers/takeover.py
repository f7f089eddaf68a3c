"""Clippings can be opened to the public, so a mistaken path must not make articles of theses."""

from sqlalchemy import select

from textspur.outcome import TextspurError
from textspur.settings import Kind, settings_path
from textspur.sources.file import is_within, shown
from textspur.warehouse.schema import dim_collection, fact_submission
from textspur.warehouse.sources import known_sources
from textspur.workspace import Workspace

_submission = fact_submission.c


def require_no_submissions(workspace: Workspace, place: str) -> None:
    """Only the settings can say that what was loaded as submissions is clippings after all."""
    listed = {shown(one.source): one.kind for one in workspace.settings.collections.values()}
    nearest = max((url for url in listed if is_within(place, url)), key=len, default="")
    if listed.get(nearest) is Kind.CLIPPINGS:
        return
    query = (
        select(dim_collection.c.name, _submission.location)
        .join_from(fact_submission, dim_collection)
        .where(dim_collection.c.kind == Kind.SUBMISSIONS)
        .where(_submission.is_current, _submission.sha256.is_not(None))
        .where(_submission.location.startswith(place, autoescape=True))
    )
    with workspace.warehouse.reading() as connection:
        sources = {*listed, *(shown(one.url) for one in known_sources(connection))}
        apart = [url for url in sources - {place} if is_within(url, place)]
        loaded = connection.execute(query).all()
    for name, location in loaded:
        if is_within(location, place) and not any(is_within(location, url) for url in apart):
            raise TextspurError(
                f'{place} holds submissions of "{name}", and clippings can be made public. '
                f'If they are submissions, load them with `textspur ingest --collection "{name}"`. '
                f'If not, list the folder in {settings_path()} with kind = "clippings".'
            )
