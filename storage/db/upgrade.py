"""Bringing a database to today's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

import migrations
from storage.db.engines import begin_writing
from storage.db.errors import NewerDatabase, WrongDatabase

SCRIPTS = Path(migrations.__file__).parent
_SCHEMA_LOCK = -1  # No server has this id.


def revisions() -> list[str]:
    """Read the files' names, so that a start with nothing to migrate need not load Alembic."""
    return sorted(path.name[:4] for path in SCRIPTS.glob("versions/[0-9]*.py"))


def stored_revision(connection: Connection) -> str | None:
    """Return None for an empty database, and refuse one that this version must not touch."""
    names = inspect(connection).get_table_names()
    if not names:
        return None
    if "alembic_version" not in names:
        raise WrongDatabase("It holds another program's tables. Give an empty database.")
    revision = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
    if revision not in revisions():
        raise NewerDatabase.shown_by(f"schema {revision}")
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Migrate in one transaction. If processes start together, the others wait for the first."""
    from alembic import command
    from alembic.config import Config

    begin_writing(connection, _SCHEMA_LOCK)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision)
    connection.commit()
