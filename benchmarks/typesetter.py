"""Set a text in a PDF that looks right, but hides its letters in one of several ways."""

import io
import random
import string
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont, ImageOps

# Each treats the ligatures and the letters beyond ASCII, unless noted.
WAYS = {
    "normal": ["mapped", "accent_first", "accent_last", "accent_late"],
    # "stripped", "bitmap" and "scrambled" treat every glyph.
    "unmapped": ["cid", "stripped", "bitmap", "scrambled"],
    "drawn": ["path", "late", "form", "mask", "grey"],
}
_LIGATURES = {"ffi": "ﬃ", "ffl": "ﬄ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}
_SPACING = {unicodedata.normalize("NFKD", accent)[-1]: accent for accent in "´¨˜¯˘˙˚˝¸˛"} | {
    "\u0300": "`",
    "\u0302": "ˆ",
    "\u030c": "ˇ",
}
_LEFT, _WIDTH, _TOP, _LINES, _PIXELS = 90, 400, 760, 44, 50


class _PathPen(BasePen):
    def __init__(self, glyphs: Any, place: Callable[[float, float], str]) -> None:
        super().__init__(glyphs)
        self.place, self.operators = place, ""

    def _moveTo(self, point: Any) -> None:
        self.operators += f"{self.place(*point)} m "

    def _lineTo(self, point: Any) -> None:
        self.operators += f"{self.place(*point)} l "

    def _curveToOne(self, *points: Any) -> None:
        self.operators += " ".join(self.place(*point) for point in points) + " c "

    def _closePath(self) -> None:
        self.operators += "h "


class Face:
    def __init__(self, path: Path) -> None:
        self.path, self.font = path, TTFont(path)
        self.names, self.glyphs = self.font.getBestCmap(), self.font.getGlyphSet()
        self.units = self.font["head"].unitsPerEm

    def has(self, text: str) -> bool:
        return all(ord(sign) in self.names for sign in text)

    def number(self, sign: str) -> int:
        return self.font.getGlyphID(self.names[ord(sign)])

    def width(self, text: str) -> float:
        return sum(self.glyphs[self.names[ord(sign)]].width for sign in text) / self.units

    def outline(self, sign: str, x: float, y: float, size: float) -> str:
        scale = size / self.units
        pen = _PathPen(self.glyphs, lambda u, v: f"{x + u * scale:.2f} {y + v * scale:.2f}")
        self.glyphs[self.names[ord(sign)]].draw(pen)
        return pen.operators + "f"

    def bitmap(self, sign: str) -> tuple[Image.Image, str]:
        """The glyph's pixels, and the matrix that puts them in place at a size of 1."""
        font = ImageFont.truetype(self.path, _PIXELS)
        left, top, right, bottom = map(int, font.getbbox(sign, anchor="ls"))
        image = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(image).text((-left, -top), sign, 255, font, "ls")
        matrix = (image.width, 0, 0, image.height, left, -bottom)
        return image, " ".join(f"{value / _PIXELS:.3f}" for value in matrix)


face = cache(Face)


def typeset(
    text: str, font: Path, way: str, *, size: float = 11, extra: str = "", page: str = ""
) -> bytes:
    """`extra` is more content for every page, and `page` more entries for its dictionary."""
    return _Document(face(font), way, size).write(text, extra, page)


class _Document:
    def __init__(self, face: Face, way: str, size: float) -> None:
        self.face, self.way, self.size = face, way, size
        self.objects: list[bytes] = [b"", b""]
        self.codes: dict[str, int] = {}
        self.pictures: dict[str, tuple[int, str]] = {}
        self.late: list[str] = []

    def write(self, text: str, extra: str, page: str) -> bytes:
        for letters, ligature in _LIGATURES.items():
            text = text.replace(letters, ligature) if self.face.has(ligature) else text
        lines, contents = self._break(text), []
        for first in range(0, len(lines), _LINES):
            rows = enumerate(lines[first : first + _LINES])
            content = [self._line(words, _TOP - 1.3 * self.size * row) for row, words in rows]
            contents.append(self._add("", "\n".join([*content, *self.late, extra]).encode()))
            self.late.clear()
        pictures = " ".join(f"/X{number} {number} 0 R" for number, _ in self.pictures.values())
        font = self._bitmap_font() if self.way == "bitmap" else self._outline_font()
        entries = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{page}"
        entries += f"/Resources<</Font<</F {font} 0 R>>/XObject<<{pictures}>>>>"
        kids = " ".join(f"{self._add(f'{entries}/Contents {at} 0 R')} 0 R" for at in contents)
        self.objects[0] = b"<</Type/Catalog/Pages 2 0 R>>"
        self.objects[1] = f"<</Type/Pages/Count {len(contents)}/Kids[{kids}]>>".encode()
        file, table = io.BytesIO(), "0000000000 65535 f \n"
        file.write(b"%PDF-1.6\n")
        for number, body in enumerate(self.objects, 1):
            table += f"{file.tell():010} 00000 n \n"
            file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))
        count = len(self.objects) + 1
        end = f"trailer<</Size {count}/Root 1 0 R>>\nstartxref\n{file.tell()}\n%%EOF"
        return file.getvalue() + f"xref\n0 {count}\n{table}{end}".encode()

    def _break(self, text: str) -> list[list[str]]:
        lines: list[list[str]] = [[]]
        for word in text.split():
            tight = self.face.width("".join([*lines[-1], word])) + 0.2 * len(lines[-1])
            if tight * self.size > _WIDTH:
                lines.append([])
            lines[-1].append(word)
        return lines

    def _line(self, words: list[str], y: float) -> str:
        room = _WIDTH / self.size - self.face.width("".join(words))
        space = min(0.7, room / max(1, len(words) - 1))
        content = []
        run: list[tuple[str, float, float]] = []
        x = float(_LEFT)
        for sign in " ".join(words):
            special = sign.isalpha() and not sign.isascii()
            if sign == " ":
                x += space * self.size
                continue
            if special and self.way in WAYS["drawn"]:
                content.append(self._show(run, y))
                run = []
                (self.late if self.way == "late" else content).append(self._draw(sign, x, y))
            elif special and self.way.startswith("accent"):
                run += self._take_apart(sign, x, y)
                if run[-1][0] == "’":  # as in TeX, the text goes on after the apostrophe
                    sign, x, _ = run[-1]
            else:
                run.append((sign, x, 0.0))
            x += self.face.width(sign) * self.size
        return "\n".join([*content, self._show(run, y)])

    def _take_apart(self, sign: str, x: float, y: float) -> list[tuple[str, float, float]]:
        decomposed, width = unicodedata.normalize("NFD", sign), self.face.width
        letter, accent = decomposed[0].replace("i", "ı"), _SPACING.get(decomposed[1:])
        if not accent or not self.face.has(letter + accent):
            return [(sign, x, 0)]
        if sign in "ďľťĽ":
            return [(letter, x, 0), ("’", x + (width(letter) - 0.09) * self.size, 0)]
        shift = (width(letter) - width(accent)) / (1 if accent == "˛" else 2) * self.size
        tall = (letter.isupper() or letter == "l") and accent not in "¸˛"
        parts = [(accent, x + shift, 0.21 * self.size * tall), (letter, x, 0)]
        if self.way == "accent_late":
            self.late.append(self._show([parts.pop(0)], y))
        return parts[::-1] if self.way == "accent_last" else parts

    def _show(self, run: list[tuple[str, float, float]], y: float) -> str:
        if not run:
            return ""
        shown, pen = "", run[0][1]
        for sign, x, rise in run:
            self.codes.setdefault(sign, len(self.codes) + 1)
            is_bitmap = self.way == "bitmap"
            code = f"<{self.codes[sign]:02x}>" if is_bitmap else f"<{self.face.number(sign):04x}>"
            move = round((pen - x) / self.size * 1000)
            glyph = f"{move or ''}{code}"
            shown += f"]TJ {rise:.2f} Ts[{glyph}]TJ 0 Ts[" if rise else glyph
            pen = x + self.face.width(sign) * self.size
        return f"BT/F {self.size} Tf {run[0][1]:.3f} {y:.3f} Td[{shown}]TJ ET"

    def _draw(self, sign: str, x: float, y: float) -> str:
        if self.way in ("path", "late"):
            return self.face.outline(sign, x, y, self.size)
        if sign not in self.pictures:
            self.pictures[sign] = self._picture(sign)
        number, matrix = self.pictures[sign]
        return f"q {self.size} 0 0 {self.size} {x:.3f} {y:.3f} cm {matrix} cm/X{number} Do Q"

    def _picture(self, sign: str) -> tuple[int, str]:
        if self.way == "form":
            outline = self.face.outline(sign, 0, 0, 1000).encode()
            form = self._add("/Subtype/Form/BBox[-500 -500 1500 1500]", outline)
            return form, "0.001 0 0 0.001 0 0"
        image, matrix = self.face.bitmap(sign)
        entries = f"/Subtype/Image/Width {image.width}/Height {image.height}"
        if self.way == "mask":
            return self._add(f"{entries}/ImageMask true", _stencil(image)), matrix
        entries += "/ColorSpace/DeviceGray/BitsPerComponent 8"
        mask = self._add(entries, image.tobytes())
        return self._add(f"{entries}/SMask {mask} 0 R", bytes(image.width * image.height)), matrix

    def _outline_font(self) -> int:
        face, data = self.face, self.face.path.read_bytes()
        kind, key, entries = ("2", "FontFile2", "")
        if "CFF " in face.font:
            kind, key, entries = ("0", "FontFile3", "/Subtype/OpenType")
        descriptor = self._add(
            "/Type/FontDescriptor/FontName/Face/Flags 4/ItalicAngle 0/Ascent 750/Descent -250"
            f"/StemV 80/FontBBox[-200 -250 1200 950]/{key} {self._add(entries, data)} 0 R"
        )
        widths = " ".join(f"{face.number(s)}[{face.width(s) * 1000:.0f}]" for s in self.codes)
        glyphs = self._add(
            f"/Type/Font/Subtype/CIDFontType{kind}/BaseFont/Face/FontDescriptor {descriptor} 0 R"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/CIDToGIDMap/Identity/W[{widths}]"
        )
        pairs = [f"<{face.number(s):04x}><{ord(claim):04x}>" for s, claim in self._claims().items()]
        table = "1 begincodespacerange <0000><ffff> endcodespacerange\n"
        table += f"{len(pairs)} beginbfchar\n{' '.join(pairs)}\nendbfchar"
        return self._add(
            "/Type/Font/Subtype/Type0/BaseFont/Face/Encoding/Identity-H"
            f"/DescendantFonts[{glyphs} 0 R]/ToUnicode {self._add('', table.encode())} 0 R"
        )

    def _claims(self) -> dict[str, str]:
        claims = {sign: sign for sign in self.codes if self.way != "stripped"}
        if self.way == "cid":
            return {sign: sign for sign in claims if sign.isascii() or not sign.isalpha()}
        if self.way == "scrambled":
            letters = list(filter(str.isalnum, claims))
            shuffled = random.Random(len(letters)).choices(string.ascii_lowercase, k=len(letters))
            claims |= zip(letters, shuffled, strict=True)
        return claims

    def _bitmap_font(self) -> int:
        procedures, widths = "", [f"{self.face.width(sign):.4f}" for sign in self.codes]
        for (sign, code), width in zip(self.codes.items(), widths, strict=True):
            image, matrix = self.face.bitmap(sign)
            across, _, _, up, left, bottom = map(float, matrix.split())
            start = f"{width} 0 {left} {bottom} {left + across:.3f} {bottom + up:.3f} d1 "
            start += f"{matrix} cm BI/W {image.width}/H {image.height}/IM true/F/AHx ID "
            procedure = self._add("", f"{start}{_stencil(image).hex()}> EI".encode())
            procedures += f"/x{code} {procedure} 0 R"
        names = "".join(f"/x{code}" for code in self.codes.values())
        return self._add(
            "/Type/Font/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[-0.2 -0.3 1.2 1]"
            f"/FirstChar 1/LastChar {len(widths)}/Widths[{' '.join(widths)}]"
            f"/Encoding<</Differences[1{names}]>>/CharProcs<<{procedures}>>"
        )

    def _add(self, entries: str, stream: bytes | None = None) -> int:
        if stream is None:
            self.objects.append(f"<<{entries}>>".encode())
        else:
            head = f"<<{entries}/Length {len(stream)}>>stream\n".encode()
            self.objects.append(head + stream + b"\nendstream")
        return len(self.objects)


def _stencil(image: Image.Image) -> bytes:
    return ImageOps.invert(image).convert("1", dither=Image.Dither.NONE).tobytes()
