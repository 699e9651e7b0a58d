"""Setting a table up, and reading its message as a player does."""

import re

from bot.discord_ui.emojis import NAMES
from bot.features.economy.service.economy import Economy
from bot.ui.button_ids import read_table_id
from domain.chips import CHIP
from storage.tables import TableId
from tests.support.loopback.world import snowflake
from tests.support.stacking import stack_table

_CARD_OF_EMOJI = {name: card for card, name in NAMES.items()}
_CARD = re.compile(r"<:(\w+):\d+>|`(\w+[♠♥♦♣]|\?\?)`")
_WHOSE = re.compile(r"(?:⏳ )?\*\*(Dealer(?=\*\*$)|.+?(?=\*\* · ))")
_ID = re.compile(r"[^:]+:(?P<action>[^:]+):(?P<table>[^:]+):?(?P<round>\d*)")
_OF_ROUND = ("do", "advice", "look", "bet")
_OF_TABLE = (*_OF_ROUND, "bet?", "daily@", "topup@")
_STANDING = re.compile(r"🏆 \*\*Rank|This game is over")
_NET = re.compile(r"^\*\*(.+?)\*\* · .* · \*\*(.+?)\*\*", re.MULTILINE)


def add_deck(discord):
    """As an earlier start would have, which spares the bot drawing 53 emojis."""
    discord.emojis.update({name: {"id": str(snowflake()), "name": name} for name in NAMES.values()})


def round_of(message):
    """The id of the round whose cards a message shows. During betting, that is the last one.

    It is None if no button names it, as on the result of a player who cannot bet again.
    """
    named = [id for id in map(_ID.match, message.custom_ids) if id and id["action"] in _OF_ROUND]
    return int(named[0]["round"]) if named else None


def table_of(message):
    """The table that a message's buttons act on, or None."""
    named = [id for id in map(_ID.match, message.custom_ids) if id and id["action"] in _OF_TABLE]
    return read_table_id(named[0]["table"]) if named else None


def is_table(message):
    return bool(round_of(message)) or "Dealer" in cards_of(message)


def is_frame(message):
    return "The dealer draws…" in message.text


def is_betting(message):
    return "Place your bets" in message.text


def is_private_table(message):
    return is_entrants_table(message) or any(".p:" in id for id in message.custom_ids)


def is_entrants_table(message):
    """After an entrant's last hand it has no buttons, but it still says where they stand."""
    has_standing = "Dealer" in cards_of(message) and _STANDING.search(message.text)
    return bool(has_standing) or any(".t:" in id for id in message.custom_ids)


def cards_of(message):
    """By player's name, and under "Dealer"."""
    found, held = {}, []
    for line in message.text.splitlines():
        if whose := _WHOSE.match(line):
            held = found[whose[1]] = []
        held += [text or _CARD_OF_EMOJI[emoji] for emoji, text in _CARD.findall(line)]
    return {name: cards for name, cards in found.items() if cards}


def nets_of(message):
    """What each player won or lost, such as "+15". Empty until the round is over."""
    return dict(_NET.findall(message.text))


def key_of(channel):
    return TableId(channel.guild_id, channel.id)


async def stack(casino, channel, text):
    await stack_table(casino, key_of(channel), text)


async def deal(discord, player, channel, bet="100"):
    """Gives the table's message."""
    return (await discord.slash(player, channel, "blackjack", bet=bet).result()).live


async def worth(casino, channel, player):
    """In whole chips."""
    return (await casino[Economy].balance(channel.guild_id, player.id)).account.worth / CHIP
