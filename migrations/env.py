"""Runs the revisions on the connection that `app.repository.database.schema` hands over."""

from alembic import context

context.configure(**context.config.attributes)
with context.begin_transaction():
    context.run_migrations()
