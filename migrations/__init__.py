"""Alembic migrations, run at start. A released one is never edited."""
