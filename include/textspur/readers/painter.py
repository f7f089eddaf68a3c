"""A PDF's pages for any thread. PDFium is not thread-safe, and a file may hang or crash it."""

from collections.abc import Callable
from threading import Lock

import msgspec
from msgspec import Struct, structs

from textspur.outcome import Reason, Refusal
from textspur.readers.parser import Guarded
from textspur.settings import Limits


class Question(Struct):
    sha256: str
    # Counts from 1.
    page: int
    # Of `Document.text`. None asks for the image.
    spans: list[tuple[int, int]] | None = None


class View(Struct):
    """A page as it is displayed, in points from its top left."""

    width: float
    height: float
    # WebP.
    image: bytes = b""
    # For each span: left, top, right and bottom of its part of each line.
    marks: list[list[tuple[float, float, float, float]]] = []


_ANSWER = msgspec.json.Decoder(View | tuple[Reason, str] | None)


class Painter(Guarded):
    """Nothing is written to disk, so an erasure has nothing more to find."""

    def __init__(self, limits: Limits, seconds: int) -> None:
        limits = structs.replace(limits, seconds=min(seconds, limits.seconds))
        super().__init__("textspur.readers.pdf.viewing", limits)
        self._lock = Lock()

    def view(self, question: Question, load: Callable[[], bytes]) -> View:
        """Raises `Refusal`. `load` is called only if the child does not have the file open."""
        # Otherwise one file that hangs would in time tie up every thread.
        if not self._lock.acquire(timeout=self._limits.seconds):
            raise Refusal(Reason.TIMEOUT)
        try:
            asked = msgspec.json.encode(question)
            view = self.ask(asked, b"", _ANSWER) or self.ask(asked, load(), _ANSWER)
        finally:
            self._lock.release()
        if view is None:
            raise Refusal(Reason.EMPTY)
        return view
