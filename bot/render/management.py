"""What a manager is told of their own action."""

from bot.render.i18n import _, ngettext
from bot.render.numbers import format_amount, format_number
from bot.render.screen import Screen, notice
from bot.render.text import channel, escape, money, name
from bot.service.economy import Paid
from bot.service.management import LONGEST_REASON
from bot.text import one_line
from domain.economy.server_settings import ServerSettings


def adjusted_screen(paid: Paid, reason: str, *, take: bool) -> Screen:
    words = (
        _("You took {amount} from {player}, who now has {balance}. Reason: {reason}")
        if take
        else _("You granted {amount} to {player}, who now has {balance}. Reason: {reason}")
    )
    lines = [
        words.format(
            amount=money(paid.amount, paid.settings.currency),
            player=name(paid.account.name),
            balance=format_amount(paid.account.worth),
            reason=escape(one_line(reason, LONGEST_REASON)),
        )
    ]
    if take and paid.account.staked:
        stakes = _(
            "Of that, {staked} is on a table and out of reach. Wait for the round to end, or "
            "call it off with /casino close."
        )
        lines.append(stakes.format(staked=format_amount(paid.account.staked)))
    return notice("\n".join(lines))


def closed_screen(channel_id: int) -> Screen:
    words = _("You closed a table in {channel}, and all its bets went back.")
    return notice(words.format(channel=channel(channel_id)))


def season_begun_screen(settings: ServerSettings) -> Screen:
    words = _("You began season {season}. /leaderboard season:{last} shows the last.")
    return notice(words.format(season=settings.season, last=settings.season - 1))


def imported_screen(players: int) -> Screen:
    words = ngettext(
        "You imported the balances of {count} player.",
        "You imported the balances of {count} players.",
        players,
    )
    return notice(words.format(count=format_number(players)))
