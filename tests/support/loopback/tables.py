"""Setting a table up, and reading its message as a player does."""

import re

from bot.discord_ui.emojis import NAMES
from bot.features.economy.service.economy import Economy
from domain.chips import CHIP
from storage.tables import TableId
from tests.support.loopback.world import snowflake
from tests.support.stacking import stack_table

_CARD_OF_EMOJI = {name: card for card, name in NAMES.items()}
_CARD = re.compile(r"<:(\w+):\d+>|`(\w+[♠♥♦♣]|\?\?)`")
_WHOSE = re.compile(r"(?:⏳ )?\*\*(.+?)\*\* · ")
_NET = re.compile(r"^\*\*(.+?)\*\* · .* · \*\*(.+?)\*\*", re.MULTILINE)


def add_deck(discord):
    """As an earlier start would have, which spares the bot drawing 53 emojis."""
    discord.emojis.update({name: {"id": str(snowflake()), "name": name} for name in NAMES.values()})


def round_of(message):
    """The id of the round that a message shows, or None."""
    hit = next((id for id in message.custom_ids if id.endswith(":hit")), None)
    return hit and int(hit.split(":")[-2])


def cards_round_of(message):
    """The id of the round whose cards a message shows. During betting, that is the last one."""
    bet = next((id for id in message.custom_ids if ":bet:" in id), None)
    return int(bet.split(":")[3]) if bet else round_of(message)


def is_private_table(message):
    return is_entrants_table(message) or any(".p:" in id for id in message.custom_ids)


def is_entrants_table(message):
    return any(".t:" in id for id in message.custom_ids)


def cards_of(message):
    """By player's name, and under "Dealer"."""
    found, held = {}, []
    for line in message.text.splitlines():
        if whose := _WHOSE.match(line):
            held = found[whose[1]] = []
        held += [text or _CARD_OF_EMOJI[emoji] for emoji, text in _CARD.findall(line)]
    return found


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
