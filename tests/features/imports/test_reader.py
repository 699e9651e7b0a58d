import csv
import io
import json
import pickle
import random
from decimal import Decimal

import pytest

from bot.features.imports.reader import BadBalanceFile, FileFault, csv_rows, read_balances, reader
from bot.features.imports.screens import explain
from domain.chips import CEILING, chips

ANN, BOB = 123456789012345678, 1223456789012345671
HERE, THERE = 555555555555555551, 666666666666666661
WORTHS = {ANN: chips("1007.5"), BOB: chips(20)}
CLEAN = f"user_id,chips,name\n{ANN},1007.5,Zoë\n{BOB},20,Bob\n"
ENTRIES = [{"user_id": str(ANN), "total": 1007.5}, {"user_id": BOB, "total": 20}]


def read(file, max_rows=10_000, fields=()):
    if not isinstance(file, str | bytes):
        file = json.dumps(file)
    data = file.encode() if isinstance(file, str) else file
    return read_balances(data, HERE, max_rows=max_rows, fields=fields)


def refusal(file, **options):
    with pytest.raises(BadBalanceFile) as raised:
        read(file, **options)
    return raised.value


def question(file, **options):
    """Return the fields among which the manager is asked to choose."""
    found = read(file, **options)
    assert (found.chosen, found.worths) == ([], {})
    return found.fields


def stored(values):
    return [{"id": key, "value": value} for key, value in values.items()]


def stored_table(values):
    table = io.StringIO()
    csv.writer(table).writerows([("ID", "json"), *((k, json.dumps(v)) for k, v in values.items())])
    return table.getvalue()


def column(*balances):
    return "user_id;chips\n" + "".join(f"{i};{text}\n" for i, text in enumerate(balances, ANN))


def listing(ids):
    return "user_id,chips\n" + "".join(f"{user_id},5\n" for user_id in ids)


def snowflakes(count):
    rng = random.Random(1)
    return [rng.randrange(10**17, 10**18) for _ in range(count)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_each_encoding_with_a_byte_order_mark_reads_the_same(encoding):
    file = read(f"\ufeff{CLEAN}".encode(encoding))
    assert (file.worths, file.names) == (WORTHS, {ANN: "Zoë", BOB: "Bob"})
    assert not file.names_left_out


@pytest.mark.parametrize("title", ["", "Prize €5\n", "Ж\n"])
def test_utf_8_is_never_taken_for_windows_1252(title):
    file = read(title + CLEAN)
    assert (file.worths, file.names) == (WORTHS, {ANN: "Zoë", BOB: "Bob"})


@pytest.mark.parametrize(
    ("name", "encoding"), [("Zoë", "cp1252"), ("Иван", "cp1251"), ("田中、", "shift_jis")]
)
def test_a_file_that_is_not_unicode_gives_balances_but_no_names(name, encoding):
    file = read(CLEAN.replace("Zoë", name).encode(encoding))
    assert (file.worths, file.names, file.names_left_out) == (WORTHS, {}, True)
    nameless = f"{name}\nuser_id,chips\n{ANN},5"
    assert not read(nameless.encode(encoding)).names_left_out


@pytest.mark.parametrize(
    "file",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",\n"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
        '[Casino] "balances,,\n,,\n' + CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN + "Total,1027.5,\nExported on 3 May 2026\n",
        f"User ID,Chips ($)\n,chips\n{ANN},1007.5\nUSER ID,CHIPS\n{BOB},20",
        f'id,balance\n"=""{ANN}""",1007.5\n<@{BOB}>,20',
        f"id,userId,total\n1,'{ANN},1007.5\n2,{BOB},20",
        CLEAN + f"{BOB},20.0,Bob\n",
        ENTRIES,
        {"users": ENTRIES, "page": 1, "total_pages": 1},
        {"id": 7, "total": 2, "data": {"leaderboard": ENTRIES}},
        [{"users": ENTRIES[:1]}, {"users": ENTRIES[1:]}],
        [
            {"guild_id": THERE, "users": [{"id": ANN, "cash": 1}]},
            {"guild_id": HERE, "users": ENTRIES},
        ],
        {"id": HERE, "page": {"total": 2}, "rows": ENTRIES},
        {ANN: 1007.5, BOB: "20"},
        {ANN: {"cash": 7.5, "bank": 1000}, BOB: {"cash": 20, "items": [{"id": 1, "amount": 2}]}},
        {THERE: {ANN: 1}, HERE: {ANN: 1007.5, BOB: 20}},
        [{"user": {"id": e["user_id"]}, "balance": {"total": e["total"]}} for e in ENTRIES],
        {ANN: {HERE: {"cash": 1007.5}, THERE: {"cash": 1}}, BOB: {HERE: {"cash": 20}}},
        {"owner": 777777777777777771, "jackpot": 5, "konten": {ANN: 1007.5, BOB: 20}},
        {"wallets": {ANN: 7.5, BOB: 20}, "banks": {ANN: 1000}, "last_daily": {BOB: 17 * 10**8}},
        [{"usuario": ANN, "saldo": 1007.5}, {"usuario": BOB, "saldo": 20}],
        f"Saldos, mayo\nusuario;saldo\n{ANN};1007,5\n{BOB};20",
        f"{ANN},1007.5\n{BOB},20\nTotal,1027.5",
        f"Saldos, mayo\n\nZoë;{ANN};1007,5\nBob;{BOB};20",
        f"Server,{HERE}\nusuario,saldo\n{ANN},1007.5\n{BOB},20",
        f"user_id,chips\n{ANN},1007.5\n\nuser_id,chips,note\n{BOB},20",
        f"ID,USERID,ISCLUBADMIN,TOTALXP,CURRENCYAMOUNT\n1,{ANN},1,9,1007.5\n2,{BOB},0,9,20",
        {f"{HERE}{ANN}": 1007.5, f"{HERE}{BOB}": 20, f"{THERE}{BOB}": 1},
        f"id,user,total\n1,{ANN},1007.5\n2,{BOB},20",
        f",user_id,Bal.\n0,{ANN},1007.5\n1,{BOB},20",
        "\n".join(map(json.dumps, ENTRIES)),
        f"```json\n// exported\n{json.dumps(ENTRIES)}\n```",
    ],
)
def test_each_layout_reads_the_same(file):
    assert read(file).worths == WORTHS


