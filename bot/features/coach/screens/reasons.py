"""Why the best move is best, in one plain sentence made from its figures."""

from bot.ui.i18n import _
from bot.ui.numbers import format_amount, format_number, format_percent, format_tenths
from domain.chips import CHIP, Chips
from domain.moves import INSURANCE_MOVES, Move
from domain.strategy.advice import Advice


def reason(advice: Advice, bet: Chips = 100 * CHIP) -> str:
    situation, chances = advice.situation, advice.chances
    if advice.best in INSURANCE_MOVES:
        return _(
            "The dealer has blackjack only {natural} of the time, and insurance loses money "
            "unless that is over 33.3%."
        ).format(natural=format_percent(chances.dealer_natural, 1))
    if advice.best in (Move.SPLIT, Move.SURRENDER):
        return _by_value(advice, bet)
    shares = {name: format_percent(chance) for name, chance in chances._asdict().items()}
    return _by_chance(advice).format(total=situation.total, **shares)


def _by_chance(advice: Advice) -> str:
    situation, can_bust = advice.situation, advice.chances.card_busts > 0
    if advice.best is Move.DOUBLE:
        return _(
            "With exactly one more card you win {card_wins} of the time and lose only "
            "{card_loses}, so it pays to bet twice as much."
        )
    if advice.best is Move.HIT and can_bust:
        return _(
            "Standing on {total} wins only {stand_wins} of the time, so another card is worth the "
            "{card_busts} risk of going over 21."
        )
    if advice.best is Move.HIT:
        return _(
            "No card can take you over 21, and standing on {total} wins only {stand_wins} of the "
            "time."
        )
    if not can_bust:
        return _(
            "Your {total} already wins {stand_wins} of the time, and only {card_improves} of "
            "cards would improve it."
        )
    if situation.total < 17:
        return _(
            "The dealer goes over 21 in {dealer_busts} of hands like this, and another card would "
            "take you over {card_busts} of the time."
        )
    return _("{card_busts} of cards would take your {total} over 21.")


def _by_value(advice: Advice, bet: Chips) -> str:
    best, other, *_rest = advice.values.values()
    if advice.best is Move.SURRENDER:
        words = _(
            "On a bet of {bet}, playing on loses {other} on average, and giving up loses only "
            "{best}."
        )
    elif best < 0:
        words = _(
            "On a bet of {bet}, playing the pair as two hands loses only {best} on average, "
            "and the next best move loses {other}."
        )
    elif other < 0:
        words = _(
            "On a bet of {bet}, playing the pair as two hands wins {best} on average, and the "
            "next best move loses {other}."
        )
    else:
        words = _(
            "On a bet of {bet}, playing the pair as two hands wins {best} on average, and the "
            "next best move wins only {other}."
        )
    amounts = [abs(value) * bet / CHIP for value in (best, other)]
    best_text, other_text = map(format_tenths, amounts)
    if best_text == other_text:  # On a small bet, tenths may not tell the two apart.
        best_text, other_text = (format_number(amount, 2) for amount in amounts)
    return words.format(bet=format_amount(bet), best=best_text, other=other_text)
