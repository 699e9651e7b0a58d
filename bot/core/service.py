"""The base of each feature's service."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.core.casino import Casino
from bot.core.work_queue import WorkQueue
from bot.ui.i18n import in_current_language
from storage.db.database import Connection, standalone_read

P = ParamSpec("P")
T = TypeVar("T")


class Service:
    """Each method is a use case, and most are one transaction."""

    def __init__(self, casino: Casino) -> None:
        self.casino = casino
        self.database, self.clock, self.queues = casino.database, casino.clock, casino.queues

    async def _read_in_worker(
        self,
        queue: WorkQueue,
        owner_id: int,
        query: Callable[Concatenate[Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Use this for a long read, since `Database.read` runs its Python on the event loop."""
        url = self.database.engine.url
        job = partial(standalone_read, url, query, *args, **kwargs)
        return await queue.run(owner_id, in_current_language(job))
