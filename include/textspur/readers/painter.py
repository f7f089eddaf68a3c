"""Pages for any thread. PDFium is not thread-safe, and a file may hang or crash a decoder."""

from collections.abc import Callable
from threading import Lock

import msgspec
from msgspec import Struct, structs

from textspur.outcome import Reason, Refusal
from textspur.readers.parser import Guarded
from textspur.scan import Scan
from textspur.settings import Limits


class Question(Struct):
    # Names the content, and the reading of it that the spans belong to.
    file: str
    # Counts from 1.
    page: int
    # Of `Document.text`. None asks for the image.
    spans: list[tuple[int, int]] | None = None
    # The painter adds these when it sends the file.
    scans: dict[int, Scan] = {}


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
        super().__init__("textspur.readers.viewing", limits)
        self._lock = Lock()

    def view(
        self,
        question: Question,
        load: Callable[[], bytes],
        load_scans: Callable[[], dict[int, Scan]] = dict,
    ) -> View:
        """Raises `Refusal`. Nothing is loaded if the child has the file open."""
        # Otherwise one file that hangs would in time tie up every thread.
        if not self._lock.acquire(timeout=self._limits.seconds):
            raise Refusal(Reason.TIMEOUT)
        try:
            view = self.ask(msgspec.json.encode(question), b"", _ANSWER)
            if view is None:
                whole = structs.replace(question, scans=load_scans())
                view = self.ask(msgspec.json.encode(whole), load(), _ANSWER)
        finally:
            self._lock.release()
        if view is None:
            raise Refusal(Reason.EMPTY)
        return view
