"""Alembic's entry point. `storage.db.upgrade` hands it a connection in a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
