"""Write a PDF whose pages are a picture, invisible text, or both."""

from math import cos, radians, sin

from isal import isal_zlib

from textspur.readers.scan.images import decoding, open_page, square_size, stated_dpi
from textspur.readers.scan.pdf.embedding import embed
from textspur.readers.scan.pdf.layer import Layer
from textspur.scan import Scan

Matrix = tuple[float, float, float, float, float, float]

_CATALOG, _PAGES, _FONTS, _INFO = 1, 2, 3, 4
# In points. Acrobat shows no larger page.
_LONGEST_SIDE = 14_400


def page_size(scan: Scan) -> tuple[float, float]:
    unit = min(72 / scan.dpi, _LONGEST_SIDE / max(scan.width, scan.height))
    return scan.width * unit, scan.height * unit


def straightening(scan: Scan) -> Matrix:
    """From the unit square, filled by the page as the file shows it, to the straight page."""
    width, height = page_size(scan)
    across, up = (height, width) if scan.rotation % 180 else (width, height)
    angle = radians(scan.rotation - scan.skew)
    a, b, c, d = across * cos(angle), across * sin(angle), -up * sin(angle), up * cos(angle)
    return a, b, c, d, (width - a - c) / 2, (height - b - d) / 2


class Sheets:
    def __init__(self, title: str) -> None:
        self._objects = [b""] * _INFO
        self._pages: list[int] = []
        self._layer, self._title = Layer(), title

    def add_image(self, data: bytes, index: int, scan: Scan | None) -> None:
        with decoding():
            file = open_page(data, index)
            width, height = square_size(file)
            scan = scan or Scan(width=width, height=height, dpi=stated_dpi(file) or 300)
            picture = self._add_stream(*embed(file, data))
        matrix = " ".join(f"{number:.4f}" for number in straightening(scan))
        self._add_page(scan, f"q {matrix} cm /Scan Do Q\n", f"/XObject <</Scan {picture} 0 R>>")

    def add_text(self, scan: Scan) -> None:
        self._add_page(scan, "", "")

    def add_empty(self) -> None:
        self.add_text(Scan(width=300, height=300))

    def finish(self) -> bytes:
        fonts = ""
        for name, entries, mapping in self._layer.fonts():
            if mapping:
                entries += f" /ToUnicode {self._add_stream('', mapping)} 0 R"
            fonts += f"/{name} {self._add(f'<<{entries}>>'.encode())} 0 R "
        kids = " ".join(f"{page} 0 R" for page in self._pages)
        title = f"/Title <feff{self._title.encode('utf-16-be', 'replace').hex()}>"
        for number, entries in {
            _CATALOG: f"/Type /Catalog /Pages {_PAGES} 0 R",
            _PAGES: f"/Type /Pages /Count {len(self._pages)} /Kids [{kids}]",
            _FONTS: fonts,
            _INFO: f"/Producer (Textspur) {title if self._title else ''}",
        }.items():
            self._objects[number - 1] = f"<<{entries}>>".encode()
        return self._file()

    def _add_page(self, scan: Scan, drawing: str, resources: str) -> None:
        width, height = page_size(scan)
        steps = drawing + self._layer.write(scan, width / scan.width)
        content = self._add_stream("/Filter /FlateDecode", isal_zlib.compress(steps.encode()))
        page = (
            f"<</Type /Page /Parent {_PAGES} 0 R /MediaBox [0 0 {width:.3f} {height:.3f}] "
            f"/Contents {content} 0 R /Resources <</Font {_FONTS} 0 R {resources}>> >>"
        )
        self._pages.append(self._add(page.encode()))

    def _add_stream(self, entries: str, data: bytes) -> int:
        return self._add(
            b"<<%b /Length %d>>\nstream\n%b\nendstream" % (entries.encode(), len(data), data)
        )

    def _add(self, body: bytes) -> int:
        self._objects.append(body)
        return len(self._objects)

    def _file(self) -> bytes:
        parts = [b"%PDF-1.5\n%\xe2\xe3\xcf\xd3\n"]
        offset, count = len(parts[0]), len(self._objects) + 1
        index = [f"xref\n0 {count}\n0000000000 65535 f \n"]
        for number, body in enumerate(self._objects, 1):
            index.append(f"{offset:010} 00000 n \n")
            parts += b"%d 0 obj\n" % number, body, b"\nendobj\n"
            offset += sum(map(len, parts[-3:]))
        index.append(f"trailer\n<</Size {count} /Root {_CATALOG} 0 R /Info {_INFO} 0 R>>\n")
        return b"".join([*parts, f"{''.join(index)}startxref\n{offset}\n%%EOF\n".encode()])
