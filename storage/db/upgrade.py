"""Bringing a database to today's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

import migrations
from storage.db.engines import begin_writing
from storage.db.errors import WrongDatabase

SCRIPTS = Path(migrations.__file__).parent
_SCHEMA_LOCK = -1  # no server has this id


def revisions() -> list[str]:
    """Read from the files' names, so that a start with nothing to migrate loads no Alembic."""
    return sorted(path.name[:4] for path in SCRIPTS.glob("versions/[0-9]*.py"))


def stored_revision(connection: Connection) -> str | None:
    """None for an empty database. One that this version must not touch is refused."""
    names = inspect(connection).get_table_names()
    if not names:
        return None
    if "alembic_version" not in names:
        raise WrongDatabase("It holds another program's tables. Give an empty database.")
    revision = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
    if revision not in revisions():
        raise WrongDatabase.from_newer_release(f"schema {revision}")
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    """All or nothing. Of processes that start together, the first migrates and the rest wait."""
    from alembic import command
    from alembic.config import Config

    begin_writing(connection, [_SCHEMA_LOCK])
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision)
    connection.commit()
