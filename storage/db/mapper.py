"""How a feature's objects map to rows, so that the unit of work need not know the feature."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

from sqlalchemy import Connection, Table, select

T = TypeVar("T")

Row: TypeAlias = dict[str, Any]
Key: TypeAlias = tuple[Any, ...]  # The values of a primary key, in its order.


class Codec(NamedTuple):
    """How a field differs from its column. A null always loads as None."""

    load: Callable[[Any], Any]
    dump: Callable[[Any], Any] = lambda value: value


@dataclass(frozen=True, eq=False)
class Mapper(Generic[T]):
    table: Table
    load: Callable[[Row], T]
    dump: Callable[[T], Row]  # It may leave out the key's columns.

    @cached_property
    def key_names(self) -> list[str]:
        return self.table.primary_key.columns.keys()

    @classmethod
    def of_column(cls, table: Table, name: str) -> Self:
        """Map a table that holds one value for each key."""
        return cls(table, lambda row: row[name], lambda value: {name: value})

    @classmethod
    def of_fields(cls, table: Table, kind: Callable[..., T], **codecs: Codec) -> Self:
        """Map a dataclass or a named tuple whose attributes have the names of the columns."""
        fields = list(signature(kind).parameters)
        columns = [column.name for column in table.c if not column.primary_key]

        def load(row: Row) -> T:
            values = {name: row[name] for name in fields}
            for name, codec in codecs.items():
                values[name] = None if row[name] is None else codec.load(row[name])
            return kind(**values)

        def dump(value: T) -> Row:
            row = {name: getattr(value, name) for name in columns}
            return row | {name: codec.dump(row[name]) for name, codec in codecs.items()}

        return cls(table, load, dump)

    def by_id(self, id: int | str) -> "Ref[T]":
        return Ref(self, (id,))

    def by_player(self, server_id: int, user_id: int) -> "Ref[T]":
        """This is for a table whose key is a user's id and then a server's."""
        return Ref(self, (user_id, server_id))


class Ref(NamedTuple, Generic[T]):
    """The address of one row, which may not exist."""

    mapper: Mapper[T]
    key: Key

    @property
    def key_columns(self) -> Row:
        return dict(zip(self.mapper.key_names, self.key, strict=True))

    def read(self, connection: Connection) -> T | None:
        query = select(self.mapper.table).filter_by(**self.key_columns)
        row = connection.execute(query).first()
        return self.mapper.load(row._asdict()) if row else None
