"""Labels from a file's path: by the collection's pattern, or as Moodle and ILIAS name folders."""

import re
from collections.abc import Callable
from functools import lru_cache

from textspur.labels import Labels, Submitter, submitters_from
from textspur.outcome import TextspurError
from textspur.semester import Semester, find_semesters, parse_semester

_FIELDS = {
    # "WiSe 23/24" cannot be one folder's name, and ends up as two.
    "semester": r"[^/]*?\d\d(?:[_/-](?:\d\d){1,2}(?!\d))?|[^/]+?",
    "course": r"[^/]+?",
    "submitter": r"[^/]+?",
    "name": r"[^/]+?",
}
_WILDCARDS = {"**/": r"(?:.*/)?", "**": r".*", "*": r"[^/]*"}
_MOODLE = re.compile(
    r"(?P<team>(?:^|.*?/)(?:Gruppe|Group|Team|Standardgruppe|Default.group)(?![a-z])[^/-]*-)?"
    r"(?(team)|(?:^|.*?/))(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)"
)
_ILIAS = re.compile(
    r"(?:(?P<team>(?:^|.*/)Team \d+/)|(?:^|.*/)(?:Abgaben|Submissions)/"
    # Outside ILIAS's own folders, "Muster_Erika_Essay_2023" could be anything.
    r"|(?P<loose>.*\.(?i:zip)/(?:[^/]+/)?))"
    r"(?P<last>(?:(?:van|von|de[rnl]?|zu|da|di)_)*[^/_]+)_(?P<first>[^/_]+)_"
    r"(?P<login>(?(loose)[a-z\d])[^/]+)_(?(loose)(?!(?:19|20)\d\d/|\d/))\d+/"
)


def path_labeller(source: str, pattern: str | None) -> Callable[[str], Labels]:
    compiled = _compile(pattern) if pattern else None

    def label(path: str) -> Labels:
        found = Labels(_semester_of(source, path), submitters=_exported_submitters(path))
        match = compiled and compiled.match(path)
        return _from_match(match.groupdict()).over(found) if match else found

    return label


def _compile(pattern: str) -> re.Pattern[str]:
    if re.search(r"\*\*\*|\*\*/\*\*", pattern):  # matching it could take for ever
        raise TextspurError("The pattern has *** or **/**. Write ** once.")
    expression, seen = "", set()
    for part in re.split(r"(\{[^}]*\}|\*\*/|\*\*|\*)", pattern.replace("\\", "/").strip("/")):
        if part.startswith("{"):
            field = part[1:-1].lower()
            if field not in _FIELDS or field in seen:
                fields = ", ".join(f"{{{name}}}" for name in _FIELDS)
                raise TextspurError(f"The pattern has {part}, but may have {fields}, once each.")
            seen.add(field)
            expression += f"(?P<{field}>{_FIELDS[field]})"
        else:
            expression += _WILDCARDS.get(part) or re.escape(part)
    # A pattern may stop at a folder, and may leave out the extension.
    return re.compile(expression + r"(?:/|\.\w+$|$)", re.I)


def _from_match(fields: dict[str, str]) -> Labels:
    names = fields.get("name", "").replace("_", " ")
    identifiers = fields.get("submitter", "")
    if not re.search(r"\d", identifiers) and not identifiers.islower():
        # "Müller" in "Müller_Anna.pdf" is no login, and must not make two Müllers one.
        identifiers, names = "", names or identifiers
    submitters = submitters_from(identifiers, names)
    return Labels(parse_semester(fields.get("semester", "")), fields.get("course"), submitters)


def _semester_of(source: str, path: str) -> Semester | None:
    """Folders outrank the file's name, which may well mention an earlier semester."""
    folder, _, name = path.rpartition("/")
    nearest_above = "/".join(source.split("/")[-2:])
    found = _in_folders(folder) or _in_folders(nearest_above) or find_semesters(name)
    return next(iter(found)) if len(found) == 1 else None


@lru_cache(maxsize=1024)
def _in_folders(folders: str) -> set[Semester]:
    return find_semesters(folders)


def team_of(path: str) -> str | None:
    """The start that the paths of one team's members share in an export."""
    match = _export(path)
    return match["team"] if match else None


def _export(path: str) -> re.Match[str] | None:
    if "_" not in path:
        return None
    return (_MOODLE if "_assignsubmission_" in path else _ILIAS).match(path)


def _exported_submitters(path: str) -> tuple[Submitter, ...]:
    if not (match := _export(path)):
        return ()
    if match.re is _MOODLE:
        # Moodle's number is the participant's id in one assignment, not a student number.
        return submitters_from(f"moodle:{match['id']}", match["name"].replace("_", " "))
    return submitters_from(match["login"], f"{match['first']} {match['last']}".replace("_", " "))
