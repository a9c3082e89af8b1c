"""Alembic's entry point. `_database.upgrade` hands it an open, locked connection."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
with context.begin_transaction():
    context.run_migrations()
