"""Choosing the cards that a table deals next."""

from domain import Stock
from tests.cards import cards


async def stack_table(casino, table_id, text):
    """The cards are in dealing order."""
    await casino.tables.stack(table_id, Stock(cards(text), decks=8))
