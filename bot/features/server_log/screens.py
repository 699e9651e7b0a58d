"""The line that each action adds to a server's log channel."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.core.server_log import Event
from bot.features.exports.service import Sheet
from bot.features.management.screens.panel import no_channel_left, setting_line
from bot.features.management.settings.sections import SECTIONS
from bot.ui.i18n import N_, _, ngettext
from bot.ui.numbers import format_amount, format_number
from bot.ui.text import channel, date, escape, money, name, role, when
from domain.economy.server_settings import NO_CHANNEL, ServerSettings
from storage.log_entries import Entry
from storage.server_settings import load_settings

# Besides {actor} and {player}, the blanks are the entry's details, as `_FORMS` writes them.
_SENTENCES = {
    Event.GRANT: N_("{actor} granted {amount} to {player}, who now has {balance}."),
    Event.TAKE: N_("{actor} took {amount} from {player}, who now has {balance}."),
    Event.CLOSE: N_("{actor} closed a table in {channel}, and all its bets went back."),
    Event.SEASON: N_("{actor} began season {season}. /leaderboard season:{last} shows the last."),
    Event.BAN: N_("{actor} permanently banned {player} from the casino."),
    Event.TIMED_BAN: N_("{actor} banned {player} from the casino. The ban ends {when}."),
    Event.UNBAN: N_("{actor} lifted the ban on {player}."),
    Event.RESET: N_("{actor} reset {player}, who lost {amount} and now has {balance}."),
    Event.GIFT: N_("{actor} gave {amount} to {player}."),
    Event.TOP_UP: N_("{actor} took a top-up of {amount}."),
    Event.TOURNAMENT_STARTED: N_("{actor} started a tournament in {channel}, adding {amount}."),
    Event.TOURNAMENT_BOOKED: N_(
        "{actor} booked a tournament in {channel}, adding {amount}. It begins {when}."
    ),
    Event.TOURNAMENT_MISSED: N_(
        "The tournament in {channel} was not held, because another was on or I was offline."
    ),
    Event.TOURNAMENT_UNSEEN: N_(
        "I could not post in {channel}, so its tournament is called off and will not repeat. "
        "A manager can book another with /casino tournament start."
    ),
    Event.TOURNAMENT_ENDED: N_("{actor} ended the tournament early."),
    Event.TOURNAMENT_CANCELLED: N_("{actor} called off the tournament."),
    Event.PRIZE: N_("{player} won {amount} in a tournament."),
    Event.DUEL_WON: N_("{player} won {amount} from {actor} in a duel."),
    Event.PURCHASE: N_("{actor} bought {role} for {amount}."),
    Event.PURCHASE_REFUND: N_(
        "I could not give {role} to {player}, who got {amount} back. See /casino rewards."
    ),
    Event.ROLE_NOT_GIVEN: N_("I could not give {role} to {player}. See /casino rewards."),
    Event.ROLE_NOT_TAKEN: N_(
        "I could not take {role} from {player}, and will keep trying. See /casino rewards."
    ),
}
_EXPORTS = {
    Sheet.BALANCES: N_("{actor} exported the balances."),
    Sheet.HANDS: N_("{actor} exported the hands."),
    Sheet.TRANSFERS: N_("{actor} exported the transfers."),
    Sheet.TOURNAMENTS: N_("{actor} exported the tournament results."),
}
_FORMS: dict[str, Callable[[Any], str]] = {
    "balance": format_amount,
    "count": format_number,
    "role": role,
    "channel": channel,
    "when": when,
}
_LATE_SECONDS = 60


def entry_line(entry: Entry, currency: str, now: float) -> str:
    """A line that is posted late says when its action was."""
    parts = [_sentence(entry, currency)]
    if reason := entry.details.get("reason"):
        parts.append(_("Reason: {reason}").format(reason=escape(reason)))
    if now - entry.at > _LATE_SECONDS:
        parts.append(f"({date(entry.at)})")
    return " ".join(parts)


def _sentence(entry: Entry, currency: str) -> str:
    details = entry.details
    match event := Event(entry.event):
        case Event.SETTINGS:
            before, after = load_settings(details["before"]), load_settings(details["after"])
            words = _("{actor} changed the settings.").format(actor=name(entry.actor))
            return f"{words} {' · '.join(_changes(before, after))}"
        case Event.CHANNEL_DELETED:
            words = _("A deleted channel was taken off the list.")
            is_last = NO_CHANNEL in load_settings(details["after"]).channels
            return f"{words} {no_channel_left()}" if is_last else words
        case Event.EXPORT:
            words = _(_EXPORTS[Sheet(details["sheet"])])
        case Event.IMPORT if entry.actor_id:
            words = ngettext(
                "{actor} imported the balances of {count} player.",
                "{actor} imported the balances of {count} players.",
                details["count"],
            )
        case Event.IMPORT:
            words = ngettext(
                "The balances of {count} player were imported.",
                "The balances of {count} players were imported.",
                details["count"],
            )
        case _:
            words = _(_SENTENCES[event])
    forms = _FORMS | {"amount": partial(money, currency=currency)}
    blanks = {
        key: forms.get(key, str)(value) for key, value in details.items() if value is not None
    }
    return words.format(actor=name(entry.actor), player=name(entry.player), **blanks)


def _changes(before: ServerSettings, after: ServerSettings) -> list[str]:
    return [
        re.sub(" ?\n• ", " ", setting_line(setting, after))  # An entry takes one line.
        for section in SECTIONS.values()
        for setting in section.settings
        if setting.value(before) != setting.value(after)
    ]
