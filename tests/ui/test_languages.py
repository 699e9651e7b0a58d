"""Numbers, amounts and names in each language, and Discord's limits on what they make."""

from datetime import date
from itertools import pairwise
from types import SimpleNamespace

import discord
import pytest

from bot.app import BlackjackBot
from bot.core.caller import Person
from bot.discord_ui.command_tree import Translator
from bot.discord_ui.undocumented import command_payloads
from bot.features.coach.screens.rules import chart_alt
from bot.features.economy.screens.economy import gift_screen
from bot.features.economy.screens.statements import statement_text
from bot.features.economy.service.economy import Paid
from bot.features.help.screens import help_screen
from bot.features.leaderboards.screens import leaderboard_screen
from bot.features.leaderboards.service import BOARD_PAGE, BoardQuery, Leaderboard
from bot.features.rewards.screens import shop_screen
from bot.features.stats.screens import bankroll
from bot.features.tables.screens.alt_text import LONGEST_ALT
from bot.features.tables.screens.buttons import bet_form
from bot.features.tables.screens.table import table_screen
from bot.features.tables.service.bets import Means
from bot.features.tournaments.screens.calls import announcement_screen
from bot.features.tournaments.screens.scoreboard import (
    podium_alt,
    scoreboard_screen,
)
from bot.features.tournaments.service.tournaments import Scoreboard
from bot.locales import file_of, language_of
from bot.ui import numbers
from bot.ui.art import lettering
from bot.ui.i18n import using
from bot.ui.screen import Menu
from bot.ui.text import money
from bot.ui.user_text import LONGEST_NAME
from domain import Rules, chips
from domain.chips import CEILING
from domain.economy.accounts import Account
from domain.economy.amounts import AmountFault, BadAmount, read_amount
from domain.economy.rewards import Offer, Rewards
from domain.economy.server_settings import LARGEST_SETTING, ServerSettings
from domain.stats.leaderboards import Board, BoardRow, PlayRecord
from domain.strategy.charts import best_play
from domain.tournament import Entrant, Stage
from storage.ledger import Kind
from storage.tables import TableId
from storage.tournaments import Named, StoredTournament
from tests.support.cards import dealt
from tests.support.rounds import LONGEST_CURRENCY, PICTURE, largest_rounds, round_of, text_of

LOCALES = ["en-US", *(locale.value for locale in discord.Locale if file_of(locale.value))]
WORST_NAMES = ["*_" * 16, "🃏" * 32, "א*" * 16]
LARGEST = ServerSettings(
    currency=LONGEST_CURRENCY, min_bet=LARGEST_SETTING, max_bet=LARGEST_SETTING
)


@pytest.fixture(params=LOCALES)
def in_each_language(request):
    with using(language_of(request.param)):
        yield


def read(locale, text):
    return read_amount(text, wallet=chips(9000), notation=numbers.notation_of(language_of(locale)))


def check_fits(screen):
    assert len(text_of(screen).encode("utf-16-le")) // 2 <= 4000
    rows = [[row] if isinstance(row, Menu) else row for row in screen.rows]
    assert 1 + len(screen.parts) + sum(1 + len(row) for row in rows) <= 40
    for row in screen.rows:
        if isinstance(row, Menu):
            assert all(max(len(each.label), len(each.description)) <= 100 for each in row.choices)
        else:
            assert all(len(button.label) <= 80 for button in row)


@pytest.mark.parametrize(
    ("locale", "amount", "percent", "day"),
    [
        ("en-GB", "1,234.5 chips", "12.5%", "Mar 4, 2026"),
        ("de", "1.234,5 Chips", "12,5\xa0%", "4. März 2026"),
        ("es-419", "1,234.5 fichas", "12.5%", "4 mar 2026"),
        ("es-ES", "1.234,5 fichas", "12,5\xa0%", "4 mar 2026"),
        ("fr", "1\u202f234,5 jetons", "12,5\xa0%", "4 mars 2026"),
        ("pt-BR", "1.234,5 fichas", "12,5%", "4 de mar. de 2026"),
        ("ru", "1\xa0234,5 фишки", "12,5\xa0%", "4 мар. 2026\u202fг."),
    ],
)
def test_numbers_and_dates_are_written_as_the_language_does(locale, amount, percent, day):
    with using(language_of(locale)):
        assert money(chips("1234.5"), "chips") == amount
        assert numbers.format_percent(0.125, 1) == percent
        assert numbers.format_date(date(2026, 3, 4)) == day


