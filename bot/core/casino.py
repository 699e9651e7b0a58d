"""What all services share: the database, the clock, the seeds and the worker."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from bot.core.clock import Clock
from bot.core.work_queue import NewWorker, Queues
from bot.core.worker_process import WorkerProcess
from domain.economy.server_settings import ServerSettings
from storage import notes, server_settings
from storage.audit import Audit, audit
from storage.db.database import Database
from storage.db.unit_of_work import Sources, secret_seed

T = TypeVar("T")


class Registry:
    """`registry[Kind]` is the one `Kind(registry)`, which is built on first use.

    So no central list has to name the long-lived objects.
    """

    def __init__(self) -> None:
        self._parts: dict[object, Any] = {}

    def __getitem__(self, kind: Callable[[Self], T]) -> T:
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: T = self._parts[kind]
        return part

    def __setitem__(self, kind: Callable[[Self], object], part: object) -> None:
        self._parts[kind] = part


class Casino(Registry):
    """`casino[Economy]` is its service for the economy, and so on for each feature."""

    def __init__(
        self,
        database: Database,
        clock: Clock | None = None,
        new_seed: Callable[[], bytes] = secret_seed,
        new_worker: NewWorker = WorkerProcess,
    ) -> None:
        super().__init__()
        self.clock = clock or Clock()
        self.database = database.using(Sources(self.clock.now, new_seed))
        self.queues = Queues(new_worker)

    async def settings(self, server_id: int) -> ServerSettings:
        return await self.database.read(server_settings.read, server_id)

    async def audit(self) -> Audit:
        return await self.database.read(audit)

    async def recall(self, name: str) -> str | None:
        return await self.database.read(notes.ref(name).read)

    async def remember(self, name: str, value: str) -> None:
        await self.database.write(lambda unit: unit.put(notes.ref(name), value))
