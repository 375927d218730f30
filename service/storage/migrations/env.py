"""Alembic's entry point. `upgrade.py` hands it an open transaction."""

from alembic import context

if hasattr(context, "config"):  # only while Alembic runs this file
    context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
    context.run_migrations()
