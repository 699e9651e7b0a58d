"""Refusals of players who are banned, lack the casino's role or are too new."""

from bot.render.refusals.display import Display
from bot.service import access
from bot.ui.i18n import _, ngettext
from bot.ui.text import role
from domain.errors import Refusal


def explain(refusal: Refusal, display: Display) -> str | None:
    match refusal:
        case access.Banned(until, reason):
            return banned(until, reason, display)
        case access.OtherIsBanned():
            return _("That player is banned from this server's casino. Pick another player.")
        case access.RoleNeeded(role_id):
            return _("This casino is for members with the {role} role. Ask a moderator.").format(
                role=role(role_id)
            )
        case access.AccountTooNew(days, allowed_at):
            return ngettext(
                "To send gifts or enter events here, your Discord account must be {count} day "
                "old. Try again {when}.",
                "To send gifts or enter events here, your Discord account must be {count} days "
                "old. Try again {when}.",
                days,
            ).format(count=days, when=display.when(allowed_at))
        case access.MemberTooNew(days, allowed_at):
            return ngettext(
                "To send gifts or enter events, you must have been in this server for {count} "
                "day. Try again {when}.",
                "To send gifts or enter events, you must have been in this server for {count} "
                "days. Try again {when}.",
                days,
            ).format(count=days, when=display.when(allowed_at))
    return None


def banned(until: float | None, reason: str, display: Display) -> str:
    if until:
        words = _("You are banned from this server's casino. The ban ends {when}.")
        sentences = [words.format(when=display.when(until))]
    else:
        sentences = [_("You are banned from this server's casino until a moderator lifts the ban.")]
    if reason:
        sentences.append(_("The reason given is {reason}.").format(reason=display.quote(reason)))
    return " ".join(sentences)
