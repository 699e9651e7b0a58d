"""Files in the shapes that other bots write, with invented ids and amounts."""

import json
from typing import NamedTuple

A, B = 412345678901234567, 523456789012345671
THERE = 823456789012345679


class Sample(NamedTuple):
    content: object
    balances: tuple[str, str]  # These are A's and B's.
    fields: tuple[str, ...] = ()  # The manager has to choose these.
    says: str = ""

    @property
    def data(self):
        text = self.content if isinstance(self.content, str) else json.dumps(self.content)
        return text.encode()


def samples(here):
    deposits = {
        A: {"cash": 111.5, "gold": 9.1, "deposit": 2000.25},
        B: {"cash": 513.0, "gold": 1.8, "deposit": 0.0},
    }
    everywhere = {"users": {A: {"cash": 1300.5, "deposit": 47.0}}, "role_icons": {THERE: "x"}}
    return {
        "a key that is no id": Sample(
            {A: {"balance": 810, "last_daily": 1772000000.5}, "pot": 2750, B: {"balance": 40}},
            ("810", "40"),
            says="Entries skipped, with no id or no balance: 1.",
        ),
        "users and transactions": Sample(
            {
                "users": {A: {"balance": 9100, "inventory": [{"id": "hat"}]}, B: {"balance": 600}},
                "transactions": [{"user_id": A, "amount": 200}, {"user_id": A, "amount": 600}],
            },
            ("9100", "600"),
            says="transactions.amount",
        ),
        "deposits": Sample(
            {"version": 2, "guilds": {here: {"rate": 500.5, "users": deposits}}},
            ("2111.7", "513"),
            ("cash", "deposit"),
            says="gold",
        ),
        "deposits beside a global bank": Sample(
            {"guilds": {"global": everywhere, here: {"rate": 500.5, "users": deposits}}},
            ("2111.7", "513"),
            ("cash", "deposit"),
            says="Rows of other servers",
        ),
        "one unknown number": Sample({A: {"saldo": 350}, B: {"saldo": 0}}, ("350", "0")),
        "a title with a euro sign": Sample(
            f"Prize €5\nuser_id,name,chips\n{A},José,1500\n{B},Zoë,20\n",
            ("1500", "20"),
            says="José",
        ),
        "the bank of Red 2": Sample(
            {
                here: {
                    A: {"balance": 75, "created_at": "2019-03-02 10:15:00", "name": "Ana"},
                    B: {"balance": 430, "created_at": "2019-04-09 18:40:21", "name": "Ben"},
                }
            },
            ("75", "430"),
        ),
        "a list with ids as numbers": Sample(
            [{"ID": A, "Whole": 12, "XP": 0, "boughtItems": []}, {"ID": B, "Whole": 8, "XP": 30}],
            ("12", "8"),
            ("Whole",),
        ),
        "shares and a tax chest": Sample(
            {
                A: {"carteira": 80.0, "banco": 900.0, "acoes": {"ABCD": {"quantidade": 3}}},
                "cofre_impostos": 512.3399999999,
                "impostos_diarios": {"jogos": 7.5},
                B: {"carteira": 6, "banco": 0, "acoes": {}},
            },
            ("980", "6"),
            ("carteira", "banco"),
            says="Entries skipped, with no id or no balance: 2.",
        ),
        "a second list of the same users": Sample(
            {
                "users": {
                    A: {"money": 700, "lose": 4, "titles": [{"id": 1}], "properties": {"집": 1}},
                    B: {"money": 55, "lose": 0, "titles": [], "properties": {}},
                },
                "title_ranking": {"users": {A: {"title_name": "7"}}},
            },
            ("700", "55"),
            ("users.money",),
        ),
        "earnings as long as an id": Sample(
            {
                here: {
                    A: {"balance": 64, "last_work": None, "total_earned": 300000000000004100},
                    B: {"balance": 0, "last_work": None, "total_earned": 900},
                }
            },
            ("64", "0"),
            ("balance",),
            says="total",
        ),
        "keys of a user and a server": Sample(
            {
                f"{A}_{here}": {"balance": 210, "goodKarma": 3, "money": 210},
                f"{B}_{here}": {"balance": 95, "goodKarma": 0, "appliedRewards": [1750000000001]},
                f"{A}_{THERE}": {"balance": 1},
            },
            ("210", "95"),
            ("balance",),
        ),
        "a table with no header": Sample(f"{A},35.0\n{B},620.0\n", ("35", "620")),
        "a user's id joined to a server's": Sample(
            {
                f"{A}{here}": {"money": 4120, "lastDaily": "05/01/2021", "username": "Ana"},
                f"{A}{THERE}": {"money": 800, "lastDaily": "Never", "username": "Ana"},
                f"{B}{here}": {"money": 800, "lastDaily": "Never", "username": "Ben"},
            },
            ("4120", "800"),
            says="Entries skipped, with no id or no balance: 1.",
        ),
        "joined ids beside a pot": Sample(
            {
                f"{A}{here}": {"tokens": 730, "inventory": ["Ticket: #12"]},
                "pot": 90,
                f"{B}{here}": {"tokens": 15, "inventory": []},
            },
            ("730", "15"),
        ),
        "ids in both the key and the record": Sample(
            {
                f"{here}_{A}": {"user_id": A, "guild_id": here, "balance": 340, "bank": 60},
                f"{here}_{B}": {"user_id": B, "guild_id": here, "balance": 75, "bank": 0},
            },
            ("400", "75"),
        ),
        "players five levels down": Sample(
            {"index": {"guild": {here: {"ec": {A: {"money": 18}, B: {"money": 0}}, "title": "x"}}}},
            ("18", "0"),
        ),
        "a programmer's leftovers": Sample(
            {
                "users": {
                    "guild_test_1_user_test_2": {"wallet": 7, "bank": 0},
                    f"{THERE}_trial_1": {"wallet": 50000, "bank": 0},
                    f"{here}_{A}": {"wallet": 260, "bank": 40, "streak": 1},
                    f"{here}_{B}": {"wallet": 120, "bank": 0, "streak": 3},
                },
                "shop": {},
            },
            ("300", "120"),
            ("users.wallet", "users.bank"),
            says="Entries skipped, with no id or no balance: 2.",
        ),
        "a second currency": Sample(
            {
                "users": {
                    f"{here}_{A}": {"balance": 88, "xp": 410, "seasonalCoins": 6000},
                    f"{here}_{B}": {"balance": 3100, "xp": 0, "seasonalCoins": 0},
                }
            },
            ("88", "3100"),
            ("balance",),
            says="seasonalCoins",
        ),
        "a bag of things": Sample(
            {
                A: {"wallet": 30, "bank": 12, "bag": [{"item": "kite", "amount": 2}]},
                B: {"wallet": 5, "bank": 500},
            },
            ("42", "505"),
            ("wallet", "bank"),
        ),
    }