@pytest.mark.parametrize(
    ("header", "source", "worth"),
    [
        ("cash,bank,total,chips", "chips", 8),
        ("cash,bank,total,rank", "total", 4),
        ("cash,bank,xp,rank", "cash + bank", 3),
    ],
)
def test_worth_is_chips_else_total_else_cash_plus_bank(header, source, worth):
    file = read(f"user_id,{header}\n1,1,2,4,8")
    assert (" + ".join(file.chosen), file.worths) == (source, {1: chips(worth)})


def test_cash_and_bank_are_added_before_a_debt_or_a_fraction_is_dropped():
    file = read("user_id,cash,bank\n1,-50,80\n2,-50,10\n3,0.05,0.05\n4,1.99,\n5,-0.01,0")
    assert file.worths == {1: chips(30), 2: 0, 3: chips("0.1"), 4: chips("1.9"), 5: 0}
    assert (file.debts, file.rounded) == (2, 1)


@pytest.mark.parametrize(
    ("balances", "first"),
    [
        (["1,234", "2.5"], "1234"),
        (["1,234", "2,5"], "1.2"),
        (["1.234", "1.000.000"], "1234"),
        (["1.250", "950"], "1250"),
        (["0,125"], "0.1"),
        (["1 234,50 €"], "1234.5"),
        (["$1,234.50"], "1234.5"),
        (["1'234.5"], "1234.5"),
        (["12,34,567"], "1234567"),
        (["1.5E+03"], "1500"),
        (["１２．５"], "12.5"),
        (["(40)"], "0"),
        (["−40"], "0"),
    ],
)
def test_the_whole_file_decides_what_a_number_means(balances, first):
    assert read(column(*balances)).worths[ANN] == chips(first)


def test_the_decimal_mark_can_come_from_another_column_or_the_format():
    assert read("id;cash;total\n1;2,5;1.234").worths == {1: chips(1234)}
    assert read('id,total\n1,"1,234"').worths == {1: chips(1234)}
    assert read({ANN: 1.234}).worths == {ANN: chips("1.2")}


