"""The person at the prompt, playing one round."""

from bot.core.caller import Caller, Person
from bot.core.casino import Casino
from bot.core.discord_ids import new_id
from bot.features.coach.screens import advice
from bot.features.coach.screens.reasons import reason
from bot.features.coach.service.coach import Coach
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.tables import Tables
from bot.terminal.console import Terminal, plain
from bot.terminal.drawing import show_round
from bot.ui import results
from bot.ui.refusals import explain
from bot.ui.text import either
from domain.economy.server_settings import TERMINAL
from domain.errors import Refusal
from domain.moves import Move
from domain.views import Phase
from storage.tables import TableId

YOU = Person(1, "You")
TABLE = TableId(TERMINAL, 1, YOU.id)
QUIT = ("q", "quit", "exit")

_KEYS = {
    Move.HIT: ("h", "[h]it"),
    Move.STAND: ("s", "[s]tand"),
    Move.DOUBLE: ("d", "[d]ouble"),
    Move.SPLIT: ("p", "s[p]lit"),
    Move.SURRENDER: ("r", "su[r]render"),
    Move.INSURANCE: ("i", "[i]nsurance"),
    Move.NO_INSURANCE: ("n", "[n]o insurance"),
}
_WORDS = {word: move for move, (key, _) in _KEYS.items() for word in (key, move.value)}
_WORDS |= {"y": Move.INSURANCE, "yes": Move.INSURANCE, "no": Move.NO_INSURANCE}


class TerminalPlayer:
    def __init__(self, casino: Casino, terminal: Terminal, *, stands_at_end: bool = False) -> None:
        """With `stands_at_end`, the end of input finishes the round instead of leaving it."""
        self._casino = casino
        self._terminal = terminal
        self._stands_at_end = stands_at_end

    def caller(self) -> Caller:
        request_id = new_id(self._casino.clock.now())
        return Caller(request_id, TABLE.server_id, TABLE.channel_id, YOU)

    def refuse(self, refusal: Refusal) -> None:
        self._terminal.say(plain(explain(refusal)), "yellow")

    async def play(self, view: TableView) -> None:
        show_round(self._terminal, view)
        while view.phase is not Phase.OVER:
            try:
                move = await self._choose(view)
                view, *_ = await self._casino[Tables].play(self.caller(), TABLE, view.id, move)
            except Refusal as refusal:
                self.refuse(refusal)
                latest = await self._casino[Tables].look(TABLE, view.id)
                if latest is None:  # Another terminal has finished the round.
                    return
                view = latest
            else:
                show_round(self._terminal, view)
        self._casino[Tables].shown(view.id)
        await self._casino[Tables].store_shown(TABLE)

    async def _choose(self, view: TableView) -> Move:
        assert view.game
        seat = view.game.seats[0]
        if view.phase is Phase.INSURANCE:
            self._terminal.say("\n".join(results.insurance_offer(seat, view.game.rules)))
        offered = ", ".join(_KEYS[move][1] for move in seat.moves)
        while True:
            try:
                word = await self._terminal.ask(f"{offered}, [?] hint >")
                if word in QUIT:
                    raise EOFError
            except EOFError:
                if not self._stands_at_end:
                    raise
                return Move.NO_INSURANCE if view.phase is Phase.INSURANCE else Move.STAND
            if word in _WORDS:
                return _WORDS[word]
            if word in ("?", "hint"):
                await self._hint(view)
            else:
                self._terminal.say(f"Type {either(seat.moves)}; or quit.", "yellow")

    async def _hint(self, view: TableView) -> None:
        question, _view = await self._casino[Tables].ask_hint(self.caller(), TABLE, view.id)
        hint = await self._casino[Coach].hint(question)
        why = reason(hint.advice, question.bet)
        self._terminal.say(f"{advice.best_move(hint)}. {why}", "bold")
        self._terminal.say("On average, in chips:")
        for line in advice.move_worths(hint):
            self._terminal.say(f"  {line}")