def test_a_fraction_takes_the_plural_that_the_language_gives_it():
    assert money(chips("1.5"), "chips") == "1.5 chips"
    with using(language_of("fr")):
        assert money(chips("1.5"), "chips") == "1,5 jeton"


def test_russian_has_its_three_plurals():
    with using(language_of("ru")):
        words = [money(chips(count), "chips") for count in (1, 2, 5, 11, 21)]
    assert words == ["1 фишка", "2 фишки", "5 фишек", "11 фишек", "21 фишка"]


@pytest.mark.parametrize(
    ("locale", "text", "amount"),
    [
        ("de", "1.000", 1000),
        ("de", "1,5k", 1500),
        ("de", "1.000,00", 1000),
        ("de", "2 Mio.", 2_000_000),
        ("de", "12,5 %", 1125),
        ("pt-BR", "2,5 mil fichas", 2500),
        ("es-419", "1,000", 1000),
        ("es-419", "2 mil", 2000),
        ("es-ES", "1.000", 1000),
        ("es-ES", "2 millones de fichas", 2_000_000),
        ("fr", "1\u202f000 jetons", 1000),
        ("ru", "1 000 фишек", 1000),
        ("ru", "2 тыс.", 2000),
        ("ru", "5 тысяч", 5000),
        ("ru", "half · половина (4\xa0000)", 4000),
        *((locale, "half", 4500) for locale in LOCALES),
    ],
)
def test_an_amount_is_read_as_its_user_writes_it(locale, text, amount):
    assert read(locale, text) == chips(amount)


@pytest.mark.parametrize(
    ("locale", "text"),
    [
        *(("de", text) for text in ("1,000", "1.500k", "10.00")),
        *((locale, "1.000") for locale in ("en-US", "es-419", "fr", "ru")),
        *((locale, "1,000") for locale in ("es-ES", "fr", "pt-BR", "ru")),
    ],
)
def test_what_could_be_two_numbers_is_refused(locale, text):
    with pytest.raises(BadAmount) as refused:
        read(locale, text)
    assert refused.value.fault is AmountFault.AMBIGUOUS


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("amount", [1, 999, 1000, 12_345, 1_000_000, 1_234_567])
def test_an_amount_reads_back_as_the_bot_wrote_it(locale, amount):
    with using(language_of(locale)):
        assert read(locale, money(chips(amount), "chips")) == chips(amount)


def test_right_to_left_names_keep_their_places():
    paid = Paid(ServerSettings(), Account(1, 2, name="דוד"), chips(50))
    text = text_of(gift_screen(paid, "سارة"))
    assert text.index("**\u2068דוד\u2069**") < text.index("50") < text.index("\u2068سارة\u2069")


def test_right_to_left_text_keeps_its_place_on_a_button_and_in_a_statements_file():
    settings = ServerSettings(currency="זהב", rewards=Rewards(offers=(Offer(7, chips(50), 0),)))
    shop = shop_screen(SimpleNamespace(settings=settings, wallet=0), {7: "מלך"}, ())
    assert shop.rows[0][0].label == "Buy \u2068מלך\u2069 · 50"
    gift = SimpleNamespace(at=0, kind=Kind.GIFT, amount=10, worth=10, other="דוד", note=None)
    text = "".join(statement_text({1: "בית"}, [(settings, Account(1, 2), [gift])]))
    assert all(f"\u2068{word}\u2069" in text for word in ("זהב", "דוד", "בית"))


def test_a_picture_shortens_an_amount_only_where_the_language_shows_that_it_has():
    with using(language_of("de")):
        assert lettering.amount(chips(123_456)) == "123.456"
        assert lettering.amount(chips(1_234_567)) == "1,23\xa0Mio."


def test_the_word_for_chips_agrees_with_a_shortened_amount():
    with using(language_of("ru")):
        assert bankroll._with_currency(chips(2_000_001), "chips") == "2\xa0млн фишек"
        assert bankroll._with_currency(chips(2001), "chips") == "2\xa0001 фишка"


