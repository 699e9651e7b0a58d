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
    purpose: str  # "bet", or the move


class Refunded(NamedTuple):
    player_id: int
    amount: Chips


class Ended(NamedTuple):
    """A round was played out, or cancelled. The other fields are set if cards were dealt."""

    round: Round
    shoe_id: int | None = None
    start: int = 0  # The place in the shoe of its first card.
    cards: Sequence[Card] = ()


class Retired(NamedTuple):
    shoe: Shoe


Event: TypeAlias = Staked | Refunded | Ended | Retired
