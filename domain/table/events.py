"""What a table did, for its caller to turn into transfers and records."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from domain.cards import Card
from domain.chips import Chips
from domain.table.round import Round
from domain.table.shoe import Shoe


class Staked(NamedTuple):
    player_id: int
    amount: Chips
    purpose: str  # It is "bet", or the move that raised the stake.


class Refunded(NamedTuple):
    player_id: int
    amount: Chips


class Ended(NamedTuple):
    """A round was played out, or cancelled. The other fields are set if cards were dealt."""

    round: Round
    shoe_id: int | None = None
    start: int = 0  # This is where in the shoe the round's first card lay.
    cards: Sequence[Card] = ()


class Retired(NamedTuple):
    shoe: Shoe


Event: TypeAlias = Staked | Refunded | Ended | Retired
