"""What an admin has said about a page. It is tied to the page's content, so it outlives a split."""

from collections.abc import Iterable, Mapping
from datetime import date

from msgspec import Struct, convert, to_builtins
from sqlalchemy import Connection, select, update

from textspur.scan import Box
from textspur.warehouse.clippings_schema import (
    etl_correction,
    etl_dossier,
    fact_article,
    fact_page,
)
from textspur.warehouse.writes import in_groups, upsert

# A file's hash, and a page's index in it.
Content = tuple[str, int]
# The index that stands for all pages of a file.
WHOLE_FILE = -1


class Correction(Struct, frozen=True, omit_defaults=True):
    # Whether an article starts here. None leaves that to the analysis.
    starts: bool | None = None
    # Of the article that starts here.
    title: str | None = None
    newspaper: str | None = None
    published: date | None = None
    # In the pixels of the file.
    removed_pictures: tuple[Box, ...] = ()
    is_erased: bool = False

    def removes(self, picture: Box) -> bool:
        """By overlap, since a later analysis may draw the picture's edges a little differently."""
        return any(_are_alike(picture, removed) for removed in self.removed_pictures)


class Corrections(dict[Content, Correction]):
    def __missing__(self, _: Content) -> Correction:
        return Correction()


def corrections_of(connection: Connection, hashes: Iterable[str]) -> Corrections:
    return Corrections(
        ((sha256, frame), convert(correction, Correction))
        for group in in_groups(set(hashes))
        for sha256, frame, correction in connection.execute(
            select(etl_correction).where(etl_correction.c.sha256.in_(group))
        )
    )


def save(connection: Connection, corrections: Mapping[Content, Correction]) -> None:
    """The caller holds the writers' lock."""
    rows = [
        {"sha256": sha256, "frame": frame, "correction": to_builtins(correction)}
        for (sha256, frame), correction in corrections.items()
    ]
    upsert(connection, etl_correction, rows)
    holders = select(fact_article.c.dossier_key).join(fact_page).distinct()
    for hashes in in_groups({sha256 for sha256, _ in corrections}):
        outdate(connection, connection.scalars(holders.where(fact_page.c.sha256.in_(hashes))).all())


def outdate(connection: Connection, dossier_keys: Iterable[int]) -> None:
    """A run that is under way must not undo the change, and the next one completes it."""
    state = etl_dossier.c
    for keys in in_groups(dossier_keys):
        query = update(etl_dossier).where(state.dossier_key.in_(keys))
        connection.execute(query.values(revision=state.revision + 1, stamp=""))


def _are_alike(ours: Box, theirs: Box) -> bool:
    """Their intersection is at least half of their union."""
    width = min(ours[2], theirs[2]) - max(ours[0], theirs[0])
    height = min(ours[3], theirs[3]) - max(ours[1], theirs[1])
    areas = sum((right - left) * (bottom - top) for left, top, right, bottom in (ours, theirs))
    return 3 * max(width, 0) * max(height, 0) >= areas
