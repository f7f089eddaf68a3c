"""The process that parsers run in. It answers each file with a document or a refusal."""

import gc
import os
import resource
import signal
from multiprocessing.connection import Connection

import msgspec

from textspur.outcome import Reason, Refusal
from textspur.processes import meet_parent
from textspur.readers import read
from textspur.readers.oddities import flag_oddities
from textspur.settings import Limits


def serve(connection: Connection, limits: Limits) -> None:
    # The parent enforces both limits. These hold if it is killed, or is too slow to notice.
    ceiling = 2 * limits.memory_megabytes << 20
    resource.setrlimit(resource.RLIMIT_DATA, (ceiling, ceiling))
    # A core dump would leave a student's file on the disk.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Readers make many small objects and few cycles.
    gc.set_threshold(50_000, 20, 100)
    connection.send_bytes(b"ready")
    while True:
        try:
            name, data = os.fsdecode(connection.recv_bytes()), connection.recv_bytes()
        except (EOFError, ConnectionError):
            return
        signal.alarm(limits.seconds + 5)
        connection.send_bytes(_answer(name, data, limits))
        signal.alarm(0)


def _answer(name: str, data: bytes, limits: Limits) -> bytes:
    try:
        document = read(data, limits, name)
        flag_oddities(document)
        return msgspec.json.encode(document)
    except Refusal as refusal:
        return msgspec.json.encode((refusal.reason, refusal.detail))
    except MemoryError:
        return msgspec.json.encode((Reason.OUT_OF_MEMORY, ""))
    except Exception as error:
        # The message could quote the file, so only the type is passed on.
        return msgspec.json.encode((Reason.CRASHED, f"It raised {type(error).__name__}."))


if __name__ == "__main__":
    serve(*meet_parent(Limits))
