"""A child process that talks to its parent through a pipe.

multiprocessing would import the caller's main script again, and is barred in Celery's workers.
"""

import fcntl
import gc
import os
import select
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, Pipe

import msgspec

# There is one process a core already.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
# Children free and take tens of megabytes again and again. glibc is to keep them, in huge pages.
_HEAP = (
    f"glibc.malloc.hugetlb=1:glibc.malloc.top_pad={16 << 20}"
    f":glibc.malloc.mmap_threshold={32 << 20}:glibc.malloc.trim_threshold={128 << 20}"
)


class Child:
    def __init__(self, module: str, greeting: object, *, mute: bool = False) -> None:
        """Run `module`, which gets `greeting` from `meet_parent`."""
        import psutil

        self.connection, theirs = Pipe()
        with theirs, _without_interrupts():
            self.process = psutil.Popen(
                # -P: the working folder may be the share, and nothing there may be imported.
                [sys.executable, "-P", "-m", module, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env={"GLIBC_TUNABLES": _HEAP, **os.environ, **_ONE_THREAD},
                # Nothing is sent here: its end tells the child that this process has died.
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL if mute else None,
            )
        with suppress(ConnectionError):  # a dead child shows when its answer is awaited
            self.connection.send_bytes(msgspec.json.encode(greeting))

    def close(self) -> None:
        """Let it end by itself."""
        self.connection.close()
        self.process.wait()
        self.process.stdin.close()

    def kill(self) -> None:
        import psutil

        with suppress(psutil.NoSuchProcess):
            for process in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.close()


@contextmanager
def _without_interrupts() -> Iterator[None]:
    """A child inherits this. Ctrl-C reaches the whole group, and the parent ends its children."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _end_with_parent() -> None:
    """When stdin is closed, Linux sends SIGIO, which ends even a child that is stuck in C."""
    signal.signal(signal.SIGIO, signal.SIG_DFL)
    fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([sys.stdin], [], [], 0)[0]:
        sys.exit(1)


class _NoPandas:
    """A None in sys.modules would not do: Cython takes that for the module."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


@contextmanager
def without_pandas() -> Iterator[None]:
    """pyarrow imports it just to rule out a Series, for a third of a second and 50 MB."""
    sys.meta_path.insert(0, finder := _NoPandas())
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


def meet_parent[T](greeting: type[T]) -> tuple[Connection, T]:
    _end_with_parent()
    # Readers and stages make many small objects and few cycles.
    gc.set_threshold(100_000, 20, 100)
    connection = Connection(int(sys.argv[1]))
    return connection, msgspec.json.decode(connection.recv_bytes(), type=greeting)
