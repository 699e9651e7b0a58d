"""Amounts that are typed away from a table."""

from bot.core.refusal import Refused
from bot.ui.i18n import _
from bot.ui.text import excerpt, money
from domain.chips import Chips
from domain.economy.amounts import AmountFault, BadAmount, Notation, read_amount
from domain.economy.server_settings import LARGEST_SETTING, ServerSettings


def read_out_of(wallet: Chips, text: str, settings: ServerSettings, notation: Notation) -> Chips:
    """Read a number, or a share of the wallet such as "half"."""
    return read_amount(
        text, wallet=wallet, least=settings.min_bet, currency=settings.currency, notation=notation
    )


def read_fixed_amount(text: str, currency: str, notation: Notation) -> Chips:
    """Read a setting, for which there is no wallet to take a share of."""
    try:
        amount = read_amount(text, least=0, currency=currency, notation=notation)
    except BadAmount as bad:
        if bad.fault is AmountFault.AMBIGUOUS:
            raise
        amount = 0
    if not amount:  # A share such as "half" is also nothing.
        words = _("That setting can't be {typed}. Use a whole number from 1, such as 500.")
        raise Refused(words.format(typed=excerpt(text)))
    if amount > LARGEST_SETTING:
        most = money(LARGEST_SETTING, currency)
        raise Refused(_("That setting can be {most} at most.").format(most=most))
    return amount
