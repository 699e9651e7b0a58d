"""The message that is the table."""

from bot.render import results
from bot.render.screen import LINE, Part, Picture, Screen, Tone, notice
from bot.render.table_buttons import GO_SOLO, TAKE_BACK, table_buttons
from bot.render.text import Cards, count, listed, money, name, signed, text_cards, when
from bot.service.tables import Placed, Seating
from domain.chips import Chips, format_chips
from domain.game import MAX_SEATS
from domain.table.round import Cancelled
from domain.table.view import RoundView
from domain.views import GameView, HandView, Phase, SeatView

SEAL_DIGITS = 32

_NAMED_WAITING = 3
_CANCELLED = {
    Cancelled.NO_BETS: "No bets are left, so no cards were dealt.",
    Cancelled.NOT_POSTED: "The table could not be shown in time, so all bets went back.",
    Cancelled.CLOSED: "A manager called this round off, and all bets went back.",
}


def table_screen(
    view: RoundView, cards: Cards = text_cards, picture: Picture | None = None
) -> Screen:
    """`cards` writes a hand. With a `picture`, the text keeps only what that does not show."""
    game = view.game
    parts: list[Part] = [_headline(view)]
    if game and picture:
        # With both a bet and a countdown, a line would wrap on a phone.
        with_bet = view.phase is not Phase.PLAYING
        lines = [_seat_line(view, seat, with_bet=with_bet) for seat in game.seats]
        parts += [picture, "\n".join(lines)]
    elif game:
        parts += [_dealer(game, cards), LINE, *(_seat(view, seat, cards) for seat in game.seats)]
    elif view.waiting:
        bets = view.waiting[:MAX_SEATS]
        parts.append(
            "\n".join(f"{name(bet.name)} · bet {format_chips(bet.amount)}" for bet in bets)
        )
    if footer := _footer(view):
        parts.append(footer)
    return Screen(parts, table_buttons(view), _tone(view), view.version)


def moved_screen() -> Screen:
    return notice("-# This table has moved further down the channel.", tone=Tone.NEUTRAL)


def seating_screen(placed: Placed, *, may_post: bool) -> Screen:
    """For a bet that did not post a table of its own."""
    bet = money(placed.amount, placed.round.settings.currency)
    if placed.seating is Seating.RESUMED:
        return notice("You already have a hand in this round, so no bet was taken.")
    if placed.seating is Seating.NEXT_ROUND:
        warning = " Unless you do, it will go back: I may not post a new round in this channel."
        return notice(
            f"Cards are out, so your bet of {bet} is for the next round. You can also play it "
            f"now, at a table of your own.{'' if may_post else warning}",
            GO_SOLO,
            TAKE_BACK,
            tone=Tone.WAITING,
        )
    if placed.round.phase is Phase.BETTING:
        return notice(f"You are in with {bet}. Cards come in a moment.", TAKE_BACK)
    return notice(f"You are in with {bet}, and the cards are on the table above.")


def taken_back_screen(amount: Chips) -> Screen:
    return notice(f"Your bet of {format_chips(amount)} is back in your wallet.")


def _tone(view: RoundView) -> Tone:
    if view.phase is not Phase.OVER:
        return Tone.PLAYING if view.phase is Phase.PLAYING else Tone.WAITING
    nets = [seat.net or 0 for seat in view.game.seats] if view.game else [0]
    return Tone.WIN if min(nets) > 0 else Tone.LOSS if max(nets) < 0 else Tone.NEUTRAL


def _headline(view: RoundView) -> str:
    game = view.game
    if view.cancelled:
        return f"### No round\n{_CANCELLED[view.cancelled]}"
    if game is None:
        return f"### Place your bets\nCards are dealt {when(view.deadline)}. Press Join to play."
    lone = game.seats[0] if len(game.seats) == 1 else None
    if view.phase is Phase.OVER:
        if lone is None:
            return f"### {results.dealer_result(game)}"
        balance = money(view.seat_states[lone.player_id].balance or 0, view.settings.currency)
        return f"### {results.own_result(game, lone)}\nYou now have {balance}."
    if view.phase is Phase.INSURANCE:
        offer = "Insurance costs half your bet, and pays 2:1 if the dealer has blackjack."
        offer = results.insurance_offer(lone, game.rules) if lone else offer
        return f"### Dealer shows an ace\n{offer} The offer ends {when(view.deadline)}."
    if lone:
        return "### Your move"
    return f"### {count(sum(bool(seat.moves) for seat in game.seats), 'player')} to act"


