"""The process in which the pages of clippings are decoded, read, examined and cut up."""

import io

import msgspec
from PIL import Image

from textspur.clippings import cutouts
from textspur.dossiers import objects
from textspur.dossiers.questions import Count, Draw, Drawing, Read, Reading
from textspur.outcome import Reason, Refusal
from textspur.processes import meet_parent
from textspur.readers.child import serve
from textspur.readers.formats import image_format
from textspur.readers.scan import recognise
from textspur.readers.scan.images import count_pages, page_image
from textspur.readers.scan.pdf import searchable_pdf
from textspur.settings import Limits

_VIEW_SIDE, _CROP_SIDE, _QUALITY = 2_000, 2_400, 80
_QUESTION = msgspec.json.Decoder(Count | Read | Draw)


class Desk:
    """Keeps the last file, which may have thousands of pages."""

    def __init__(self) -> None:
        self._sha256, self._data = "", b""

    def answer(self, asked: bytes, data: bytes, limits: Limits) -> int | Reading | Drawing | None:
        """None asks for the file."""
        question = _QUESTION.decode(asked)
        if data:
            self._sha256, self._data = question.sha256, data
        if question.sha256 != self._sha256:
            return None
        if isinstance(question, Count):
            return _count(self._data, limits)
        image = page_image(self._data, question.frame, limits)
        if isinstance(question, Read):
            return _read(image, question)
        pdf = searchable_pdf([(self._data, question.frame, question.scan)])
        return Drawing(pdf, _images(image, question))


def _count(data: bytes, limits: Limits) -> int:
    if image_format(data):
        count = count_pages(data, limits)
        if count == 1:
            page_image(data, 0, limits)  # if it is cut off, its twin has to stand in
    elif b"%PDF-" in data[:1024]:
        from textspur.readers.pdf.file import PdfFile

        with PdfFile(data) as pdf:
            count = len(pdf)
    else:
        raise Refusal(Reason.UNSUPPORTED, "A dossier takes scans as TIFF, JPEG, PNG or PDF.")
    if count > limits.pages:
        raise Refusal(Reason.TOO_LARGE, f"It has {count:,} pages; the most is {limits.pages:,}.")
    return count


def _read(image: Image.Image, question: Read) -> Reading:
    from textspur.clippings.page import examine

    scan = question.scan or recognise(image, question.language, question.likely)
    return Reading(scan, examine(image, scan))


def _images(image: Image.Image, question: Draw) -> dict[str, bytes]:
    scan = question.scan
    view = cutouts.thumbnail(image, scan.rotation, _VIEW_SIDE)
    images = {objects.VIEW: view, objects.THUMBNAIL: cutouts.thumbnail(view)}
    if question.title:
        images[objects.TITLE_REGION] = cutouts.title_region(image, scan, question.title)
    for index, box in question.pictures.items():
        picture = images[objects.picture_name(index)] = cutouts.cut_out(image, scan, box)
        images[objects.picture_name(index, small=True)] = cutouts.thumbnail(picture)
    return {name: _jpeg(one) for name, one in images.items()}


def _jpeg(image: Image.Image) -> bytes:
    image.thumbnail((_CROP_SIDE, _CROP_SIDE))
    image.save(buffer := io.BytesIO(), "JPEG", quality=_QUALITY)
    return buffer.getvalue()


if __name__ == "__main__":
    serve(*meet_parent(Limits), Desk().answer)
