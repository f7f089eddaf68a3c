"""The groups of submissions that findings link, each laid out for a picture."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from sqlalchemy import Connection, Row, or_, select

from textspur.warehouse.schema import fact_finding, fact_submission
from textspur.web.viewer import Viewer

# More do not fit around a circle.
MOST_DRAWN = 36


class Member(Struct):
    key: int
    # None outside the viewer's grants.
    path: str | None
    is_in_course: bool
    number: int = 0
    # From -1 to 1.
    x: float = 0
    y: float = 0


class Link(Struct):
    member: Member
    source: Member
    share: float
    has_traces: bool
    is_directed: bool


class Group(Struct):
    members: list[Member]
    # The strongest first.
    links: list[Link]


def groups_of(connection: Connection, viewer: Viewer, course_key: int) -> list[Group]:
    """The strongest first. Sources in other courses belong too: a class often shares one."""
    members: dict[int, Member] = {}
    links: dict[frozenset[int], Link] = {}
    for row in _findings(connection, viewer, course_key):
        key, other = row.submission_key, row.source_submission_key
        path = row.source_path if row.is_granted else None
        is_in_course = bool(row.is_granted) and row.course_key == course_key
        member = members.setdefault(key, Member(key, row.path, True))
        source = members.setdefault(other, Member(other, path, is_in_course))
        has_traces = bool(row.is_granted and row.trace_weight)
        link = Link(member, source, row.share, has_traces, row.direction != "unknown")
        links.setdefault(frozenset((key, other)), link)
    return [_laid_out(its) for its in _connected(list(links.values()))]


def _findings(connection: Connection, viewer: Viewer, course_key: int) -> Sequence[Row]:
    finding, ours, theirs = fact_finding.c, fact_submission, fact_submission.alias("theirs")
    query = (
        select(*finding["submission_key", "source_submission_key", "share", "trace_weight"])
        .add_columns(finding.direction, ours.c.path, theirs.c.path.label("source_path"))
        .add_columns(theirs.c.course_key, viewer.sees(theirs).label("is_granted"))
        .join(ours, ours.c.submission_key == finding.submission_key)
        .join(theirs, theirs.c.submission_key == finding.source_submission_key)
        .where(ours.c.course_key == course_key, ours.c.is_current, viewer.sees())
        .where(finding.review.in_(("open", "confirmed")))
        .where(or_(finding.share > 0, viewer.sees(theirs)))
        .order_by(finding.share.desc(), finding.trace_weight.desc(), ours.c.path, theirs.c.path)
    )
    return connection.execute(query).all()


def _connected(links: list[Link]) -> Iterable[list[Link]]:
    parents: dict[int, int] = {}

    def root(key: int) -> int:
        while (parent := parents.get(key, key)) != key:
            parents[key] = key = parents.get(parent, parent)
        return key

    for link in links:
        parents[root(link.member.key)] = root(link.source.key)
    groups: dict[int, list[Link]] = {}
    for link in links:
        groups.setdefault(root(link.member.key), []).append(link)
    return groups.values()


def _laid_out(links: list[Link]) -> Group:
    """On a circle, with the one that most of them are linked to in the middle."""
    ends = [one for link in links for one in (link.source, link.member)]
    members = list({one.key: one for one in ends}.values())
    ((hub, most), (_, second)) = Counter(one.key for one in ends).most_common(2)
    has_hub = most > max(second, 2)
    members.sort(key=lambda one: not (has_hub and one.key == hub))
    around = members[has_hub:MOST_DRAWN]
    # With an odd number of places, no line runs through the middle.
    places = len(around) | has_hub
    for place, member in enumerate(around):
        angle = 2 * math.pi * place / places
        member.x, member.y = -math.cos(angle), -math.sin(angle)
    for number, member in enumerate(members, 1):
        member.number = number
    return Group(members, links)
