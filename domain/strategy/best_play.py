"""The best move in any situation, remembered so that many rounds can be played quickly."""

from collections.abc import Callable
from functools import cache, lru_cache

from domain.moves import Move, Situation
from domain.rules import Rules
from domain.strategy.move_odds import MoveOdds


def best_move(situation: Situation, rules: Rules) -> Move:
    """Return the move that wins most on average, as in `best_move(game.situation(player), rules)`.

    It knows the hand, the upcard and the rules. It counts no cards, so it never takes insurance.
    """
    return best_moves(rules)(situation)


# Working out all the moves takes seconds, so they are kept for the last few sets of rules.
@lru_cache(maxsize=4)
def best_moves(rules: Rules) -> Callable[[Situation], Move]:
    """Return `best_move` for one set of rules."""
    odds_against = cache(lambda upcard: MoveOdds(rules, upcard))

    @cache
    def best(situation: Situation) -> Move:
        if not situation.moves:
            raise ValueError("This player has no move to make. Check game.legal_moves(player).")
        odds: MoveOdds = odds_against(situation.upcard)
        values = odds.values(situation)
        odds.release()
        return max(values, key=values.__getitem__)

    return best
