"""Refusals of what managers do: settings, closing a table, seasons and imports."""

from bot.balance_file import BadBalanceFile
from bot.render.refusals import balance_file
from bot.render.refusals.display import Display
from bot.service import refusals as casino
from bot.service.calendar import UnknownTimeZone
from bot.ui.i18n import _, ngettext
from bot.ui.numbers import format_amount
from bot.ui.text import either, listed
from domain import errors
from domain.errors import Refusal


def explain(refusal: Refusal, display: Display, currency: str) -> str | None:
    return _about_a_setting(refusal, display, currency) or _about_an_action(refusal, display)


def _about_a_setting(refusal: Refusal, display: Display, currency: str) -> str | None:
    match refusal:
        case errors.UnknownRule(typed, known):
            return _("There is no rule called {typed}. The rules are {rules}.").format(
                typed=display.excerpt(typed), rules=listed(known)
            )
        case errors.BadRuleValue(rule, typed, range() as allowed):
            return _("{rule} can be {least} to {most}, not {typed}.").format(
                rule=rule, least=allowed[0], most=allowed[-1], typed=display.excerpt(typed)
            )
        case errors.BadRuleValue(rule, typed, tuple() as allowed):
            return _("{rule} can be {values}, not {typed}.").format(
                rule=rule, values=either(allowed), typed=display.excerpt(typed)
            )
        case errors.LimitsCross(least, most):
            return _(
                "The minimum bet ({least}) would be above the maximum ({most}). "
                "Change both together."
            ).format(least=format_amount(least), most=format_amount(most))
        case casino.BadSetting(typed):
            return _(
                "That setting can't be {typed}. Use a whole number from 1, such as 500."
            ).format(typed=display.excerpt(typed))
        case UnknownTimeZone(typed):
            return _(
                "I know no time zone called {typed}. Type a large city near you, such as "
                "New York or Berlin, and pick it from the list."
            ).format(typed=display.excerpt(typed))
        case casino.TooLarge(most):
            return _("That setting can be {most} at most.").format(
                most=display.money(most, currency)
            )
        case casino.BadCurrency(longest):
            return ngettext(
                "The currency must be one emoji, or a name of {count} character.",
                "The currency must be one emoji, or a name of 1 to {count} characters.",
                longest,
            ).format(count=longest)
        case casino.TooManyChannels(most):
            return ngettext(
                "At most {count} channel can be listed. Remove one, or allow them all.",
                "At most {count} channels can be listed. Remove one, or allow them all.",
                most,
            ).format(count=most)
        case casino.ChannelNotListed():
            return _("That channel is not on the list. Add the ones that may play.")
        case casino.CannotPost():
            return _("I may not post there. Give me View Channel and Send Messages in it first.")
    return None


def _about_an_action(refusal: Refusal, display: Display) -> str | None:
    match refusal:
        case casino.GrantOfAShare(typed):
            return _("A grant needs a number, such as 500 or 1k, and {typed} is not one.").format(
                typed=display.excerpt(typed)
            )
        case casino.WalletIsEmpty(0):
            return _("That player has nothing to take.")
        case casino.WalletIsEmpty(staked):
            return _(
                "That player's wallet is empty, and the {staked} that they have on a table is out "
                "of reach. Wait for the round to end, or call it off with /casino close."
            ).format(staked=format_amount(staked))
        case casino.NothingToClose():
            return _("No round is in play there. For a solo or private table, name its player.")
        case casino.SeasonAlreadyBegun():
            return _("That season has already ended, so nothing changed.")
        case casino.NoSuchSeason(current):
            return _("That season has not begun. This is season {season}.").format(season=current)
        case BadBalanceFile():
            return _("{reason} Nothing was imported.").format(
                reason=balance_file.explain(refusal, display.quote)
            )
        case casino.FileTooLarge(most):
            return _("The file is larger than {size} MB. Split it, and import each part.").format(
                size=most // 10**6
            )
        case casino.PreviewExpired():
            return _("That preview was used or has expired. Run /casino import again.")
    return None
