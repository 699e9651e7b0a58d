"""What one player can do in the demo: the game, the coach, their chips and the boards."""

import pytest

from storage.tables import PRIVATE
from tests.support.demo import until

pytestmark = pytest.mark.browser


@pytest.fixture
def deal(visitor, demo):
    """Deals these cards to a player in private."""

    def deal(player, cards, **options):
        table_id = visitor.table_id._replace(owner_id=visitor.id_of(player), label=PRIVATE)
        demo.stack(table_id, cards)
        visitor.deal_alone(player, **options)

    return deal


def test_a_private_table_is_hidden_from_others(visitor):
    visitor.deal_alone("Alice", bet="77")
    visitor.finish()
    assert visitor.message("bet 77").count()
    visitor.become("Bob")
    assert not visitor.message("bet 77").count()


def test_a_pair_is_split_and_one_hand_is_doubled(visitor, deal):
    deal("Alice", "8♠ 6♦ 8♥ K♣ 3♥ Q♠ 10♥ 3♣", bet="10")
    visitor.press("Split")
    visitor.play("Double", to=visitor.newest.get_by_text("doubled"))
    visitor.finish()
    visitor.sees(r"You win 10.*21.*doubled.*18")


def test_insurance_pays_when_the_dealer_has_blackjack(visitor, deal):
    deal("Alice", "10♠ A♦ 9♥ K♣", bet="20")
    visitor.sees(r"Insure for 10\?.*It pays 20")
    visitor.press("Insurance")
    visitor.sees("Insurance pays")


def test_a_side_bet_pays_100_to_1(visitor, deal):
    deal("Alice", "10♥ 10♥ 10♥ 8♣", bet="10", side="5")
    visitor.finish()
    visitor.slash("history")
    visitor.sees(r"Side bet \+500")


def test_the_coach_gives_the_best_move_and_the_reason(visitor, deal):
    deal("Bob", "10♠ 6♦ 3♥ K♣ 9♦", bet="10")
    visitor.press("Hint")
    visitor.sees("Best move: Stand.*dealer")
    visitor.sees_on_screen(visitor.button("Stand"))
    visitor.finish()


def test_a_mistake_shows_its_cost_and_comes_back_in_practice(visitor, deal):
    def is_graded():
        visitor.slash("history")
        return "still being checked" not in visitor.newest.inner_text()

    deal("Manager", "6♠ 6♦ 5♥ K♣ 2♦", bet="100")
    visitor.finish()
    visitor.sees(r"Double is better than Stand, by 8\d")
    until(is_graded)
    visitor.sees(r"Mistake: .*On average that costs 8\d")
    visitor.slash("practice")
    visitor.play("Stand|No insurance|Next", to=visitor.message("shows 6.*You · 11.*You missed one"))
    visitor.press("Double")
    visitor.sees("Yes, Double is right.*so it pays")


def test_carmen_is_answered_in_spanish(visitor):
    visitor.become("Carmen")
    visitor.slash("balance")
    visitor.sees("fichas")


def test_the_daily_challenge_ends_in_a_grid_to_share(visitor):
    visitor.become("Alice")
    visitor.slash("challenge")
    visitor.play("Stand|No insurance|Next", to=visitor.button("Share"))
    visitor.press("Share")
    visitor.become("Bob")
    visitor.sees(r"Alice got \d+ of 10")


def test_daily_chips_are_claimed_and_some_are_given_away(visitor):
    visitor.become("Bob")
    visitor.slash("daily")
    visitor.sees("200 chips")
    visitor.slash("give", player=["Alice"], amount="50")
    visitor.sees("(?=.*Alice).*50 chips")


def test_a_role_is_on_sale(visitor):
    visitor.become("Bob")
    visitor.slash("shop")
    visitor.press("Buy VIP")
    visitor.sees("VIP is yours.*500")


def test_the_boards_rank_winnings_streaks_and_skill(visitor):
    def is_graded():
        visitor.slash("leaderboard", by=["Skill"])
        return visitor.newest.inner_text().count("🤖") >= 4

    visitor.become("Alice")  # Her many cards are drawn again when a menu opens.
    until(is_graded)
    visitor.choose("Winnings")
    visitor.sees(r"Leaderboard · Winnings(.*🤖 · [-+±]\d){4}")
    visitor.choose("Streak")
    visitor.sees(r"Leaderboard · Streak(.*🤖 · [1-9]){4}")
