import pytest

from bot.discord_ui.emojis import NAMES
from bot.features.tables.screens.alt_text import LONGEST_ALT, table_alt
from bot.features.tables.screens.table import table_screen
from bot.ui.screen import Tone
from bot.ui.text import text_cards
from domain import chips
from domain.economy.server_settings import LARGEST_SETTING, ServerSettings
from domain.moves import Move
from domain.table.round import Cancelled
from domain.views import Phase
from storage.tables import TableId
from tests.support.cards import dealt
from tests.support.rounds import PICTURE, largest_rounds, round_of, text_of


def played(text, *moves, **options):
    """Each seat makes these moves."""
    game, *players = dealt(text, **options)
    for move in moves:
        for player in players:
            game.play(player, Move(move))
    return game


def places(round):
    return [[button.id for button in row] for row in table_screen(round).rows]


def enabled(round):
    buttons = [button for row in table_screen(round).rows for button in row]
    assert all(button.enabled for button in buttons)
    return [button.label for button in buttons]


@pytest.mark.parametrize(
    ("cards", "moves", "tone"),
    [
        ("10 9 6 8", [], Tone.PLAYING),
        ("10 A 6 8", [], Tone.WAITING),
        ("10 9 10 8", ["stand"], Tone.WIN),
        ("A 9 K 8", [], Tone.GOLD),
        ("10 9 6 8", ["stand"], Tone.LOSS),
        ("10 9 7 8", ["stand"], Tone.NEUTRAL),
    ],
)
def test_the_colour_shows_the_state_of_the_round(cards, moves, tone):
    assert table_screen(round_of(played(cards, *moves))).tone is tone


@pytest.mark.parametrize(
    ("cards", "tone"),
    [("10 10 9 10 9 8", Tone.WIN), ("10 10 9 5 6 8", Tone.LOSS), ("10 10 9 10 6 8", Tone.NEUTRAL)],
)
def test_a_shared_table_is_green_or_red_only_if_that_is_true_for_all(cards, tone):
    assert table_screen(round_of(played(cards, "stand", names=("Alice", "Bob")))).tone is tone


def test_betting_waits_and_a_cancelled_round_is_grey():
    assert table_screen(round_of()).tone is Tone.WAITING
    cancelled = round_of(phase=Phase.OVER, cancelled=Cancelled.CLOSED)
    assert table_screen(cancelled).tone is Tone.NEUTRAL


@pytest.mark.parametrize(
    ("cards", "moves", "result"),
    [
        ("10 10 8 4 10", ["stand"], "### You win 100.\nDealer busts with 24."),
        ("A 9 K 8", [], "# ✨ Blackjack!\n**You win 150.**"),
        ("6 6 5 10 9 K", ["double"], "# 💰 You win 200.\nDealer busts with 26."),
        ("10 9 6 8 K", ["hit"], "### You lose 100.\nYou bust with 26."),
        ("10 9 6 8", ["surrender"], "### You lose 50.\nYou surrender."),
        ("10 A 6 K", ["insurance"], "### You break even.\nDealer has blackjack. Insurance pays."),
    ],
)
def test_the_result_comes_first_and_says_why(cards, moves, result):
    assert table_screen(round_of(played(cards, *moves))).parts[0] == result


@pytest.mark.parametrize(("balance", "tone"), [(500, Tone.GOLD), (501, Tone.WIN)])
def test_a_win_that_adds_a_quarter_to_the_players_chips_is_big(balance, tone):
    assert table_screen(round_of(played("10 9 10 8", "stand"), balance)).tone is tone


def test_cards_stay_in_the_order_dealt():
    game = played("5♦ 9♣ 2♠ 8♣ A♥ 3♣", "hit", "hit")
    assert "`5♦\ufe0e` `2♠\ufe0e` `A♥\ufe0e` `3♣\ufe0e` " in text_of(table_screen(round_of(game)))


def test_hit_and_stand_keep_their_ids_and_places_through_a_hand():
    game, alice = dealt("8 9 8 8 3 2 10 5 4")
    first = places(round_of(game))[-1][:2]
    assert [id.rpartition(":")[2] for id in first] == ["hit", "stand"]
    for move in ("split", "hit", "stand", "stand"):
        assert places(round_of(game))[-1][:2] == first
        game.play(alice, Move(move))
    assert table_screen(round_of(game)).rows[-1][0].label == "Play again · 100"


def test_a_result_and_the_betting_after_it_have_the_same_bet_buttons():
    result = round_of(played("10 10 9 6 6 8", "stand", names="AB"))
    assert places(round_of(id=8, previous=result))[1] == places(result)[1]


