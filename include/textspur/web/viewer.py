"""Who is looking, and the one rule for what they may see."""

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, FromClause, Row, false, or_, select, true

from textspur.warehouse.accounts import Account, Role, Scope
from textspur.warehouse.orders import within
from textspur.warehouse.schema import fact_finding, fact_submission
from textspur.web.problem import Problem


class Viewer(Struct, frozen=True):
    account: str
    role: Role
    language: str
    collection_keys: frozenset[int] = frozenset()
    course_keys: frozenset[int] = frozenset()

    @classmethod
    def of(cls, account: Account, language: str) -> Viewer:
        collections, courses = (
            frozenset(grant.key for grant in account.grants if grant.scope == scope)
            for scope in (Scope.COLLECTION, Scope.COURSE)
        )
        return cls(account.name, account.role, language, collections, courses)

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def has_grants(self) -> bool:
        return self.is_admin or bool(self.collection_keys or self.course_keys)

    def sees(self, submission: FromClause = fact_submission) -> ColumnElement[bool]:
        """The condition on fact_submission, or an alias of it. It is never NULL."""
        if self.is_admin:
            return true()
        collection, course = submission.c.collection_key, submission.c.course_key
        granted: list[ColumnElement[bool]] = [false()]
        if self.collection_keys:
            granted.append(collection.in_(self.collection_keys))
        if self.course_keys:
            granted.append(course.is_not(None) & course.in_(self.course_keys))
        return or_(*granted)

    def sees_finding(self, source: FromClause) -> ColumnElement[bool]:
        """Of a source elsewhere only passages are shown, so a finding of traces alone is not."""
        finding = fact_finding.c
        has_text = finding.passages > 0, finding.own_share > 0, finding.trace_weight == 0
        return or_(self.sees(source), *has_text)

    def sees_order(self) -> ColumnElement[bool]:
        """The condition on app_order."""
        return true() if self.is_admin else within(self.collection_keys)

    def submission(self, connection: Connection, key: int) -> Row:
        """A row of fact_submission. One that is out of sight looks like one that is not there."""
        query = select(fact_submission).where(fact_submission.c.submission_key == key, self.sees())
        if row := connection.execute(query).first():
            return row
        raise Problem(404)
