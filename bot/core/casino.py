"""All the use cases, on one database."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

from bot.core.clock import Clock
from bot.core.languages import Languages
from bot.core.server_log import ServerLog
from bot.core.slow_work import NewWorker, Queues
from bot.core.work_queue import worker_process
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.tips import Tips
from bot.features.economy.service.economy import Economy
from bot.features.economy.service.statements import Statements
from bot.features.exports.service import Exports
from bot.features.fairness.service import Proofs
from bot.features.imports.service import Imports
from bot.features.leaderboards.service import Leaderboards
from bot.features.management.service.management import Management
from bot.features.moderation.service import Moderation
from bot.features.privacy.service import Privacy
from bot.features.rewards.service.awards import Awards
from bot.features.rewards.service.role_grants import RoleGrants
from bot.features.rewards.service.shop import Shop
from bot.features.stats.service.history import History
from bot.features.stats.service.player_stats import Statistics
from bot.features.tables.service.tables import Tables
from bot.features.tournaments.service.best_played import BestPlayed
from bot.features.tournaments.service.duels import Duels
from bot.features.tournaments.service.tournaments import Tournaments
from bot.features.training.service.challenge import Challenges
from bot.features.training.service.practice import Practice
from bot.hosting.service import Hosting
from domain.table.shoe import SEED_BYTES
from storage import formats, notes
from storage.audit import Audit, audit
from storage.db.database import Database, open_database, read_database


def secret_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


class Casino:
    def __init__(
        self,
        database: Database,
        clock: Clock | None = None,
        new_seed: Callable[[], bytes] = secret_seed,
        new_worker: NewWorker = worker_process,
    ) -> None:
        self.database = database
        self.clock = clock or Clock()
        self.queues = Queues(new_worker)
        service = (database, self.clock, new_seed)
        self.tables = Tables(*service)
        self.tournaments = Tournaments(*service)
        self.duels = Duels(*service)
        self.economy = Economy(*service)
        self.leaderboards = Leaderboards(*service)
        self.player_stats = Statistics(*service, self.queues.charts)
        self.history = History(*service)
        self.proofs = Proofs(*service, self.queues.charts)
        self.management = Management(*service)
        self.languages = Languages(*service)
        self.moderation = Moderation(*service)
        self.statements = Statements(*service, self.queues.charts)
        self.server_log = ServerLog(*service)
        self.shop = Shop(*service)
        self.role_grants = RoleGrants(*service)
        self.awards = Awards(*service)
        self.hosting = Hosting(*service)
        self.imports = Imports(*service, self.queues.files)
        self.exports = Exports(*service, self.queues.files)
        self.privacy = Privacy(*service, self.queues.files)
        self.coach = Coach(database, self.clock, self.queues)
        self.best_played = BestPlayed(*service, self.queues.grades, self.coach)
        self.tips = Tips(*service, self.coach)
        self.challenges = Challenges(*service, self.coach)
        self.practice = Practice(*service, self.coach)

    async def audit(self) -> Audit:
        return await self.database.read(audit)

    async def recall(self, name: str) -> str | None:
        return await self.database.read(notes.ref(name).read)

    async def remember(self, name: str, value: str) -> None:
        await self.database.write(lambda unit: unit.put(notes.ref(name), value))


@asynccontextmanager
async def open_casino(
    address: str, *, create: bool = True, for_bot: bool = False, clock: Clock | None = None
) -> AsyncIterator[Casino]:
    async with open_database(
        address, create=create, for_bot=for_bot, check=formats.refuse_newer
    ) as database:
        casino = Casino(database, clock)
        try:
            await casino.hosting.abandon_seeds_of_a_copy()
            yield casino
        finally:
            casino.queues.stop()


@asynccontextmanager
async def read_casino(address: str, *, for_bot: bool = False) -> AsyncIterator[Casino]:
    """Open a casino only to read it. It may be a read-only backup, and is left as it was."""
    async with read_database(address, for_bot=for_bot, check=formats.refuse_newer) as database:
        casino = Casino(database)
        try:
            yield casino
        finally:
            casino.queues.stop()


@asynccontextmanager
async def throwaway_casino(clock: Clock | None = None) -> AsyncIterator[Casino]:
    with TemporaryDirectory() as folder:
        async with open_casino(f"sqlite:///{folder}/casino.db", clock=clock) as casino:
            yield casino
