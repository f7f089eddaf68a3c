"""A page's characters to lines. PDFium is asked about a few characters of each line only."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as api
from numpy.typing import NDArray

from textspur.readers.pdf import bulk
from textspur.readers.pdf.characters import GONE, LINE_END_HYPHEN
from textspur.readers.pdf.gutters import Span, split_at_gutters
from textspur.readers.pdf.page import Line, Page

_BLANK = " \t\r\n\xa0" + GONE
# A line's box reaches this far from its baseline, whatever its letters. All in ems.
_ASCENT, _DESCENT = 0.8, 0.2
_ASCENDER = 0.69
# Stem widths in font descriptors are mostly made up, so only the name tells.
_BOLD = re.compile(
    rb"bold|black|heavy|demi|-medi(?!um)|[-,]bd|^(?:\w{6}\+)?"
    rb"(?:(?:cm|cs|pl|ec|sf)(?:ss)?(?:bx|b\d|sx|rb|bi|xc)|lin(?:libertine|biolinum)[ot]?[bz])",
    re.IGNORECASE,
)


def read_lines(page: pdfium.PdfPage, text_page: pdfium.PdfTextPage, text: str) -> Page:
    """`text` has one code point for each of PDFium's characters."""
    handle = text_page.raw
    rotation = api.FPDFPage_GetRotation(page.raw)
    crop = bulk.table("FPDF_GetPageBoundingBox", [page.raw])
    spans = _spans(text)
    if not spans:
        return Page(*page.get_size(), [])
    samples, matrices, sizes = _sample(handle, text, spans)
    turns = _quarter_turns(matrices[:, 1])
    turn = (
        int(np.bincount(turns, [end - start for start, end in spans]).argmax())
        if turns.any()
        else 0
    )
    if split := split_at_gutters(handle, text, spans, sizes[:, 1].tolist(), turn):
        spans = [trimmed for span in split for trimmed in _spans(text, *span)]
        samples, matrices, sizes = _sample(handle, text, spans)
        turns = _quarter_turns(matrices[:, 1])

    x0, y0, x1, y1 = _upright(crop, turn)[0].tolist()
    ends = [index for start, end in spans for index in (start, end - 1)]
    corners = _upright(bulk.table("FPDFText_GetLooseCharBox", ends, handle), turn).reshape(-1, 4, 2)
    left, top, right, bottom = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
    corners = np.sort(corners, axis=1)
    baselines = np.sort(_upright(matrices[:, :, 4:], turn)[:, :, 1])[:, 1] - top
    size = np.sort(sizes)[:, 1]
    lefts, rights = corners[:, 0, 0] - left, corners[:, 3, 0] - left
    tops, bottoms = baselines - _ASCENT * size, baselines + _DESCENT * size
    upright = turns == turn
    if not upright.all():
        tops = np.where(upright, tops, corners[:, 0, 1] - top)
        bottoms = np.where(upright, bottoms, corners[:, 3, 1] - top)
    lines = map(
        Line,
        [text[start:end] for start, end in spans],
        *(column.tolist() for column in (lefts, tops, rights, bottoms, size.round(2))),
        _bold(handle, samples),
        upright.tolist(),
        *zip(*spans, strict=True),
    )
    return Page(
        right - left, bottom - top, _join_fragments(list(lines)), (turn + rotation) % 4 * 90
    )