@pytest.mark.parametrize(
    ("cards", "names", "labels"),
    [
        ("10 A 9 8", "A", ["Insurance", "No insurance"]),
        ("A A K 8", "A", ["Even money", "No thanks"]),
        ("A 10 A K 9 8", "AB", ["Insurance / Even money", "No thanks"]),
    ],
)
def test_an_offer_of_insurance_has_only_its_own_buttons(cards, names, labels):
    assert enabled(round_of(played(cards, names=names))) == ["Hint", "Join", *labels]


def test_no_label_names_another_amount_than_it_stakes_after_the_limits_have_changed():
    result = played("10 9 6 8", "stand")
    raised, lowered = ServerSettings(min_bet=chips(500)), ServerSettings(max_bet=chips(50))
    again = table_screen(round_of(result, settings=raised)).rows[-1][0]
    assert again.label == "Play again · 500" and again.id.endswith(f":{chips(500)}:shown")
    moved = round_of(result, settings=lowered, table_id=TableId(1, 2, 3), left_shared_table=True)
    assert enabled(moved) == ["Bet…", "Back to the shared table · 100", "Play again · 50", "½"]


@pytest.mark.parametrize("moves", [[], ["no insurance"], ["no insurance", "stand"]])
def test_the_longest_button_id_fits(moves):
    largest, bet = 2**63 - 1, LARGEST_SETTING // 20
    round = round_of(
        played("10 A 9 9", *moves, bet=bet),
        balance=LARGEST_SETTING,
        id=largest,
        table_id=TableId(largest, largest, largest, "p"),
        settings=ServerSettings(max_bet=LARGEST_SETTING),
        left_shared_table=True,
    )
    assert max(len(id) for row in places(round) for id in row) <= 100


def test_a_button_is_offered_while_any_seat_may_use_it():
    game, alice, _ = dealt("8 10 9 8 6 8", names=("Alice", "Bob"))
    assert "Split" in enabled(round_of(game))
    game.play(alice, Move.STAND)
    assert enabled(round_of(game)) == ["Surrender", "Hint", "Join", "Hit", "Stand", "Double"]


def test_a_finished_round_offers_a_top_up_only_to_the_broke():
    lost = played("10 9 6 8", "stand")
    bets = ["Bet…", "Play again · 100", "½", "×2"]
    assert enabled(round_of(lost)) == bets
    assert enabled(round_of(lost, balance=5)) == ["Bet…", "Top up", "Join"]


def test_alt_text_says_all_that_the_picture_shows():
    assert table_alt(played("K♠ 9♦ 6♥ 8♣").view()) == (
        "Dealer: 9 of diamonds, one face down (9). "
        "Alice: king of spades, 6 of hearts (16), bet 100, to act."
    )
    assert table_alt(played("6♠ A♦ 5♥ 8♣ Q♣", "insurance", "double").view()) == (
        "Dealer: ace of diamonds, 8 of clubs (19). "
        "Alice: 6 of spades, 5 of hearts, queen of clubs (21), bet 200, wins; "
        "insurance 50; net +150."
    )


def test_alt_text_is_shortened_for_a_long_table_and_never_cut_off():
    long = played("2♠ " * 99, *["hit"] * 7, names="ABCDEFG").view()
    assert len(table_alt(long)) <= LONGEST_ALT
    assert table_alt(long).count("2♠") == 1 + 7 * 9
    *_, longest, _ = largest_rounds("W" * 32)
    assert table_alt(longest.game) is None


def emoji_cards(cards):
    return "".join(f"<:{NAMES[card]}:{'9' * 20}>" for card in cards)


@pytest.mark.parametrize("name", ["*_" * 16, "🃏" * 32], ids=["markup", "emoji"])
def test_the_largest_table_fits_discords_limits_in_each_phase(name):
    phases = set()
    for round in largest_rounds(name):
        phases.add(round.phase)
        for screen in (table_screen(round, text_cards), table_screen(round, picture=PICTURE)):
            assert len(text_of(screen).encode("utf-16-le")) // 2 <= 4000
            assert 1 + len(screen.parts) + sum(1 + len(row) for row in screen.rows) <= 40
    assert phases == set(Phase)


def test_a_screen_knows_when_its_emojis_are_too_many():
    _, dealt_round, *_, finished, _ = largest_rounds("Alice")
    assert table_screen(dealt_round, emoji_cards).fits
    assert not table_screen(finished, emoji_cards).fits