def test_names_lose_the_apostrophe_that_guarded_them():
    file = read("user_id,chips,name\n1,5,'=1+1\n2,5,''x\n3,5,'tis\n4,5,")
    assert file.names == {1: "=1+1", 2: "'x", 3: "'tis"}


def test_one_server_moves_whole_but_of_several_only_ours_is_taken():
    theirs = f"server_id,user_id,chips\n{THERE},1,5\n"
    assert read(theirs).worths == {1: chips(5)}
    file = read(theirs + f"0,2,nan\n{HERE},1,7\n")
    assert (file.worths, file.other_servers) == ({1: chips(7)}, 2)


def test_ids_that_end_in_zeros_by_chance_are_kept():
    ids = snowflakes(5000)
    assert sum(user_id % 1000 == 0 for user_id in ids) > 1
    assert list(read(listing(ids)).worths) == ids
    assert list(read(listing([123456789012345000])).worths) == [123456789012345000]


def test_the_limits_themselves_are_allowed():
    file = read(f"id,chips\n{2**63 - 1},1000000000000\n1,0\n\n", max_rows=2)
    assert file.worths == {2**63 - 1: CEILING, 1: 0}
    assert refusal(listing([1, 2, 3]), max_rows=2).fault is FileFault.TOO_MANY_ROWS


