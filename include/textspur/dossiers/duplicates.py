"""Articles that were clipped or scanned more than once, from the passages that screening aligns."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, func, select

from textspur.dossiers import catalogue
from textspur.dossiers.catalogue import Article
from textspur.warehouse.clippings_schema import fact_article
from textspur.warehouse.schema import fact_document, fact_passage, fact_submission
from textspur.warehouse.writes import in_groups

# Of the shorter one, which may be a first page whose continuation was not clipped.
_LEAST_SHARE = 0.5
_document = fact_submission.c.document_key


class Duplicate(Struct):
    article: Article
    other: Article
    # How much of the shorter one's text is in the other, from 0.5 to 1.
    share: float


def duplicates(connection: Connection, submission_key: int | None = None) -> list[Duplicate]:
    """Those of one article, or else each pair once. The two may be of different collections."""
    of_articles = select(_document).join(fact_article)
    asked = of_articles
    if submission_key is not None:
        asked = asked.where(fact_article.c.submission_key == submission_key)
    copies = of_articles.where(_document.in_(asked)).group_by(_document).having(func.count() > 1)
    shares = {(key, key): 1.0 for key in connection.scalars(copies)}
    ours, theirs = fact_passage.c["document_key", "other_document_key"]
    for one, other in ((ours, theirs), (theirs, ours))[: 1 if submission_key is None else 2]:
        shares.update(_aligned(connection, one.in_(asked), other.in_(of_articles)))
    holders = defaultdict(list)
    for keys in in_groups({key for pair in shares for key in pair}):
        for article in catalogue.articles(connection, _document.in_(keys)):
            holders[article.document_key].append(article)
    found = {}
    for (one_key, other_key), share in shares.items():
        for pair in ((a, b) for a in holders[one_key] for b in holders[other_key] if a is not b):
            first, second = sorted(
                pair, key=lambda a: (a.submission_key != submission_key, *_at(a))
            )
            if submission_key in (None, first.submission_key):
                found[_at(first), _at(second)] = Duplicate(first, second, share)
    return [found[pair] for pair in sorted(found)]


def _at(article: Article) -> tuple[str, int]:
    return article.path, article.submission_key


def _aligned(
    connection: Connection, *where: ColumnElement[bool]
) -> Iterator[tuple[tuple[int, int], float]]:
    passage = fact_passage.c
    sides = passage["document_key", "other_document_key"]
    ours, theirs = (
        select(fact_document.c.written_char_count)
        .where(fact_document.c.document_key == side)
        .scalar_subquery()
        for side in sides
    )
    shared = func.sum(passage.end_offset - passage.start_offset)
    query = select(*sides, shared, ours, theirs).where(*where).group_by(*sides)
    for one, other, characters, *lengths in connection.execute(query):
        if (share := min(int(characters) / max(min(lengths), 1), 1)) >= _LEAST_SHARE:
            yield (one, other), round(share, 3)
