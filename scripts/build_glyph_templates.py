"""Rebuild the glyph model from open fonts: `python scripts/build_glyph_templates.py`.

It needs Pillow, fontTools and the Debian packages in FONTS, and takes a few minutes. The model
holds weights, no outlines. The families that benchmarks/glyphs.py holds out must stay out of it.
"""

import string
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from textspur.readers.pdf.repair import model
from textspur.readers.pdf.repair.features import Array, Picture, crop, describe

# Debian package, licence, files below /usr/share.
FONTS = [
    ("fonts-lmodern", "GUST Font License", "texmf/fonts/opentype/public/lm/lmroman1[02]-*"),
    ("fonts-lmodern", "GUST Font License", "texmf/fonts/opentype/public/lm/lmsans10-*"),
    ("fonts-lmodern", "GUST Font License", "texmf/fonts/opentype/public/lm/lmmono10-*"),
    ("fonts-lmodern", "GUST Font License", "texmf/fonts/opentype/public/lm-math/*"),
    ("fonts-texgyre", "GUST Font License", "texmf/fonts/opentype/public/tex-gyre/texgyre[hpst]*"),
    ("fonts-texgyre", "GUST Font License", "texmf/fonts/opentype/public/tex-gyre/texgyrecu*"),
    ("fonts-cmu", "OFL 1.1", "fonts/truetype/cmu/cmun[rtsb][mixt].ttf"),
    ("fonts-dejavu-core", "Bitstream Vera", "fonts/truetype/dejavu/DejaVuSans.ttf"),
    ("fonts-dejavu-core", "Bitstream Vera", "fonts/truetype/dejavu/DejaVu*-Bold.ttf"),
    ("fonts-dejavu-core", "Bitstream Vera", "fonts/truetype/dejavu/DejaVuSerif.ttf"),
    ("fonts-liberation2", "OFL 1.1", "fonts/truetype/liberation2/*"),
    ("fonts-crosextra-carlito", "OFL 1.1", "fonts/truetype/crosextra/Carlito*"),
    ("fonts-crosextra-caladea", "Apache 2.0", "fonts/truetype/crosextra/Caladea*"),
    ("fonts-linuxlibertine", "OFL 1.1", "fonts/opentype/linux-libertine/Lin*_R*"),
    ("fonts-ebgaramond", "OFL 1.1", "fonts/opentype/ebgaramond/EBGaramond12-[RI]*"),
    ("fonts-open-sans", "Apache 2.0", "fonts/truetype/open-sans/OpenSans-[RILB]*"),
    ("fonts-lato", "OFL 1.1", "fonts/truetype/lato/Lato-[RILB]*"),
    ("fonts-roboto-unhinted", "Apache 2.0", "fonts/truetype/roboto/unhinted/*/Roboto-[RIM]*"),
    ("fonts-sil-charis", "OFL 1.1", "fonts/truetype/charis/*"),
    ("fonts-sil-andika", "OFL 1.1", "fonts/truetype/andika/*"),
    ("fonts-paratype", "ParaType Free Font License", "fonts/truetype/paratype/PT[SF][57]*"),
    ("fonts-quicksand", "OFL 1.1", "fonts/truetype/quicksand/*"),
    ("fonts-comfortaa", "OFL 1.1", "fonts/truetype/comfortaa/*"),
    ("fonts-comic-neue", "OFL 1.1", "fonts/opentype/comic-neue/*"),
    ("fonts-dosis", "OFL 1.1", "fonts/opentype/dosis/Dosis-[BM]*"),
    ("fonts-cantarell", "OFL 1.1", "fonts/opentype/cantarell/Cantarell-[RBL]*"),
    ("fonts-go", "BSD 3-clause", "fonts/fonts-go/Go-[RIB]*"),
    ("fonts-oldstandard", "OFL 1.1", "fonts/truetype/fonts-oldstandard/*"),
    ("fonts-stix", "OFL 1.1", "fonts/opentype/stix/STIXGeneral-*"),
]
SMALL = (
    string.ascii_lowercase
    + "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿāăąćčďđēėęěğģīįķĺļľłńņňőœŕřśşšťūůűųźżžșț"
)
LIGATURES = {"ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ", "ffi": "ﬃ", "ffl": "ﬄ"}
PAIRS = ["ft", "fj", "ti", "tt", "tti", "tf", "Th"]
SIGNS = string.digits + string.punctuation + "‘’“”„«»–—¡¿§€£°•×´¨ˆ˜¯˘˙˚˝ˇ¸˛"
LABELS = ["", *SMALL, *SMALL.upper().replace("Ð", ""), *"ßıİ", *LIGATURES, *PAIRS, *SIGNS]
# What must not be taken for a letter.
OTHERS = (
    "αβγδζηθλμξπστφχψωΓΔΘΛΞΠΣΦΨΩбгджзилфцчшщъыэюяБДЖИЛЦЧШЩЫЭЮЯ©®¶†‡±÷¬∀∂∃∅∇∈∉∏∑√∝∞∧∩∫≈≠≡≤≥⊂⊆⊕⊗⊥"
    "←↑→↓↔⇒⇔■□▲△▶▷▼▽◀◆◇◊●★☆☎☐☑☒☺♠♣♥♦✓✔✗✉➢➤⟨⟩⌈⌉⌊⌋"
)
VARIANTS, HIDDEN, EPOCHS, BATCH, DROPOUT = 4, (384, 256), 16, 256, 0.1

