"""One life of the bot, which may end in a crash."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from sqlalchemy import event

from bot.core.casino import Casino
from storage.db.database import open_database
from tests.support.loopback.errors import Fault
from tests.support.loopback.in_process import running

_CUT_OFF = Fault(status=400)
_LONGEST_WAIT = 4500  # The last clock and its result's last redraw come within this.


class Life:
    """After a crash it runs on, but nothing that it does reaches the database or Discord."""

    def __init__(self, bot):
        self.bot = bot
        self.has_crashed = False
        self.on_commit = lambda: None
        event.listen(bot.casino.database.writer.engine, "commit", self._committing)

    def crash(self):
        self.has_crashed = True

    def fault(self):
        return _CUT_OFF if self.has_crashed else None

    def _committing(self, _connection):
        if self.has_crashed:
            raise OSError("the bot has crashed")
        self.on_commit()


@asynccontextmanager
async def life(discord, file, clock, new_seed):
    async with open_database(f"sqlite:///{file}", for_bot=True) as database:
        casino = Casino(database, clock, new_seed, lambda: ThreadPoolExecutor(1))
        async with running(discord, casino) as bot:
            yield Life(bot)
        casino.queues.stop()


async def close_the_books(bot, witness, acts):
    """Lets each deadline pass, and checks all."""
    for _ in range(_LONGEST_WAIT // 30):
        await bot.pass_time(30)
        if not witness.has_work_left():
            break
    assert not witness.has_work_left(), "A round never ended"
    faults = (await bot.casino.audit()).faults
    assert not faults, faults
    witness.check_all(acts)
