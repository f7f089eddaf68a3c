"""The words of the archive that a typed word stands for."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, chain, islice
from math import log

from tantivy import Searcher

from textspur.language.words import lemma
from textspur.search.links import SPELLING, UMLAUTS_SPELT_OUT, lemmas, spellings
from textspur.search.schema import Entry
from textspur.search.words import folded, words_of

# Each has a word list in memory, and a form is looked up in each.
_MOST_LANGUAGES, _MOST_FORMS = 12, 60
_CANDIDATE_WORDS, _TELLING_WORDS = 1_500, 30
_START = re.compile(r"([^*?]+)\*")


class Vocabulary:
    """Of one state of the index, so it may remember its answers."""

    def __init__(self, searcher: Searcher) -> None:
        self.searcher = searcher
        self._spelt = lru_cache(10_000)(self._look_up_spellings)
        self.starts = lru_cache(1_000)(self._look_up_starts)
        self._inflected = lru_cache(10_000)(self._look_up_inflections)

    def documents_with(self, word: str) -> int:
        return self.searcher.doc_freq("text", word)

    def rarity(self, documents: int) -> float:
        """BM25's inverse document frequency, as Tantivy computes it."""
        return log(1 + (max(self._size - documents, 0) + 0.5) / (documents + 0.5))

    def telling_words(self, entry: Entry) -> list[str]:
        """Frequent in this document, rare in the archive, and yet in some other document."""
        counts, weights = Counter(words_of(entry.text)), {}
        for word, count in counts.most_common(_CANDIDATE_WORDS):
            if len(word) > 2 and word.isalpha() and (documents := self.documents_with(word)) > 1:
                weights[word] = (1 + log(count)) * self.rarity(documents)
        ranked = sorted(weights, key=weights.__getitem__, reverse=True)
        # A small archive cannot tell stop words by their frequency.
        telling = (word for word in ranked if all(lemma(word, one) for one in entry.languages))
        return list(islice(telling, _TELLING_WORDS))

    def forms(self, word: str, languages: Iterable[str]) -> tuple[str, ...]:
        """The word itself, its spellings, and its inflections in these languages."""
        found = chain(self._spelt(word), *(self._inflected(word, one) for one in languages))
        return tuple(dict.fromkeys(found))[:_MOST_FORMS]

    def _look_up_starts(self, pattern: str) -> tuple[str, ...]:
        """For such as `mul*`, how the archive spells that start. Nothing for other patterns.

        A regular expression with all accents takes longer to compile than the search to run.
        """
        if not (typed := _START.fullmatch(pattern)):
            return ()
        found = spellings(typed[1], ())
        for start in list(found):
            links = self.searcher.terms_with_prefix("links", SPELLING + start)
            heads = {link.partition(" ")[2][: len(start)] for link, _ in links}
            found.update(filter(None, (_spelling_of(start, head) for head in heads)))
        return tuple(sorted({typed[1], *found}))

    def _look_up_spellings(self, word: str) -> list[str]:
        return [word, *self._linked(SPELLING, spellings(word, self.languages))]

    def _look_up_inflections(self, word: str, language: str) -> list[str]:
        spelt = set(self._spelt(word))
        return self._linked(f"{language}:", spelt.union(*(lemmas(one, language) for one in spelt)))

    def _linked(self, kind: str, keys: set[str]) -> list[str]:
        found = []
        for key in sorted(keys):
            if self.documents_with(key) or self.searcher.doc_freq("metadata", key):
                found.append(key)
            links = self.searcher.terms_with_prefix("links", f"{kind}{key} ", limit=_MOST_FORMS)
            found += (link.partition(" ")[2] for link, _ in links)
        return found

    @cached_property
    def languages(self) -> list[str]:
        found = self.searcher.terms_with_prefix("link_languages", "", limit=_MOST_LANGUAGES)
        return [language for language, _ in found]

    @cached_property
    def _size(self) -> int:
        """With the documents that are marked as deleted, as in `documents_with`."""
        return self.searcher.doc_freq("fields", "path")


def _spelling_of(start: str, word: str) -> str | None:
    """The shortest beginning of `word` that reads as `start`."""
    for head in accumulate(word):
        if any(folded(one).startswith(start) for one in (head, head.translate(UMLAUTS_SPELT_OUT))):
            return head
    return None
