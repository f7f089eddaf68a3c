"""From a tree to a Tantivy query, and what each kind of match is worth.

A word in the text is worth less than its rarity however often it occurs, and one in the metadata a
fixed multiple of it. So a title or a dossier's name always outranks the body.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tantivy import Occur, Query

from textspur.search.patterns import any_of, wildcard
from textspur.search.schema import ANY_LANGUAGE, NAMED, PEOPLE, SCHEMA, tag
from textspur.search.syntax import Anything, Group, Node, Not, Phrase, has_wildcard
from textspur.search.vocabulary import Vocabulary

# On top of the 1 that a match in any metadata is worth.
_WORTH = {"title": 3.0, "dossier": 2.0, "file": 1.0}
_OTHER_FORM = 0.7
# What BM25's term frequency part approaches.
_SATURATION = 2.2
# Inflections of a name are other names.
_NAMES = frozenset({*PEOPLE, *NAMED, "person", "submitter_id", "id"})
# What each word of a phrase may be, the word itself first. Nothing for a wildcard.
Forms = tuple[tuple[str, ...], ...]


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


def forms_of(phrase: Phrase, vocabulary: Vocabulary, languages: Sequence[str]) -> Forms:
    if not phrase.inflect or phrase.field in _NAMES:
        languages = ()
    return tuple(
        () if has_wildcard(word) else vocabulary.forms(word, languages) for word in phrase.words
    )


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
        self._forms = forms_of(phrase, vocabulary, vocabulary.languages)
        self._rarity = sum(
            vocabulary.rarity(max(map(vocabulary.documents_with, forms), default=0))
            for forms in self._forms
        )

    def query(self) -> Query:
        if self._phrase.field == "text":
            return self._in_text()
        if self._phrase.field:
            return self._in_metadata(self._phrase.field)
        places, anywhere = [self._in_text()], self._in_metadata("")
        # Most words are in no metadata, and a wildcard takes long to compile for each place.
        if self._vocabulary.searcher.search(anywhere, 1, count=False).hits:
            places += [anywhere, *map(self._in_metadata, _WORTH)]
        return one_of(places)

    def _in_text(self) -> Query:
        """An inflection counts only in its own language: "Arten" does not find modern art."""
        phrase, vocabulary = self._phrase, self._vocabulary
        spelt, inflected = forms_of(phrase, vocabulary, ()), defaultdict(list)
        for language in vocabulary.languages:
            inflected[forms_of(phrase, vocabulary, [language])].append(language)
        choices = [self._scored(phrase.words, 1)] if all(spelt) else []
        if not self._is_literal(spelt):
            choices.append(self._other_forms(spelt))
        for forms, languages in inflected.items():
            if forms != spelt:
                written_in = one_of(
                    term("text_languages", one) for one in [*languages, ANY_LANGUAGE]
                )
                choices.append(all_of([self._other_forms(forms), worth(written_in, 0)]))
        return Query.disjunction_max_query(choices)

    def _other_forms(self, forms: Forms) -> Query:
        if len(forms) > 1 or not forms[0] or self._phrase.edits:
            return worth(self._in_any_form(forms, "text", ""), self._rarity / 4)
        return Query.disjunction_max_query(
            [self._scored([one], _OTHER_FORM) for one in forms[0][1:]]
        )

    def _scored(self, words: Sequence[str], share: float) -> Query:
        # Tantivy's own rarity is divided out, or a rare inflection would beat the word as typed.
        own = sum(self._vocabulary.rarity(self._vocabulary.documents_with(word)) for word in words)
        boost = share * self._rarity / own / _SATURATION
        return Query.boost_query(self._exactly(words, "text", ""), boost)

    def _in_metadata(self, name: str) -> Query:
        place = ("tagged", tag(name)) if name else ("metadata", "")
        if self._is_literal(self._forms):
            query = self._exactly(self._phrase.words, *place)
        else:
            query = self._in_any_form(self._forms, *place)
        return worth(query, self._rarity * _WORTH.get(name, 1))

    def _is_literal(self, forms: Forms) -> bool:
        return not self._phrase.edits and all(len(one) == 1 for one in forms)

    def _exactly(self, words: Sequence[str], field: str, prefix: str) -> Query:
        if len(words) == 1:
            return term(field, prefix + words[0])
        return Query.phrase_query(SCHEMA, field, [prefix + one for one in words], self._phrase.slop)

    def _in_any_form(self, forms: Forms, field: str, prefix: str) -> Query:
        phrase = self._phrase
        if len(forms) == 1 and (starts := self._vocabulary.starts(phrase.words[0])):
            return one_of(
                Query.fuzzy_term_query(SCHEMA, field, prefix + one, 0, prefix=True)
                for one in starts
            )
        patterns = [
            prefix + (any_of(choices) if choices else "".join(wildcard(word)))
            for word, choices in zip(phrase.words, forms, strict=True)
        ]
        if len(patterns) > 1:
            return Query.regex_phrase_query(SCHEMA, field, [*patterns], phrase.slop)
        if not forms[0]:
            return Query.regex_query(SCHEMA, field, patterns[0])
        queries = [term(field, prefix + form) for form in forms[0]]
        if phrase.edits:
            near = Query.fuzzy_term_query(SCHEMA, field, prefix + phrase.words[0], phrase.edits)
            queries.append(near)
        return one_of(queries)
