"""Each reason to refuse a file."""

from dataclasses import dataclass
from enum import Enum, auto

from domain.errors import Refusal


class FileFault(Enum):
    WORKBOOK = auto()
    NOT_TEXT = auto()
    BROKEN_CSV = auto()
    BROKEN_JSON = auto()
    DEEP_JSON = auto()
    NO_HEADER = auto()
    UNCLEAR_COLUMN = auto()
    NO_ROWS = auto()
    TOO_MANY_ROWS = auto()
    OTHER_SERVERS_ONLY = auto()
    EXTRA_CELLS = auto()
    BAD_ENTRY = auto()
    BAD_ID = auto()
    ROUNDED_ID = auto()
    LISTED_TWICE = auto()
    NO_AMOUNT = auto()
    BAD_AMOUNT = auto()
    AMBIGUOUS_AMOUNT = auto()
    ROUNDED_AMOUNT = auto()
    TOO_RICH = auto()


@dataclass(eq=False)
class BadBalanceFile(Refusal):
    fault: FileFault
    row: int = 0  # as a spreadsheet numbers it, or the place of an entry in JSON
    value: str = ""
    earlier_row: int = 0
    limit: int = 0
    in_json: bool = False
