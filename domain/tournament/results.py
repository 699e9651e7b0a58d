"""Who wins at the bell, and what."""

from collections.abc import Collection, Sequence
from itertools import groupby

from domain.chips import Chips
from domain.tournament.tournament import MIN_BET, Entrant, Tournament

# From this many players on, the top places get these percentages of the pool.
_SHARES = ((8, (50, 30, 20)), (4, (70, 30)), (0, (100,)))


def award(tournament: Tournament, entrants: Sequence[Entrant], contenders: Collection[int]) -> None:
    """Charge for the hands not played, and give each entrant a place and a prize.

    Tied players share the prizes of the places that they fill. Entrants whose ids are not
    among the `contenders` come last.
    """

    def score(entrant: Entrant) -> tuple[bool, Chips]:
        return entrant.user_id in contenders, entrant.stack

    for entrant in entrants:
        unplayed = tournament.hands - entrant.hands
        entrant.stack = entrant.shown = max(entrant.stack - unplayed * MIN_BET, 0)
    shares = next(shares for least, shares in _SHARES if len(contenders) >= least)
    amounts = [tournament.pool * share // 100 for share in shares]  # Whole chips divide exactly.
    ahead = 0
    for _, group in groupby(sorted(entrants, key=score, reverse=True), key=score):
        tied = list(group)
        share, odd_tenths = divmod(sum(amounts[ahead : ahead + len(tied)]), len(tied))
        for number, entrant in enumerate(tied):
            entrant.place, entrant.prize = ahead + 1, share + (number < odd_tenths)
        ahead += len(tied)
