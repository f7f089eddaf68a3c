"""Parse in a reused child process, so that a hang or a crash costs one file."""

import os
import time
from typing import Any, Self

import msgspec
import psutil

from textspur.document import Document
from textspur.outcome import Reason, Refusal, TextspurError
from textspur.processes import Child
from textspur.settings import Limits

_ANSWER = msgspec.json.Decoder(Document | tuple[Reason, str])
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

    def ask(self, question: bytes, data: bytes, decoder: msgspec.json.Decoder[Any]) -> Any:
        """Return the child's answer about a file, or raise `Refusal`, which comes as a tuple."""
        child = self._child or self._start()
        try:
            child.connection.send_bytes(question)
            child.connection.send_bytes(data)
            self._watch(child)
            answer = decoder.decode(child.connection.recv_bytes())
            if child.process.memory_info().rss > _RETIRE_BYTES:
                self.close()
        except BaseException as error:
            self.close()
            if isinstance(error, EOFError | ConnectionError | psutil.NoSuchProcess):
                raise Refusal(Reason.CRASHED) from None
            raise
        if isinstance(answer, tuple):
            raise Refusal(*answer)
        return answer

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None

    def _start(self) -> Child:
        # Parsers' warnings quote the file, and must not reach a log.
        child = self._child = Child(self._module, self._limits, mute=True)
        try:
            child.connection.recv_bytes()
        except (EOFError, ConnectionError):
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

    def read(self, data: bytes, name: str = "") -> Document:
        """Return the file's document, or raise `Refusal`."""
        return self.ask(os.fsencode(name), data, _ANSWER)
