"""Takes batches through all stages and screens lots, in this process or as a child of `ingest`."""

from contextlib import suppress

import msgspec

from textspur.outcome import TextspurError
from textspur.processes import meet_parent, without_pandas
from textspur.stages.artifacts import Batch
from textspur.stages.chunk import chunk
from textspur.stages.extract import extract
from textspur.stages.features import features
from textspur.stages.load import load
from textspur.stages.preprocess import preprocess
from textspur.stages.screen import Lot, screen
from textspur.storage.filesystems import plain_s3_errors
from textspur.workspace import Setup, Workspace


def process(workspace: Workspace, job: Batch | Lot) -> str:
    """Returns why the job failed, or ""."""
    try:
        with plain_s3_errors():
            if isinstance(job, Lot):
                screen(workspace, job)
            else:
                for stage in (extract, chunk, preprocess, features, load):
                    job = stage(workspace, job)
    except (TextspurError, OSError) as error:
        return str(error) or type(error).__name__
    return ""


def _serve() -> None:
    connection, setup = meet_parent(Setup)
    with without_pandas(), Workspace(setup) as workspace, suppress(EOFError, ConnectionError):
        while True:
            job = msgspec.json.decode(connection.recv_bytes(), type=Batch | Lot)
            connection.send_bytes(process(workspace, job).encode(errors="replace"))


if __name__ == "__main__":
    _serve()
