"""The real bot in one simulated server, with a way to read what it shows."""

import discord
import simcord
from simcord.results import ResponseMessage

from bot.app import BlackjackBot
from bot.features.coach.service import coach
from bot.features.tables.commands.messages import FRAME_SECONDS
from bot.features.tables.service.tables import Tables
from storage.tables import TableId
from tests.support.clocks import NEW_YEAR, ManualClock
from tests.support.loopback.components import as_read
from tests.support.stacking import stack_table


class PromptEnv(simcord.Env):
    """It notices sooner that the bot has nothing left to do."""

    async def _settle_internal(self, **options):
        # simcord looks every 50 ms, and a press or a command has no option to change that.
        await super()._settle_internal(**options | {"idle": 0.01})


class SimulatedClock(ManualClock):
    env = None

    def now(self):
        return self.env.now().timestamp() if self.env else NEW_YEAR

    async def sleep(self, seconds):
        await self.env.external_wait(super().sleep(seconds), reason="the test's clock")


def _walk(components):
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))


class Shown:
    """A message as it is now."""

    def __init__(self, handle):
        self.handle = handle
        self.id = handle.id
        self.is_private = handle.ephemeral

    @property
    def parts(self):
        return list(_walk(self.handle.components))

    @property
    def markup(self):
        return "\n".join(part["content"] for part in self.parts if "content" in part)

    @property
    def text(self):
        return as_read(self.markup)

    @property
    def buttons(self):
        """By label, without any amount."""
        return {part["label"].partition(" · ")[0]: part for part in self.parts if "label" in part}

    @property
    def ids(self):
        return [part["custom_id"] for part in self.parts if "custom_id" in part]

    @property
    def enabled(self):
        return [label for label, button in self.buttons.items() if not button.get("disabled")]

    @property
    def menus(self):
        return [part for part in self.parts if "options" in part]

    @property
    def choices(self):
        """The options of all its menus, by label."""
        return {option["label"]: option for menu in self.menus for option in menu["options"]}

    @property
    def chosen(self):
        return [label for label, option in self.choices.items() if option.get("default")]

    @property
    def colour(self):
        return self.parts[0]["accent_color"]

    async def file(self, name=None):
        """The attachment of that name, or else the only one."""
        (attachment,) = [each for each in self.handle.attachments if name in (None, each.filename)]
        return await attachment.read()


class Player:
    def __init__(self, room, actor):
        self.room = room
        self.actor = actor
        self.id = actor.id

    async def slash(self, command, /, where=None, **options):
        options = {k: v.actor if isinstance(v, Player) else v for k, v in options.items()}
        return _answer(await self.actor.slash(where or self.room.channel, command, **options))

    async def press(self, message, label, *, after=1.1):
        """Gives the private reply if there is one, or else the message that answered.

        If that is the dealer's frame, it waits for the result.
        """
        answer = await self.tap(message, label, after=after)
        if any(":look:" in id for id in message.ids):
            await self.room.wait(FRAME_SECONDS)
        return answer

    async def tap(self, message, label, *, after=1.1):
        await self.room.skip(after)
        return _answer(
            await self.actor.click(message.handle, label=message.buttons[label]["label"])
        )

    async def choose(self, message, *labels):
        """Picks from the menu that has these labels, and gives what `press` would."""
        options = [message.choices[label] for label in labels]
        (menu,) = [menu for menu in message.menus if options[0] in menu["options"]]
        values = [option["value"] for option in options]
        await self.room.skip(1.1)
        return _answer(await self.actor.select(message.handle, values, custom_id=menu["custom_id"]))

    async def pick(self, message, placeholder, *picked):
        """Picks roles or channels from one of Discord's own menus."""
        (menu,) = [part for part in message.parts if part.get("placeholder") == placeholder]
        await self.room.skip(1.1)
        return _answer(await self.actor.select(message.handle, picked, custom_id=menu["custom_id"]))

    async def fill_in(self, message, label, /, **values):
        """Opens a button's form, changes these fields, and gives what `press` would."""
        await self.room.skip(1.1)
        form = await self.actor.click(message.handle, label=label)
        return _answer(await self.actor.submit_modal(form, as_opened(form) | values))

    async def chips(self):
        """The player's worth, as `/balance` gives it."""
        text = (await self.slash("balance")).text
        return text.replace("start with", "have").split()[3]


def as_opened(form):
    """The lines and menus of a form, as a client would send them back untouched."""
    values = {}
    for control in (label["component"] for label in form.modal["components"]):
        if "value" in control:
            values[control["custom_id"]] = control["value"]
        elif "options" in control:
            chosen = [each["value"] for each in control["options"] if each.get("default")]
            values[control["custom_id"]] = chosen
    return values


def _answer(result):
    assert result.acknowledged
    message = result.followups[-1] if result.followups else result.response
    return message and Shown(message)


class Room:
    def __init__(self, env, casino):
        self.env = env
        self.casino = casino
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("blackjack")
        self.alice, self.bob = self.add_player("Alice"), self.add_player("Bob")
        role = self.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.manager = self.add_player("Manager", roles=[role])

    @property
    def bot(self):
        return self.env.bot

    def add_player(self, name, guild=None, **details):
        return Player(self, (guild or self.guild).add_member(self.env.create_user(name), **details))

    def posts(self, channel=None):
        """The public messages of a channel, oldest first."""
        channel, backend = channel or self.channel, self.env.backend
        stored = [backend.get_message(channel.id, message.id) for message in channel.history()]
        shown = [Shown(ResponseMessage(self.env, message)) for message in stored]
        return [message for message in shown if not message.is_private]

    async def stack(self, text, *, owner=None, channel=None):
        """The next cards of a table, in dealing order."""
        channel = channel or self.channel
        key = TableId(
            channel.guild.id if channel.guild else 0, channel.id, owner.id if owner else 0
        )
        await stack_table(self.casino, key, text)

    async def deal(self, text, bet="100"):
        """Alice's table, dealt from these cards."""
        await self.stack(text)
        return await self.alice.slash("blackjack", bet=bet)

    async def deal_together(self, text, players, bet="100"):
        """A round with these players seated in this order, after one that makes them company."""
        await self.stack(f"10 10 10 10 {text}")
        first = await players[0].slash("blackjack", bet=bet)
        await players[0].press(first, "Stand")  # a push
        # The first player is now expected, and so bets last.
        table = await players[1].slash("blackjack", bet=bet)
        for player in [*players[2:], players[0]]:
            await player.slash("blackjack", bet=bet)
        return table

    async def skip(self, seconds):
        """Time passes, and the bot's background tasks sleep through it."""
        await self.env.advance_time(seconds)

    async def wait(self, seconds):
        """Time passes, with the bot awake."""
        self.casino.clock.wake()
        await self.env.settle()
        while seconds > 0:
            await self.skip(min(seconds, 5))
            seconds -= 5
            self.casino.clock.wake()
            await self.env.settle()

    async def wait_for_grades(self):
        await self.wait(coach._REST_SECONDS)

    async def restart(self):
        self.casino[Tables] = Tables(self.casino)  # it forgets
        await self.env.restart_bot(BlackjackBot(self.casino))
