"""What a manager did, as it is told to that manager and to the log channel."""

from dataclasses import fields
from typing import NamedTuple

from bot.render.i18n import _, ngettext
from bot.render.screen import Screen, notice
from bot.render.text import channel, escape, listed, money, name, unit
from bot.service.economy import Paid
from bot.service.exports import Sheet
from bot.service.management import LONGEST_REASON, Changed
from bot.text import one_line
from domain.chips import format_chips
from domain.economy.server_settings import ServerSettings

_AMOUNTS = ("min_bet", "max_bet", "starting_chips", "daily", "gift_cap", "top_up")


class Report(NamedTuple):
    """Two wordings of one action, and the values of their blanks."""

    to_manager: str
    to_log: str  # It has one more blank, for the manager's name.
    blanks: dict[str, object]

    def screen(self) -> Screen:
        return notice(self.to_manager.format(**self.blanks))

    def log_line(self, manager: str) -> str:
        return self.to_log.format(manager=name(manager), **self.blanks)


def adjusted(paid: Paid, reason: str, *, take: bool) -> Report:
    blanks: dict[str, object] = {
        "amount": money(paid.amount, paid.settings.currency),
        "player": name(paid.account.name),
        "balance": format_chips(paid.account.worth),
        "reason": escape(one_line(reason, LONGEST_REASON)),
    }
    if take:
        return Report(
            _("You took {amount} from {player}, who now has {balance}. Reason: {reason}"),
            _("{manager} took {amount} from {player}, who now has {balance}. Reason: {reason}"),
            blanks,
        )
    return Report(
        _("You granted {amount} to {player}, who now has {balance}. Reason: {reason}"),
        _("{manager} granted {amount} to {player}, who now has {balance}. Reason: {reason}"),
        blanks,
    )


def closed(channel_id: int) -> Report:
    return Report(
        _("You closed a table in {channel}, and all its bets went back."),
        _("{manager} closed a table in {channel}, and all its bets went back."),
        {"channel": channel(channel_id)},
    )


def season_begun(settings: ServerSettings) -> Report:
    return Report(
        _("You began season {season}. /leaderboard season:{last} shows the last."),
        _("{manager} began season {season}. /leaderboard season:{last} shows the last."),
        {"season": settings.season, "last": settings.season - 1},
    )


def exported(sheet: Sheet, manager: str) -> str:
    """The log's line. The manager's own answer is the file."""
    words = {
        Sheet.BALANCES: _("{manager} exported the balances."),
        Sheet.HANDS: _("{manager} exported the hands."),
    }
    return words[sheet].format(manager=name(manager))


def imported(players: int) -> Report:
    return Report(
        ngettext(
            "You imported the balances of {count} player.",
            "You imported the balances of {count} players.",
            players,
        ),
        ngettext(
            "{manager} imported the balances of {count} player.",
            "{manager} imported the balances of {count} players.",
            players,
        ),
        {"count": f"{players:,}"},
    )


def changed_settings(changed: Changed, manager: str) -> str | None:
    """The log's line, or None if nothing changed. Settings keep the names of their options."""
    before, after = changed
    found = [rule for rule in after.rules.settings() if rule not in before.rules.settings()]
    for field in fields(ServerSettings):
        if field.name != "rules" and getattr(before, field.name) != getattr(after, field.name):
            found.append(f"{field.name}={_setting(after, field.name)}")
    if not found:
        return None
    return _("{manager} set {settings}.").format(manager=name(manager), settings=", ".join(found))


def _setting(settings: ServerSettings, field: str) -> str:
    value = getattr(settings, field)
    if field in _AMOUNTS:
        return "auto" if value is None else format_chips(value)
    if field == "channels":
        return listed(map(channel, value)) if value else _("any channel")
    if field == "log_channel":
        return channel(value) if value else _("none")
    if isinstance(value, bool):
        return _("on") if value else _("off")
    return unit(str(value))
