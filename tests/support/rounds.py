"""Views of rounds, built by hand."""

from dataclasses import replace

from bot.features.tables.service.delivery import TableView
from bot.ui.screen import Picture
from domain import Rules, chips
from domain.chips import CEILING
from domain.economy.server_settings import LARGEST_SETTING, ServerSettings
from domain.moves import Move
from domain.side_bet import SideHand
from domain.stats.milestones import Milestone
from domain.table.round import Bet, SeatState
from domain.table.sitting import Sitting
from domain.table.table import MAX_WAITING
from domain.views import Phase
from storage.tables import TableId
from tests.support.cards import dealt
from tests.support.clocks import NEW_YEAR

LONGEST_CURRENCY = f"<a:{'x' * 32}:{'9' * 20}>"
PICTURE = Picture("table.jpg", b"", "A table")


def round_of(game=None, balance=1000, **changes):
    """The round of this game; or with none, its betting window."""
    view = game and game.view()
    is_over = view and view.phase is Phase.OVER
    turn = SeatState(
        NEW_YEAR,
        balance=chips(balance) if is_over else None,
        top_up_due=0 if balance < 10 else None,
    )
    round = TableView(
        table_id=TableId(1, 2, 0),
        settings=ServerSettings(rules=view.rules if view else Rules()),
        id=7,
        version=1,
        message_id=None,
        phase=view.phase if view else Phase.BETTING,
        deadline=NEW_YEAR,
        game=view,
        seat_states={seat.player_id: turn for seat in view.seats} if view else {},
        waiting=(),
        cancelled=None,
        seal="",
        cards_left=0,
        new_shoe=False,
        ran_dry=False,
        is_visible=True,
        needs_new_shoe=False,
        previous=None,
        left_shared_table=False,
    )
    return replace(round, **changes)


def text_of(screen):
    return "\n".join(part for part in screen.parts if isinstance(part, str))


def largest_rounds(name):
    """Seven insured seats draw four hands of nine cards, which is more than a shoe allows."""
    cards = f"{'2 ' * 7} A {'2 ' * 7} 5 {'2 ' * 250}"
    most = LARGEST_SETTING // 10 - 1
    game, *players = dealt(cards, bet=most, side=most, names=[name] * 7)
    for seat in game.seats:
        seat.side_hand = SideHand.SAME_CARD
    waiting = [
        Bet(n, n, name, LARGEST_SETTING, NEW_YEAR, side=LARGEST_SETTING) for n in range(MAX_WAITING)
    ]
    trimmings = {
        "settings": ServerSettings(currency=LONGEST_CURRENCY),
        "waiting": tuple(waiting),
        "seal": "f" * 64,
        "cards_left": 416,
        "new_shoe": True,
        "ran_dry": True,
    }

    def now():
        round = round_of(game, **trimmings)
        turn = SeatState(NEW_YEAR, timed_out=True, balance=CEILING + 1 if game.is_over else None)
        if game.is_over:
            turn = replace(
                turn,
                milestones=list(Milestone),
                top_up_due=0,
                daily_is_ready=True,
                sitting=Sitting(NEW_YEAR, hands=99_999, net=CEILING, streak=99),
            )
        return replace(round, seat_states=dict.fromkeys(round.seat_states, turn))

    yield round_of(**trimmings)
    yield now()
    for move in ["insurance", *["split"] * 3, *[*["hit"] * 7, "stand"] * 4]:
        for player in players:
            game.play(player, Move(move))
        yield now()
    assert game.is_over
    yield round_of(**trimmings, previous=now())
