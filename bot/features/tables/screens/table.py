"""The message that is the table."""

from bot.features.tables.screens import entrants
from bot.features.tables.screens.buttons import table_buttons
from bot.features.tables.screens.hands import hand_parts, seat_lines
from bot.features.tables.service.delivery import TableView
from bot.ui import results
from bot.ui.i18n import N_, _, ngettext
from bot.ui.labels import bet_label
from bot.ui.milestones import round_announcements
from bot.ui.numbers import format_amount
from bot.ui.screen import LINE, Part, Picture, Screen, Tone, notice
from bot.ui.text import (
    Cards,
    code,
    escape,
    heading,
    listed,
    money,
    name,
    or_unnamed,
    small,
    text_cards,
    tight_cards,
    when,
)
from domain.game import MAX_SEATS
from domain.table.round import Cancelled
from domain.views import Phase

SEAL_DIGITS = 32

_NAMED_WAITING = 3
_CANCELLED = {
    Cancelled.NO_BETS: N_("No bets are left, so no cards were dealt."),
    Cancelled.UNSEEN: N_("The table could not be shown in time, so all bets went back."),
    Cancelled.CLOSED: N_("A manager called this round off, and all bets went back."),
}


def table_screen(
    view: TableView, cards: Cards = text_cards, picture: Picture | None = None
) -> Screen:
    """`cards` writes a hand, and `picture` shows the game of `view.results`."""
    shown = view.results
    hands = hand_parts(shown, cards, picture) if shown.game else []
    screen = _screen(view, hands, round_announcements(shown))
    if cards is not text_cards or screen.fits:
        return screen
    # The table is too long for Discord. `/stats` lists the milestones that are left out.
    is_last_round = view.game is None and not picture
    hands = [seat_lines(shown)] if is_last_round else hand_parts(shown, tight_cards, picture)
    return _screen(view, hands, [])


def moved_screen() -> Screen:
    return notice(small(_("This table has moved further down the channel.")), tone=Tone.NEUTRAL)


def _screen(view: TableView, hands: list[Part], milestones: list[str]) -> Screen:
    body = hands if view.game else [*_bets(view), *_last_round(view, hands)]
    footer = "\n".join(map(small, [*_next_round(view), *_shoe(view)]))
    standing: list[Part] = [LINE, entrants.standing_lines(view.standing)] if view.standing else []
    parts = [_headline(view), *body, *standing, *filter(None, ["\n".join(milestones), footer])]
    return Screen(parts, table_buttons(view), _tone(view), view.version)


def _bets(view: TableView) -> list[str]:
    bets = [f"{name(bet.name)} · {bet_label(bet.amount)}" for bet in view.waiting[:MAX_SEATS]]
    return ["\n".join(bets)] if bets else []


def _last_round(view: TableView, hands: list[Part]) -> list[Part]:
    if (game := view.results.game) is None:
        return []
    return [
        LINE,
        small(_("Last round: {result}").format(result=results.dealer_result(game))),
        *hands,
    ]


def _tone(view: TableView) -> Tone:
    if view.phase is not Phase.OVER:
        return Tone.PLAYING if view.phase is Phase.PLAYING else Tone.WAITING
    nets = [seat.net or 0 for seat in view.game.seats] if view.game else [0]
    return Tone.WIN if min(nets) > 0 else Tone.LOSS if max(nets) < 0 else Tone.NEUTRAL


def _headline(view: TableView) -> str:
    game = view.game
    if view.cancelled:
        return heading(_("No round"), _(_CANCELLED[view.cancelled]))
    if game is None:
        invitation = (
            _("Cards are dealt {when}. Join repeats your last bet below, or else bets {least}.")
            if view.previous
            else _("Cards are dealt {when}. Press Join to bet {least}.")
        ).format(when=when(view.deadline), least=format_amount(view.settings.min_bet))
        return heading(_("Place your bets"), invitation)
    lone = game.seats[0] if len(game.seats) == 1 else None
    if view.phase is Phase.OVER:
        if lone is None:
            return heading(results.dealer_result(game))
        if view.standing and entrants.may_bet(view.standing):  # The stack is shown further down.
            return heading(results.own_result(game, lone))
        balance = money(view.seat_states[lone.player_id].balance or 0, view.settings.currency)
        words = _("Your stack is {balance}.") if view.standing else _("You now have {balance}.")
        return heading(results.own_result(game, lone), words.format(balance=balance))
    if view.phase is Phase.INSURANCE:
        offer = (
            results.insurance_offer(lone, game.rules)
            if lone
            else _(
                "Insurance costs half your bet. If the dealer has blackjack, it wins twice "
                "its cost."
            )
        )
        ending = _("The offer ends {when}.").format(when=when(view.deadline))
        return heading(_("Dealer shows an ace"), f"{offer} {ending}")
    if lone and view.table_id.is_private:
        return heading(_("Your move"))
    if lone:
        return heading(_("Your move, {name}").format(name=escape(or_unnamed(lone.name))))
    to_act = sum(bool(seat.moves) for seat in game.seats)
    return heading(
        ngettext("{count} player to act", "{count} players to act", to_act).format(count=to_act)
    )


def _next_round(view: TableView) -> list[str]:
    lines = []
    if waiting := view.waiting if view.game else view.waiting[MAX_SEATS:]:
        lines.append(_names([name(bet.name) for bet in waiting[:_NAMED_WAITING]], len(waiting)))
    if not view.is_solo and view.phase is not Phase.BETTING:
        least = format_amount(view.settings.min_bet)
        lines.append(_("Anyone can join the next round for {least}.").format(least=least))
    return lines


def _names(names: list[str], waiting: int) -> str:
    if more := waiting - len(names):
        return ngettext(
            "Next round: {names} and {count} more", "Next round: {names} and {count} more", more
        ).format(names=", ".join(names), count=more)
    return _("Next round: {names}").format(names=listed(names))


def _shoe(view: TableView) -> list[str]:
    """A shoe's first round shows the next shoe's seal too, so that it precedes each bet on it."""
    lines = []
    if view.game and view.seal:
        if view.ran_dry:
            lines.append(_("The shoe ran out, so the discards were shuffled in."))
        if view.new_shoe and not view.standing:  # In a tournament, each shoe is new.
            lines.append(_("New shoe, freshly shuffled. Check it later with /fair."))
        if view.new_shoe:
            lines.append(_("This shoe {seal}").format(seal=code(view.seal[:SEAL_DIGITS])))
        if view.new_shoe and view.next_seal:
            lines.append(_("Next shoe {seal}").format(seal=code(view.next_seal[:SEAL_DIGITS])))
    if view.standing:
        return lines
    if view.needs_new_shoe:
        lines.append(_("The next hand comes from a new shoe."))
    elif view.game and view.seal:
        left = ngettext("{count} card left", "{count} cards left", view.cards_left)
        lines.append(left.format(count=view.cards_left))
    return lines
