"""Alembic runs this file with the connection that it was given."""

from alembic import context

from textspur.warehouse import accounts_schema  # noqa: F401  (adds its tables to the metadata)
from textspur.warehouse.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
