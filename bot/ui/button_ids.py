"""What a button says when pressed: `bj1:action:argument…`. Messages keep these for ever."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from domain.cards import pack, unpack
from domain.side_bet import Bets
from domain.training.puzzles import Puzzle
from storage.tables import TableId

_VERSION = "bj1"


class Action(NamedTuple):
    """A kind of button, menu or form. Its handler's parameters say which arguments it carries."""

    name: str

    def id(self, *arguments: object) -> str:
        return ":".join([_VERSION, self.name, *map(_write, arguments)])


def read_id(custom_id: str) -> tuple[Action, list[str]]:
    """Raises `ValueError` for an id that is not ours."""
    version, action, *arguments = custom_id.split(":")
    if version != _VERSION:
        raise ValueError(f"unknown version {version!r}")
    return Action(action), arguments


def reader_of(kind: Any) -> Callable[[str], Any]:
    """Return what reads an argument of this type. It raises `ValueError` for a bad one."""
    return {TableId: read_table_id, Puzzle: read_puzzle, Bets: _read_bets}.get(kind, kind)


def read_table_id(text: str) -> TableId:
    server_id, channel_id, owner_id, label = text.split(".")
    return TableId(int(server_id, 16), int(channel_id, 16), int(owner_id, 16), label)


def read_puzzle(text: str) -> Puzzle:
    if not re.fullmatch(r"[a-zA-Z]{3,4}\??", text):
        raise ValueError(f"no puzzle is written {text!r}")
    upcard, *hand = unpack(text.removesuffix("?"))
    return Puzzle(upcard, hand, is_insurance=text.endswith("?"))


def _read_bets(text: str) -> Bets:
    main, _, side = text.partition("+")
    return Bets(int(main), int(side or 0))


def _write(argument: object) -> str:
    if isinstance(argument, Bets):
        return f"{argument.main}+{argument.side}".removesuffix("+0")
    if isinstance(argument, Puzzle):
        return pack([argument.upcard, *argument.hand]) + "?" * argument.is_insurance
    if isinstance(argument, TableId):  # In decimal, a button's id could pass 100 characters.
        return "{:x}.{:x}.{:x}.{}".format(*argument)
    return str(argument)
