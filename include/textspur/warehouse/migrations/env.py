"""Alembic runs this file with the connection that it was given."""

from alembic import context

from textspur.warehouse import (  # noqa: F401  (more tables)
    accounts_schema,
    clippings_schema,
    deep_schema,
    enrichment_schema,
    intake_schema,
    orders_schema,
    reports,
)
from textspur.warehouse.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
