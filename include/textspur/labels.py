"""What an archive says about a file: semester, course, submitters and date."""

import re
from datetime import datetime

from msgspec import Struct, structs

from textspur.keys import key_of
from textspur.semester import Semester


class Submitter(Struct, frozen=True):
    identifier: str | None
    name: str | None = None

    def key(self, file_key: int) -> int:
        """Namesakes are not one person, so a name alone is a submitter of just this file."""
        return self.identity or key_of("submitter", self.name, file_key)

    @property
    def identity(self) -> int | None:
        if not self.identifier:
            return None
        # Spreadsheets drop the leading zeros of a student number.
        return key_of("submitter", re.sub(r"^0+(?=\d+$)", "", self.identifier.casefold()))


def submitters_from(identifiers: str, names: str) -> tuple[Submitter, ...]:
    """One submitter, or the members of a group, from two texts that may each list several."""
    if re.fullmatch(r"\d{1,3}([.,'’\s])\d{3}(\1\d{3})*", identifiers):  # formatted as a number
        identifiers = re.sub(r"\D", "", identifiers)
    listed = re.sub(r"^'|(?<=\d)[.,]00?$", "", identifiers)
    keys = _split(listed, r"[;,&+/\n]| und | and |(?<=\d) (?=\w?\d{4})")
    if any(" " in key and not re.search(r"\d", key) for key in keys):  # names, not logins
        keys, names = [], names or identifiers
    people: list[str] = _split(names, r"[;&+\n]| und | and ")
    if not keys:
        return tuple(Submitter(None, name) for name in people)
    if len(people) != len(keys):
        people = _split(names, "," if len(keys) > 1 else "$")
    if len(people) != len(keys):
        return tuple(Submitter(key) for key in keys)
    return tuple(map(Submitter, keys, people))


def _split(text: str, separator: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(separator, text) if part.strip()]


class Labels(Struct, frozen=True, omit_defaults=True):
    semester: Semester | None = None
    course: str | None = None
    submitters: tuple[Submitter, ...] = ()
    submitted: datetime | None = None

    def over(self, weaker: "Labels") -> "Labels":
        """These labels, with their gaps filled from `weaker`."""
        pairs = zip(structs.astuple(self), structs.astuple(weaker), strict=True)
        return Labels(*(ours or theirs for ours, theirs in pairs))

    def names_someone_else(self, other: "Labels") -> bool:
        ours, theirs = (
            {submitter.identity or submitter.name for submitter in labels.submitters}
            for labels in (self, other)
        )
        return bool(ours and theirs) and ours.isdisjoint(theirs)
