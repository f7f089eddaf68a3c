"""Passwords, sessions, API tokens and the throttle on logins. No secret is stored in the clear."""

import hashlib
import hmac
import secrets
import threading
import unicodedata
from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, delete, func, insert, or_, select

from textspur.keys import key_of
from textspur.warehouse.accounts import (
    Account,
    AccountError,
    account_key,
    account_named,
    accounts,
)
from textspur.warehouse.accounts_schema import app_account, app_credential, app_login_attempt
from textspur.warehouse.database import Warehouse
from textspur.warehouse.schema import NAME_LENGTH
from textspur.warehouse.writes import now

CredentialKind = Literal["session", "token"]

SHORTEST_PASSWORD = 12
SESSION_LIFE = timedelta(hours=12)
SECRET_PREFIX = "tsp_"
THROTTLE_WINDOW = timedelta(minutes=15)
# The limit on a name alone is the looser one, so that a stranger cannot easily lock its owner out.
_FAILURES_OF_BOTH, _FAILURES_OF_NAME, _FAILURES_OF_ADDRESS = 5, 25, 50
# scrypt's n, r and p. A hash takes 32 MB, so few run at once.
_COST = 2**15, 8, 3
_HASHING = threading.Semaphore(2)
_TOKEN_ID_LENGTH = 12


class Token(Struct, frozen=True):
    id: str
    label: str
    created: datetime


class Throttled(Exception):
    """Too many logins have failed of late."""


def hash_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise AccountError("short_password", least=SHORTEST_PASSWORD)
    return _scrypt(password, secrets.token_hex(16), *_COST)


def check_password(warehouse: Warehouse, name: str, password: str, address: str) -> bool:
    """An unknown name is throttled like a known one, and takes as long."""
    key, place, attempt = account_key(name), key_of("address", address), app_login_attempt.c
    _count_attempt(warehouse, key, place)
    with warehouse.reading() as connection:
        known = select(app_account.c.password_hash).where(app_account.c.account_key == key)
        stored = connection.scalar(known)
    _, *cost, salt, _ = stored.split("$") if stored else ("", *_COST, "00", "")
    if not hmac.compare_digest(_scrypt(password, str(salt), *map(int, cost)), stored or ""):
        return False
    own = delete(app_login_attempt).where(attempt.name_key == key, attempt.address_key == place)
    warehouse.write(lambda connection: connection.execute(own))
    return True


def issue(connection: Connection, name: str, kind: CredentialKind, label: str = "") -> str:
    """A new secret, which cannot be shown again."""
    secret = SECRET_PREFIX + secrets.token_urlsafe(32)
    row = {
        "secret_hash": _digest(secret),
        "account_key": account_named(connection, name).key,
        "kind": kind,
        "label": label.strip()[:NAME_LENGTH],
        "created": now(),
        "expires": now() + SESSION_LIFE if kind == "session" else None,
    }
    connection.execute(delete(app_credential).where(app_credential.c.expires <= now()))
    connection.execute(insert(app_credential).values(row))
    return secret


def holder(connection: Connection, kind: CredentialKind, secret: str) -> Account | None:
    credential = app_credential.c
    owner = select(credential.account_key).where(
        credential.secret_hash == _digest(secret),
        credential.kind == kind,
        or_(credential.expires.is_(None), credential.expires > now()),
    )
    found = accounts(connection, app_account.c.account_key == owner.scalar_subquery())
    return found[0] if found else None


def end_session(connection: Connection, secret: str) -> None:
    ended = app_credential.c.secret_hash == _digest(secret), app_credential.c.kind == "session"
    connection.execute(delete(app_credential).where(*ended))


def tokens(connection: Connection, name: str) -> list[Token]:
    credential = app_credential.c
    query = (
        select(*credential["secret_hash", "label", "created"])
        .where(credential.account_key == account_key(name), credential.kind == "token")
        .order_by(credential.created, credential.label)
    )
    return [Token(row[0][:_TOKEN_ID_LENGTH], *row[1:]) for row in connection.execute(query)]


def revoke_token(connection: Connection, name: str, token_id: str) -> None:
    credential = app_credential.c
    its = credential.account_key == account_named(connection, name).key, credential.kind == "token"
    named = func.substr(credential.secret_hash, 1, _TOKEN_ID_LENGTH) == token_id
    if not connection.execute(delete(app_credential).where(*its, named)).rowcount:
        raise AccountError("no_token", name=name)


def _count_attempt(warehouse: Warehouse, name_key: int, address_key: int) -> None:
    """It is on record before it is judged, or many guesses at once would all pass."""
    attempt = app_login_attempt.c

    def record(connection: Connection) -> int:
        old = attempt.happened < now() - THROTTLE_WINDOW
        connection.execute(delete(app_login_attempt).where(old))
        row = {"name_key": name_key, "address_key": address_key, "happened": now()}
        return connection.execute(insert(app_login_attempt).values(row)).lastrowid

    own = delete(app_login_attempt).filter_by(attempt_id=warehouse.write(record))
    related = or_(attempt.name_key == name_key, attempt.address_key == address_key)
    with warehouse.reading() as connection:
        made = connection.execute(select(*attempt["name_key", "address_key"]).where(related)).all()
    if (
        sum(row == (name_key, address_key) for row in made) > _FAILURES_OF_BOTH
        or sum(name == name_key for name, _ in made) > _FAILURES_OF_NAME
        or sum(address == address_key for _, address in made) > _FAILURES_OF_ADDRESS
    ):
        warehouse.write(lambda connection: connection.execute(own))
        raise Throttled


def _scrypt(password: str, salt: str, n: int, r: int, p: int) -> str:
    typed = unicodedata.normalize("NFKC", password).encode(errors="replace")
    with _HASHING:
        hashed = hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=n, r=r, p=p, maxmem=256 * n * r)
    return f"scrypt${n}${r}${p}${salt}${hashed.hex()}"


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
