"""Turning the rows of a file into the worth of each player."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from bot.features.imports.reader.amounts import Amounts
from bot.features.imports.reader.csv_rows import CsvRows
from bot.features.imports.reader.faults import BadBalanceFile, FileFault
from bot.features.imports.reader.ids import first_rounded, is_zeroed, read_id
from bot.features.imports.reader.json_rows import JsonRows
from bot.features.imports.reader.json_values import STORE, looks_like_json, parse, stored
from bot.features.imports.reader.money import clear_choice, could_be_money
from bot.features.imports.reader.survey import Survey
from bot.ui.user_text import decode, unguard_formulas
from domain.chips import CEILING, Chips

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# An empty list takes three bytes in a file and over sixty in memory.
MOST_BRACKETS = 20_000_000


@dataclass
class BalanceFile:
    worths: dict[int, Chips] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)  # Each numeric field has an example.
    chosen: list[str] = field(default_factory=list)  # These were added up. Until some are, ask.
    skipped: int = 0  # This many entries had no id, or none of the chosen fields.
    unread_ids: list[str] = field(default_factory=list)  # These columns hold ids, but went unused.
    capped: list[int] = field(default_factory=list)  # These players were cut to the ceiling.
    debts: int = 0  # This many balances were negative and became 0.
    rounded: int = 0  # This many were rounded down to one decimal place.
    other_servers: int = 0  # This many rows were skipped as another server's.
    from_server: str = ""  # This is the id in a file that holds only some other server.
    lists_bot: bool = False
    names_left_out: bool = False  # The file has names, but it is not in Unicode.


def read_balances(
    data: bytes,
    server_id: int,
    *,
    max_rows: int,
    bot_id: int | None = None,
    fields: Sequence[str] = (),
) -> BalanceFile:
    """Read all of the file but the bot's own balance, or raise `BadBalanceFile`."""
    rows = None
    try:
        rows, is_unicode = _rows(data, server_id, max_rows)
        survey = Survey(rows, server_id, max_rows)
        file = BalanceFile(
            fields=survey.fields, unread_ids=survey.unread_ids, from_server=survey.from_server
        )
        if set(fields) <= set(file.fields):
            file.chosen = list(dict.fromkeys(fields)) or clear_choice(file.fields)
        if file.chosen:
            _tally(file, rows, survey, bot_id)
        if file.names and not is_unicode:
            file.names, file.names_left_out = {}, True
        return file
    except BadBalanceFile as error:
        refusal = error.with_traceback(None)
        refusal.in_json = isinstance(rows, JsonRows)
    except RecursionError:
        refusal = BadBalanceFile(FileFault.TOO_MANY_LISTS, limit=MOST_BRACKETS)
    except MemoryError:
        refusal = BadBalanceFile(FileFault.OUT_OF_MEMORY)
    del data, rows  # A traceback would keep the whole file in memory.
    raise refusal


def _rows(data: bytes, server_id: int, max_rows: int) -> tuple[CsvRows | JsonRows, bool]:
    if data.count(b"[") + data.count(b"{") > MOST_BRACKETS:
        raise BadBalanceFile(FileFault.TOO_MANY_LISTS, limit=MOST_BRACKETS)
    text, is_unicode = decode(data)
    if data.startswith(_WORKBOOKS) or "\0" in text[:4096]:
        raise BadBalanceFile(FileFault.NOT_TEXT)
    if looks_like_json(text):
        return JsonRows(parse(text), server_id), is_unicode
    table = CsvRows(text, max_rows)
    if store := STORE.fullmatch(",".join(table.headings)):
        entries = [stored(row.user, row.values.get(store[2])) for row in table]
        return JsonRows(entries, server_id), is_unicode
    return table, is_unicode


def _tally(file: BalanceFile, rows: CsvRows | JsonRows, survey: Survey, bot_id: int | None) -> None:
    figures = {*file.chosen, *filter(could_be_money, file.fields)}
    amounts = Amounts(
        (text for row in rows for text in survey.texts(row, figures)),
        comma_separated=isinstance(rows, CsvRows) and rows.delimiter == ",",
    )
    # A player's money may be in several parts of the file, but only once in each.
    parts = defaultdict[str, dict[int, int | Fraction]](dict)
    totals, without_money = defaultdict[int, int | Fraction](int), set()
    for row in rows:
        if row.server not in survey.ours:
            file.other_servers += 1
        elif (user_id := read_id(row.user, row.number)) == bot_id:
            file.lists_bot = True
        elif not (texts := survey.texts(row, file.chosen)):
            without_money.add(user_id)
        else:
            exact = amounts.tenths(texts, row.number)
            if user_id not in parts[row.part]:
                parts[row.part][user_id] = exact
                totals[user_id] += exact
            elif parts[row.part][user_id] != exact:
                fault = FileFault.ROUNDED_ID if is_zeroed(user_id) else FileFault.LISTED_TWICE
                raise BadBalanceFile(fault, row.number, row.user)
            if row.name:
                file.names[user_id] = unguard_formulas(row.name)

    _set_worths(file, totals)
    if suspect := first_rounded(file.worths):
        number = next((row.number for row in rows if str(suspect) in row.user), 0)
        raise BadBalanceFile(FileFault.ROUNDED_ID, number, str(suspect))
    file.skipped = rows.skipped + len(without_money - file.worths.keys())


def _set_worths(file: BalanceFile, totals: dict[int, int | Fraction]) -> None:
    if not totals:
        raise BadBalanceFile(FileFault.NO_ROWS)
    for user_id, exact in totals.items():
        worth = file.worths[user_id] = min(max(0, int(exact)), CEILING)
        file.debts += exact < 0
        file.rounded += worth < exact < CEILING
        if exact > CEILING:
            file.capped.append(user_id)
