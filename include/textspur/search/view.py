"""The questions that can be asked. Each goes through one restriction to what may be seen."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

import msgspec
from tantivy import DocAddress, Occur, Query

from textspur.search.queries import all_of, compiled, one_of, sought, term, worth
from textspur.search.results import Access, Condition, Hit, Results
from textspur.search.schema import FACETS, KNOWN_FIELDS, NAMED, SCHEMA, Entry, field_name, tag
from textspur.search.snippets import Highlighter
from textspur.search.syntax import Anything, Hint, Node, Parser, Phrase
from textspur.search.vocabulary import Vocabulary
from textspur.search.words import lowered, plain, words_of

MOST_CONDITIONS = 12
_FACET_VALUES, _MOST_FIELDS = 10, 300
_SHORTEST_START, _SUGGESTIONS = 2, 8
_SHARED_WORDS = 3
_LAST_WORD = re.compile(r"(?:(?P<field>\w[\w.]*):\W?)?(?<![^\W_])(?P<word>[^\W_]+)$")
_ENTRY = msgspec.msgpack.Decoder(Entry)


class View:
    def __init__(
        self,
        vocabulary: Vocabulary,
        access: Access,
        outdated: Collection[int] = (),
        is_behind: bool = False,
    ) -> None:
        self._vocabulary, self._searcher = vocabulary, vocabulary.searcher
        self._hints = [Hint.CATCHING_UP] * is_behind
        self._restriction = []
        if not access.is_unlimited:
            granted = one_of(
                [term("collection_key", key) for key in access.collection_keys]
                + [term("course_key", key) for key in access.course_keys]
            )
            self._restriction.append((Occur.Must, worth(granted, 0)))
        if access.holding:
            self._restriction.append((Occur.Must, worth(term("holds", access.holding), 0)))
        if outdated:
            self._restriction.append((Occur.MustNot, _with_keys(outdated)))

    def search(
        self,
        text: str,
        limit: int = 10,
        offset: int = 0,
        *,
        chosen: Mapping[str, str] | None = None,
        dossier: str = "",
        with_facets: bool = False,
    ) -> Results:
        """`chosen` narrows it to values of facets, `dossier` to a folder and those below it."""
        chosen = chosen or {}
        narrowed = [term(name, value) for name, value in chosen.items()]
        if dossier := dossier.strip("/"):
            narrowed.append(term("dossiers", dossier))
        parser = Parser(self._field)
        node = Anything() if narrowed and not text.strip() else parser.parse(text)
        if not node:
            return Results(hints=sorted({*parser.hints, Hint.NO_WORDS}))
        query = self._compiled(node, parser)
        if narrowed:
            query = all_of([query, worth(all_of(narrowed), 0)])
        names = (words_of(chosen[name]) for name in NAMED if name in chosen)
        shown = [*sought(node), *(Phrase(tuple(words), "text", False) for words in names if words)]
        results = self._results(query, shown, limit, offset, parser.hints)
        if with_facets and results.total:
            results.facets = self._facets(query)
        return results

    def weigh(self, conditions: Sequence[Condition], limit: int = 10, offset: int = 0) -> Results:
        """A hit's score is the sum of the weights of the conditions that it meets."""
        parser, clauses = Parser(self._field), []
        if len(conditions) > MOST_CONDITIONS:
            parser.hints.add(Hint.TOO_LONG)
        for condition in conditions[:MOST_CONDITIONS]:
            field = self._field(condition.field)
            node = field and parser.parse(condition.value.strip() or "*", field)
            if not node:
                parser.hints.add(Hint.NO_WORDS if field else Hint.NO_SUCH_FIELD)
            query = self._compiled(node, parser) if node else Query.empty_query()
            occur = Occur.Must if condition.must else Occur.Should
            clauses.append((occur, worth(query, condition.weight)))
        return self._results(Query.boolean_query(clauses), [], limit, offset, parser.hints)

    def like(self, submission_key: int, limit: int = 10) -> Results:
        """The submissions that share most of the words that set this one apart."""
        own = self._searcher.search(self._visible(_with_keys([submission_key])), 1).hits
        words = self._vocabulary.telling_words(self._entry(own[0][1])) if own else []
        shared = Query.boolean_query(
            [(Occur.Should, term("text", word)) for word in words],
            min(_SHARED_WORDS, max(len(words), 1)),
        )
        others = shared.and_must_not_match(term("key", submission_key))
        return self._results(others, [Phrase((w,), "text", False) for w in words], limit, 0, ())

    def ranked(self, scores: Mapping[int, float], limit: int) -> list[Hit]:
        """The best of these submissions that may be seen."""
        query = one_of(worth(term("key", key), score) for key, score in scores.items())
        return self._results(query, [], limit, 0, ()).hits

    def fields(self) -> list[tuple[str, int]]:
        """The metadata fields, each with the number of submissions that have it."""
        return self._terms("fields", "", _MOST_FIELDS)

    def suggest(self, text: str, field: str = "") -> list[str]:
        """`text` with its last word completed to the archive's most frequent ones."""
        text = plain(text[:500])
        last = _LAST_WORD.search(text)
        if not last or len(last["word"]) < _SHORTEST_START:
            return []
        start, name = lowered(last["word"]), self._field(last["field"] or field) or ""
        places = {"": [("text", ""), ("metadata", "")], "text": [("text", "")]}
        counts: Counter[str] = Counter()
        for place, prefix in places.get(name, [("tagged", tag(name))]):
            for word, count in self._terms(place, prefix + start, _SUGGESTIONS):
                counts[word.removeprefix(prefix)] += count
        return [text[: last.start("word")] + word for word, _ in counts.most_common(_SUGGESTIONS)]

    def _compiled(self, node: Node, parser: Parser) -> Query:
        try:
            return compiled(node, self._vocabulary)
        except ValueError:  # a wildcard's automaton would be too large
            parser.hints.add(Hint.WILDCARDS)
            return Query.empty_query()

    def _visible(self, query: Query) -> Query:
        if not self._restriction:
            return query
        return Query.boolean_query([(Occur.Must, query), *self._restriction])

    def _terms(self, field: str, start: str, limit: int) -> list[tuple[str, int]]:
        visible = self._visible(Query.all_query()) if self._restriction else None
        return self._searcher.terms_with_prefix(field, start, visible, limit)

    def _field(self, typed: str) -> str | None:
        name = field_name(typed)
        if name in KNOWN_FIELDS:
            return name
        for full in (name, f"extras.{name}", f"custom.{name}"):
            if self._searcher.search(self._visible(term("fields", full)), 1, count=False).hits:
                return full
        return None

    def _entry(self, address: DocAddress) -> Entry:
        return _ENTRY.decode(self._searcher.doc(address)["entry"][0])

    def _results(
        self, query: Query, shown: Iterable[Phrase], limit: int, offset: int, hints: Iterable[Hint]
    ) -> Results:
        size = self._searcher.num_docs
        try:
            # Tantivy reserves room for `offset + limit` hits, and panics at none.
            found = self._searcher.search(
                self._visible(query), max(min(limit, size), 1), offset=min(offset, size)
            )
        except ValueError as error:
            # In a phrase, Tantivy only now finds that a wildcard stands for too much.
            if not re.search("regex|expansions", str(error)):
                raise
            return Results(hints=[Hint.WILDCARDS])
        highlighter, hits = Highlighter(shown if found.hits else [], self._vocabulary), []
        for score, address in found.hits[:limit]:
            entry = self._entry(address)
            snippet = highlighter.snippet(entry)
            hits.append(
                Hit(
                    entry.submission_key, entry.collection, entry.path, score, snippet, entry.fields
                )
            )
        total = found.count  # type: ignore[attr-defined]
        return Results(total, hits, hints=[*sorted(hints), *self._hints])

    def _facets(self, query: Query) -> dict[str, list[tuple[str, int]]]:
        wanted = {name: {"terms": {"field": name, "size": _FACET_VALUES}} for name in FACETS}
        found = self._searcher.aggregate(self._visible(query), wanted)
        # Each segment reports only its own most frequent values, so a count may fall short.
        unsure = {
            name: wanted[name] for name in FACETS if found[name]["doc_count_error_upper_bound"]
        }
        if unsure and self._searcher.num_segments > 1:
            for name, request in unsure.items():
                request["terms"]["include"] = [bucket["key"] for bucket in found[name]["buckets"]]
            found |= self._searcher.aggregate(self._visible(query), unsure)
        return {
            name: [(bucket["key"], bucket["doc_count"]) for bucket in found[name]["buckets"]]
            for name in FACETS
        }


def _with_keys(keys: Collection[int]) -> Query:
    return Query.term_set_query(SCHEMA, "key", list(keys))
