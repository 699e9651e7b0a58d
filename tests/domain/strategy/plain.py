"""The odds by plain recursion. It is slow, and shares no code or method with the real thing."""

from functools import cache


def total(cards):
    return sum(cards) + 10 if 1 in cards and sum(cards) <= 11 else sum(cards)


def without(shoe, card):
    return (*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:])


def draws(shoe, barred=None):
    size = sum(copies for card, copies in enumerate(shoe, 1) if card != barred)
    return [(card, n / size) for card, n in enumerate(shoe, 1) if n and card != barred]


def plain_values(hand, upcard, decks, hits_soft_17=False, seen=()):
    """Stand, hit and double. The hole card is any card but the one that makes a natural."""
    barred = {1: 10, 10: 1}.get(upcard)

    @cache
    def dealer(cards, shoe):
        value = total(cards)
        if value > 17 or (value == 17 and not (hits_soft_17 and sum(cards) == 7)):
            return {value: 1.0}
        finals = {}
        for card, p in draws(shoe, barred if len(cards) == 1 else None):
            for final, q in dealer(tuple(sorted((*cards, card))), without(shoe, card)).items():
                finals[final] = finals.get(final, 0) + p * q
        return finals

    def after_a_card(value_of, cards, shoe):
        return sum(
            p * q * value_of(tuple(sorted((*cards, card))), without(shoe, card))
            for hole, p in draws(shoe, barred)
            for card, q in draws(without(shoe, hole))
        )

    @cache
    def stand(cards, shoe):
        value = total(cards)
        if value > 21:
            return -1
        finals = dealer((upcard,), shoe).items()
        return sum(p * (1 if end > 21 else (value > end) - (value < end)) for end, p in finals)

    @cache
    def best(cards, shoe):
        if total(cards) >= 21:
            return stand(cards, shoe)
        return max(stand(cards, shoe), after_a_card(best, cards, shoe))

    shoe = (4 * decks,) * 9 + (16 * decks,)
    for card in (*hand, upcard, *seen):
        shoe = without(shoe, card)
    return {
        "stand": stand(hand, shoe),
        "hit": after_a_card(best, hand, shoe),
        "double": 2 * after_a_card(stand, hand, shoe),
    }
