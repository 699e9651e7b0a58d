"""The roles that a server sells for chips, and those that follow its winners."""

from collections.abc import Container
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from domain.chips import Chips
from domain.errors import Refusal

MOST_OFFERS = 10


@dataclass(eq=False)
class ShopIsFull(Refusal):
    most: int


@dataclass(eq=False)
class RoleInUse(Refusal):
    role_id: int


class Title(StrEnum):
    """What a player can be the latest winner of."""

    WEEK = auto()
    TOURNAMENT = auto()
    SEASON = auto()


@dataclass(frozen=True)
class Offer:
    role_id: int
    price: Chips
    days: int = 0  # Zero is for good.


@dataclass(frozen=True)
class Rewards:
    """A role has one use, so that losing a title never takes away a role that was bought."""

    offers: tuple[Offer, ...] = ()
    titles: tuple[tuple[Title, int], ...] = ()  # Each title has the id of its role.
    channel_id: int | None = None  # Winners are announced here.

    @property
    def role_ids(self) -> list[int]:
        return [offer.role_id for offer in self.offers] + [id for _, id in self.titles]

    def role_of(self, title: Title) -> int | None:
        return dict(self.titles).get(title)

    def offer_of(self, role_id: int) -> Offer | None:
        return next((offer for offer in self.offers if offer.role_id == role_id), None)

    def honours(self, title: Title) -> bool:
        return bool(self.channel_id or self.role_of(title))

    def selling(self, offer: Offer) -> "Rewards":
        if offer.role_id in dict(self.titles).values():
            raise RoleInUse(offer.role_id)
        offers = {each.role_id: each for each in (*self.offers, offer)}
        if len(offers) > MOST_OFFERS:
            raise ShopIsFull(MOST_OFFERS)
        return replace(self, offers=tuple(offers.values()))

    def awarding(self, title: Title, role_id: int) -> "Rewards":
        if role_id in self.role_ids and role_id != self.role_of(title):
            raise RoleInUse(role_id)
        return replace(self, titles=tuple((dict(self.titles) | {title: role_id}).items()))

    def keeping(self, role_ids: Container[int]) -> "Rewards":
        return replace(
            self,
            offers=tuple(offer for offer in self.offers if offer.role_id in role_ids),
            titles=tuple((title, id) for title, id in self.titles if id in role_ids),
        )
