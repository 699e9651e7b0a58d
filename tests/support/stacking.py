"""Choosing the cards that a table deals next."""

from bot.features.tables.service.tables import Tables
from domain import Stock
from tests.support.cards import cards


async def stack_table(casino, table_id, text):
    """The cards are in dealing order."""
    await casino[Tables].stack(table_id, Stock(cards(text), decks=8))
