"""A document that comes in a request: what its caller says, and the files in its bytes."""

from collections.abc import Iterator
from datetime import datetime
from typing import IO

from msgspec import Struct

from textspur.labels import Claim
from textspur.messages.said import SaidError
from textspur.outcome import Reason, Refusal
from textspur.settings import Kind, Limits
from textspur.sources.archives import Members, list_members, refuse_oversize
from textspur.sources.fetch import refuse
from textspur.sources.file import File, Given, relative, shown
from textspur.sources.labelling import Labeller, Source
from textspur.sources.walk import is_system_path


class Upload(Struct, frozen=True, kw_only=True):
    collection: str
    # What the collection holds, if it is new.
    kind: Kind | None = None
    given: Given
    account: str
    # The submission date, unless one is given.
    received: datetime
    revives: bool = False
    # Set where an examiner sends it.
    claim: Claim | None = None


class Rejected(SaidError):
    section = "upload.error"


def unpacked(
    stream: IO[bytes], name: str, limits: Limits, most: int | None = None
) -> Iterator[tuple[File, bytes]]:
    """The file or a ZIP's members, one at a time, with the place in the ZIP as their location."""
    parts = shown(name).replace("\\", "/").split("/")
    path = "/".join(part for part in parts if part not in ("", ".", "..")) or "unnamed"
    whole = File(location=path, size=stream.seek(0, 2))
    stream.seek(0)
    members = list_members(whole, stream, limits)
    if members is None:
        refuse_oversize(whole.size, limits)
        whole.reason = Reason.SYSTEM_FILE if is_system_path(path) else None
    elif most and sum(not member.reason for member in members) > most:
        raise Rejected("too_many", most=most)
    archive, files = members and Members(stream, limits), members or [whole]
    labeller = Labeller(Source("", Kind.SUBMISSIONS, ""), (f.location for f in files), [], [])
    for file in files:
        labeller.label(file)
        file.location, data = relative(file.path, path), b""
        try:
            if archive and not file.reason:
                data = archive.read(file.members)
            elif not file.reason:
                stream.seek(0)
                data = stream.read()
        except Refusal as refusal:
            refuse(file, refusal)
        yield file, data
