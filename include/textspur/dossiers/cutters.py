"""A few guarded children that work on the pages of one dossier, each in a thread of its own."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue
from typing import Any, Self

from msgspec import json

from textspur.dossiers import objects
from textspur.dossiers.questions import Count, Draw, Drawing, Question, Read, Reading
from textspur.outcome import Reason, Refusal
from textspur.readers.parser import Guarded
from textspur.workspace import Workspace

_ANSWERS: dict[type[Question], json.Decoder[Any]] = {
    Count: json.Decoder(int | tuple[Reason, str] | None),
    Read: json.Decoder(Reading | tuple[Reason, str] | None),
    Draw: json.Decoder(Drawing | tuple[Reason, str] | None),
}


class Cutters:
    """A child starts only when it is needed. Use it as a context manager."""

    def __init__(self, workspace: Workspace, cores: int = 1) -> None:
        # Opened now, so that the threads share them.
        self._store, _ = workspace.store, workspace.warehouse
        limits = workspace.settings.limits
        self._children = [Guarded("textspur.dossiers.child", limits) for _ in range(cores)]
        self._free: LifoQueue[Guarded] = LifoQueue()
        for child in self._children:
            self._free.put(child)
        self._threads = ThreadPoolExecutor(cores)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(cancel_futures=True)
        for child in self._children:
            child.close()

    def map[T, R](self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        return self._threads.map(work, items)

    def ask(self, question: Question, data: bytes = b"") -> Any:
        """Raises `Refusal`. Without `data`, the file comes from storage if need be."""
        asked, decoder = json.encode(question), _ANSWERS[type(question)]
        child = self._free.get()
        try:
            answer = child.ask(asked, data, decoder)
            if answer is None:
                answer = child.ask(asked, self._stored(question.sha256), decoder)
        finally:
            self._free.put(child)
        return answer

    def _stored(self, sha256: str) -> bytes:
        try:
            if data := self._store.read(objects.file_key(sha256)):
                return data
        except FileNotFoundError:
            pass
        raise Refusal(Reason.UNREADABLE, "Its copy in storage is missing.")
