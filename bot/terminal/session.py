"""Round after round at the prompt, with a balance that lasts."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core.caller import Person
from bot.core.casino import Casino
from bot.features.coach.screens.rules import rule_sentences, side_bet_rules
from bot.features.economy.service.economy import Economy
from bot.features.leaderboards.service import BoardQuery, Leaderboards
from bot.features.management.service import Management
from bot.features.tables.service.tables import Tables
from bot.hosting.opening import throwaway_casino
from bot.terminal.console import Terminal
from bot.terminal.player import QUIT, TABLE, YOU, TerminalPlayer
from domain.card_sets import Stock
from domain.chips import format_chips
from domain.economy.accounts import Broke
from domain.economy.amounts import read_amount
from domain.economy.server_settings import TERMINAL
from domain.errors import Refusal
from domain.rules import Rules

_FIRST_COMPUTER = 101
_SEAL_DIGITS = 32
_COMMANDS = (
    "Type a bet, or press Enter to repeat it. Also: side 5, leaderboard, daily, rules, quit."
)


async def practise(rules: Rules, stock: Stock, bet: str | None, side: str) -> None:
    """Play one round from these cards, and save nothing of it."""
    terminal = Terminal()
    async with throwaway_casino() as casino:
        player = TerminalPlayer(casino, terminal, stands_at_end=True)
        await casino[Management].edit(player.caller(), partial(replace, rules=rules))
        await casino[Tables].stack(TABLE, stock)
        placed = await casino[Tables].bet(player.caller(), bet, side=side, solo=True)
        await player.play(placed.round)
        await _say_chips(casino, terminal)


class Session:
    def __init__(self, casino: Casino, rules: Rules, computers: int, side: str) -> None:
        self._casino = casino
        self._rules = rules
        self._side = _checked_side(side)  # It goes with each bet.
        self._terminal = Terminal()
        self._player = TerminalPlayer(casino, self._terminal)
        self._computers = [
            Person(_FIRST_COMPUTER + n, f"Computer {n + 1}") for n in range(computers)
        ]

    async def run(self, first_bet: str | None) -> None:
        terminal, tables = self._terminal, self._casino[Tables]
        await self._casino[Management].edit(
            self._player.caller(), partial(replace, rules=self._rules)
        )
        terminal.say("Blackjack. Get closer to 21 than the dealer, without going over.", "bold")
        terminal.say(_COMMANDS)
        try:
            with suppress(EOFError):
                if unfinished := await tables.look(TABLE):
                    terminal.say("Your hand from last time is still on the table.")
                    await self._player.play(unfinished)
                elif first_bet:
                    await self._obey(first_bet)
                while (line := await self._ask_bet()) not in QUIT:
                    await self._obey(line.removeprefix("/"))
        except asyncio.CancelledError:  # The player pressed Ctrl-C.
            terminal.say()
        if await tables.look(TABLE):
            terminal.say("Your hand stays on the table until next time.")
        await _say_chips(self._casino, terminal)

    async def _ask_bet(self) -> str:
        balance = await self._casino[Economy].balance(TERMINAL, YOU.id)
        last = balance.settings.nearest_bet(balance.account.last_bet if balance.account else 0)
        side = f"Side bet {self._side} (side 0 ends it). " if self._side else ""
        self._terminal.say()
        return await self._terminal.ask(
            f"You have {format_chips(balance.wallet)} chips. {side}Bet [{format_chips(last)}] >"
        )

    async def _obey(self, line: str) -> None:
        terminal, casino = self._terminal, self._casino
        try:
            if line in ("l", "leaderboard"):
                await self._leaderboard()
            elif line == "daily":
                paid = await casino[Economy].daily(self._player.caller())
                terminal.say(f"You get {format_chips(paid.amount)} chips.", "green")
            elif line == "rules":
                how, lines, odds = side_bet_rules(self._rules.decks)
                terminal.say(
                    "\n".join([*rule_sentences(self._rules), "", "Side bet", how, *lines, odds])
                )
            elif line.startswith("side"):
                self._side = _checked_side(line.removeprefix("side").strip())
            elif line in ("?", "help"):
                terminal.say(_COMMANDS)
            else:
                await self._round(line or None)
        except Refusal as refusal:
            self._player.refuse(refusal)

    async def _round(self, bet: str | None) -> None:
        casino, caller = self._casino, self._player.caller()
        try:
            placed = await casino[Tables].bet(
                caller, bet, side=self._side, solo=True, computers=self._computers
            )
        except Broke:
            paid = await casino[Economy].top_up(caller)
            self._terminal.say(f"You ran dry, so the house gives you {format_chips(paid.amount)}.")
            return
        if placed.round.new_shoe:
            seal = placed.round.seal[:_SEAL_DIGITS]
            self._terminal.say(f"Shuffled: a new shoe, sealed {seal}", "dim")
        await self._player.play(placed.round)

    async def _leaderboard(self) -> None:
        board = await self._casino[Leaderboards].page(TERMINAL, YOU.id, BoardQuery())
        further_down = [board.own] if board.own and board.own not in board.rows else []
        for row in board.rows + further_down:
            line = f"{row.rank:>2}. {format_chips(row.score):>10}  {row.name or row.user_id}"
            self._terminal.say(line, "bold" if row.user_id == YOU.id else "")
        if not board.rows:
            self._terminal.say("Nobody has played yet.")


def _checked_side(typed: str) -> str:
    """Refuse now what cannot be read, or else each later bet would be refused for it."""
    if typed in ("", "0"):
        return ""
    read_amount(typed)
    return typed


async def _say_chips(casino: Casino, terminal: Terminal) -> None:
    balance = await casino[Economy].balance(TERMINAL, YOU.id)
    worth = balance.account.worth if balance.account else balance.wallet
    terminal.say(f"Chips: {format_chips(worth)}")
