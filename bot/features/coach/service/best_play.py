"""The house edge and the chart of one set of rules. A worker imports this, so it imports little."""

from typing import NamedTuple

from domain.rules import Rules
from domain.strategy import Chart, chart, expected_return


class BestPlay(NamedTuple):
    expected_return: float
    chart: Chart


def best_play(rules: Rules) -> BestPlay:
    return BestPlay(expected_return(rules), chart(rules))
