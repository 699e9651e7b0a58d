"""Saying why a file of balances was refused, and what to do about it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.core.refusal import Refused
from bot.features.imports.reader import BadBalanceFile, FileFault
from bot.ui.i18n import N_, _
from bot.ui.numbers import format_amount, format_number
from bot.ui.text import excerpt
from domain.chips import CEILING

_EXPLANATIONS = {
    FileFault.NOT_TEXT: N_(
        "This is a workbook, or another file that is not text. Save the sheet as CSV in UTF-8, "
        "with the user ids as text."
    ),
    FileFault.BROKEN_CSV: N_(
        "A quotation mark is out of place or never closed. Remove it, or save the file again "
        "from a spreadsheet."
    ),
    FileFault.BROKEN_JSON: N_(
        "The JSON is broken or cut short near {value}. Correct it, or export it again."
    ),
    FileFault.NO_IDS: N_(
        "I found no Discord ids. Give each player's number from Copy ID in Discord, in a column "
        "headed user_id."
    ),
    FileFault.TOO_MANY_LISTS: N_(
        "The file has more than {limit} lists and objects, or nests them too deeply. Export only "
        "the ids and the balances."
    ),
    FileFault.OUT_OF_MEMORY: N_(
        "There is not enough memory to read this file. Split it, and import each part."
    ),
    FileFault.NO_ROWS: N_(
        "The file holds no balances. It needs a row with a user id and a balance."
    ),
    FileFault.TOO_MANY_ROWS: N_(
        "The file has more than {limit} rows. Split it, and import each part."
    ),
    FileFault.OTHER_SERVERS_ONLY: N_(
        "The file holds several servers, and this one ({value}) is not among them. Keep only the "
        "rows of the server that you are moving from."
    ),
    FileFault.EXTRA_CELLS: N_(
        "{value} has more cells than the header. If a number or a name has a comma in it, put it "
        "in quotation marks."
    ),
    FileFault.BAD_ID: N_(
        "The id is {value}, which is no Discord id. Put in the number from Copy ID in Discord, "
        "or remove the row."
    ),
    FileFault.ROUNDED_ID: N_(
        "The id {value} has lost its last digits: a spreadsheet or a script has rounded it. Use "
        "the original export without saving it again, or keep the ids as text."
    ),
    FileFault.LISTED_TWICE: N_("User {value} has two different balances. Keep one of them."),
    FileFault.BAD_AMOUNT: N_(
        "The balance {value} is not a number of chips. Write it in digits, such as 1250 or 1250.5."
    ),
    FileFault.AMBIGUOUS_AMOUNT: N_(
        "The mark in {value} could separate thousands or decimals, and the other rows do not "
        "settle it. Write balances with no thousands mark and at most two decimals, such as 1250.5."
    ),
    FileFault.ROUNDED_AMOUNT: N_(
        "The balance {value} has been shortened, as spreadsheets do. Write it in full, up to "
        "{ceiling}."
    ),
}


def explain(error: BadBalanceFile, quote: Callable[[str], str]) -> str:
    """Say what is wrong and where. `quote` makes text from the file safe to show."""
    explanation = _(_EXPLANATIONS[error.fault]).format(
        value=excerpt(error.value, quote) if error.value.strip() else _("(blank)"),
        limit=format_number(error.limit),
        ceiling=format_amount(CEILING),
    )
    if not error.row:
        return explanation
    if error.fault is FileFault.BROKEN_JSON:
        placed = _("Line {number}: {explanation}")
    elif error.in_json:
        placed = _("Entry {number}: {explanation}")
    else:
        placed = _("Row {number}: {explanation}")
    return placed.format(number=error.row, explanation=explanation)


@contextmanager
def explaining(quote: Callable[[str], str]) -> Iterator[None]:
    try:
        yield
    except BadBalanceFile as error:
        words = _("{reason} Nothing was imported.")
        raise Refused(words.format(reason=explain(error, quote))) from None
