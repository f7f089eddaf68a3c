"""`textspur users`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from textspur.cli.options import json_option
from textspur.cli.output import print_json, print_table, say

if TYPE_CHECKING:
    from sqlalchemy import Connection

_ROLES = click.Choice(["examiner", "admin"])
_name = click.argument("name")
_stdin = click.option("--password-stdin", is_flag=True, help="Read the password from a pipe.")
_collections = click.option("--collection", multiple=True, metavar="NAME", help="May be repeated.")
_courses = click.option("--course", multiple=True, metavar="NAME", help="May be repeated.")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def users(context: click.Context, as_json: bool) -> None:
    """List the accounts of the web app, or change one."""
    if context.invoked_subcommand:
        return
    from textspur.warehouse import accounts, accounts_secrets
    from textspur.workspace import Workspace

    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        records = [
            {
                "name": one.name,
                "role": one.role,
                "collections": [its.name for its in one.grants if its.scope == "collection"],
                "courses": [its.name for its in one.grants if its.scope == "course"],
                "airflow_user": one.airflow_user,
                "tokens": accounts_secrets.tokens(connection, one.name),
            }
            for one in accounts.accounts(connection)
        ]
    if as_json:
        for record in records:
            print_json(record)
    elif records:
        rows = ([_cell(value) for value in record.values()] for record in records)
        print_table([key.replace("_", " ").capitalize() for key in records[0]], rows)
    else:
        say("There is no account yet.")


@users.command()
@_name
@click.option("--role", type=_ROLES, default="examiner", show_default=True)
@_collections
@_courses
@_stdin
@click.option("--no-password", is_flag=True, help="For Airflow or the API only.")
def add(
    name: str, role: str, password_stdin: bool, no_password: bool, **targets: tuple[str, ...]
) -> None:
    """Add an account, and ask for its password."""
    from textspur.warehouse import accounts

    hashed = None if no_password else _new_password(password_stdin)

    def work(connection: Connection) -> None:
        accounts.add_account(connection, name, accounts.Role(role), hashed)
        _each_target(connection, accounts.grant, name, targets)

    _in_warehouse(work)
    say(f"Added the {role} {name}.")


@users.command()
@_name
def remove(name: str) -> None:
    """Remove an account, with its sessions and tokens."""
    from textspur.warehouse.accounts import remove_account

    _in_warehouse(lambda connection: remove_account(connection, name))


@users.command()
@_name
@_stdin
def password(name: str, password_stdin: bool) -> None:
    """Set a new password, and end the account's sessions."""
    from textspur.warehouse.accounts import set_password

    hashed = _new_password(password_stdin)
    _in_warehouse(lambda connection: set_password(connection, name, hashed))


@users.command("role")
@_name
@click.argument("role", type=_ROLES)
def change_role(name: str, role: str) -> None:
    """Make an account an examiner or an admin."""
    from textspur.warehouse.accounts import Role, set_role

    _in_warehouse(lambda connection: set_role(connection, name, Role(role)))


@users.command()
@_name
@_collections
@_courses
def grant(name: str, **targets: tuple[str, ...]) -> None:
    """Let an examiner see collections or courses."""
    from textspur.warehouse import accounts

    if not any(targets.values()):
        raise click.UsageError("Name a --collection or a --course.")
    _in_warehouse(lambda connection: _each_target(connection, accounts.grant, name, targets))


@users.command()
@_name
@_collections
@_courses
@click.option("--token", multiple=True, metavar="ID", help="As `textspur users` lists it.")
def revoke(name: str, token: tuple[str, ...], **targets: tuple[str, ...]) -> None:
    """Take back grants or tokens."""
    from textspur.warehouse import accounts, accounts_secrets

    if not token and not any(targets.values()):
        raise click.UsageError("Name a --collection, a --course or a --token.")

    def work(connection: Connection) -> None:
        _each_target(connection, accounts.revoke, name, targets)
        for token_id in token:
            accounts_secrets.revoke_token(connection, name, token_id)

    _in_warehouse(work)


@users.command("token")
@_name
@click.option("--label", default="", help="What it is for.")
def issue_token(name: str, label: str) -> None:
    """Print a new API token. It cannot be shown again."""
    from textspur.warehouse.accounts_secrets import issue

    say(_in_warehouse(lambda connection: issue(connection, name, "token", label)))


@users.command("map")
@_name
@click.argument("airflow_user")
def map_user(name: str, airflow_user: str) -> None:
    """Let an Airflow user act as this account. An empty AIRFLOW_USER ends that."""
    from textspur.warehouse.accounts import map_airflow_user

    _in_warehouse(lambda connection: map_airflow_user(connection, name, airflow_user))


def _in_warehouse[T](work: Callable[[Connection], T]) -> T:
    from textspur.workspace import Workspace

    with Workspace() as workspace:
        return workspace.warehouse.write(work)


def _each_target(
    connection: Connection,
    act: Callable[..., None],
    name: str,
    targets: dict[str, tuple[str, ...]],
) -> None:
    from textspur.warehouse.accounts import Scope

    for scope, names in targets.items():
        for target in names:
            act(connection, name, Scope(scope), target)


def _new_password(from_stdin: bool) -> str:
    """Never from an argument, which others on the machine could read."""
    from textspur.warehouse.accounts_secrets import hash_password

    if from_stdin:
        return hash_password(sys.stdin.readline().rstrip("\r\n"))
    return hash_password(click.prompt("Password", hide_input=True, confirmation_prompt=True))


def _cell(value: Any) -> object:
    if not isinstance(value, list):
        return value
    return ", ".join(one if isinstance(one, str) else f"{one.id} {one.label}" for one in value)
