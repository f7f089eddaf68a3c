"""The process that parsers run in. It answers each file with a document or a refusal."""

import os
import resource
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection

import msgspec

from textspur.document import Document
from textspur.outcome import Reason, Refusal
from textspur.processes import meet_parent
from textspur.readers import read
from textspur.readers.oddities import flag_oddities
from textspur.readers.questions import Binding, Reading, Recognising
from textspur.readers.scan import recognise
from textspur.scan import Scan
from textspur.settings import Limits

# From a question, a file and the limits to an answer.
Job = Callable[[bytes, bytes, Limits], object]

_QUESTION = msgspec.json.Decoder(Reading | Recognising | Binding)
# The file whose pages are being recognised.
_kept: dict[str, bytes] = {}


def serve(connection: Connection, limits: Limits, job: Job) -> None:
    # The parent enforces both limits. These hold if it is killed, or is too slow to notice.
    ceiling = 2 * limits.memory_megabytes << 20
    resource.setrlimit(resource.RLIMIT_DATA, (ceiling, ceiling))
    # A core dump would leave a student's file on the disk.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    connection.send_bytes(b"ready")
    while True:
        try:
            question, data = connection.recv_bytes(), connection.recv_bytes()
        except EOFError, ConnectionError:
            return
        signal.alarm(limits.seconds + 5)
        connection.send_bytes(_answer(job, question, data, limits))
        signal.alarm(0)


def _read(asked: bytes, data: bytes, limits: Limits) -> Document | Scan | bytes | None:
    question = _QUESTION.decode(asked)
    if isinstance(question, Recognising):
        return _recognise(question, data, limits)
    _kept.clear()
    if isinstance(question, Binding):
        from textspur.readers.scan.pdf import searchable_pdf

        return searchable_pdf((data, at, question.scans.get(at)) for at in range(question.pages))
    document = read(data, limits, os.fsdecode(question.name), question.scans)
    flag_oddities(document)
    return document


def _recognise(question: Recognising, data: bytes, limits: Limits) -> Scan | None:
    from textspur.readers.scan.images import page_image

    if data:
        _kept.clear()
        _kept[question.file] = data
    if question.file not in _kept:
        return None
    image = page_image(_kept[question.file], question.page, limits)
    return recognise(image, question.language, question.likely)


def _answer(job: Job, question: bytes, data: bytes, limits: Limits) -> bytes:
    try:
        return msgspec.json.encode(job(question, data, limits))
    except Refusal as refusal:
        return msgspec.json.encode((refusal.reason, refusal.detail))
    except MemoryError:
        return msgspec.json.encode((Reason.OUT_OF_MEMORY, ""))
    except Exception as error:
        # The message could quote the file, so only the type is passed on.
        return msgspec.json.encode((Reason.CRASHED, f"It raised {type(error).__name__}."))


if __name__ == "__main__":
    serve(*meet_parent(Limits), _read)
