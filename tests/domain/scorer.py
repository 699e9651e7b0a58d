"""A second reading of the rules, from cards as text. It shares no code with the game."""

from fractions import Fraction
from itertools import product


def points(card):
    rank = card[:-1]
    return 1 if rank == "A" else 10 if rank in "JQK" else int(rank)


def totals(cards):
    """Each way to count the cards that does not bust."""
    ways = product(*[(1, 11) if points(card) == 1 else (points(card),) for card in cards])
    return {total for total in map(sum, ways) if total <= 21}


def best(cards):
    return max(totals(cards), default=0)


def is_natural(hands):
    return len(hands) == 1 and sorted(map(points, hands[0])) == [1, 10]


def dealer_draws(cards, rules):
    is_soft_17 = totals(cards) == {7, 17}
    return 0 < best(cards) < 17 or (is_soft_17 and rules.soft17 == "hit")


def allowed(cards, hands, rules):
    """The moves of a hand in play, at a seat that holds `hands` hands."""
    two, split = len(cards) == 2, hands > 1
    split_ace = split and points(cards[0]) == 1
    hard = len(totals(cards)) == 1
    doubles = {
        "any": True,
        "9-11": hard and 9 <= best(cards) <= 11,
        "10-11": hard and 10 <= best(cards) <= 11,
        "off": False,
    }
    pair = two and points(cards[0]) == points(cards[1])
    moves = {
        "stand": True,
        "hit": not split_ace,
        "double": two and not split_ace and (rules.das or not split) and doubles[rules.double],
        "split": pair and hands < rules.max_hands and (rules.resplit_aces or not split_ace),
        "surrender": two and not split and rules.surrender == "late",
    }
    return {move for move, is_allowed in moves.items() if is_allowed}


def needs_dealer(hands, moves):
    return not is_natural(hands) and ("surrender", 0) not in moves and any(map(best, hands))


def bets_won(hands, moves, dealer, rules):
    """A seat's net, in opening bets. `moves` holds each move with the place of its hand."""
    won = Fraction(0)
    if ("insurance", 0) in moves:
        won += 1 if is_natural([dealer]) else Fraction(-1, 2)
    if is_natural([dealer]):
        return won if is_natural(hands) else won - 1
    if is_natural(hands):
        return won + Fraction(rules.payout.replace(":", "/"))
    if ("surrender", 0) in moves:
        return won - Fraction(1, 2)
    for place, cards in enumerate(hands):
        stake = 2 if ("double", place) in moves else 1
        if best(cards) > best(dealer):
            won += stake
        elif best(cards) < best(dealer) or not best(cards):
            won -= stake
    return won
