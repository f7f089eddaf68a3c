"""Features: the measures and n-grams of each chunk and each document."""

from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from textspur.keys import key_of_hash
from textspur.language import ngrams
from textspur.language.detect import UNKNOWN
from textspur.language.readability import readability
from textspur.language.words import STYLE_MARKS
from textspur.settings import Features
from textspur.stages.artifacts import Batch, parts_of, timed
from textspur.stages.chunk import SCHEMA as CHUNK_SCHEMA
from textspur.stages.columns import grouped, numbers, sums
from textspur.stages.preprocess import WRITTEN_COUNTS
from textspur.workspace import Workspace

Integers = NDArray[np.int64]
Columns = dict[str, pa.Array | Integers]
_TOP_COLUMNS = {1: "top_words", 2: "top_bigrams", 3: "top_trigrams"}


@timed
def features(workspace: Workspace, batch: Batch) -> Batch:
    for part in parts_of(workspace, batch):
        hashes = part.read("extract", "documents", ["sha256"])["sha256"].to_pylist()
        keys = [key_of_hash(sha256) for sha256 in hashes]
        tables = measure(keys, part.read("preprocess", "chunks"), workspace.settings.features)
        for name, table in tables.items():
            part.write("features", name, table)
    return batch


def measure(document_keys: list[int], chunks: pa.Table, settings: Features) -> dict[str, pa.Table]:
    """The rows of fact_chunk, fact_document and fact_ngram."""
    keys = pa.array(document_keys, pa.int64())
    document_of = numbers(pc.index_in(chunks["document_key"], keys))
    tokens = _Tokens(chunks)
    characters = numbers(chunks["end_offset"]) - numbers(chunks["start_offset"])
    own_characters = characters - numbers(chunks["overlap"])
    languages = chunks["language_key"].to_pylist()

    of_chunks = {name: chunks[name] for name in CHUNK_SCHEMA.names if name in chunks.column_names}
    of_chunks |= tokens.measures(tokens.chunk_of_sentence, len(chunks))
    written = {name: numbers(chunks[f"all_{name}"]) for name in WRITTEN_COUNTS}
    of_chunks |= _written_measures(languages, characters, written)
    of_chunks["sentences"] = tokens.as_json()

    # A sentence in the overlap has been counted with the chunk before.
    owner = np.where(tokens.is_own_sentence, document_of[tokens.chunk_of_sentence], -1)
    of_documents = {"document_key": keys, "chunk_count": sums(document_of, None, len(keys))}
    of_documents |= tokens.measures(owner, len(keys))
    written = {name: sums(document_of, chunks[f"own_{name}"], len(keys)) for name in WRITTEN_COUNTS}
    of_documents |= _written_measures(
        _prevailing(languages, own_characters, document_of, len(keys)),
        sums(document_of, own_characters, len(keys)),
        written,
    )

    ranked = []
    for grams in ngrams.find_grams(tokens.words, tokens.sentence_of_word):
        of_chunks[_TOP_COLUMNS[grams.n]] = tokens.top_json(grams, settings.chunk_ngrams)
        ranked += tokens.extremes(grams, owner, keys, settings.document_ngrams)
    return {
        "fact_chunk": pa.table(of_chunks),
        "fact_document": pa.table(of_documents),
        "fact_ngram": pa.concat_tables(ranked),
    }


