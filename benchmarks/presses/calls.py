"""How many Python calls a bet and a Stand take. Unlike a time, it is alike on each machine."""

import sys
import threading
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from types import FrameType

from bot.core.casino import Casino
from bot.features.tables.service.tables import Tables
from domain.moves import Move
from storage.db.database import open_database
from tests.support.players import ALICE, by, play

ROUNDS = 50

_OWN_PACKAGES = ("bot", "domain", "storage")


async def count_calls(folder: Path) -> str:
    """Each thread counts, and so does each time that a coroutine or a generator goes on."""

    def note(frame: FrameType, event: str, _argument: object) -> None:
        if event == "call":
            modules[frame.f_globals.get("__name__", "")] += 1

    modules: Counter[str] = Counter()
    totals: list[int] = []
    own: list[int] = []
    seeds = Random(1)
    threading.setprofile(note)
    sys.setprofile(note)
    try:
        async with open_database(f"sqlite:///{folder / 'calls.db'}") as database:
            casino = Casino(database, new_seed=lambda: seeds.randbytes(32))
            while len(totals) < ROUNDS:
                modules.clear()
                if await _bet_and_stand(casino):
                    counts = modules.copy()
                    totals.append(counts.total())
                    own.append(sum(n for name, n in counts.items() if _is_own(name)))
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
    return (
        f"A bet and a Stand through the service: {median(totals):,.0f} Python calls, "
        f"{median(own):,.0f} of them in our own code (medians of {ROUNDS} rounds)"
    )


async def _bet_and_stand(casino: Casino) -> bool:
    """Play a round, and return whether it took just those two steps."""
    view, made = (await casino[Tables].bet(by(ALICE), "10")).round, []
    while view.game and (moves := view.game.seats[0].moves):
        made.append(Move.STAND if Move.STAND in moves else Move.NO_INSURANCE)
        view = await play(casino, view, made[-1])
    casino[Tables].shown(view.id)  # A result that is not shown stays in the table's snapshot.
    return made == [Move.STAND]


def _is_own(module: str) -> bool:
    return module.partition(".")[0] in _OWN_PACKAGES
