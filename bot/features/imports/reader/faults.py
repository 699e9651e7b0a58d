"""The reasons for which a file is refused, each with what to do about it."""

from dataclasses import dataclass
from enum import Enum

from bot.ui.i18n import N_
from domain.errors import Refusal


class FileFault(Enum):
    NOT_TEXT = N_(
        "This is a workbook, or another file that is not text. Save the sheet as CSV in UTF-8, "
        "with the user ids as text."
    )
    BROKEN_CSV = N_(
        "A quotation mark is out of place or never closed. Remove it, or save the file again "
        "from a spreadsheet."
    )
    BROKEN_JSON = N_(
        "The JSON is broken or cut short near {value}. Correct it, or export it again."
    )
    NO_IDS = N_(
        "I found no Discord ids. Give each player's number from Copy ID in Discord, in a column "
        "headed user_id."
    )
    TOO_MANY_LISTS = N_(
        "The file has more than {limit} lists and objects, or nests them too deeply. Export only "
        "the ids and the balances."
    )
    OUT_OF_MEMORY = N_(
        "There is not enough memory to read this file. Split it, and import each part."
    )
    NO_ROWS = N_("The file holds no balances. It needs a row with a user id and a balance.")
    TOO_MANY_ROWS = N_("The file has more than {limit} rows. Split it, and import each part.")
    OTHER_SERVERS_ONLY = N_(
        "The file holds several servers, and this one ({value}) is not among them. Keep only the "
        "rows of the server that you are moving from."
    )
    EXTRA_CELLS = N_(
        "{value} has more cells than the header. If a number or a name has a comma in it, put it "
        "in quotation marks."
    )
    BAD_ID = N_(
        "The id is {value}, which is no Discord id. Put in the number from Copy ID in Discord, "
        "or remove the row."
    )
    ROUNDED_ID = N_(
        "The id {value} has lost its last digits: a spreadsheet or a script has rounded it. Use "
        "the original export without saving it again, or keep the ids as text."
    )
    LISTED_TWICE = N_("User {value} has two different balances. Keep one of them.")
    BAD_AMOUNT = N_(
        "The balance {value} is not a number of chips. Write it in digits, such as 1250 or 1250.5."
    )
    AMBIGUOUS_AMOUNT = N_(
        "The mark in {value} could separate thousands or decimals, and the other rows do not "
        "settle it. Write balances with no thousands mark and at most two decimals, such as 1250.5."
    )
    ROUNDED_AMOUNT = N_(
        "The balance {value} has been shortened, as spreadsheets do. Write it in full, up to "
        "{ceiling}."
    )


@dataclass(eq=False)
class BadBalanceFile(Refusal):
    fault: FileFault
    row: int = 0  # This is a spreadsheet's row number, or the place of an entry in JSON.
    value: str = ""
    limit: int = 0
    in_json: bool = False
