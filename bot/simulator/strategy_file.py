"""Runs a strategy that a user wrote in a Python file, and explains what goes wrong in it."""

import reprlib
import runpy
import sys
from collections.abc import Callable
from numbers import Real
from pathlib import Path
from traceback import extract_tb
from typing import Any

from bot.simulator.shoe import WatchedShoe
from domain.chips import CEILING, CHIP, Chips
from domain.moves import Move, Situation
from domain.rules import Rules
from domain.strategy.card_counts import name_of
from domain.strategy.move_odds import best_moves

_FORMS = {"bet": "bet(seen, rules)", "move": "move(situation, seen, rules)"}
_LARGEST_BET = CEILING // CHIP


class BadStrategy(Exception):
    """The file cannot be played. The text names the file and the cause."""


class StrategyFile:
    def __init__(self, path: Path, rules: Rules, shoe: WatchedShoe) -> None:
        self._path = path
        self._rules = rules
        self._shoe = shoe
        self._best_move = best_moves(rules)
        self._folder = path.resolve().parent
        if str(self._folder) not in sys.path:  # As a script can, it may import its neighbours.
            sys.path.insert(0, str(self._folder))
        names = self._run(runpy.run_path, str(path.resolve()))
        self._functions = {name: names[name] for name in _FORMS if name in names}
        if not self._functions:
            raise BadStrategy(f"{path} must define {_FORMS['bet']}, {_FORMS['move']} or both.")
        for name, function in self._functions.items():
            if not callable(function):
                raise BadStrategy(f"{path}: {name} must be a function. Write def {_FORMS[name]}:")

    def bet(self) -> Chips:
        if "bet" not in self._functions:
            return CHIP
        bet = self._run(self._functions["bet"], list(self._shoe.seen), self._rules)
        if not _is_whole_bet(bet):
            raise BadStrategy(
                f"{self._path}: bet() returned {_shown(bet)}. "
                f"A bet must be a whole number of chips from 1 to {_LARGEST_BET:,}."
            )
        return int(bet) * CHIP

    def move(self, situation: Situation) -> Move:
        if "move" not in self._functions:
            return self._best_move(situation)
        move = self._run(self._functions["move"], situation, list(self._shoe.seen), self._rules)
        if isinstance(move, str) and move in situation.moves:
            return Move(move)
        *hand, upcard = map(name_of, (*situation.cards, situation.upcard))
        raise BadStrategy(
            f"{self._path}: move() returned {_shown(move)} for {' '.join(hand)} against {upcard}. "
            f"It must return one of situation.moves: {', '.join(map(_shown, situation.moves))}."
        )

    def _run(self, code: Callable[..., Any], *arguments: object) -> Any:
        try:
            return code(*arguments)
        except BaseException as error:  # This includes the SystemExit of sys.exit().
            raise BadStrategy(self._explain(error)) from None

    def _explain(self, error: BaseException) -> str:
        """Name the error, and the last of the user's own lines that led to it."""
        places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
        detail = str(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            detail = error.msg
        cause = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
        for filename, line in reversed(places):
            if Path(filename).parent == self._folder:
                return f"{self._path.with_name(Path(filename).name)}, line {line}: {cause}"
        if isinstance(error, TypeError):  # The call failed before the function could start.
            cause += f". The forms are {' and '.join(_FORMS.values())}."
        elif "null bytes" in detail:
            cause += ". Save the file as UTF-8."
        return f"{self._path}: {cause}"


def _is_whole_bet(bet: Any) -> bool:
    """A whole float counts, since arithmetic such as `count // 1.5` gives one."""
    is_number = isinstance(bet, Real) and not isinstance(bet, bool)
    return is_number and 1 <= bet <= _LARGEST_BET and bet % 1 == 0


def _shown(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 100:  # Python may refuse to print it.
        return "a huge number"
    return f"Move.{value.name}" if isinstance(value, Move) else reprlib.repr(value)
