"""The process that draws pages and finds passages on them. It keeps the latest files open."""

import io
from functools import cached_property

import msgspec

from textspur.processes import meet_parent
from textspur.readers.child import serve
from textspur.readers.painter import Question, View
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.highlight import Highlighter
from textspur.settings import Limits

_OPEN_FILES = 4
# In pixels. A page of any size in points is fitted into this.
_WIDTH, _HEIGHT = 1_240, 2_480


class _Open:
    def __init__(self, data: bytes, limits: Limits) -> None:
        self.pdf, self._limits = PdfFile(data), limits

    @cached_property
    def highlighter(self) -> Highlighter:
        return Highlighter(self.pdf, self._limits)


_open: dict[str, _Open] = {}


def _view(asked: bytes, data: bytes, limits: Limits) -> View | None:
    """None asks for the file."""
    question = msgspec.json.decode(asked, type=Question)
    is_open = question.sha256 in _open
    if not (is_open or data):
        return None
    file = _open[question.sha256] = _open.pop(question.sha256) if is_open else _Open(data, limits)
    if len(_open) > _OPEN_FILES:
        _open.pop(next(iter(_open))).pdf.close()
    view = View(*file.pdf.get_page_size(question.page - 1))
    if question.spans is not None:
        for span in question.spans:
            found = file.highlighter.rectangles(*span)
            view.marks.append([one[1:] for one in found if one.page == question.page])
        return view
    page, buffer = file.pdf[question.page - 1], io.BytesIO()
    image = page.render(min(_WIDTH / view.width, _HEIGHT / view.height)).to_pil()
    page.close()
    image.save(buffer, "WEBP", quality=80, method=0)
    view.image = buffer.getvalue()
    return view


if __name__ == "__main__":
    serve(*meet_parent(Limits), _view)
