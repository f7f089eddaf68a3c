"""The process that draws pages and finds passages on them. It keeps the latest files open."""

import io
from functools import cached_property

import msgspec
from PIL import Image

from textspur.processes import meet_parent
from textspur.readers.child import serve
from textspur.readers.formats import image_format
from textspur.readers.painter import Question, View
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.highlight import Highlighter
from textspur.readers.scan.images import page_image, straightened
from textspur.scan import Scan
from textspur.settings import Limits

_OPEN_FILES = 4
# In pixels. A page of any size in points is fitted into this.
_WIDTH, _HEIGHT = 1_240, 2_480


class _Open:
    def __init__(self, data: bytes, limits: Limits, scans: dict[int, Scan]) -> None:
        self._data, self._limits, self._scans = data, limits, scans
        self._pdf = None if image_format(data) else PdfFile(data)

    @cached_property
    def highlighter(self) -> Highlighter:
        file = self._data if self._pdf is None else self._pdf
        return Highlighter(file, self._limits, self._scans)

    def size(self, index: int) -> tuple[float, float]:
        if scan := self._scan(index):
            return scan.width * 72 / scan.dpi, scan.height * 72 / scan.dpi
        # Without words, an image has no marks to fit.
        return (1, 1) if self._pdf is None else self._pdf.get_page_size(index)

    def image(self, index: int) -> Image.Image:
        scan = self._scan(index)
        if self._pdf is not None and not scan:
            page, (width, height) = self._pdf[index], self.size(index)
            image = page.render(min(_WIDTH / width, _HEIGHT / height)).to_pil()
            page.close()
            return image
        image = page_image(self._data, index, self._limits)
        image = image.convert("L") if image.mode == "1" else image
        image.thumbnail((_HEIGHT, _WIDTH) if scan and scan.rotation % 180 else (_WIDTH, _HEIGHT))
        return straightened(image, scan) if scan else image

    def close(self) -> None:
        if self._pdf is not None:
            self._pdf.close()

    def _scan(self, index: int) -> Scan | None:
        scan = self._scans.get(index)
        return scan if scan and scan.blocks else None


_open: dict[str, _Open] = {}


def _view(asked: bytes, data: bytes, limits: Limits) -> View | None:
    """None asks for the file."""
    question = msgspec.json.decode(asked, type=Question)
    if not (question.file in _open or data):
        return None
    file = _open.pop(question.file, None) or _Open(data, limits, question.scans)
    _open[question.file] = file
    if len(_open) > _OPEN_FILES:
        _open.pop(next(iter(_open))).close()
    view = View(*file.size(question.page - 1))
    if question.spans is not None:
        for span in question.spans:
            found = file.highlighter.rectangles(*span)
            view.marks.append([one[1:] for one in found if one.page == question.page])
        return view
    file.image(question.page - 1).save(buffer := io.BytesIO(), "WEBP", quality=80, method=0)
    view.image = buffer.getvalue()
    return view


if __name__ == "__main__":
    serve(*meet_parent(Limits), _view)
