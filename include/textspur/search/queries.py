"""From a tree to a Tantivy query, and what each kind of match is worth.

A word in the text is worth less than its rarity however often it occurs, and one in the metadata a
fixed multiple of it. So a title or a dossier's name always outranks the body.
"""

from collections.abc import Iterable, Iterator

from tantivy import Occur, Query

from textspur.search.patterns import any_of, wildcard
from textspur.search.schema import PEOPLE, SCHEMA, tag
from textspur.search.syntax import Anything, Group, Node, Not, Phrase, has_wildcard
from textspur.search.vocabulary import Vocabulary

# "" is any metadata. A title or a dossier is that too, so the two add up.
_WORTH = {"": 1.0, "title": 3.0, "dossier": 2.0, "file": 1.0}
_OTHER_FORM = 0.7
# What BM25's term frequency part approaches.
_SATURATION = 2.2
# Inflections of a name are other names.
_NAMES = frozenset({*PEOPLE, "person", "submitter_id", "id"})


def all_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def one_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def worth(query: Query, score: float) -> Query:
    return Query.const_score_query(query, score)


def term(field: str, value: str | int) -> Query:
    return Query.term_query(SCHEMA, field, value, "freq" if field == "text" else "basic")


def sought(node: Node | None) -> Iterator[Phrase]:
    """What a hit may show: all but the excluded."""
    if isinstance(node, Phrase):
        yield node
    elif isinstance(node, Group):
        for part in node.parts:
            yield from sought(part)


def forms_of(phrase: Phrase, word: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    return vocabulary.forms(word, phrase.inflect and phrase.field not in _NAMES)


def compiled(node: Node, vocabulary: Vocabulary) -> Query:
    match node:
        case Anything(field):
            return worth(term("fields", "path" if field in ("", "text") else field), 1)
        case Not():
            return compiled(Group((node,), needs_all=True), vocabulary)
        case Group(parts, needs_all=False):
            return one_of(compiled(part, vocabulary) for part in parts)
        case Group(parts):
            wanted = [part for part in parts if not isinstance(part, Not)] or [Anything()]
            unwanted = [part.part for part in parts if isinstance(part, Not)]
            return Query.boolean_query(
                [(Occur.Must, compiled(part, vocabulary)) for part in wanted]
                + [(Occur.MustNot, compiled(part, vocabulary)) for part in unwanted]
            )
        case _:
            return _Matcher(node, vocabulary).query()


class _Matcher:
    def __init__(self, phrase: Phrase, vocabulary: Vocabulary) -> None:
        self._phrase, self._vocabulary = phrase, vocabulary
        self._forms = [
            () if has_wildcard(word) else forms_of(phrase, word, vocabulary)
            for word in phrase.words
        ]
        self._rarities = [
            vocabulary.rarity(max(map(vocabulary.documents_with, forms), default=0))
            for forms in self._forms
        ]

    def query(self) -> Query:
        field, rarity = self._phrase.field, sum(self._rarities)
        if field == "text":
            return self._in_text(rarity)
        if field:
            return worth(self._in_metadata(field), rarity * _WORTH.get(field, 1))
        places = [worth(self._in_metadata(name), rarity * one) for name, one in _WORTH.items()]
        return one_of([self._in_text(rarity), *places])

    def _in_text(self, rarity: float) -> Query:
        words, vocabulary = self._phrase.words, self._vocabulary
        # Tantivy's own rarity is divided out, or a rare inflection would beat the word as typed.
        own = sum(vocabulary.rarity(vocabulary.documents_with(word)) for word in words)
        choices = []
        if all(self._forms):
            choices.append(
                Query.boost_query(self._as_typed("text", ""), rarity / own / _SATURATION)
            )
        if len(words) == 1 and not self._phrase.edits and self._forms[0]:
            for form in self._forms[0][1:]:
                own = vocabulary.rarity(vocabulary.documents_with(form))
                share = _OTHER_FORM * rarity / own / _SATURATION
                choices.append(Query.boost_query(term("text", form), share))
        elif not self._is_literal:
            choices.append(worth(self._in_any_form("text", ""), rarity / 4))
        return Query.disjunction_max_query(choices)

    def _in_metadata(self, name: str) -> Query:
        place = ("tagged", tag(name)) if name else ("metadata", "")
        return self._as_typed(*place) if self._is_literal else self._in_any_form(*place)

    @property
    def _is_literal(self) -> bool:
        return not self._phrase.edits and all(len(forms) == 1 for forms in self._forms)

    def _as_typed(self, field: str, prefix: str) -> Query:
        words = [prefix + word for word in self._phrase.words]
        if len(words) == 1:
            return term(field, words[0])
        return Query.phrase_query(SCHEMA, field, [*words], self._phrase.slop)

    def _in_any_form(self, field: str, prefix: str) -> Query:
        phrase = self._phrase
        patterns = [
            prefix + (any_of(forms) if forms else wildcard(word))
            for word, forms in zip(phrase.words, self._forms, strict=True)
        ]
        if len(patterns) > 1:
            return Query.regex_phrase_query(SCHEMA, field, [*patterns], phrase.slop)
        if not self._forms[0]:
            return Query.regex_query(SCHEMA, field, patterns[0])
        choices = [term(field, prefix + form) for form in self._forms[0]]
        if phrase.edits:
            near = Query.fuzzy_term_query(SCHEMA, field, prefix + phrase.words[0], phrase.edits)
            choices.append(near)
        return one_of(choices)
