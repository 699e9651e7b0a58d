"""Why a file of balances was refused, and what to do about it."""

from collections.abc import Callable

from bot.balance_file import BadBalanceFile, FileFault
from domain.chips import CEILING, format_chips

_LONGEST_VALUE = 60

_EXPLANATIONS = {
    FileFault.WORKBOOK: (
        "This is a workbook or a zip archive. Save the sheet as CSV, with the user ids as text, "
        "and import that."
    ),
    FileFault.NOT_TEXT: "This is not a text file. Export the balances as CSV or JSON.",
    FileFault.BROKEN_CSV: (
        "A quotation mark is out of place or never closed. Remove it, or save the file again "
        "from a spreadsheet."
    ),
    FileFault.BROKEN_JSON: "The JSON is broken or cut short{near}. Mend it, or export it again.",
    FileFault.DEEP_JSON: (
        "The JSON is nested too deeply. Give a plain list of objects, each with user_id and chips."
    ),
    FileFault.NO_HEADER: (
        "No row names the columns; the file begins with {value}. Put a header above the balances, "
        "with user_id and either chips, total, or cash and bank."
    ),
    FileFault.UNCLEAR_COLUMN: (
        "More than one column or list could be the one to read: {value}. Keep one, with the ids "
        "under user_id and the balances under chips."
    ),
    FileFault.NO_ROWS: "The file holds no balances. It needs a row with a user id and a balance.",
    FileFault.TOO_MANY_ROWS: (
        "The file has more than {limit:,} rows. Split it, and import each part."
    ),
    FileFault.OTHER_SERVERS_ONLY: (
        "The file holds several servers, and this one ({value}) is not among them. Keep only the "
        "rows of the server that you are moving from."
    ),
    FileFault.EXTRA_CELLS: (
        "{value} has more cells than the header. If a number or a name has a comma in it, put it "
        "in quotation marks."
    ),
    FileFault.BAD_ENTRY: (
        "It needs user_id and either chips, total, or cash and bank, but it has {value}. "
        "Complete it or remove it."
    ),
    FileFault.BAD_ID: (
        "The id is {value}, which is no Discord id. Put in the number from Copy ID in Discord, "
        "or remove the row."
    ),
    FileFault.ROUNDED_ID: (
        "The id {value} has lost its last digits: a spreadsheet or a script has rounded it. Use "
        "the original export without saving it again, or keep the ids as text."
    ),
    FileFault.LISTED_TWICE: (
        "User {value} is also in {earlier}, with another balance. Keep one of the two."
    ),
    FileFault.NO_AMOUNT: "User {value} has no balance. Fill it in (0 will do), or remove the row.",
    FileFault.BAD_AMOUNT: (
        "The balance {value} is not a number of chips. Write it in digits, such as 1250 or 1250.5."
    ),
    FileFault.AMBIGUOUS_AMOUNT: (
        "The mark in {value} could part thousands or decimals, and the other rows do not settle "
        "it. Write balances with no thousands mark and at most two decimals, such as 1250.5."
    ),
    FileFault.ROUNDED_AMOUNT: (
        "The balance {value} has been shortened, as spreadsheets do. Write it in full, up to "
        "{ceiling}."
    ),
    FileFault.TOO_RICH: (
        "The balance {value} is more than a player can bring in. Lower it to {ceiling} or less."
    ),
}


def explain(error: BadBalanceFile, quote: Callable[[str], str]) -> str:
    """`quote` makes text from the file safe to show."""
    unit = "entry" if error.in_json else "row"
    if error.fault is FileFault.BROKEN_JSON:
        unit = "line"
    value = quote(_shortened(error.value)) if error.value.strip() else "(blank)"
    explanation = _EXPLANATIONS[error.fault].format(
        value=value,
        near=f" near {value}" if error.value.strip() else "",
        earlier=f"{unit} {error.earlier_row}",
        limit=error.limit,
        ceiling=format_chips(CEILING),
    )
    return f"{unit.capitalize()} {error.row}: {explanation}" if error.row else explanation


def _shortened(value: str) -> str:
    start = value.strip()[: _LONGEST_VALUE + 1]
    line = "".join(character if character.isprintable() else " " for character in start)
    return line if len(line) <= _LONGEST_VALUE else line[: _LONGEST_VALUE - 1] + "…"
