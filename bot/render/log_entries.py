"""The line that each action adds to a server's log channel."""

from typing import Any

from bot.render.i18n import N_, _
from bot.render.text import channel, escape, money, name, role, when
from bot.service.server_log import Event
from domain.chips import format_chips
from storage.log_entries import Entry

# Besides {actor} and {player}, the blanks are the entry's details. See `_detail` for their forms.
_SENTENCES = {
    Event.GIFT: N_("{actor} gave {amount} to {player}."),
    Event.TOP_UP: N_("{actor} took a top-up of {amount}."),
}


def entry_line(entry: Entry, currency: str) -> str:
    blanks = {key: _detail(key, value, currency) for key, value in entry.details.items()}
    sentence = _(_SENTENCES[Event(entry.event)])
    return sentence.format(actor=name(entry.actor), player=name(entry.player), **blanks)


def _detail(key: str, value: Any, currency: str) -> str:
    match key:
        case "amount":
            return money(value, currency)
        case "balance":
            return format_chips(value)
        case "role":
            return role(value)
        case "channel":
            return channel(value)
        case "when":
            return when(value)
    return escape(str(value))
