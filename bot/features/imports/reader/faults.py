"""The reasons for which a file is refused."""

from dataclasses import dataclass
from enum import Enum, auto

from domain.errors import Refusal


class FileFault(Enum):
    NOT_TEXT = auto()
    BROKEN_CSV = auto()
    BROKEN_JSON = auto()
    NO_IDS = auto()
    NO_ROWS = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_LISTS = auto()
    OUT_OF_MEMORY = auto()
    OTHER_SERVERS_ONLY = auto()
    EXTRA_CELLS = auto()
    BAD_ID = auto()
    ROUNDED_ID = auto()
    LISTED_TWICE = auto()
    BAD_AMOUNT = auto()
    AMBIGUOUS_AMOUNT = auto()
    ROUNDED_AMOUNT = auto()


@dataclass(eq=False)
class BadBalanceFile(Refusal):
    fault: FileFault
    row: int = 0  # This is a spreadsheet's row number, or the place of an entry in JSON.
    value: str = ""
    limit: int = 0
    in_json: bool = False