def _spans(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The ranges between line breaks, without blanks at their edges."""
    spans = []
    for part in text[start:end].split("\r\n"):
        for piece in part.replace(LINE_END_HYPHEN, "-\ufffe").split(LINE_END_HYPHEN):
            if kept := piece.strip(_BLANK):
                first = start + piece.index(kept[0])
                spans.append((first, first + len(kept)))
            start += len(piece)
        start += 2
    return spans


def _sample(
    handle: Any, text: str, spans: list[Span]
) -> tuple[list[int], NDArray[np.float32], NDArray[np.float64]]:
    """Three characters of each line, with their matrices and type sizes. Two outvote an index."""
    samples = []
    for start, end in spans:
        fifth = (end - start) // 5
        for index in (start + fifth, (start + end) // 2, end - 1 - fifth):
            while text[index] in _BLANK:
                index += 1
            samples.append(index)
    matrices = bulk.table("FPDFText_GetMatrix", samples, handle)
    nominal = np.array(bulk.each("FPDFText_GetFontSize", samples, handle))
    a, b, c, d = matrices.T[:4]
    sizes = np.abs(nominal * (a * d - b * c)) / (np.hypot(a, b) + 1e-9)
    if sizes.min() < 2:
        _measure_bitmap_fonts(handle, len(text), samples, sizes)
    return samples, matrices.reshape(-1, 3, 6), sizes.reshape(-1, 3)


def _measure_bitmap_fonts(
    handle: Any, count: int, samples: list[int], sizes: NDArray[np.float64]
) -> None:
    """A Type 3 font may state the size of a pixel. Its tall letters tell the size of its type."""
    objects = bulk.each("FPDFText_GetTextObject", range(count), handle)
    fonts = np.frombuffer(b"".join(bulk.each("FPDFTextObj_GetFont", objects)), np.uintp)
    boxes = bulk.table("FPDFText_GetCharBox", range(count), handle)
    heights, sampled = boxes[:, 3] - boxes[:, 2], fonts[samples]
    for font in np.unique(sampled[sizes < 2]):
        sizes[(sampled == font) & (sizes < 2)] = (
            np.quantile(heights[fonts == font], 0.85) / _ASCENDER
        )


def _quarter_turns(matrices: NDArray[np.float32]) -> NDArray[np.intp]:
    """Clockwise, in the page's own space."""
    return np.rint(np.arctan2(matrices[:, 1], matrices[:, 0]) * (-2 / np.pi)).astype(np.intp) & 3


_UPRIGHT = np.array(
    [[[1, 0], [0, -1]], [[0, -1], [-1, 0]], [[-1, 0], [0, 1]], [[0, 1], [1, 0]]], float
)


def _upright(points: NDArray[Any], turn: int) -> NDArray[np.float64]:
    """Pairs of x and y, on axes that run along the text and down from line to line."""
    return (points.reshape(-1, 2) @ _UPRIGHT[turn]).reshape(points.shape)


def _bold(handle: Any, samples: list[int]) -> list[bool]:
    bold = list(map(_is_bold, bulk.font_names(handle, samples[1::3])))
    for line in [line for line, heavy in enumerate(bold) if heavy]:
        bold[line] = any(
            map(_is_bold, bulk.font_names(handle, samples[3 * line : 3 * line + 3 : 2]))
        )
    return bold


@lru_cache(maxsize=1024)
def _is_bold(font_name: bytes) -> bool:
    return bool(_BOLD.search(font_name))


def _join_fragments(fragments: list[Line]) -> list[Line]:
    """PDFium starts a new line at many a superscript, subscript and fraction."""
    lines = fragments[:1]
    for fragment in fragments[1:]:
        line = lines[-1]
        if fragment.top + 0.3 * fragment.size > line.bottom or not _continues(line, fragment):
            lines.append(fragment)
            continue
        if len(fragment.text) * fragment.size**3 > len(line.text) * line.size**3:
            line.top, line.bottom = fragment.top, fragment.bottom
            line.size, line.bold = fragment.size, fragment.bold
        line.text += " " * (fragment.left - line.right > 0.15 * line.size) + fragment.text
        line.right, line.end = max(line.right, fragment.right), fragment.end
    return lines


def _continues(line: Line, fragment: Line) -> bool:
    em = max(line.size, fragment.size)
    return (
        line.upright
        and fragment.upright
        and fragment.bottom - 0.2 * fragment.size > line.top - 0.1 * em
        and fragment.left > line.left
        and -2 * em < fragment.left - line.right < 0.8 * em
    )
