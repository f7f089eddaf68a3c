"""Preprocess: each chunk's language, its sentences of lemmas, and its counts as written.

Python sees each distinct word of a part once. All else happens on columns.
"""

from itertools import groupby, pairwise, repeat
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from textspur.language.detect import detect_parts
from textspur.language.words import STYLE_MARKS, Written, analyse
from textspur.settings import Preprocessing
from textspur.stages.artifacts import Batch, parts_of, timed
from textspur.stages.columns import grouped, numbers, sums
from textspur.workspace import Workspace

WRITTEN_COUNTS = ("sentences", *Written._fields[1:])


@timed
def preprocess(workspace: Workspace, batch: Batch) -> Batch:
    for part in parts_of(workspace, batch):
        chunks = preprocess_chunks(part.read("chunk", "chunks"), workspace.settings.preprocessing)
        part.write("preprocess", "chunks", chunks)
    return batch


def preprocess_chunks(chunks: pa.Table, settings: Preprocessing) -> pa.Table:
    """Adds `language_key`, `sentences`, and what features needs to count the overlap once."""
    texts, size = chunks["text"].to_pylist(), len(chunks)
    by_document = groupby(
        zip(chunks["document_key"].to_pylist(), texts, strict=True), itemgetter(0)
    )
    languages = [code for _, rows in by_document for code in detect_parts([t for _, t in rows])]

    bounds = chunks["sentence_bounds"].to_pylist()
    sentences = [t[a:b] for t, its in zip(texts, bounds, strict=True) for a, b in pairwise(its)]
    chunk_of = np.repeat(np.arange(size), [len(its) - 1 for its in bounds])
    starts = np.array([start for its in bounds for start in its[:-1]], np.int64)
    is_own = starts >= numbers(chunks["overlap"])[chunk_of]

    words = _Words(sentences, pa.array(languages, pa.string()), chunk_of, settings)
    kept = words.kept_sentences(settings.min_sentence_tokens)
    columns = {
        "language_key": pa.array(languages, pa.string()),
        "sentences": grouped(words.tokens.filter(kept), chunk_of[kept], size),
        "overlap_sentences": sums(chunk_of[kept], ~is_own[kept], size),
    }
    for name, counts in words.written_counts().items():
        columns[f"all_{name}"] = sums(chunk_of, counts, size)
        columns[f"own_{name}"] = sums(chunk_of, counts * is_own, size)
    for name, column in columns.items():
        chunks = chunks.append_column(name, [column])
    return chunks.drop_columns("sentence_bounds")


class _Words:
    """Everything that stands between spaces in some sentences, analysed in its chunk's language."""

    def __init__(
        self,
        sentences: list[str],
        languages: pa.Array,
        chunk_of: NDArray[np.int64],
        settings: Preprocessing,
    ) -> None:
        self._size = len(sentences)
        split = pc.utf8_split_whitespace(pa.array(sentences, pa.string()))
        written, spoken = split.flatten().dictionary_encode(), languages.dictionary_encode()
        sentence_of = numbers(pc.list_parent_indices(split))
        pairs = numbers(spoken.indices)[chunk_of][sentence_of] << 32 | numbers(written.indices)
        wanted = ~_in_line_of_dots(written)
        distinct = pa.array(pairs[wanted]).dictionary_encode()
        self._sentence_of, self._ids = sentence_of[wanted], numbers(distinct.indices)

        keys, codes = numbers(distinct.dictionary), spoken.dictionary.to_pylist()
        analysed = map(
            analyse,
            written.dictionary.take(keys & 0xFFFFFFFF).to_pylist(),
            map(codes.__getitem__, (keys >> 32).tolist()),
            repeat(settings.min_word_length),
        )
        tokens, *self._counts = list(zip(*analysed, strict=True)) or [()] * len(Written._fields)
        each = pa.array(tokens, pa.list_(pa.string())).take(self._ids)
        self._token_sentence = self._sentence_of[numbers(pc.list_parent_indices(each))]
        self.tokens = grouped(each.flatten(), self._token_sentence, self._size)

    def kept_sentences(self, min_tokens: int) -> NDArray[np.bool_]:
        is_mark = numbers(pc.is_in(self.tokens.values, pa.array(STYLE_MARKS)))
        tokens = sums(self._token_sentence, None, self._size)
        return (tokens >= min_tokens) & (tokens > sums(self._token_sentence, is_mark, self._size))

    def written_counts(self) -> dict[str, NDArray[np.int64]]:
        """For each sentence."""
        counts = [
            sums(self._sentence_of, np.array(column, np.float64)[self._ids], self._size)
            for column in self._counts
        ]
        has_words = np.minimum(counts[0], 1)
        return dict(zip(WRITTEN_COUNTS, (has_words, *counts), strict=True))


def _in_line_of_dots(written: pa.DictionaryArray) -> NDArray[np.bool_]:
    """The dots that lead to a page number in a table of contents say nothing about style."""
    is_dot = np.pad(numbers(written.indices) == pc.index(written.dictionary, ".").as_py(), 1)
    return is_dot[1:-1] & (is_dot[:-2] | is_dot[2:])
