"""`blackjack play`."""

import asyncio
from typing import Annotated

import typer

from bot.cli.common import RuleOption, fail, read_rules, with_casino
from domain.card_sets import Stock
from domain.cards import parse_cards
from domain.errors import OutOfCards
from domain.game import MAX_SEATS


def play(
    bet: Annotated[str | None, typer.Option(help="The first bet, such as 50 or half.")] = None,
    side: Annotated[
        str, typer.Option(metavar="AMOUNT", help="A side bet for each round, up to its bet.")
    ] = "",
    computers: Annotated[
        int, typer.Option(min=0, max=MAX_SEATS - 1, help="Computer players to sit beside you.")
    ] = 0,
    cards: Annotated[
        str | None,
        typer.Option(help='Practise one round from these cards, such as "AS 9H KD 7C".'),
    ] = None,
    rule: RuleOption = None,
) -> None:
    """Play in the terminal. It needs no token."""
    from bot.terminal.session import Session, practise

    rules = read_rules(rule)
    if cards is None:
        with_casino(lambda casino: Session(casino, rules, computers, side).run(bet), create=True)
        return
    if computers:
        fail("Practice is for one seat. Leave out --computers or --cards.")
    stock = Stock(parse_cards(cards), rules.decks)
    try:
        asyncio.run(practise(rules, stock, bet, side))
    except OutOfCards:
        fail(
            f"The round needs more than these {len(stock)} cards. Add some to --cards, in the "
            "order: you, the upcard, you, the hole card, then each draw."
        )
