"""Draft the migration that brings the newest revision up to warehouse/schema.py.

Usage: python scripts/draft_migration.py REVISION "What it does"
"""

import sys
from pathlib import Path

from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from textspur.warehouse.migrations import configuration, upgrade
from textspur.warehouse.schema import metadata

TEMPLATE = '''"""{message}."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import mysql

revision = "{revision}"
down_revision = {previous!r}


def upgrade() -> None:
    {operations}
'''


def draft(revision: str, message: str) -> Path:
    scripts = ScriptDirectory.from_config(configuration())
    with create_engine("sqlite://").begin() as connection:
        upgrade(connection)
        operations = produce_migrations(
            MigrationContext.configure(connection), metadata
        ).upgrade_ops
    assert operations is not None
    lines = render_python_code(operations).splitlines()
    code = "\n".join(line for line in lines if "# ###" not in line).strip()
    previous = scripts.get_current_head()
    path = Path(scripts.versions) / f"{revision}_{message.lower().replace(' ', '_')}.py"
    path.write_text(
        TEMPLATE.format(message=message, revision=revision, previous=previous, operations=code)
    )
    return path


if __name__ == "__main__":
    print(draft(*sys.argv[1:]))
