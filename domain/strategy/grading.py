"""Finding the mistakes among a seat's decisions."""

from domain.rules import Rules
from domain.stats.history import Mistake
from domain.strategy import move_values
from domain.table.round import Decision

_AS_GOOD = 1e-9


def mistakes_of(decisions: list[Decision], rules: Rules) -> list[Mistake]:
    """Compare each decision with the best move, knowing only what a hint knows. This is slow."""
    mistakes = []
    for place, decision in enumerate(decisions):
        values = move_values(decision.situation, rules)
        best = max(values, key=values.__getitem__)
        if (cost := values[best] - values[decision.move]) > _AS_GOOD:
            mistakes.append(Mistake(place, best, cost))
    return mistakes


def mistakes_of_all(seats: list[tuple[list[Decision], Rules]]) -> list[list[Mistake]]:
    return [mistakes_of(decisions, rules) for decisions, rules in seats]
