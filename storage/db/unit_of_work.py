"""What one change reads and writes. It works on copies, so a refusal leaves nothing behind."""

import secrets
import time
from collections.abc import Callable, Iterable
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection, Table

from domain.table.shoe import SEED_BYTES
from storage.db.batch import Batch
from storage.db.mapper import Ref, Row
from storage.db.queries import Merge

P = ParamSpec("P")
T = TypeVar("T")


def secret_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


class Sources(NamedTuple):
    """Where a change gets the time and its seeds."""

    now: Callable[[], float] = time.time
    new_seed: Callable[[], bytes] = secret_seed


class UnitOfWork:
    """An object from `get` or `put` is stored as it is when the change ends."""

    def __init__(self, batch: Batch, sources: Sources) -> None:
        self.now = sources.now()  # All of a change happens at one moment.
        self.new_seed = sources.new_seed
        self._batch = batch
        self._objects: dict[Ref[Any], Any] = {}
        self._appended: list[tuple[Table, Row, Merge | None]] = []

    def get(self, ref: Ref[T]) -> T | None:
        if ref not in self._objects and (row := self._batch.row(ref)):
            self._objects[ref] = ref.mapper.load(row)
        return self._objects.get(ref)

    def put(self, ref: Ref[T], value: T) -> T:
        self._objects[ref] = value
        return value

    def append(self, table: Table, row: Row, merge: Merge | None = None) -> None:
        """Insert a row that this change will not read. `merge` joins it to one with its key."""
        self._appended.append((table, row, merge))

    def prefetch(self, refs: Iterable[Ref[Any]]) -> None:
        """Read several rows at once, to save a query for each `get`."""
        self._batch.fetch(refs)

    def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query. It does not see rows that have yet to be flushed."""
        return query(self._batch.connection, *args, **kwargs)

    def stage(self) -> None:
        """Hand the changes to the batch. The writer calls this when a change has succeeded."""
        # All that can fail comes first, so that the batch gets the whole change or none of it.
        rows = [(ref, _dump(ref, value)) for ref, value in self._objects.items()]
        for ref, row in rows:
            self._batch.replace(ref, row)
        for appended in self._appended:
            self._batch.append(*appended)
        self._appended.clear()


class ExclusiveUnitOfWork(UnitOfWork):
    """It has a transaction to itself, which a refusal rolls back, so it may run SQL of its own."""

    def __init__(self, batch: Batch, sources: Sources) -> None:
        super().__init__(batch, sources)
        self._expired: list[tuple[Ref[Any], Any, Row]] = []

    def flush(self) -> None:
        """Write the changes so far, so that queries see them. The objects stay in use."""
        self.stage()
        self._batch.flush()

    def execute(
        self, write: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Flush, and run SQL that may change any row. To change an object later, get it again."""
        self.flush()
        self._expired += [(ref, value, _dump(ref, value)) for ref, value in self._objects.items()]
        self._objects.clear()
        self._batch.expire()
        return write(self._batch.connection, *args, **kwargs)

    def stage(self) -> None:
        for ref, value, row in self._expired:
            if _dump(ref, value) != row:
                raise RuntimeError(f"a row of {ref.mapper.table} was changed after it had expired")
        super().stage()


def _dump(ref: Ref[T], value: T) -> Row:
    return ref.key_columns | ref.mapper.dump(value)
