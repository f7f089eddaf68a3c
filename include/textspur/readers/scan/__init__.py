"""Pictures of pages, and OCR. Importing this package loads neither Pillow nor the engine."""

from typing import TYPE_CHECKING

from textspur.scan import Scan

if TYPE_CHECKING:
    from PIL.Image import Image

# Raise this when OCR reads differently: stored scans are then read again.
VERSION = 1


def recognise(image: Image, language: str | None, likely: str = "") -> Scan:
    """Read a page in this process, or raise `Refusal`.

    Without a `language` it is detected. `likely`, that of the page before, shortens the search.
    """
    from textspur.readers.scan.recognition import read_page

    return read_page(image, language, likely)
