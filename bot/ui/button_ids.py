"""What a button says when pressed: `bj1:action:argument…`. Messages keep these for ever."""

import re
from enum import StrEnum

from domain.cards import pack, unpack
from domain.training.puzzles import Puzzle
from storage.tables import TableId

_VERSION = "bj1"


class Action(StrEnum):
    """The comments name each action's arguments."""

    MOVE = "do"  # table, round, move
    HINT = "advice"  # table, round
    BET = "bet"  # table, round shown, amount shown, choice
    ASK_BET = "bet?"  # table
    TYPED_BET = "typed"  # table
    REJOIN = "rejoin"  # round shown, amount shown
    FIRST_BET = "first"  # amount shown
    KEEP_WAITING = "wait"
    TAKE_BACK = "back"
    GO_SOLO = "solo"
    TOP_UP = "topup"
    BUY = "buy"  # role, price shown, days shown
    BOARD = "board"  # board, period, season, page, caller, and a mark that keeps ids apart
    HISTORY = "history"  # page
    STATEMENT = "statement"  # player
    TURN_STATEMENT = "changes"  # player, changes to skip
    RESET = "reset"  # player
    DAILY = "daily"
    TIPS_OFF = "tipsoff"
    TIPS_ON = "tipson"
    CHALLENGE = "challenge"  # day
    CHALLENGE_MOVE = "answer"  # day, question, move
    SHARE = "share"  # day
    START_PRACTICE = "train"
    PRACTICE = "practice"
    PRACTICE_MOVE = "try"  # number, puzzle, move
    PROGRESS = "progress"
    MY_DATA = "data"
    ASK_DELETE = "delete?"
    DELETE = "delete"
    ASK_BREAK = "break?"
    ASK_LONG_BREAK = "longbreak?"  # seconds
    BREAK = "break"  # seconds
    SEASON = "season"  # the one to end
    IMPORT = "import"  # the preview
    CANCEL = "cancel"
    ENTER = "enter"  # tournament
    ACCEPT_DUEL = "accept"  # duel
    DECLINE_DUEL = "decline"  # duel


def button_id(action: Action, *arguments: object) -> str:
    return ":".join([_VERSION, action, *map(_write, arguments)])


def read_id(custom_id: str) -> tuple[Action, list[str]]:
    """Raises `ValueError` for an id that is not ours."""
    version, action, *arguments = custom_id.split(":")
    if version != _VERSION:
        raise ValueError(f"unknown version {version!r}")
    return Action(action), arguments


def read_table_id(text: str) -> TableId:
    server_id, channel_id, owner_id, label = text.split(".")
    return TableId(int(server_id, 16), int(channel_id, 16), int(owner_id, 16), label)


def read_puzzle(text: str) -> Puzzle:
    if not re.fullmatch(r"[a-zA-Z]{3,4}\??", text):
        raise ValueError(f"no puzzle is written {text!r}")
    upcard, *hand = unpack(text.removesuffix("?"))
    return Puzzle(upcard, hand, is_insurance=text.endswith("?"))


def _write(argument: object) -> str:
    if isinstance(argument, Puzzle):
        return pack([argument.upcard, *argument.hand]) + "?" * argument.is_insurance
    if isinstance(argument, TableId):  # In decimal, a button's id could pass 100 characters.
        return "{:x}.{:x}.{:x}.{}".format(*argument)
    return str(argument)
