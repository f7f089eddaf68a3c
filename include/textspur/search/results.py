"""What a search is given, and what it yields."""

from msgspec import Struct

from textspur.search.snippets import Snippet
from textspur.search.syntax import Hint


class Access(Struct, frozen=True):
    """The submissions of these collections, and those of these courses."""

    collection_keys: frozenset[int] = frozenset()
    course_keys: frozenset[int] = frozenset()
    is_unlimited: bool = False
    # If set, only articles ("article"), or only those with pictures ("pictures").
    holding: str = ""


EVERYTHING = Access(is_unlimited=True)


class Condition(Struct, frozen=True):
    """A row of the query builder. `value` is a query within the field."""

    field: str
    value: str
    weight: float = 1
    must: bool = True


class Hit(Struct):
    submission_key: int
    collection: str
    path: str
    score: float
    snippet: Snippet
    # All of its metadata, by field name.
    fields: dict[str, list[str]]

    def record(self) -> dict[str, object]:
        """As the command and the API give it."""
        return {
            "path": self.path,
            "score": round(self.score, 4),
            "page": self.snippet.page,
            "snippet": self.snippet.text,
            "marks": self.snippet.marks,
            "field": self.snippet.field,
            "collection": self.collection,
            # As a text: JavaScript would round a number of 63 bits.
            "submission_key": str(self.submission_key),
            **{name: self.fields.get(name, [None])[0] for name in ("title", "id")},
        }


class Results(Struct):
    total: int = 0
    hits: list[Hit] = []
    # The most frequent values of each facet among all hits, with their counts.
    facets: dict[str, list[tuple[str, int]]] = {}
    hints: list[Hint] = []
