import re
from dataclasses import fields, is_dataclass
from itertools import product
from pathlib import Path

import pytest

import bot
from bot.core.refusal import Refused
from bot.core.work_queue import NotDone
from bot.features.imports.reader import FileFault
from bot.features.imports.reader.faults import BadBalanceFile
from bot.features.imports.screens import explaining
from bot.features.rewards.service.shop import MustConfirm
from bot.terminal.console import plain
from bot.ui.refusals import explain
from domain import errors
from domain.economy.amounts import AmountFault
from domain.moves import Move
from storage.db.writer import Repeated
from storage.tables import TableId

# A table deals only once, and only to bets. A repeated interaction has had its answer.
NEVER_SHOWN = {errors.NoBets, errors.AlreadyDealt, Repeated}
PURPOSES = [
    Move.DOUBLE,
    Move.SPLIT,
    Move.INSURANCE,
    "bet",
    "last bet",
    "side bet",
    "minimum bet",
    "gift",
    "take",
    "role",
]
BY_NAME = {"purpose": PURPOSES, "move": [Move.DOUBLE, Move.SURRENDER]}
BY_TYPE = {
    int: [20],
    TableId: [TableId(0, 1), TableId(5, 1)],
    float: [1e9],
    bool: [False, True],
    str: ["text"],
    tuple[int, ...]: [(1, 2)],
    tuple[str, ...]: [("on", "off")],
    range | tuple[str, ...]: [range(1, 9), ("on", "off")],
} | {kind: list(kind) for kind in (errors.Obstacle, AmountFault)}
# These have their words where they are raised, or a screen of their own.
WORDED = {Refused, BadBalanceFile, MustConfirm}
KINDS = [
    kind
    for base in (errors.Refusal, NotDone)
    for kind in base.__subclasses__()
    if kind not in {NotDone, *NEVER_SHOWN, *WORDED}
]


def examples_of(kind):
    choices = [
        BY_NAME.get(field.name) or BY_TYPE[field.type]
        for field in (fields(kind) if is_dataclass(kind) else ())
    ]
    return [kind(*values) for values in product(*choices)]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_each_refusal_has_words(kind):
    for refusal in examples_of(kind):
        words = explain(refusal)
        assert words.endswith(".")
        assert "{" not in words
        assert "<t:" not in plain(words) and plain(words).isascii()


@pytest.mark.parametrize("typed", ["a_b*", "C:\\_x\\", "<t:5:R>", "דוד"])
def test_a_terminal_shows_what_was_typed_with_no_markup(typed):
    assert plain(explain(errors.UnknownCard(typed))).startswith(f'"{typed}" is not a card.')


@pytest.mark.parametrize("move", [Move.DOUBLE, Move.SPLIT, Move.SURRENDER])
@pytest.mark.parametrize("why", [errors.Obstacle.RULE_IS_OFF, errors.Obstacle.NOT_FIRST_TWO_CARDS])
def test_an_obstacle_to_several_moves_names_the_one_that_was_tried(move, why):
    assert f" {move} " in explain(errors.IllegalMove(move, why))


@pytest.mark.parametrize("fault", FileFault)
@pytest.mark.parametrize("in_json", [False, True])
def test_each_fault_of_a_balance_file_has_words(fault, in_json):
    with pytest.raises(Refused, match=r"^[^{]* Nothing was imported\.$"), explaining():
        raise BadBalanceFile(fault, row=2, value="text", in_json=in_json)


def test_each_sentence_that_is_raised_passes_through_the_catalogue():
    files = Path(bot.__file__).parent.rglob("*.py")
    source = "".join(file.read_text("utf-8") for file in files)
    raised = "|".join(["Refused", *re.findall(r"class (\w+)\(Refused\)", source)])
    assert len(re.findall(rf"raise (?:{raised})\(", source)) > 40
    assert not re.findall(rf"""(?:raise (?:{raised})\(|\bwords = \(?)\s*f?["'][A-Z].*""", source)
