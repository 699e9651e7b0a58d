"""Refusals about tournaments and duels."""

from bot.render.refusals.display import Display
from bot.ui.i18n import _
from domain.errors import Refusal
from domain.tournament import errors


def explain(refusal: Refusal, display: Display, currency: str) -> str | None:
    return _about_a_tournament(refusal, display, currency) or _about_a_duel(
        refusal, display, currency
    )


def _about_a_tournament(refusal: Refusal, display: Display, currency: str) -> str | None:
    match refusal:
        case errors.NoTournament():
            return _("No tournament is on. A manager can begin one with /casino tournament start.")
        case errors.TournamentUnderWay():
            return _("A tournament is already on. Wait for it, or use /casino tournament end.")
        case errors.RepeatIsSet():
            return _("A tournament already repeats here. Stop it with /casino tournament cancel.")
        case errors.TournamentOver():
            return _("That game is over. Its message in the channel says how it ended.")
        case errors.TournamentFull():
            return _("This tournament is full. You can still play /blackjack.")
        case errors.NotOpenYet(starts_at):
            return _(
                "The next tournament begins {when}. You can enter from half an hour before."
            ).format(when=display.when(starts_at))
        case errors.NotBegun(starts_at):
            return _("Play begins {when}. Press Deal then.").format(when=display.when(starts_at))
        case errors.NoHandsLeft():
            return _("You have played all your hands. The results come at the end.")
        case errors.KnockedOut():
            return _("Your stack is below the minimum bet, so you are out.")
        case errors.StillPlaying(ends_at):
            return _("You are in a tournament or a duel that ends {when}. Try again then.").format(
                when=display.when(ends_at)
            )
        case errors.CannotPayEntry(has, needs):
            return _("You have {has}, and taking part costs {needs}. Try /daily.").format(
                has=display.money(has, currency), needs=display.money(needs, currency)
            )
    return None


def _about_a_duel(refusal: Refusal, display: Display, currency: str) -> str | None:
    match refusal:
        case errors.DuelWithSelf():
            return _("You can't duel yourself. Pick another player.")
        case errors.NotYourDuel():
            return _("That button is for another player. Challenge someone with /duel.")
        case errors.AlreadyInDuel():
            return _("You are already in a duel. Finish it, or decline your own offer.")
        case errors.DuelHasBegun():
            return _("That duel has begun. Press Enter to play your hands.")
        case errors.StakeOverGiftCap(room) if room:
            return _(
                "Winning a duel counts as a gift, and today's limit on gifts leaves room for "
                "{room}. Duel for that or less, or for 0."
            ).format(room=display.money(room, currency))
        case errors.StakeOverGiftCap():
            return _(
                "Winning a duel counts as a gift, and the limit on gifts leaves no room today. "
                "You can still duel for 0."
            )
    return None
