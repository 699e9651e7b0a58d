"""The subcommands of `/casino` that show and change a server's settings."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.core.refusal import Refused, cannot_post
from bot.discord_ui.commands import casino_commands, choices, manager_command
from bot.discord_ui.request import Request
from bot.features.coach.service.coach import Coach
from bot.features.management.screens.settings import (
    access_screen,
    channels_screen,
    economy_screen,
    language_screen,
    log_screen,
    own_name,
    rules_settings_screen,
    style_screen,
)
from bot.features.management.service.management import Changed, Management
from bot.features.management.service.time_zones import time_zones_like
from bot.locales import language_of
from bot.ui.i18n import N_
from bot.ui.screen import Screen
from domain.economy.server_settings import Style
from domain.errors import Refusal

Channel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel


_MOST_SUGGESTIONS = 25
_SWITCH = choices({"on": N_("on"), "off": N_("off")})
_LANGUAGES = sorted({language_of(locale.value) for locale in discord.Locale}, key=own_name)


@casino_commands.command(description=N_("See or change the house rules, bet limits and turn clock"))
@app_commands.describe(
    decks=N_("Decks in the shoe"),
    soft17=N_("What the dealer does on soft 17, a 17 that counts an ace as 11"),
    payout=N_("What a blackjack pays"),
    double=N_("Which first two cards may double"),
    das=N_("Double after a split"),
    max_hands=N_("Hands that a seat may split to; 1 means no splitting"),
    resplit_aces=N_("Split aces again"),
    surrender=N_("Give up half the bet as the first move"),
    penetration=N_("Percent of the shoe dealt before a shuffle; 0 shuffles each round"),
    min_bet=N_("The smallest bet"),
    max_bet=N_("The largest bet"),
    turn_seconds=N_("Seconds that a player has to play a round at the shared table"),
    hints=N_("The Hint button"),
    reveal=N_("Show the dealer's hidden card for a moment before the dealer draws"),
)
@app_commands.choices(
    soft17=choices({"stand": N_("stand"), "hit": N_("hit")}),
    double=choices({"any": N_("any"), "9-11": "9-11", "10-11": "10-11", "off": N_("off")}),
    das=_SWITCH,
    resplit_aces=_SWITCH,
    surrender=choices({"late": N_("late"), "off": N_("off")}),
    hints=_SWITCH,
)
@manager_command
async def rules(
    request: Request,
    decks: Range[int, 1, 8] | None = None,
    soft17: str | None = None,
    payout: Literal["3:2", "6:5", "1:1"] | None = None,
    double: str | None = None,
    das: str | None = None,
    max_hands: Range[int, 1, 4] | None = None,
    resplit_aces: str | None = None,
    surrender: str | None = None,
    penetration: Range[int, 0, 85] | None = None,
    min_bet: str | None = None,
    max_bet: str | None = None,
    turn_seconds: Range[int, 15, 300] | None = None,
    hints: str | None = None,
    reveal: bool | None = None,
) -> None:
    wanted = _given(
        decks=decks,
        soft17=soft17,
        payout=payout,
        double=double,
        das=das,
        max_hands=max_hands,
        resplit_aces=resplit_aces,
        surrender=surrender,
        penetration=penetration,
    )
    changed = await request.casino[Management].change(
        request.caller,
        rules=[f"{rule}={value}" for rule, value in wanted.items()],
        amounts=_given(min_bet=min_bet, max_bet=max_bet),
        **_given(turn_seconds=turn_seconds, hints=hints and hints == "on", reveal=reveal),
    )
    await _show_with_warnings(request, changed, rules_settings_screen)


@casino_commands.command(
    description=N_("See or change free chips, gifts, the currency and the time zone")
)
@app_commands.describe(
    starting_chips=N_("What a new player gets"),
    daily=N_("What /daily pays; 0 turns it off"),
    gift_cap=N_("What a player can receive in a day; 0 turns gifts off"),
    currency=N_("A name or an emoji in place of chips"),
    top_up=N_("What a broke player can claim; 0 turns it off, and auto is ten minimum bets"),
    timezone=N_("Where days and weeks begin at midnight, such as New York"),
)
@manager_command
async def economy(
    request: Request,
    starting_chips: str | None = None,
    daily: str | None = None,
    gift_cap: str | None = None,
    currency: str | None = None,
    top_up: str | None = None,
    timezone: str | None = None,
) -> None:
    changed = await request.casino[Management].change(
        request.caller,
        amounts=_given(
            starting_chips=starting_chips, daily=daily, gift_cap=gift_cap, top_up=top_up
        ),
        **_given(currency=currency, timezone=timezone),
    )
    await _show_with_warnings(request, changed, economy_screen)


@economy.autocomplete("timezone")
async def _time_zones(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    return choices({name: name for name in time_zones_like(typed)[:_MOST_SUGGESTIONS]})


@casino_commands.command(description=N_("Choose how cards look"))
@app_commands.describe(style=N_("Emoji cards, one picture of the table, or plain text"))
@app_commands.choices(
    style=choices({"emoji": N_("emoji"), "picture": N_("picture"), "text": N_("text")})
)
@manager_command
async def style(request: Request, style: str) -> None:
    changed = await request.casino[Management].change(request.caller, style=Style(style))
    await request.reply.private(style_screen(changed))


@casino_commands.command(description=N_("See or choose the language of public messages"))
@app_commands.describe(language=N_("Private replies are always in each player's own language"))
@app_commands.choices(language=choices({each.code: own_name(each) for each in _LANGUAGES}))
@manager_command
async def language(request: Request, language: str | None = None) -> None:
    changed = await request.casino[Management].change(request.caller, **_given(language=language))
    await request.reply.private(language_screen(changed.after))


@casino_commands.command(description=N_("See or choose the channels that may play"))
@app_commands.describe(
    add=N_("Allow this channel and its threads"),
    remove=N_("Take this channel off the list; an empty list allows all"),
    everywhere=N_("Empty the list, and so allow all channels"),
    private_by_default=N_("Deal in private to players who have not chosen"),
    quiet_elsewhere=N_("Outside the allowed channels, show replies only to whoever asked"),
)
@manager_command
async def channels(
    request: Request,
    add: Channel | None = None,
    remove: Channel | None = None,
    everywhere: bool = False,
    private_by_default: bool | None = None,
    quiet_elsewhere: bool | None = None,
) -> None:
    changed = await request.casino[Management].list_channels(
        request.caller,
        add.id if add else None,
        remove.id if remove else None,
        clear=everywhere,
        **_given(private_by_default=private_by_default, quiet_elsewhere=quiet_elsewhere),
    )
    await request.reply.private(channels_screen(changed))


@casino_commands.command(description=N_("See or choose who may play, send gifts and enter events"))
@app_commands.describe(
    role=N_("The role needed to play; @everyone lets anyone play"),
    account_days=N_("How old a Discord account must be to send gifts or enter events; 0 is off"),
    member_days=N_("How long a member must have been here to do the same; 0 is off"),
)
@manager_command
async def access(
    request: Request,
    role: discord.Role | None = None,
    account_days: Range[int, 0, 365] | None = None,
    member_days: Range[int, 0, 365] | None = None,
) -> None:
    wanted = _given(account_days=account_days, member_days=member_days)
    if role:
        wanted["required_role"] = None if role.is_default() else role.id
    changed = await request.casino[Management].change(request.caller, **wanted)
    await request.reply.private(access_screen(changed))


@casino_commands.command(description=N_("Log gifts and the staff's actions to a channel"))
@app_commands.describe(channel=N_("Where to post"), off=N_("Stop logging"))
@manager_command
async def log(
    request: Request, channel: discord.TextChannel | None = None, off: bool = False
) -> None:
    wanted = {"log_channel": None} if off else _given(log_channel=channel and channel.id)
    if channel and not off and not channel.permissions_for(channel.guild.me).send_messages:
        raise Refused(cannot_post())
    changed = await request.casino[Management].change(request.caller, **wanted)
    await request.reply.private(log_screen(changed))


async def _show_with_warnings(
    request: Request, changed: Changed, screen: Callable[[Changed, float], Screen]
) -> None:
    edge = 0.0
    with suppress(Refusal):  # The change is made, so a busy worker must not seem to refuse it.
        edge = await request.casino[Coach].players_edge(
            changed.after.rules, request.caller.server_id
        )
    await request.reply.private(screen(changed, edge))


def _given(**options: Any) -> dict[str, Any]:
    return {option: value for option, value in options.items() if value is not None}
