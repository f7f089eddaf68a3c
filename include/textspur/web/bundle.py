"""The reports of a list as one ZIP, sent while it is made."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from textspur.web.roster import Line

_STEM_CHARACTERS = 60


class _Outlet:
    """ZipFile sees that it cannot seek here, and so never goes back to what has been sent."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, data: bytes, /) -> int:
        self._pieces.append(data)
        return len(data)

    def flush(self) -> None: ...

    def close(self) -> None: ...

    def take(self) -> bytes:
        taken, self._pieces = b"".join(self._pieces), []
        return taken


def zipped(reports: Iterable[tuple[Line, bytes]]) -> Iterator[bytes]:
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (line, report) in enumerate(reports, 1):
            # The number keeps namesakes apart, and no name can lead out of the folder.
            stem = re.sub(r"[^\w-]+", "_", f"{line.students} {PurePosixPath(line.path).stem}")
            archive.writestr(f"{number:03}_{stem.strip('_')[:_STEM_CHARACTERS]}.html", report)
            yield outlet.take()
    yield outlet.take()
