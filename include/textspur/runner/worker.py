"""Takes batches through all stages, in this process or as a child of `ingest`."""

from contextlib import suppress

import msgspec

from textspur.outcome import TextspurError
from textspur.processes import meet_parent
from textspur.stages.artifacts import Batch
from textspur.stages.chunk import chunk
from textspur.stages.extract import extract
from textspur.stages.features import features
from textspur.stages.load import load
from textspur.stages.preprocess import preprocess
from textspur.workspace import Setup, Workspace


def process(workspace: Workspace, batch: Batch) -> str:
    """Returns why the batch failed, or ""."""
    try:
        for stage in (extract, chunk, preprocess, features, load):
            batch = stage(workspace, batch)
    except (TextspurError, OSError) as error:
        return str(error)
    return ""


def _serve() -> None:
    connection, setup = meet_parent(Setup)
    with Workspace(setup) as workspace, suppress(EOFError, ConnectionError):
        while True:
            batch = msgspec.json.decode(connection.recv_bytes(), type=Batch)
            connection.send_bytes(process(workspace, batch).encode(errors="replace"))


if __name__ == "__main__":
    _serve()
