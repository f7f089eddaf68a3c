"""Parse in a reused child process, so that a hang or a crash costs one file."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Self
from uuid import uuid4

import msgspec
import psutil

from textspur.document import Document
from textspur.outcome import Reason, Refusal, TextspurError
from textspur.processes import Child
from textspur.readers.questions import Binding, Reading, Recognising
from textspur.readers.scan.languages import require
from textspur.scan import Scan
from textspur.settings import Limits

_ANSWER = msgspec.json.Decoder(Document | tuple[Reason, str])
_SCAN = msgspec.json.Decoder(Scan | tuple[Reason, str] | None)
_PDF = msgspec.json.Decoder(bytes | tuple[Reason, str])
# A child may also be killed from outside, such as by a system that is short of memory.
_ATTEMPTS = 3
_WATCH_SECONDS = 0.1
# PDFium never gives memory back, so a child that has grown is replaced between files.
_RETIRE_BYTES = 400 << 20


class Guarded:
    """Starts its child when the first file comes. Use it as a context manager."""

    def __init__(self, module: str, limits: Limits) -> None:
        """`module` calls `child.serve`."""
        self._module, self._limits = module, limits
        self._child: Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ask(
        self, question: bytes, data: bytes, decoder: msgspec.json.Decoder[Any], kept: int = 0
    ) -> Any:
        """Return the child's answer about a file, or raise `Refusal`, which comes as a tuple.

        The child may keep `kept` bytes for the next question without counting as grown.
        """
        for _ in range(_ATTEMPTS):
            with suppress(EOFError, OSError, psutil.NoSuchProcess):
                answer = decoder.decode(self._exchange(question, data, kept))
                if isinstance(answer, tuple):
                    raise Refusal(*answer)
                return answer
        raise Refusal(Reason.CRASHED)

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None

    def _exchange(self, question: bytes, data: bytes, kept: int) -> bytes:
        child = self._child or self._start()
        try:
            child.connection.send_bytes(question)
            child.connection.send_bytes(data)
            self._watch(child)
            answer = child.connection.recv_bytes()
            if child.process.memory_info().rss > _RETIRE_BYTES + kept:
                self.close()
        except BaseException:
            self.close()
            raise
        return answer

    def _start(self) -> Child:
        # Parsers' warnings quote the file, and must not reach a log.
        try:
            child = self._child = Child(self._module, self._limits, mute=True)
            child.connection.recv_bytes()
        except EOFError, OSError:
            # Otherwise a broken installation would pass for an archive of broken files.
            self.close()
            raise TextspurError("The parser did not start. Is the installation whole?") from None
        return child

    def _watch(self, child: Child) -> None:
        seconds, megabytes = self._limits.seconds, self._limits.memory_megabytes
        deadline = time.monotonic() + seconds
        while not child.connection.poll(_WATCH_SECONDS):
            if time.monotonic() > deadline:
                raise Refusal(Reason.TIMEOUT, f"The limit is {seconds} s.")
            if child.process.memory_info().rss > megabytes << 20:
                raise Refusal(Reason.OUT_OF_MEMORY, f"The limit is {megabytes} MB.")


class Parser(Guarded):
    def __init__(self, limits: Limits) -> None:
        super().__init__("textspur.readers.child", limits)

    def read(
        self, data: bytes, name: str = "", scans: Mapping[int, Scan] | None = None
    ) -> Document:
        """Return the file's document, or raise `Refusal`. It never runs OCR."""
        question = Reading(os.fsencode(name), dict(scans or {}))
        return self.ask(msgspec.json.encode(question), data, _ANSWER)

    def recognise(
        self, data: bytes, pages: Iterable[int], language: str | None
    ) -> Iterator[tuple[int, Scan]]:
        """OCR, with a deadline for each page. One that fails comes with `Scan.failure` set.

        Raises `Refusal` only where the engine or the language is missing.
        """
        require(language)
        file, likely = uuid4().hex, ""
        for page in pages:
            asked = msgspec.json.encode(Recognising(file, page, language, likely))
            try:
                scan = self.ask(asked, b"", _SCAN, len(data)) or self.ask(
                    asked, data, _SCAN, len(data)
                )
            except Refusal as refusal:
                if refusal.reason is Reason.OCR_MISSING:
                    raise
                scan = Scan(width=0, height=0, failure=refusal.reason)
            likely = scan.language if scan.blocks else likely
            yield page, scan

    def searchable_pdf(self, data: bytes, pages: int, scans: Mapping[int, Scan]) -> bytes:
        """Of a PDF or an image file that has so many pages. Raises `Refusal`."""
        return self.ask(msgspec.json.encode(Binding(pages, dict(scans))), data, _PDF)

    def read_whole(self, data: bytes, name: str = "", language: str | None = None) -> Document:
        """With its scanned pages read, for a caller who stores nothing."""
        return self.read_with_scans(data, name, language)[0]

    def read_with_scans(
        self, data: bytes, name: str = "", language: str | None = None
    ) -> tuple[Document, dict[int, Scan]]:
        document = self.read(data, name)
        if not document.scanned_pages:
            return document, {}
        try:
            scans = dict(self.recognise(data, document.scanned_pages, language))
        except Refusal as refusal:
            return lacking_ocr(document, refusal), {}
        return self.read(data, name, scans), scans


def lacking_ocr(document: Document, refusal: Refusal) -> Document:
    """Even one page that could not be read must show, but not hide another shortfall."""
    if document.reason not in (None, Reason.OCR_PENDING):
        return document
    return msgspec.structs.replace(document, reason=refusal.reason, detail=refusal.detail)
