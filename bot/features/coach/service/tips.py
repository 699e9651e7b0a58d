"""The tip after a costly mistake, and each player's choice to go without it."""

from collections.abc import Sequence

from bot.core.caller import Caller
from bot.core.service import Service
from bot.features.coach.service.coach import Coach
from domain.rules import Rules
from domain.strategy.advice import Verdict
from domain.table.round import Decision
from storage import tips
from storage.db.writer import Scope

_COSTLY = 0.1  # This is a share of the opening bet.


class Tips(Service):
    async def for_round(
        self, caller: Caller, decisions: Sequence[Decision], rules: Rules
    ) -> Verdict | None:
        """Return the round's costliest mistake, if it is worth a tip. This can take seconds."""
        coach = self.casino[Coach]
        chart = (await coach.strategy(rules, caller.queue_owner)).chart
        # The chart is at hand, so good play costs neither a query nor a thread's time.
        verdicts = [
            await coach.judge(situation, move, rules, chart)
            for situation, move, is_timeout in decisions
            if not is_timeout and move != chart.move(situation)
        ]
        worst = max(verdicts, key=lambda verdict: verdict.cost, default=None)
        if worst and worst.cost >= _COSTLY and not await self.are_off(caller.person.id):
            return worst
        return None

    async def are_off(self, user_id: int) -> bool:
        return bool(await self.database.read(tips.are_off_ref(user_id).read))

    async def switch(self, user_id: int, *, off: bool) -> None:
        ref = tips.are_off_ref(user_id)
        await self.database.write(lambda unit: unit.put(ref, off), Scope((user_id,)))
