"""Alembic runs this on the connection that `Database` has opened and locked."""

from alembic import context

from monopoly_panel.storage.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
