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
from textspur.settings import Limits

# From a question, a file and the limits to an answer.
Job = Callable[[bytes, bytes, Limits], object]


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
        except (EOFError, ConnectionError):
            return
        signal.alarm(limits.seconds + 5)
        connection.send_bytes(_answer(job, question, data, limits))
        signal.alarm(0)


def _read(name: bytes, data: bytes, limits: Limits) -> Document:
    document = read(data, limits, os.fsdecode(name))
    flag_oddities(document)
    return document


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
