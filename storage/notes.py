"""Small named values that the bot keeps for itself, such as a digest of its commands."""

from sqlalchemy import Connection, select

from storage.db.batch import replacing
from storage.schema import notes


def note(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(notes.c.value).where(notes.c.name == name))
    return value


def set_note(connection: Connection, name: str, value: str) -> None:
    connection.execute(replacing(connection.dialect.name, notes), {"name": name, "value": value})
