"""How a feature's objects map to rows, so that the unit of work need not know the feature."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

from sqlalchemy import Connection, Table, select

T = TypeVar("T")

Row: TypeAlias = dict[str, Any]
Key: TypeAlias = tuple[Any, ...]  # The values of a primary key, in its order.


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


class Ref(NamedTuple, Generic[T]):
    """The address of one row, which may not exist."""

    mapper: Mapper[T]
    key: Key

    @property
    def key_columns(self) -> Row:
        return dict(zip(self.mapper.key_names, self.key, strict=True))

    def read(self, connection: Connection) -> T | None:
        query = select(self.mapper.table).filter_by(**self.key_columns)
        row = connection.execute(query).mappings().first()
        return self.mapper.load(dict(row)) if row else None
