"""The demo's server: its people and roles, and what its channel shows at the start."""

import asyncio
from dataclasses import replace
from typing import Any

import discord
import simcord

from bot.app import BlackjackBot
from bot.core.caller import Person
from bot.demo.computers import STANDS_ON, Computer
from bot.features.management.service import Management
from domain.chips import chips
from domain.economy.rewards import Offer

_TOPIC = "A simulation of Discord. Type /blackjack or /tournament to play."
_STAFF = discord.Permissions(manage_guild=True, manage_roles=True, moderate_members=True)
_VIP_PRICE = chips(500)


class Server:
    def __init__(self, env: simcord.Env, bot: BlackjackBot) -> None:
        self._env, self._bot = env, bot
        guild = self._guild = env.create_guild("Casino")
        self.channel = guild.create_text_channel("blackjack", topic=_TOPIC)
        # Each new role goes below the others, and staff can sell only those below their own.
        staff = guild.create_role("Staff", permissions=_STAFF)
        self._vip = guild.create_role("VIP")
        guild.create_role("Champion")
        alice, bob, self._carmen = map(self._add, ("Alice", "Bob", "Carmen"))
        self.viewers = [alice, bob, self._carmen, self._add("Manager", staff)]
        self._regulars = {name: self._add(name) for name in STANDS_ON}
        self.computers = [
            Computer(bot.casino, guild.id, self.channel.id, Person(member.id, name))
            for name, member in self._regulars.items()
        ]
        env.backend.subscribers.insert(0, self._set_language)

    async def open(self) -> None:
        """The bot greets the server, a role goes on sale, and the computers fill the boards."""
        await self._env.settle()
        await self._greet()
        offer = Offer(self._vip.id, _VIP_PRICE)
        await self._bot.casino[Management].edit(
            self.computers[0].request(),
            lambda settings: replace(settings, rewards=settings.rewards.selling(offer)),
        )
        await asyncio.gather(*(each.earn_a_rank() for each in self.computers))
        await next(iter(self._regulars.values())).slash(self.channel, "leaderboard")

    def _add(self, name: str, *roles: simcord.RoleHandle) -> simcord.MemberActor:
        return self._guild.add_member(self._env.create_user(name), roles=roles)

    async def _greet(self) -> None:
        """simcord's bot is in a server before it has a channel, so the join is told again.

        The bot adopts the task of each event, which must therefore not be the demo's own.
        """
        self._env.backend.edit_guild(self._guild.id, {"system_channel_id": self.channel.id})
        await self._env.settle()
        await asyncio.create_task(self._bot.on_guild_join(self._bot.guilds[0]))

    def _set_language(self, event: str, payload: Any) -> None:
        """simcord gives everyone English, and Carmen's app is in Spanish."""
        if (
            event == "INTERACTION_CREATE"
            and int(payload["member"]["user"]["id"]) == self._carmen.id
        ):
            payload["locale"] = discord.Locale.spain_spanish.value
