"""What a button says when pressed: `bj1:action:argument…`. Messages keep these for ever."""

from enum import StrEnum

_VERSION = "bj1"


class Action(StrEnum):
    MOVE = "move"  # table's owner, round, move
    HINT = "hint"  # table's owner, round
    JOIN = "join"  # table's owner
    TAKE_BACK = "back"
    GO_SOLO = "solo"
    TOP_UP = "topup"
    BOARD = "board"  # board, period, season, page, caller, and a mark that keeps ids apart
    HISTORY = "history"  # page
    MY_DATA = "data"
    ASK_DELETE = "delete?"
    DELETE = "delete"
    ASK_BREAK = "break?"
    BREAK = "break"  # seconds
    SEASON = "season"  # the one to end
    IMPORT = "import"  # the preview
    CANCEL = "cancel"


def button_id(action: Action, *arguments: object) -> str:
    return ":".join([_VERSION, action, *map(str, arguments)])


def read_id(custom_id: str) -> tuple[Action, list[str]]:
    """Raises `ValueError` for an id that is not ours."""
    version, action, *arguments = custom_id.split(":")
    if version != _VERSION:
        raise ValueError(f"unknown version {version!r}")
    return Action(action), arguments