random = np.random.default_rng(0)


def samples(path: Path) -> Iterator[tuple[Picture, int, tuple[float, float]]]:
    """Distorted pictures of a font's glyphs, each with its label and its side bearings."""
    size = 72
    font, present = ImageFont.truetype(path, size), TTFont(path, lazy=True).getBestCmap()
    cases = [(label, label, 1.0) for label in LABELS[1:]] + [(sign, "", 1.0) for sign in OTHERS]
    cases += [(letter.upper(), letter, 0.74) for letter in "abdefghklmnqrt"]  # small capitals
    for text, label, scale in cases:
        if text in LIGATURES and ord(LIGATURES[text]) in present:
            text = LIGATURES[text]
        if not all(ord(character) in present for character in text):
            continue
        image = Image.new("L", (size * 5 // 2, size * 7 // 4))
        x, y = size // 2, size * 5 // 4
        ImageDraw.Draw(image).text((x, y), text, 255, font, "ls")
        for _ in range(VARIANTS if label and scale == 1 else 1):
            # The size of the type is known only roughly, and so is the height of its small letters.
            wide, slant = random.uniform(0.85, 1.2), random.normal(0, 0.05)
            em, pixels = size / scale * random.uniform(0.88, 1.12), random.uniform(0.5, 0.95)
            matrix = (1 / wide / pixels, -slant / pixels, slant * y, 0, 1 / pixels, 0)
            shape = int(image.width * wide * pixels), int(image.height * pixels)
            warped = image.transform(
                shape, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
            )
            ink = _bent(np.asarray(warped), y * pixels)
            if random.random() < 0.25:  # bitmap fonts and masks have no grey
                ink = (ink > random.uniform(70, 170)) * np.uint8(255)
            top = y / em + random.normal(0, 0.008)
            if picture := crop(ink, -x * wide / em, top, 1 / pixels / em):
                advance = font.getlength(text) * wide / em
                yield picture, LABELS.index(label), (picture.left, advance - picture.right)


def _bent(ink: NDArray[np.uint8], baseline: float) -> NDArray[np.uint8]:
    """Move the bars and bowls up or down, as designers do. The baseline stays."""
    rows = np.arange(len(ink))
    wave = np.sin((rows - baseline) / len(ink) * random.uniform(10, 22))
    return ink.take(
        np.rint(rows + wave * random.normal(0, 0.02) * len(ink)).astype(int), 0, mode="clip"
    )


def gather() -> tuple[Array, NDArray[np.int64], Array]:
    features = []
    labels: list[int] = []
    bearings: list[tuple[float, float]] = []
    for package, _, pattern in FONTS:
        paths = sorted(Path("/usr/share").glob(pattern))
        if not paths:
            raise SystemExit(f"Install the Debian package {package}.")
        for path in paths:
            pictures, numbers, sides = zip(*samples(path), strict=True)
            features.append(describe(list(pictures)))
            labels += numbers
            bearings += sides
    return np.vstack(features), np.array(labels), np.array(bearings, np.float32)


def train(features: Array, labels: NDArray[np.int64], bearings: Array) -> list[Array]:
    """Adam with weight decay, on cross-entropy for the labels and Huber loss for the bearings."""
    sizes = [features.shape[1], *HIDDEN, len(LABELS) + 2]
    layers = [random.normal(0, n**-0.5, (n + 1, m)).astype(np.float32) for n, m in pairwise(sizes)]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    centre = features.mean(axis=0)
    steps = EPOCHS * len(labels) // BATCH
    for step in range(steps):
        batch = random.integers(len(labels), size=BATCH)
        inputs = features[batch] - centre
        inputs *= (random.random(inputs.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        *levels, outputs = model.forward(inputs, layers)
        wrong = np.exp(model.log_softmax(outputs[:, :-2]))
        wrong[np.arange(BATCH), labels[batch]] -= 1
        off = np.clip(outputs[:, -2:] - bearings[batch] / model.BEARING_UNIT, -0.5, 0.5)
        error = np.hstack([wrong, off]) / BATCH
        rate = 0.003 * min(step / 200, 1 - step / steps)
        for n in reversed(range(len(layers))):
            gradient = np.vstack([levels[n].T @ error, error.sum(axis=0)])
            if n:
                error = error @ layers[n][:-1].T * (levels[n] > 0)
            means[n] += 0.1 * (gradient - means[n])
            squares[n] += 0.01 * (gradient**2 + 1e-16 - squares[n])
            layers[n] -= rate * (means[n] / np.sqrt(squares[n]) + 0.1 * layers[n])
    layers[0][-1] -= centre @ layers[0][:-1]
    return layers


def save(layers: list[Array]) -> None:
    target = Path(model.__file__).with_name(model.FILE)
    halves = [layer.astype(np.float16) for layer in layers]
    np.savez(target, *halves, labels=np.array(LABELS))


if __name__ == "__main__":
    save(train(*gather()))
