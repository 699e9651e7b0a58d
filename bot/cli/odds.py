"""`blackjack odds`: what each move of a hand is worth, or the whole strategy chart."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Annotated

import typer

from bot.cli.common import RuleOption, fail, read_rules
from domain.card_sets import Hand
from domain.cards import Card, card_words
from domain.errors import UnknownCard
from domain.moves import INSURANCE_MOVES, Move, Situation
from domain.rules import Rules
from domain.strategy import charts
from domain.strategy.card_counts import ShoeTooThin, TooManyCopies
from domain.strategy.charts import expected_return
from domain.strategy.move_odds import move_values, situation_of

_EXAMPLE = 'blackjack odds "10 6" 10'
_LEGEND = """\
H hit, S stand, P split, D double, R surrender.
Where D or R is not allowed, hit, unless s (stand) or p (split) follows."""


def odds(
    hand: Annotated[str | None, typer.Argument(help='Your cards, such as "10 6".')] = None,
    upcard: Annotated[str | None, typer.Argument(help="The dealer's card, such as 10.")] = None,
    rule: RuleOption = None,
    seen: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help='Other cards that have left the shoe, such as "5 5".'),
    ] = None,
    chart: Annotated[bool, typer.Option("--chart", help="Print the strategy chart.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show what each move of a hand is worth, or the strategy chart."""
    rules = read_rules(rule)
    if chart:
        if hand is not None or seen:
            fail("The chart covers all hands from a full shoe. Leave out the cards, or --chart.")
        _print_chart(rules, as_json)
    elif hand is None or upcard is None:
        fail(f"Give your hand and the dealer's upcard, as in: {_EXAMPLE}. Or use --chart.")
    else:
        held, shown = _read_hand(hand), _read_upcard(upcard)
        others = _read_cards(" ".join(seen or ()))
        _check_copies(" ".join([hand, upcard, *(seen or ())]), rules.decks)
        _print_odds(held, shown, others, rules, as_json)


def _read_cards(text: str) -> list[Card]:
    """Suits change no odds, so a card that is given without one is read as a spade."""
    cards = []
    for word in card_words(text):
        card = _parse(word) or _parse(word + "S")
        if card is None:
            fail(f"{word[:20]!r} is not a card. Write A, 2 to 10, J, Q or K, as in: {_EXAMPLE}")
        cards.append(card)
    return cards


def _parse(word: str) -> Card | None:
    try:
        return Card.parse(word)
    except UnknownCard:
        return None


def _read_hand(text: str) -> Hand:
    hand = Hand(_read_cards(text))
    if len(hand) < 2:
        fail(f"A hand has at least two cards. Put them in quotes, as in: {_EXAMPLE}")
    if hand.is_busted:
        fail(f"That hand is bust at {hand.value}, so it has no moves. Give one of 21 or less.")
    return hand


def _read_upcard(text: str) -> Card:
    cards = _read_cards(text)
    if len(cards) != 1:
        fail(f"The dealer shows one card, not {len(cards)}. Give it last, as in: {_EXAMPLE}")
    return cards[0]


def _check_copies(text: str, decks: int) -> None:
    """Check the cards that were given with a suit. The odds check the rest by their points."""
    for card, copies in Counter(map(_parse, card_words(text))).most_common():
        if card and copies > decks:
            fail(
                f"You named {card.rank.display}{card.suit.name[0]} {copies} times, and the shoe "
                f"holds only {decks}. Use other suits, or set --rule decks=N."
            )


def _print_odds(hand: Hand, upcard: Card, seen: list[Card], rules: Rules, as_json: bool) -> None:
    situation = situation_of([card.rank_value for card in hand], upcard.rank_value, rules)
    values = _values(situation, rules, seen)
    best_first = sorted(values, key=values.__getitem__, reverse=True)
    if as_json:
        print(json.dumps({move: values[move] for move in best_first}))
        return
    ranks = " ".join(card.rank.display for card in hand)
    total = "blackjack" if hand.has_blackjack else f"{'soft ' * hand.is_soft}{hand.value}"
    print(f"{ranks} ({total}) against {upcard.rank.display}")
    print("Expected return per chip bet, given that the dealer has no blackjack:")
    for move in best_first:
        print(f"  {move.capitalize():10}{values[move]:+.4f}{'  best' * (move is best_first[0])}")
    if upcard.rank_value == 1 and len(hand) == 2:
        value = _values(situation._replace(moves=INSURANCE_MOVES), rules, seen)[Move.INSURANCE]
        advice = "take it" if value > 0 else "decline it"
        print(f"Insurance, before the dealer peeks, adds {value:+.4f}: {advice}.")


def _values(situation: Situation, rules: Rules, seen: list[Card]) -> Mapping[Move, float]:
    try:
        return move_values(situation, rules, tuple(card.rank_value for card in seen))
    except TooManyCopies as problem:
        fail(str(problem))
    except ShoeTooThin:
        fail(
            "The cards left could run out in this round, or give the dealer nothing but blackjack. "
            "Name fewer with --seen."
        )


def _print_chart(rules: Rules, as_json: bool) -> None:
    best, percent = charts.chart(rules), 100 * expected_return(rules)
    upcards = charts.UPCARD_NAMES
    sections = {"hard": best.hard, "soft": best.soft, "pairs": best.pairs}
    if as_json:
        tables = {
            name: {label: dict(zip(upcards, cells, strict=True)) for label, cells in rows}
            for name, rows in sections.items()
        }
        print(json.dumps({**tables, "return_percent": percent}))
        return
    print("Rules:", *rules.settings())
    for name, rows in sections.items():
        if rows:
            print()
            for label, cells in [(name.capitalize(), upcards), *rows]:
                print((f"{label:7}" + "".join(f"{cell:4}" for cell in cells)).rstrip())
    print(f"\n{_LEGEND}")
    side = "House" if percent < 0 else "Player's"
    print(f"{side} edge with best play from a full shoe: {abs(percent):.3f}%")
