"""Examine the pixels of one page."""

from PIL import Image

from textspur.clippings.model import Clipping, Content
from textspur.scan import Scan


def examine(image: Image.Image, scan: Scan) -> Clipping:
    """`image` is the one that `scan` was read from, as the file has it."""
    return Clipping(content=Content.TEXT if scan.blocks else Content.BLANK)