@pytest.mark.parametrize("points", [1, 2, 3, 4, 30])
def test_the_dates_under_a_bankroll_never_touch(in_each_language, monkeypatch, points):
    edges = []

    def stamp(picture, label, x, y, anchor):
        if y == bankroll._BOTTOM + 26:
            start = x - label.width * {"lm": 0, "mm": 0.5, "rm": 1}[anchor]
            edges.append((start, start + label.width))

    monkeypatch.setattr(bankroll, "stamp", stamp)
    bankroll.bankroll_picture(
        "Ana", [(1.79e9 + 3e5 * n, chips(400_000)) for n in range(points)], 0, "chips"
    )
    assert len(edges) >= min(points, 2)
    assert all(left[1] + 10 < right[0] for left, right in pairwise(sorted(edges)))


def test_a_name_that_the_picture_cannot_draw_has_its_seats_number_in_the_text():
    game, *_ = dealt("8 10 9 8 6 8", names=("Дмитрий", "田中"))
    lines = table_screen(round_of(game), picture=PICTURE).parts[2].splitlines()
    assert lines[0].startswith("⏳ **Дмитрий**")
    assert lines[1].startswith("Seat 2 · ⏳ **田中**")


@pytest.mark.parametrize("name", WORST_NAMES, ids=["markup", "emoji", "hebrew"])
def test_the_largest_table_fits(in_each_language, name):
    for round in largest_rounds(name):
        check_fits(table_screen(round))
        check_fits(table_screen(round, picture=PICTURE))


@pytest.mark.parametrize("name", WORST_NAMES, ids=["markup", "emoji", "hebrew"])
def test_the_largest_board_and_podium_fit(in_each_language, name):
    rows = [BoardRow(10**6, id, name, -CEILING) for id in range(BOARD_PAGE + 1)]
    records = {row.user_id: PlayRecord(10**7, -CEILING) for row in rows}
    for query in map(BoardQuery, Board):
        board = Leaderboard(query, query, LARGEST, rows[1:], True, rows[0], records, False)
        check_fits(leaderboard_screen(board, Person(0, name)))
    entrants = [
        Entrant(1, 1, 2**63 - id, 10**7, shown=10**7, hands=100, place=1, prize=CEILING)
        for id in range(500)
    ]
    entrants[0].accuracy = 1
    ranked = [Named(name, entrant) for entrant in entrants]
    for stage in Stage:
        tournament = StoredTournament(
            message_id=2**63,
            id=1,
            server_id=1,
            channel_id=1,
            starts_at=2e9,
            stage=stage,
            name=(name * 9)[:LONGEST_NAME],
            rules=Rules(),
            seconds=43_200,
            hands=100,
            fee=LARGEST_SETTING,
            repeat_days=7,
            entrants=500,
        )
        board = Scoreboard(tournament, LARGEST, ranked)
        check_fits(scoreboard_screen(board))
    check_fits(announcement_screen(board))
    assert len(podium_alt(board)) <= LONGEST_ALT


@pytest.fixture(scope="module")
def chart():
    return best_play(Rules(decks=1, soft17="hit")).chart


def test_help_the_form_and_the_charts_alt_text_fit(in_each_language, chart):
    check_fits(help_screen(LARGEST, for_manager=True))
    form = bet_form(TableId(1, 2), Means(LARGEST, CEILING - 1))  # These funds have a decimal.
    assert len(form.title) <= 45
    for label, blank, note in form.fields:
        assert len(label) <= 45 and len(blank.example) <= 100 and len(note) <= 100
    assert len(chart_alt(chart)) <= LONGEST_ALT


async def test_each_commands_descriptions_fit(casino):
    """Discord counts each field in whichever language makes it longest."""

    def size(part):
        total = len(str(part.get("value", "")))
        for field in ("name", "description"):
            texts = [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()]
            longest = max(texts, key=len)
            assert len(longest) <= 100, longest
            total += len(longest)
        return total + sum(map(size, [*part.get("options", ()), *part.get("choices", ())]))

    payloads = await command_payloads(BlackjackBot(casino).tree, Translator())
    assert max(map(size, payloads)) <= 8000