REFUSED = [
    (b"PK\x03\x04\x14\x00", FileFault.NOT_TEXT, 0),
    (b"SQLite format 3\0", FileFault.NOT_TEXT, 0),
    (CLEAN.encode("utf-16-le"), FileFault.NOT_TEXT, 0),
    (CLEAN.encode("utf-16-be"), FileFault.NOT_TEXT, 0),
    (bytes(range(256)), FileFault.NOT_TEXT, 0),
    ('id,chips,name\n1,5,"Ann\n2,5,Bob\n', FileFault.BROKEN_CSV, 2),
    ('[\n{"id": 1, "chips": 5},\n{"id"', FileFault.BROKEN_JSON, 3),
    ("[" * 100_000, FileFault.TOO_MANY_LISTS, 0),
    (f"{ANN},n/a\n{BOB},6", FileFault.BAD_AMOUNT, 1),
    ("Ann,5\n", FileFault.NO_IDS, 0),
    (f"{ANN},5\nhouse,7\n{BOB},6", FileFault.BAD_ID, 2),
    ({f"{ANN}{THERE}": 5}, FileFault.NO_IDS, 0),
    ("", FileFault.NO_ROWS, 0),
    ("user_id,chips\n", FileFault.NO_ROWS, 0),
    ({"users": []}, FileFault.NO_IDS, 0),
    ({ANN: {"name": "Ann"}}, FileFault.NO_ROWS, 0),
    (f"server_id,user_id,chips\n0,1,5\n{THERE},1,5", FileFault.OTHER_SERVERS_ONLY, 0),
    ("id,chips\n1,1,000", FileFault.EXTRA_CELLS, 2),
    ([*ENTRIES, {"user_id": 1.2345678901234568e17, "total": 5}], FileFault.ROUNDED_ID, 3),
    ({ANN: 5, "1.23457E+17": 5}, FileFault.ROUNDED_ID, 2),
    *((listing([1, bad]), FileFault.BAD_ID, 3) for bad in (0, -5, 2**63, "Ann", "", "9" * 5000)),
    (CLEAN + f"{ANN};5;Ann", FileFault.BAD_ID, 4),
    ("Title\n\n" + listing([1, "1.23457E+17"]), FileFault.ROUNDED_ID, 5),
    (listing(i // 1000 * 1000 for i in snowflakes(3)), FileFault.ROUNDED_ID, 2),
    (listing(int(Decimal(repr(float(i)))) for i in snowflakes(9)), FileFault.ROUNDED_ID, 2),
    (CLEAN + f"{ANN},5,Zoë", FileFault.LISTED_TWICE, 4),
    (f'{{"{ANN}": 5, "{ANN}": 6}}', FileFault.LISTED_TWICE, 2),
    (column("5", ""), FileFault.BAD_AMOUNT, 3),
    *((column(bad), FileFault.BAD_AMOUNT, 2) for bad in ("NaN", "info", "1,2,3", "5k", "1 2", ".")),
    ({ANN: float("nan"), BOB: 5}, FileFault.BAD_AMOUNT, 1),
    ({ANN: {"cash": True}}, FileFault.BAD_AMOUNT, 1),
    (column("7", "1.234"), FileFault.AMBIGUOUS_AMOUNT, 3),
    (column("1.000", "2.500"), FileFault.AMBIGUOUS_AMOUNT, 2),
    (column("1,234", "2.5", "2,5"), FileFault.AMBIGUOUS_AMOUNT, 2),
    (column("1.23457E+11"), FileFault.ROUNDED_AMOUNT, 2),
    ("Title\nname,chips\nAnn,5", FileFault.NO_IDS, 0),
    ([{"name": "Ann", "chips": 5}], FileFault.NO_IDS, 0),
    ("server,user,chips\nOurs,1,5\nTheirs,2,5", FileFault.BAD_ID, 2),
    (f"guild,user,chips\n{HERE},1,5\nn/a,2,5", FileFault.BAD_ID, 3),
    ([{"_id": {"$oid": "65a1f0c2e4b0a1b2c3d4e5f6"}, "cash": 5}], FileFault.NO_IDS, 0),
]


@pytest.mark.parametrize(("file", "fault", "row"), REFUSED, ids=[case[1].name for case in REFUSED])
def test_a_refusal_names_its_cause_and_row(file, fault, row):
    error = refusal(file)
    assert (error.fault, error.row) == (fault, row)


@pytest.mark.parametrize("fault", FileFault)
def test_each_fault_is_explained_briefly_with_the_files_text_quoted(fault):
    error = BadBalanceFile(fault, row=7, value="@everyone\n" * 500)
    words = explain(error).replace("\\@", "")
    assert " 7: " in words and "@" not in words and "\n" not in words and len(words) < 350


def test_a_result_and_a_refusal_can_cross_between_processes():
    file, error = read(CLEAN), refusal(CLEAN + "5,many")
    assert pickle.loads(pickle.dumps(file)) == file
    assert vars(pickle.loads(pickle.dumps(error))) == vars(error)


@pytest.mark.parametrize(
    "heading", ["Guild", "server", "Guild ID", "guildId", "gid", "Discord Server"]
)
def test_any_usual_name_for_the_server_keeps_other_servers_out(heading):
    held = [(HERE, ANN, 1007.5), (THERE, ANN + 1, 900), (HERE, BOB, 20)]
    table = f"{heading},User,Wallet\n" + "".join(f"{s},{u},{w}\n" for s, u, w in held)
    for file in (table, [{heading: str(s), "User": u, "Wallet": w} for s, u, w in held]):
        assert (read(file).worths, read(file).other_servers) == (WORTHS, 1)
        assert read(file).unread_ids == []


def test_a_column_of_ids_that_is_not_understood_is_reported():
    assert read(f"realm,user,cash,xp\n{THERE},{ANN},5,7").unread_ids == ["realm"]
    assert read([{"realm": THERE, "user": ANN, "cash": 5}]).unread_ids == ["realm"]


ACCOUNTS = {ANN: {"name": "Zoë", "balance": 1007.5}, BOB: {"name": "Bob", "balance": 20}}
OTHERS = {ANN: {"name": "Zoë", "balance": 3}}


@pytest.mark.parametrize(
    "file",
    [
        {"77": {"GUILD": {HERE: {"currency": "gems"}}, "MEMBER": {THERE: OTHERS, HERE: ACCOUNTS}}},
        {"77": {"GLOBAL": {"is_global": True}, "USER": ACCOUNTS}},
        {"77": {"GLOBAL": {"is_global": False}, "MEMBER": {HERE: ACCOUNTS}, "USER": {}}},
        {"77": {"MEMBER": {}, "USER": ACCOUNTS}},
        [
            {"_id": {"$numberLong": str(ANN)}, "cash": {"$numberDouble": "1007.500"}, "bank": None},
            {"_id": {"$oid": "65a1f0c2e4b0a1b2c3d4e5f6"}, "id": BOB, "cash": {"$numberInt": "20"}},
        ],
        [
            {"_id": 1, "user": ANN, "purse": {"cash": 7.5, "bank": 1000}, "pet": {"id": 1}},
            {"_id": {"guild": HERE, "user": BOB}, "purse": {"cash": 20, "bank": None}},
        ],
        f"_id,User,economy.cash,economy.bank\nab12,{ANN},7.5,1000\ncd34,{BOB},20,NULL",
        f"Id,UserId,TotalXp,CurrencyAmount\n1,{ANN},9,1007.5\n2,{BOB},9,20",
        f"Server,User,Cash\nOur club,{ANN},1007.5\nOur club,{BOB},20",
    ],
)
def test_other_bots_files_read_the_same(file):
    assert read(file).worths == WORTHS


@pytest.mark.parametrize("saved", [stored, stored_table])
@pytest.mark.parametrize(
    "values",
    [
        {"motd": "hi", f"money_{ANN}": 7.5, f"bank_{ANN}": 1000, f"money_{BOB}": "20"},
        {f"daily_{ANN}": 17 * 10**11, f"{ANN}.coins": 1007.5, f"{BOB}.coins": 20},
        {f"cash_{HERE}_{ANN}": 1007.5, f"cash_{THERE}_{ANN}": 1, f"cash_{HERE}_{BOB}": 20},
        {f"cash_{ANN}_{THERE}": 1, f"cash_{ANN}_{HERE}": 1007.5, f"cash_{BOB}_{HERE}": 20},
        {f"guild_{HERE}": {"bank": 5}, **{f"user_{id}": held for id, held in ACCOUNTS.items()}},
        {str(ANN): 1007.5, str(BOB): 20},
        {"economy": ACCOUNTS},
        {str(THERE): OTHERS, str(HERE): ACCOUNTS},
    ],
)
def test_a_key_value_store_reads_the_same(values, saved):
    assert read(saved(values)).worths == WORTHS


@pytest.mark.parametrize("saved", [stored, stored_table])
def test_the_words_in_a_stores_keys_are_its_fields(saved):
    file = saved({f"money_{ANN}": 5, f"coins_{BOB}": 7})
    assert question(file) == {"money": "5", "coins": "7"}
    assert read(file, fields=["coins"]).worths == {BOB: chips(7)}
    assert read(saved({f"money_{THERE}_{ANN}": 5})).from_server == str(THERE)
    assert read(saved({f"money_{HERE}_{ANN}": 5, f"bank_{ANN}": 2})).worths == {ANN: chips(7)}


def test_a_store_that_mongodb_keeps_is_read_in_any_order():
    entry = {"_id": {"$oid": "65a1f0c2"}, "ID": f"money_{ANN}", "data": 5, "__v": 0}
    for keys in (entry, reversed(entry)):
        assert read([{key: entry[key] for key in keys}]).worths == {ANN: chips(5)}


@pytest.mark.parametrize(
    ("numbers", "chosen"),
    [
        ("saldo", ["saldo"]),
        ("wallet bank xp lastDaily created_at", ["wallet", "bank"]),
        ("cash bank total", ["total"]),
        ("cash deposit", None),
        ("cash coins", None),
        ("chips cash", None),
        ("total gems", None),
        ("cash daily_bank", None),
        ("saldo xp", None),
        ("xp level", None),
    ],
)
def test_it_asks_unless_no_other_number_could_be_money(numbers, chosen):
    record = dict.fromkeys(numbers.split(), "5")
    table = f"user_id,{','.join(record)}\n{ANN},{','.join(record.values())}"
    for file in ({ANN: record}, table):
        if chosen:
            assert (read(file).chosen, read(file).fields) == (chosen, record)
        else:
            assert question(file) == record


@pytest.mark.parametrize(
    ("more", "field"),
    [
        ({"vault": 9}, "vault"),
        ({"vault": {"held": "9"}}, "vault.held"),
        ({"bonds": [{"worth": 9}]}, "bonds.1.worth"),
        ({"lent": {ANN: 9}}, f"lent.{ANN}"),
    ],
)
def test_a_number_that_only_the_last_player_has_is_found(more, field):
    file = {user_id: {"cash": 1} for user_id in snowflakes(300)} | {BOB: {"cash": 1, **more}}
    assert question(file) == {"cash": "1", field: "9"}
    assert read(file, fields=["cash", field, field]).worths[BOB] == chips(10)


def test_entries_with_no_id_or_no_balance_are_counted():
    file = read([*ENTRIES, {"user_id": "house", "total": 5}, {"user_id": ANN + 1}, 7])
    assert (file.worths, file.skipped) == (WORTHS, 3)
    file = read([*ENTRIES, {"user_id": ANN + 1, "total": None}])
    assert (file.worths, file.skipped) == (WORTHS, 1)


def test_a_field_that_nobody_has_brings_the_question_back():
    assert question(CLEAN, fields=["chips", "gold"]) == {"chips": "1007.5"}


@pytest.mark.parametrize(
    ("file", "fields"),
    [
        ("id,total,Total\n1,2,3", ["total", "Total"]),
        ("id,total,total\n1,2,3", ["total", "total#3"]),
        (f"{ANN},2,3", ["#2", "#3"]),
        ({"old": ENTRIES, "new": ENTRIES}, ["old.total", "new.total"]),
        ([{"id": ANN, "old": {"cash": 1}, "new": {"cash": 2}}], ["old.cash", "new.cash"]),
        ({ANN: {"wallet": 5, "stats": {"total": 900}}}, ["wallet", "stats.total"]),
        ({ANN: {"bank": 5, "loan": {"amount": 900}}}, ["bank", "loan.amount"]),
    ],
)
def test_it_asks_about_numbers_that_their_names_do_not_tell_apart(file, fields):
    assert list(question(file)) == fields


def test_a_player_above_the_header_is_counted_as_skipped():
    file = read(f"Server,{HERE}\n{ANN + 1},5\n{CLEAN}")
    assert (file.worths, file.skipped) == (WORTHS, 1)


def test_a_refusal_does_not_keep_the_file_in_memory():
    with pytest.raises(BadBalanceFile) as raised:
        read_balances(CLEAN.encode() + b"5,many", HERE, max_rows=10)
    held = [value for frame in raised.traceback[1:] for value in frame.locals.values()]
    assert held
    assert not [value for value in held if isinstance(value, bytes | str | csv_rows.CsvRows)]


@pytest.mark.parametrize(
    "huge", ["Infinity", "1e+21", "1.23457E+15", "1000000000000.1", "9" * 5000], ids=len
)
def test_a_huge_balance_is_cut_to_the_ceiling_and_a_huge_debt_to_nothing(huge):
    for text in (column(huge, f"-{huge}"), f'{{"{ANN}": {huge}, "{ANN + 1}": -{huge}}}'):
        file = read(text)
        assert file.worths == {ANN: CEILING, ANN + 1: 0}
        assert (file.capped, file.debts, file.rounded) == ([ANN], 1, 0)


def test_the_bots_own_balance_is_left_out():
    file = read_balances(CLEAN.encode(), HERE, max_rows=10, bot_id=ANN)
    assert (file.worths, file.lists_bot) == ({BOB: chips(20)}, True)


def test_a_wide_header_adds_no_work_to_blank_and_short_rows(monkeypatch):
    looked_at = []
    monkeypatch.setattr(csv_rows, "plain", lambda text: looked_at.append(text) or text)
    text = "user_id,chips" + "," * 9000 + "\n" * 50_000 + f"total,5\n{ANN},5"
    found = list(csv_rows.CsvRows(text, 10))
    assert [(row.number, row.values) for row in found] == [(50_002, {"chips": "5"})]
    assert len(looked_at) == 1


def test_notes_blank_lines_and_empty_lists_have_limits(monkeypatch):
    monkeypatch.setattr(csv_rows, "MOST_LINES", 500)
    monkeypatch.setattr(reader, "MOST_BRACKETS", 500)
    assert read(CLEAN + "note\n" * 110 + "\n" * 380, max_rows=10).worths == WORTHS
    assert refusal(CLEAN + "note\n" * 111, max_rows=10).fault is FileFault.TOO_MANY_ROWS
    assert refusal(CLEAN + "\n" * 500).fault is FileFault.TOO_MANY_ROWS
    assert refusal([[]] * 500).fault is FileFault.TOO_MANY_LISTS


def test_an_explanation_names_the_row_of_a_user_listed_twice():
    assert explain(refusal(CLEAN + f"{BOB},21,Bob")) == (
        f"Row 4: User “{BOB}” has two different balances. Keep one of them."
    )
