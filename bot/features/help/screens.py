"""How to play."""

from bot.features.coach.screens.rules import blackjack_pays, push_is_a_tie
from bot.features.economy.screens.economy import deal_button
from bot.features.management.screens.panel import set_up_button
from bot.features.training.screens.practice import START_PRACTICE
from bot.ui.i18n import _
from bot.ui.screen import LINE, Button, Part, Screen
from bot.ui.text import bullets, heading, small, unit
from domain.chips import CHIP
from domain.economy.server_settings import ServerSettings

_OTHER_COMMANDS = (
    "/balance · /daily · /give · /shop · /leaderboard · /stats · /history · /rules · /fair · "
    "/tournament · /duel · /challenge · /practice · /privacy"
)


def help_screen(settings: ServerSettings, *, for_manager: bool = False) -> Screen:
    goal = _(
        "Get closer to **21** than the dealer, without going over. J, Q and K count 10. An ace "
        "counts 11 or 1, whichever is better for you. You get two cards, and then press:"
    )
    payouts = [
        _("A win pays as much as you bet."),
        push_is_a_tie(),
        blackjack_pays(settings.rules),
    ]
    play_money = _("Play money only: {currency} cannot be bought or cashed out.").format(
        currency=unit(settings.currency)
    )
    parts: list[Part] = [
        heading(_("How to play blackjack"), goal, bullets(_moves(settings))),
        " ".join(payouts),  # As a part of its own, it does not join the last bullet.
        heading(_("How to bet"), bullets(_how_to_bet(settings))),
    ]
    parts += [LINE, "\n".join([small(_OTHER_COMMANDS), small(play_money)])]
    buttons = [deal_button(settings.min_bet), Button(_("Practise first"), START_PRACTICE.id())]
    return Screen(parts, [[*buttons, set_up_button()] if for_manager else buttons])


def _moves(settings: ServerSettings) -> list[str]:
    """Describe the moves that this server offers, and what each costs."""
    rules = settings.rules
    moves = [
        _("**Hit** takes another card, for free. Over 21 is a bust, and loses."),
        _("**Stand** ends your turn, for free. The dealer then draws to 17."),
    ]
    if rules.double != "off":
        moves.append(
            _("**Double** doubles your bet, and so your win. You get exactly one more card.")
        )
    if rules.max_hands > 1:
        moves.append(_("**Split** costs your bet again, and turns a pair into two hands."))
    if rules.surrender == "late":
        moves.append(_("**Surrender** costs half your bet, and ends the hand."))
    moves.append(
        _(
            "**Insurance** costs half your bet, when the dealer shows an ace. It wins twice its "
            "cost if the dealer has blackjack."
        )
    )
    if settings.hints:
        moves.append(_("**Hint** shows the best move, for free."))
    return moves


def _how_to_bet(settings: ServerSettings) -> list[str]:
    example = settings.nearest_bet(50 * CHIP) // CHIP
    ways = [
        _("Type `/blackjack bet:{amount}` to get cards. Friends can join.").format(amount=example),
        _(
            "After a hand, **Play again** repeats your bet, **½** halves it, **×2** doubles it, "
            "and **Bet…** lets you type one."
        ),
        _("Add `private:true` to play where only you can see."),
    ]
    if settings.side_bet:
        ways.append(_("Add `side:10` for a side bet on your first cards. /rules has what it pays."))
    return ways
