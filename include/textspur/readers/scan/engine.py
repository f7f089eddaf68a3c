"""Tesseract, in this process."""

import os
import signal
from collections.abc import Iterator
from functools import cache, lru_cache
from types import ModuleType
from typing import Any

from PIL import Image

from textspur.outcome import Reason, Refusal
from textspur.readers.cleaning import clean
from textspur.readers.scan.columns import is_read_in_rows
from textspur.readers.scan.languages import data_folder, install_advice
from textspur.scan import Block, Box, Line, Word, around

_TAKEN_SIGNALS = ("SIGINT", "SIGHUP", "SIGALRM", "SIGSEGV", "SIGABRT", "SIGBUS", "SIGILL", "SIGFPE")
# Or an old text would match no new one.
_MODERN = str.maketrans("ſꝛ⸗", "sr-")
_SETTINGS = {
    "debug_file": os.devnull,
    # Sideways lines are taken out beforehand, and a column of numbers would pass for one.
    "textord_tabfind_vertical_text": "0",
    # Only the engine's older recogniser needs to know whether type has a fixed pitch.
    "textord_all_prop": "1",
    # Below this confidence, a line is read again as white on black.
    "invert_threshold": "0.45",
}


def read_blocks(
    grey: Image.Image, language: str, dpi: int, *, one_block: bool = False, letter: float = 0
) -> list[Block]:
    """With the height of a `letter`, a list or a table is noticed and read as one block."""
    modes = _tesserocr().PSM
    engine = _given(grey, language, dpi, modes.SINGLE_BLOCK if one_block else modes.AUTO)
    if letter and is_read_in_rows(_layout(engine), letter):
        engine = _given(grey, language, dpi, modes.SINGLE_BLOCK)
    return _blocks(engine)


def read_line(grey: Image.Image, language: str) -> list[Word]:
    engine = _given(grey, language, 300, _tesserocr().PSM.SINGLE_LINE)
    return [word for block in _blocks(engine) for line in block.lines() for word in line.words]


@cache
def _tesserocr() -> ModuleType:
    # More threads cost more CPU time and save next to no waiting.
    os.environ["OMP_THREAD_LIMIT"] = "1"
    # Its import takes these over: a deadline would not end the process, and a crash would
    # start a debugger and write a log.
    handlers = {
        number: signal.getsignal(number)
        for number in map(signal.Signals.__getitem__, _TAKEN_SIGNALS)
    }
    try:
        import tesserocr
    except ImportError:
        raise Refusal(Reason.OCR_MISSING, "Run: pip install --force-reinstall tesserocr") from None
    for number, handler in handlers.items():
        signal.signal(number, signal.SIG_DFL if handler is None else handler)
    # Or its image library writes to standard error.
    tesserocr.set_leptonica_log_level(tesserocr.LeptLogLevel.NONE)
    return tesserocr


@lru_cache(maxsize=4)
def _engine(language: str) -> Any:
    module = _tesserocr()
    try:
        return module.PyTessBaseAPI(
            str(data_folder()), language, oem=module.OEM.LSTM_ONLY, variables=_SETTINGS
        )
    except RuntimeError:
        raise Refusal(Reason.OCR_MISSING, install_advice(*language.split("+"))) from None


def _given(grey: Image.Image, language: str, dpi: int, mode: int) -> Any:
    engine = _engine(language)
    engine.SetPageSegMode(mode)
    engine.SetImageBytes(grey.tobytes(), grey.width, grey.height, 1, grey.width)
    engine.SetSourceResolution(dpi)
    return engine


def _layout(engine: Any) -> list[list[Box]]:
    """The lines of each block of text. Recognition goes on from this, and does not repeat it."""
    module = _tesserocr()
    blocks: list[list[Box]] = []
    for at in _each(engine.AnalyseLayout(), module.RIL.TEXTLINE):
        if not blocks or at.IsAtBeginningOf(module.RIL.BLOCK):
            blocks.append([])
        box = at.BoundingBox(module.RIL.TEXTLINE)
        if box and at.BlockType() < module.PT.FLOWING_IMAGE:
            blocks[-1].append(box)
    return blocks


def _blocks(engine: Any) -> list[Block]:
    levels = _tesserocr().RIL
    engine.Recognize()
    nested: list[list[list[Line]]] = []
    for at in _each(engine.GetIterator(), levels.WORD):
        if not (text := _text(at, levels.WORD)) and at.Empty(levels.WORD):
            continue
        if not nested or at.IsAtBeginningOf(levels.BLOCK):
            nested.append([])
        if at.IsAtBeginningOf(levels.PARA) or not nested[-1]:
            nested[-1].append([])
        if at.IsAtBeginningOf(levels.TEXTLINE) or not nested[-1][-1]:
            size = round(at.RowAttributes()["row_height"])
            ends = at.Baseline(levels.TEXTLINE)
            line = Line([], (0, 0, 0, 0), (ends[0][1] + ends[1][1]) // 2 if ends else 0)
            nested[-1][-1].append(line)
        if text:
            box: Box = at.BoundingBox(levels.WORD)
            line.words.append(Word(text, box, size, round(at.Confidence(levels.WORD))))
    return [block for paragraphs in nested if (block := make_block(paragraphs))]


def make_block(paragraphs: list[list[Line]], turn: int = 0) -> Block | None:
    """Of the lines that have words, with boxes that fit them."""
    paragraphs = [kept for lines in paragraphs if (kept := [line for line in lines if line.words])]
    lines = [line for paragraph in paragraphs for line in paragraph]
    for line in lines:
        line.box = around(word.box for word in line.words)
    return Block(paragraphs, around(line.box for line in lines), turn) if lines else None


def _each(at: Any, level: int) -> Iterator[Any]:
    more = at is not None and not at.Empty(_tesserocr().RIL.BLOCK)
    while more:
        yield at
        more = at.Next(level)


def _text(at: Any, level: int) -> str:
    try:
        return "".join(clean(at.GetUTF8Text(level)).split()).translate(_MODERN)
    except RuntimeError:  # a word without text, such as a rule
        return ""
