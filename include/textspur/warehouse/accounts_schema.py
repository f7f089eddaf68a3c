"""The web app's own tables. They are no part of the star schema, and the SQL console hides them."""

from sqlalchemy import BigInteger, Column, DateTime, Integer, String

from textspur.warehouse.schema import Code, Name, _key, _part_of, _required, _table, _to

# SQLite counts up only in a column of the type INTEGER.
_Serial = BigInteger().with_variant(Integer(), "sqlite")

app_account = _table(
    "app_account",
    _key("account_key"),
    _required("name", Name),
    _required("role", Code),
    Column("password_hash", Name),
    Column("airflow_user", Name, index=True, unique=True),
)
# With no foreign key, since a grant may come before its collection or course is loaded.
app_grant = _table(
    "app_grant",
    _part_of(app_account),
    _key("target_key"),
    _required("scope", Code),
    _required("name", Name),
)
# A session or an API token. Only the hash of its secret is kept.
app_credential = _table(
    "app_credential",
    _key("secret_hash", String(64)),
    _to(app_account, nullable=False, index=True),
    _required("kind", Code),
    _required("label", Name),
    _required("created", DateTime),
    Column("expires", DateTime),
)
app_login_attempt = _table(
    "app_login_attempt",
    Column("attempt_id", _Serial, primary_key=True),
    _required("name_key", BigInteger),
    _required("address_key", BigInteger),
    _required("happened", DateTime, index=True),
)
# Holds keys and no student's name, so it may outlast an erasure.
app_access = _table(
    "app_access",
    Column("access_id", _Serial, primary_key=True),
    _required("happened", DateTime),
    _required("account", Name, index=True),
    _required("action", Code),
    Column("submission_key", BigInteger, index=True),
    Column("source_key", BigInteger, index=True),
    Column("detail", Name),
)