def _dealer(game: GameView, cards: Cards) -> str:
    dealer = game.dealer
    if game.phase is Phase.OVER:
        total = (
            "blackjack" if dealer.is_natural else f"{dealer.total}{' bust' * (dealer.total > 21)}"
        )
    else:
        total = "shows an ace" if dealer.is_soft else f"shows {dealer.total}"
    return f"**Dealer** · {total}\n{_size(game, cards)}{cards(dealer.cards)}"


def _size(game: GameView, cards: Cards) -> str:
    """A heading makes cards large. A full table, and text's wider cards, must still fit a phone."""
    hands = sum(len(seat.hands) for seat in game.seats)
    if hands > 4:
        return ""
    if hands > 2 or cards is text_cards:
        return "### "
    return "## " if hands == 2 else "# "


def _seat(view: RoundView, seat: SeatView, cards: Cards) -> str:
    assert view.game
    hands = [f"{_size(view.game, cards)}{_hand(seat, hand, cards)}" for hand in seat.hands]
    return "\n".join([_seat_line(view, seat), *hands])


def _seat_line(view: RoundView, seat: SeatView, *, with_bet: bool = True) -> str:
    assert view.game
    turn = view.seat_states[seat.player_id]
    words = [name(seat.name)]
    if with_bet:
        words.append(f"bet {format_chips(seat.bet)}")
    if seat.insurance:
        kind = "even money" if results.is_even_money(seat, view.game.rules) else "insured"
        words.append(kind)
    if turn.timed_out:
        words.append("timed out")
    if seat.net is not None and turn.balance is not None:
        words.append(f"**{signed(seat.net)}**")
        if len(view.game.seats) > 1:
            words.append(f"now {format_chips(turn.balance)}")
    elif not seat.moves:
        words.append("ready" if view.phase is Phase.INSURANCE else "done")
    elif view.phase is Phase.PLAYING:
        words.append(f"stands {when(turn.deadline)}")
    elif results.is_even_money(seat, view.game.rules):
        words.append("even money?")
    is_awaited = seat.moves and len(view.game.seats) > 1
    return ("⏳ " if is_awaited else "") + " · ".join(words)


def _hand(seat: SeatView, hand: HandView, cards: Cards) -> str:
    is_split = len(seat.hands) > 1
    if len(hand.cards) == 1:
        return cards(hand.cards)  # its second card comes with its turn
    words = [results.total(hand)]
    if hand.is_doubled:
        words.append("doubled")
    if hand.outcome and not (hand.is_natural and hand.net):
        words.append(results.OUTCOMES[hand.outcome])
    if is_split and hand.is_active:
        words[-1] += " ◄ now"
    return f"{cards(hand.cards)} {' · '.join(words)}"


def _footer(view: RoundView) -> str:
    lines = []
    waiting = view.waiting if view.game else view.waiting[MAX_SEATS:]
    if waiting:
        names = [name(bet.name) for bet in waiting[:_NAMED_WAITING]]
        more = len(waiting) - len(names)
        lines.append(f"Next round: {listed([*names, f'{more} more'] if more else names)}")
    if view.game and view.seal:
        if view.ran_dry:
            lines.append("The shoe ran out, so the discards were shuffled in.")
        if view.new_shoe:
            lines.append(f"Shuffled: a new shoe, sealed `{view.seal[:SEAL_DIGITS]}`")
    if view.next_seal:
        left = f"{count(view.cards_left, 'card')} left · " if view.game else ""
        lines.append(f"{left}Next shoe `{view.next_seal[:SEAL_DIGITS]}`")
    return "\n".join(f"-# {line}" for line in lines)
