"""What a picture of a glyph may be. scripts/build_glyph_templates.py makes the weights."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from textspur.readers.pdf.repair.features import Array, Picture, describe

FILE = "glyphs.npz"
# Side bearings are learnt in tenths of an em, which weighs them well against the labels.
BEARING_UNIT = 0.1
_LEAST_LIKELY, _MOST_READINGS = -16, 10


class Guess(NamedTuple):
    # Log-probabilities, best first. The reading "" is anything but a Latin letter or a common sign.
    readings: dict[str, float]
    # In ems: where the ink starts, its width, and the room that a typeface would leave around it.
    left: float
    width: float
    before: float
    after: float


def recognise(pictures: list[Picture | None]) -> list[Guess | None]:
    inked = [picture for picture in pictures if picture]
    guesses = iter(_guess(inked) if inked else ())
    return [next(guesses) if picture else None for picture in pictures]


def _guess(pictures: list[Picture]) -> list[Guess]:
    labels, layers = _load()
    # Row by row: for one larger product BLAS starts threads, which cost far more than they save.
    outputs = forward(describe(pictures)[:, None], layers)[-1][:, 0]
    scores = log_softmax(outputs[:, :-2])
    ranks = np.argsort(-scores, axis=1)[:, :_MOST_READINGS].tolist()
    bearings = (outputs[:, -2:] * BEARING_UNIT).tolist()
    guesses = []
    for picture, row, best, sides in zip(pictures, scores, ranks, bearings, strict=True):
        readings = {labels[n]: float(row[n]) for n in best if row[n] > _LEAST_LIKELY}
        guesses.append(Guess(readings, picture.left, picture.right - picture.left, *sides))
    return guesses


def forward(inputs: Array, layers: list[Array]) -> list[Array]:
    """The values at each level of a perceptron. A layer's last row is its bias."""
    levels = [inputs]
    for layer in layers:
        sums = levels[-1] @ layer[:-1] + layer[-1]
        levels.append(sums if layer is layers[-1] else np.maximum(sums, 0))
    return levels


def log_softmax(scores: Array) -> Array:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


@cache
def _load() -> tuple[list[str], list[Array]]:
    with (files(__package__) / FILE).open("rb") as file, np.load(file) as stored:
        layers = [stored[name].astype(np.float32) for name in stored if name != "labels"]
        return stored["labels"].tolist(), layers