class _Tokens:
    """The chunks' tokens as integers that sort as the tokens do."""

    def __init__(self, chunks: pa.Table) -> None:
        self._chunks = chunks["sentences"].combine_chunks()
        self._sentences = self._chunks.flatten()
        encoded = self._sentences.flatten().dictionary_encode()
        order = numbers(pc.sort_indices(encoded.dictionary))
        self._vocabulary = encoded.dictionary.take(order)
        self._ids = np.argsort(order)[numbers(encoded.indices)]
        self._sentence_of = numbers(pc.list_parent_indices(self._sentences))
        self._lengths = numbers(pc.utf8_length(self._vocabulary))[self._ids]
        self._is_mark = numbers(pc.is_in(self._vocabulary, pa.array(STYLE_MARKS)))[self._ids]
        self._escaped = _escaped(self._vocabulary)

        self.chunk_of_sentence = numbers(pc.list_parent_indices(self._chunks))
        first_own = numbers(self._chunks.offsets)[:-1] + numbers(chunks["overlap_sentences"])
        self.is_own_sentence = np.arange(len(self._sentences)) >= first_own[self.chunk_of_sentence]
        self.words = self._ids[self._is_mark == 0]
        self.sentence_of_word = self._sentence_of[self._is_mark == 0]

    def measures(self, group_of_sentence: Integers, size: int) -> Columns:
        """For each of `size` groups of sentences. Group -1 is left out."""
        groups = group_of_sentence[self._sentence_of]
        wanted = groups >= 0
        groups = groups[wanted]
        sentences = sums(group_of_sentence[group_of_sentence >= 0], None, size)
        tokens = sums(groups, None, size)
        unique = sums(ngrams.count(groups, self._ids[wanted]).groups, None, size)
        characters = sums(groups, self._lengths[wanted], size)
        marks = sums(groups, self._is_mark[wanted], size)
        return {
            "sentence_count": sentences,
            "token_count": tokens,
            "unique_token_count": unique,
            "char_count": characters,
            "punctuation_count": marks,
            "unique_token_ratio": _ratio(unique, tokens),
            "mean_word_length": _ratio(characters - marks, tokens - marks),
            "mean_sentence_length": _ratio(tokens, sentences),
        }

    def as_json(self) -> pa.Array:
        tokens = grouped(self._escaped.take(self._ids), self._sentence_of, len(self._sentences))
        sentences = _concat('["', pc.binary_join(tokens, '","'), '"]')
        return _json_lists(sentences, self.chunk_of_sentence, len(self._chunks))

    def top_json(self, grams: ngrams.Grams, limit: int) -> pa.Array:
        chunks = self.chunk_of_sentence[self.sentence_of_word[grams.starts]]
        top, _ = ngrams.rank(ngrams.count(chunks, grams.ids), limit, most=True)
        spelt = ngrams.spell(grams, top.ids, self.words, self._escaped)
        pairs = _concat('["', spelt, '",', pa.array(top.counts).cast(pa.string()), "]")
        return _json_lists(pairs, top.groups, len(self._chunks))

    def extremes(
        self, grams: ngrams.Grams, owner: Integers, keys: pa.Array, limit: int
    ) -> list[pa.Table]:
        documents = owner[self.sentence_of_word[grams.starts]]
        counted = ngrams.count(documents[documents >= 0], grams.ids[documents >= 0])
        tables = []
        for extreme in ("most", "least"):
            chosen, ranks = ngrams.rank(counted, limit, most=extreme == "most")
            columns = {
                "document_key": keys.take(chosen.groups),
                "n": pa.repeat(grams.n, len(ranks)),
                "extreme": pa.repeat(extreme, len(ranks)),
                "ngram_rank": ranks,
                "ngram": ngrams.spell(grams, chosen.ids, self.words, self._vocabulary),
                "count": chosen.counts,
            }
            tables.append(pa.table(columns))
        return tables


def _written_measures(
    languages: list[str], characters: Integers, counts: dict[str, Integers]
) -> Columns:
    inputs = (counts[name].tolist() for name in ("sentences", "words", "syllables", "long_words"))
    return {
        "language_key": pa.array(languages, pa.string()),
        "written_word_count": counts["words"],
        "written_sentence_count": counts["sentences"],
        "written_char_count": characters,
        "written_punctuation_count": counts["punctuation"],
        "written_mean_word_length": _ratio(counts["letters"], counts["words"]),
        "written_mean_sentence_length": _ratio(counts["words"], counts["sentences"]),
        "readability": _rounded(
            pa.array(map(readability, languages, *inputs, strict=True), pa.float64())
        ),
    }


def _prevailing(languages: list[str], sizes: Integers, groups: Integers, size: int) -> list[str]:
    shares: dict[int, Counter[str]] = defaultdict(Counter)
    for language, characters, group in zip(languages, sizes.tolist(), groups.tolist(), strict=True):
        shares[group][language] += characters
    return [max(shares[g], key=shares[g].__getitem__, default=UNKNOWN) for g in range(size)]


def _ratio(above: Integers, below: Integers) -> pa.Array:
    return _rounded(pa.array(above / np.maximum(below, 1), mask=below == 0))


def _rounded(values: pa.Array) -> pa.Array:
    # MySQL's driver sends 15 digits. With fewer, both databases hold the very same number.
    return pc.round(values, 10)


def _escaped(words: pa.Array) -> pa.Array:
    """Ready to stand between JSON's quotes. No token holds a control character."""
    return pc.replace_substring(pc.replace_substring(words, "\\", "\\\\"), '"', '\\"')


def _concat(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


def _json_lists(items: pa.Array, groups: Integers, size: int) -> pa.Array:
    return _concat("[", pc.binary_join(grouped(items, groups, size), ","), "]")
