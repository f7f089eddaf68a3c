"""Alembic runs this file with the connection that it was given."""

from alembic import context

from textspur.warehouse import accounts_schema, intake_schema, reports  # noqa: F401  (more tables)
from textspur.warehouse.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
