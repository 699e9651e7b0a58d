"""`/casino`, for managers."""

from collections.abc import Callable
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.discord_ui.messages.downloads import BoundedText, download
from bot.discord_ui.request import Request, manager_command, person_of
from bot.render import management as words
from bot.render.exports import export_screen, exported
from bot.render.imports import ask_import_screen, imported
from bot.render.screen import Screen
from bot.render.text import name
from bot.service.exports import Sheet
from bot.service.imports import IN_DISCORD
from bot.service.management import LONGEST_REASON, Changed
from bot.service.refusals import CannotPost
from domain.economy.server_settings import ServerSettings, Style
from domain.table.table import TableId

Switch = Literal["on", "off"]
Channel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel

casino = app_commands.Group(
    name="casino",
    description="Run this server's casino",
    guild_only=True,
    default_permissions=discord.Permissions(manage_guild=True),
)


@casino.command(description="See or change the house rules, bet limits and turn clock")
@app_commands.describe(
    decks="Decks in the shoe",
    soft17="What the dealer does on soft 17",
    payout="What a blackjack pays",
    double="Which first two cards may double",
    das="Double after a split",
    max_hands="Hands that a seat may split to; 1 means no splitting",
    resplit_aces="Split aces again",
    surrender="Give up half the bet as the first move",
    penetration="Percent of the shoe dealt before a shuffle; 0 shuffles each round",
    min_bet="The smallest bet",
    max_bet="The largest bet",
    turn_seconds="How long a hand may be idle before it stands",
    hints="The Hint button",
)
@manager_command
async def rules(
    request: Request,
    decks: Range[int, 1, 8] | None = None,
    soft17: Literal["stand", "hit"] | None = None,
    payout: Literal["3:2", "6:5", "1:1"] | None = None,
    double: Literal["any", "9-11", "10-11", "off"] | None = None,
    das: Switch | None = None,
    max_hands: Range[int, 1, 4] | None = None,
    resplit_aces: Switch | None = None,
    surrender: Literal["late", "off"] | None = None,
    penetration: Range[int, 0, 85] | None = None,
    min_bet: str | None = None,
    max_bet: str | None = None,
    turn_seconds: Range[int, 15, 300] | None = None,
    hints: Switch | None = None,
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
    changed = await request.casino.management.change(
        request.caller,
        rules=[f"{rule}={value}" for rule, value in wanted.items()],
        amounts=_given(min_bet=min_bet, max_bet=max_bet),
        **_given(turn_seconds=turn_seconds, hints=hints and hints == "on"),
    )
    await _report(request, changed, words.rules_settings_screen)


@casino.command(description="See or change starting chips, daily chips, gifts and the currency")
@app_commands.describe(
    starting_chips="What a new player gets",
    daily="What /daily pays; 0 turns it off",
    gift_cap="What a player can receive in a day; 0 turns gifts off",
    currency="A name or an emoji in place of chips",
)
@manager_command
async def economy(
    request: Request,
    starting_chips: str | None = None,
    daily: str | None = None,
    gift_cap: str | None = None,
    currency: str | None = None,
) -> None:
    changed = await request.casino.management.change(
        request.caller,
        amounts=_given(starting_chips=starting_chips, daily=daily, gift_cap=gift_cap),
        **_given(currency=currency),
    )
    await _report(request, changed, words.economy_screen)


@casino.command(description="Choose how cards look")
@app_commands.describe(style="Emoji cards, one picture of the table, or plain text")
@manager_command
async def style(request: Request, style: Literal["emoji", "picture", "text"]) -> None:
    changed = await request.casino.management.change(request.caller, style=Style(style))
    await _report(request, changed, words.style_screen)


@casino.command(description="See or choose the channels that may play")
@app_commands.describe(
    add="Allow this channel and its threads",
    remove="Take this channel off the list; an empty list allows all",
    everywhere="Empty the list, and so allow all channels",
)
@manager_command
async def channels(
    request: Request,
    add: Channel | None = None,
    remove: Channel | None = None,
    everywhere: bool = False,
) -> None:
    changed = await request.casino.management.list_channels(
        request.caller, add.id if add else None, remove.id if remove else None, clear=everywhere
    )
    await _report(request, changed, words.channels_screen)


@casino.command(description="Log results and managers' actions to a channel")
@app_commands.describe(channel="Where to post", off="Stop logging")
@manager_command
async def log(
    request: Request, channel: discord.TextChannel | None = None, off: bool = False
) -> None:
    wanted = {"log_channel": None} if off else _given(log_channel=channel and channel.id)
    if channel and not off and not channel.permissions_for(channel.guild.me).send_messages:
        raise CannotPost
    changed = await request.casino.management.change(request.caller, **wanted)
    await _report(request, changed, words.log_screen)


@casino.command(description="Give a player chips from the house")
@app_commands.describe(player="Who gets them", amount="Such as 500 or 1k", reason="For the books")
@manager_command
async def grant(
    request: Request, player: discord.User, amount: str, reason: Range[str, 1, LONGEST_REASON]
) -> None:
    await _adjust(request, player, amount, reason, take=False)


@casino.command(description="Take chips from a player's wallet")
@app_commands.describe(player="Who loses them", amount="Such as 500 or all", reason="For the books")
@manager_command
async def take(
    request: Request, player: discord.User, amount: str, reason: Range[str, 1, LONGEST_REASON]
) -> None:
    await _adjust(request, player, amount, reason, take=True)


@casino.command(description="Call off the round in this channel, and refund its bets")
@app_commands.describe(player="For a solo table, its player")
@manager_command
async def close(request: Request, player: discord.User | None = None) -> None:
    caller = request.caller
    key = TableId(caller.server_id, caller.channel_id, player.id if player else 0)
    closed = await request.casino.management.close_table(caller, key)
    request.app.table_messages.show(closed)
    await request.reply.private(_logged(request, closed[0].settings, words.closed(key.channel_id)))


@casino.command(description="Get this server's balances or hands as CSV")
@app_commands.describe(what="One row for each player, or for each hand played")
@manager_command
async def export(request: Request, what: Literal["balances", "hands"] = "balances") -> None:
    request.check_may_attach()
    exports, server_id, text = request.casino.exports, request.caller.server_id, BoundedText()
    await exports.write(Sheet(what), server_id, text)
    file = await download(f"{what}.csv", text.getvalue())
    _logged(request, await exports.settings(server_id), exported(what))
    await request.reply.private(export_screen(file))


@casino.command(name="import", description="Set balances from a file, after a preview")
@app_commands.describe(file="CSV or JSON: our export, or another bot's")
@manager_command
async def import_(request: Request, file: discord.Attachment) -> None:
    caller = request.caller
    IN_DISCORD.check_size(file.size)
    preview = await request.casino.imports.preview(caller.server_id, await file.read(), IN_DISCORD)
    request.app.pending_imports.hold(caller, preview.file)
    await request.reply.private(ask_import_screen(preview, caller.request_id))


async def confirm_import(request: Request, preview_id: int) -> None:
    request.check_manager()
    imports, server_id = request.casino.imports, request.caller.server_id
    with request.app.pending_imports.take(server_id, preview_id) as file:
        request.app.table_messages.show(await imports.apply(server_id, file))
    settings = await imports.settings(server_id)
    await request.reply.update(_logged(request, settings, imported(len(file.worths))))


@casino.command(description="Archive the standings and start everyone afresh")
@manager_command
async def season(request: Request) -> None:
    settings = await request.casino.management.settings(request.caller.server_id)
    await request.reply.private(words.ask_season_screen(settings))


async def confirm_season(request: Request, ending: int) -> None:
    request.check_manager()
    settings, closed = await request.casino.management.new_season(request.caller, ending)
    request.app.table_messages.show(closed)
    await request.reply.update(_logged(request, settings, words.season_begun(settings)))


async def _adjust(
    request: Request, player: discord.User, amount: str, reason: str, *, take: bool
) -> None:
    paid = await request.casino.management.adjust(
        request.caller, person_of(player), amount, reason, take=take
    )
    action = words.adjustment(paid, reason, take=take)
    await request.reply.private(_logged(request, paid.settings, action))


async def _report(request: Request, changed: Changed, screen: Callable[[Changed], Screen]) -> None:
    if action := words.changes(changed):
        for settings in {
            settings.log_channel: settings for settings in changed
        }.values():  # old and new
            _logged(request, settings, action)
    await request.reply.private(screen(changed))


def _logged(request: Request, settings: ServerSettings, action: str) -> Screen:
    request.app.log_channel.add(settings, f"{name(request.caller.person.name)} {action}")
    return words.done_screen(action)


def _given(**options: Any) -> dict[str, Any]:
    return {option: value for option, value in options.items() if value is not None}
