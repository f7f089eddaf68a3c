"""Tell ink from paper, however yellow or unevenly lit that is."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

# The paper's brightness is taken in about this many cells along the page.
_CELLS = 80
# Ink is at least this much darker than its paper, of 255.
_FAINTEST = 30


def whitened(grey: Image.Image) -> Image.Image:
    """With white paper all over."""
    if not any(grey.histogram()[1:255]):
        return grey
    step = max(max(grey.size) // (4 * _CELLS), 1)
    cells = grey.reduce(step).filter(ImageFilter.MaxFilter(5)).reduce(2)
    cells = cells.filter(ImageFilter.MaxFilter(3)).filter(ImageFilter.BoxBlur(1))
    # The inside of a heavy headline or a photo is not dark paper.
    floor = max(0.6 * float(np.percentile(np.asarray(cells), 80)), 1)
    paper = cells.point(lambda level: max(level, floor)).resize(
        grey.size, Image.Resampling.BILINEAR
    )
    levels = np.asarray(grey).astype(np.uint16) * 255 // np.asarray(paper)
    return Image.fromarray(np.minimum(levels, 255).astype(np.uint8))


def find_ink(white: Image.Image) -> NDArray[np.bool_]:
    """Otsu's threshold, on a whitened page."""
    counts = np.array(white.histogram(), float)
    below, mass = counts.cumsum(), (counts * np.arange(256)).cumsum()
    spread = (mass[-1] * below - mass * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    return np.asarray(white) <= min(int(spread.argmax()), 255 - _FAINTEST)
