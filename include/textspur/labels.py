"""What an archive says about a file: semester, course, submitters and date."""

import re
from datetime import datetime

from msgspec import Struct, structs

from textspur.keys import key_of
from textspur.semester import Semester

# What stands in the place of a submitter, and is none.
_NOBODY = re.compile(
    r"""[\W0x_]*|fehlt|folgt|extern\w*|keine?|ohne|offen|gast|guest|missing|tb[ad]|n\W?n\W?
    |anonym\w*|participant|teilnehmer\W?_?\s?(?:in)?|(?:gruppe|group|team)\W*\d*|student
    |\w*arbeit|\w*thesis|dissertation|bachelor|master|[bm]a|essay|paper|report|bericht|abgabe
    |do[ck]ument|final|draft|entwurf|version|scan|submission|assignment""",
    re.IGNORECASE | re.VERBOSE,
)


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
    """One submitter, or the members of a group, from two texts that may each list several.

    Two students with one identifier would pass for one, so what is not surely one is left out.
    """
    if re.fullmatch(r"\d{1,3}([.,'’\s])\d{3}(\1\d{3})*", identifiers):  # formatted as a number
        identifiers = re.sub(r"\D", "", identifiers)
    listed = re.sub(r"^'|(?<=\d)[.,]00?$", "", identifiers)
    keys = _split(listed, r"[;,&+\n]| und | and ")
    keys = [key for one in keys for key in _numbers(one) if not _NOBODY.fullmatch(key)]
    if numbered := [key for key in keys if re.search(r"\d", key)]:
        keys = [key for key in keys if key in numbered or key.islower()]
    elif any(" " in key for key in keys):  # names, not logins
        keys, names = [], names or identifiers
    people = [name for name in _split(names, r"[;&+\n]| und | and ") if not _NOBODY.fullmatch(name)]
    if not keys:
        return tuple(Submitter(None, name) for name in people)
    if people and len(people) != len(keys):
        people = _split(names, "," if len(keys) > 1 else "$")
    if len(people) != len(keys):
        return tuple(Submitter(key) for key in keys)
    return tuple(map(Submitter, keys, people, strict=True))


def _numbers(text: str) -> list[str]:
    """A slash or a space parts "1001/1002", but belongs to "2021/0457" and "21 4711"."""
    parts = _split(text, r"[/ ]")
    is_list = all(re.fullmatch(r"\w?(?!(?:19|20)\d\d$)\d{4,}", part) for part in parts)
    return parts if is_list and not re.match(r"(?:19|20)\d\d\b", text) else [text]


def _split(text: str, separator: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(separator, text) if part.strip()]


class Claim(Struct, frozen=True):
    """An examiner has given the labels. Their word orders only the work that they are granted."""

    # The keys of collections and courses.
    grants: tuple[int, ...]
    # Against all other work, the file counts as handed in then.
    arrived: datetime


class Labels(Struct, frozen=True, omit_defaults=True):
    semester: Semester | None = None
    course: str | None = None
    submitters: tuple[Submitter, ...] = ()
    submitted: datetime | None = None
    # Whether a manifest has had a row for the file.
    is_listed: bool = False
    claim: Claim | None = None

    def over(self, weaker: Labels) -> Labels:
        """These labels, with their gaps filled from `weaker`."""
        pairs = zip(structs.astuple(self), structs.astuple(weaker), strict=True)
        merged = Labels(*(ours or theirs for ours, theirs in pairs))
        match self.submitters, weaker.submitters:
            # The name beside another student number is another student's.
            case [Submitter(identifier, None)], [Submitter(other, str(name))] if other in (
                None,
                identifier,
            ) or str(other).startswith("moodle:"):
                return structs.replace(merged, submitters=(Submitter(identifier, name),))
        return merged

    def after(self, earlier: Labels) -> Labels:
        """What a manifest has said holds on when next semester's manifest takes its place."""
        return earlier.over(self) if earlier.is_listed and not self.is_listed else self

    def names_someone_else(self, other: Labels) -> bool:
        ours, theirs = (
            {submitter.identity or submitter.name for submitter in labels.submitters}
            for labels in (self, other)
        )
        return bool(ours and theirs) and ours.isdisjoint(theirs)
