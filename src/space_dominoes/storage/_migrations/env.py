"""Alembic's entry point. `_database.migrate` hands it an open, locked connection."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
with context.begin_transaction():
    context.run_migrations()
