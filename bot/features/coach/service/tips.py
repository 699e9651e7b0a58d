"""The private tip after a costly mistake, and each player's choice to go without it."""

from dataclasses import dataclass

from bot.core.service import Service
from bot.features.coach.service.coach import Coach
from bot.features.tables.service.delivery import TableView
from domain.strategy.advice import Verdict
from domain.views import Phase
from storage import tips
from storage.db.writer import Scope

_COSTLY = 0.1  # This is a share of the opening bet.


def may_have_tip(view: TableView) -> bool:
    """Only a hand that was played alone gets one, and only where hints are allowed."""
    is_alone = view.game is not None and len(view.game.seats) == 1
    return view.phase is Phase.OVER and is_alone and view.settings.hints


@dataclass
class Tips(Service):
    coach: Coach

    async def for_round(self, view: TableView) -> Verdict | None:
        """Return the round's costliest mistake, if it is worth a tip. This can take seconds."""
        assert view.game
        ((player_id, state),) = view.seat_states.items()
        moves = [(each.situation, each.move) for each in state.decisions if not each.is_timeout]
        rules = view.game.rules
        chart = (await self.coach.strategy(rules, view.table_id.server_id or player_id)).chart
        # The chart is at hand, so good play costs neither a query nor a worker's time.
        doubtful = [(situation, move) for situation, move in moves if move != chart.move(situation)]
        if not doubtful:
            return None
        verdicts = await self.coach.review(doubtful, rules, chart)
        worst = max(verdicts, key=lambda verdict: verdict.cost)
        return None if worst.cost < _COSTLY or await self.are_off(player_id) else worst

    async def are_off(self, user_id: int) -> bool:
        return bool(await self.database.read(tips.are_off_ref(user_id).read))

    async def switch(self, user_id: int, *, off: bool) -> None:
        ref = tips.are_off_ref(user_id)
        await self.database.write(lambda unit: unit.put(ref, off), Scope((user_id,)))
