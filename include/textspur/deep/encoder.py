"""Sentences to vectors, on this machine's CPU."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np
import onnxruntime
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer, Truncation

from textspur.deep.network import INPUT, Shape, network
from textspur.deep.stock import STOCK, STOCK_LIKENESS
from textspur.keys import digest
from textspur.outcome import TextspurError
from textspur.pretrained import model_folder
from textspur.reuse.arrays import Floats

# Raise this when the same text and model give other vectors.
_VERSION = 1
_FILES = ["config.json", "tokenizer.json", "model.safetensors"]
_LONGEST_TOKENS, _SAMPLE = 128, 16
# Larger batches fall out of the processor's cache.
_BATCH_TOKENS = 384


class Encoder:
    """A BERT model whose sentence vector is the mean of its token states."""

    def __init__(self, folder: Path) -> None:
        shape = msgspec.json.decode((folder / "config.json").read_bytes(), type=Shape)
        if (shape.model_type, shape.hidden_act) != ("bert", "gelu"):
            raise ValueError("it is no BERT model")
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.padding, tokenizer.truncation = None, Truncation(_LONGEST_TOKENS)
        self._tokenizer, self.threads = tokenizer.compile(), 1
        weights = load_file(folder / "model.safetensors")
        self._words = weights["embeddings.word_embeddings.weight"]
        self._places = (
            weights["embeddings.position_embeddings.weight"]
            + weights["embeddings.token_type_embeddings.weight"][0]
        ).astype(np.float32)
        # From the weights and not the name, since a hub may put others under the same name.
        sample = (weights[name].ravel()[:_SAMPLE].tobytes() for name in sorted(weights))
        self.recipe = digest(_VERSION, STOCK, STOCK_LIKENESS, *sample)
        options = onnxruntime.SessionOptions()
        # A batch for each thread is faster than all threads on one, most of all on a busy machine.
        options.intra_op_num_threads = 1
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(
            network(weights, shape), options, providers=["CPUExecutionProvider"]
        )
        self.stock = self.encode(STOCK)

    def encode(self, sentences: Sequence[str]) -> Floats:
        """A row for each."""
        tokens = [self._tokenizer.encode(sentence).ids for sentence in sentences]
        # Sentences of one length need no padding.
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        batches = [
            rows[first : first + _BATCH_TOKENS // length]
            for length, rows in by_length.items()
            for first in range(0, len(rows), _BATCH_TOKENS // length)
        ]
        vectors = np.empty((len(tokens), self._words.shape[1]), np.float32)

        def run(rows: list[int]) -> None:
            words = self._words[np.array([tokens[row] for row in rows])]
            (states,) = self._session.run(None, {INPUT: words + self._places[: words.shape[1]]})
            vectors[rows] = states.mean(axis=1)

        with ThreadPoolExecutor(self.threads) as pool:
            list(pool.map(run, batches))
        return vectors


def load_encoder(model: str, threads: int) -> Encoder:
    """A process loads the weights once."""
    encoder = copy(_loaded(model))
    encoder.threads = threads
    return encoder


@lru_cache(maxsize=1)
def _loaded(model: str) -> Encoder:
    folder = model_folder(model, only=_FILES)
    try:
        return Encoder(folder)
    except (OSError, ValueError, TypeError, KeyError, SafetensorError) as error:
        raise TextspurError(
            f"The model {model} cannot be used: {error}. It must be a BERT sentence model with "
            f"{', '.join(_FILES)}."
        ) from error
