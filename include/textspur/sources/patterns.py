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
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)")
_ILIAS = re.compile(
    # Outside its own folders, "Muster_Erika_Essay_2023" could be anything.
    r"(?:(?P<own>(?:^|/)(?:Abgaben|Submissions|Team \d+)/)|\.zip/(?:[^/]+/)*?)"
    r"(?P<last>[^/_]+)_(?P<first>[^/_]+)_(?P<login>[^/]+)_(?(own)|(?!(?:19|20)\d\d/))\d+/",
    re.I,
)


def path_labeller(source: str, pattern: str | None) -> Callable[[str], Labels]:
    compiled = _compile(pattern) if pattern else None

    def label(path: str) -> Labels:
        found = Labels(_semester_of(source, path), submitters=_exported_submitters(path))
        match = compiled and compiled.match(path)
        return _from_match(match.groupdict()).over(found) if match else found

    return label


def _compile(pattern: str) -> re.Pattern[str]:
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
    submitters = submitters_from(fields.get("submitter", ""), names)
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


def _exported_submitters(path: str) -> tuple[Submitter, ...]:
    if match := _MOODLE.search(path):
        # Moodle's number is the participant's id in one assignment, not a student number.
        return (Submitter(f"moodle:{match['id']}", match["name"].replace("_", " ")),)
    if match := _ILIAS.search(path):
        return (Submitter(match["login"], f"{match['first']} {match['last']}"),)
    return ()
