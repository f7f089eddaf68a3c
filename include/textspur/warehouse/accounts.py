"""Accounts of the web app, and what has been granted to them."""

import re
import unicodedata
from enum import StrEnum

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from textspur.keys import key_of
from textspur.messages.said import SaidError
from textspur.warehouse.accounts_schema import (
    app_account,
    app_credential,
    app_grant,
    app_login_attempt,
)
from textspur.warehouse.dimensions import collection_key, course_key
from textspur.warehouse.schema import NAME_LENGTH
from textspur.warehouse.writes import upsert

_NAME = re.compile(r"\w[\w.@+-]{0,63}")


class Role(StrEnum):
    ADMIN = "admin"
    EXAMINER = "examiner"


class Scope(StrEnum):
    COLLECTION = "collection"
    COURSE = "course"


class Grant(Struct, frozen=True):
    scope: Scope
    name: str
    key: int


class Account(Struct, frozen=True):
    key: int
    name: str
    role: Role
    has_password: bool
    airflow_user: str | None
    grants: list[Grant]


class AccountError(SaidError):
    section = "accounts"


def account_key(name: str) -> int:
    return key_of("account", _plain(name).casefold())


def accounts(connection: Connection, *conditions: ColumnElement[bool]) -> list[Account]:
    query = (
        select(app_account, app_grant.c.name.label("target"), *app_grant.c["scope", "target_key"])
        .outerjoin(app_grant)
        .where(*conditions)
        .order_by(app_account.c.name, app_grant.c.scope, app_grant.c.name)
    )
    found: dict[int, Account] = {}
    for row in connection.execute(query):
        key, has_password = row.account_key, bool(row.password_hash)
        account = Account(key, row.name, Role(row.role), has_password, row.airflow_user, [])
        account = found.setdefault(key, account)
        if row.scope:
            account.grants.append(Grant(Scope(row.scope), row.target, row.target_key))
    return list(found.values())


def account_named(connection: Connection, name: str) -> Account:
    if found := accounts(connection, app_account.c.account_key == account_key(name)):
        return found[0]
    raise AccountError("unknown", name=name)


def add_account(connection: Connection, name: str, role: Role, password_hash: str | None) -> None:
    name, key = _plain(name), account_key(name)
    if not _NAME.fullmatch(name):
        raise AccountError("bad_name")
    if accounts(connection, app_account.c.account_key == key):
        raise AccountError("taken", name=name)
    row = {"account_key": key, "name": name, "role": role.value, "password_hash": password_hash}
    connection.execute(insert(app_account).values(row))


def remove_account(connection: Connection, name: str) -> None:
    key = account_named(connection, name).key
    for table in (app_credential, app_account):
        connection.execute(delete(table).where(table.c.account_key == key))


def set_role(connection: Connection, name: str, role: Role) -> None:
    _change(connection, name, role=role.value)


def set_password(connection: Connection, name: str, password_hash: str) -> None:
    """Ends the account's sessions, since whoever knew the old password may hold one."""
    key, credential = _change(connection, name, password_hash=password_hash), app_credential.c
    sessions = credential.account_key == key, credential.kind == "session"
    connection.execute(delete(app_credential).where(*sessions))
    connection.execute(delete(app_login_attempt).filter_by(name_key=key))


def map_airflow_user(connection: Connection, name: str, airflow_user: str) -> None:
    """An empty `airflow_user` ends the mapping."""
    user = _short(airflow_user.strip()) if airflow_user.strip() else None
    others = app_account.c.airflow_user == user, app_account.c.account_key != account_key(name)
    if user and (mapped := accounts(connection, *others)):
        raise AccountError("mapped", user=user, name=mapped[0].name)
    _change(connection, name, airflow_user=user)


def grant(connection: Connection, name: str, scope: Scope, target: str) -> None:
    row = {
        "account_key": account_named(connection, name).key,
        "target_key": _target_key(scope, target),
        "scope": scope.value,
        "name": _short(_plain(target)),
    }
    upsert(connection, app_grant, [row])


def revoke(connection: Connection, name: str, scope: Scope, target: str) -> None:
    its = app_grant.c.account_key == account_named(connection, name).key
    granted = app_grant.c.target_key == _target_key(scope, target)
    if not connection.execute(delete(app_grant).where(its, granted)).rowcount:
        raise AccountError("not_granted", name=name, target=target)


def _target_key(scope: Scope, target: str) -> int:
    name = _plain(target)
    return course_key(name) if scope == Scope.COURSE else collection_key(name)


def _change(connection: Connection, name: str, /, **columns: str | None) -> int:
    key = account_named(connection, name).key
    connection.execute(update(app_account).where(app_account.c.account_key == key).values(columns))
    return key


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())


def _short(text: str) -> str:
    if not 0 < len(text) <= NAME_LENGTH:
        raise AccountError("bad_length", most=NAME_LENGTH)
    return text
