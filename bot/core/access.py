"""Who may use a server's casino."""

from bot.core.caller import Caller
from bot.core.refusal import Refused
from bot.ui.i18n import _
from bot.ui.numbers import counted
from bot.ui.text import channel, listed, quote, role, when
from domain.economy.accounts import DAY
from domain.economy.server_settings import NO_CHANNEL, ServerSettings
from storage import bans, breaks, server_settings
from storage.bans import Ban
from storage.db.unit_of_work import UnitOfWork


def ban_of(unit: UnitOfWork, server_id: int, user_id: int) -> Ban | None:
    ban = unit.get(bans.ref(server_id, user_id))
    return ban if ban and ban.holds(unit.now) else None


def check_may_play(unit: UnitOfWork, caller: Caller) -> None:
    """Check that the caller may bet, claim or buy."""
    if ban := ban_of(unit, caller.server_id, caller.person.id):
        raise Refused(banned(ban))
    role_id = server_settings.get(unit, caller.server_id).required_role
    if role_id and not caller.role_ids:
        raise Refused(_("I am still connecting to this server. Try again in a moment."))
    if role_id and role_id not in caller.role_ids:
        words = _("This casino is for members with the {role} role. Ask a moderator.")
        raise Refused(words.format(role=role(role_id)))


def check_established(unit: UnitOfWork, caller: Caller) -> None:
    """Check that the caller may send a gift or enter an event, which fresh accounts could farm."""
    check_may_play(unit, caller)
    settings = server_settings.get(unit, caller.server_id)
    if (days := settings.account_days) and (due := caller.created_at + days * DAY) > unit.now:
        words = counted(
            "To send gifts or enter events here, your Discord account must be {count} day "
            "old. Try again {when}.",
            "To send gifts or enter events here, your Discord account must be {count} days "
            "old. Try again {when}.",
            days,
            when=when(due),
        )
        raise Refused(words)
    joined_at = caller.joined_at or unit.now
    if (days := settings.member_days) and (due := joined_at + days * DAY) > unit.now:
        words = counted(
            "To send gifts or enter events, you must have been in this server for {count} "
            "day. Try again {when}.",
            "To send gifts or enter events, you must have been in this server for {count} "
            "days. Try again {when}.",
            days,
            when=when(due),
        )
        raise Refused(words)


def check_other(unit: UnitOfWork, server_id: int, user_id: int) -> None:
    """Check that the player whom a gift or a challenge is for may have it."""
    if ban_of(unit, server_id, user_id):
        raise Refused(_("That player is banned from this server's casino. Pick another player."))


def check_channel(settings: ServerSettings, caller: Caller) -> None:
    if NO_CHANNEL in settings.channels:
        raise Refused(
            _(
                "The channel for blackjack was deleted. Ask a manager to choose another with "
                "/casino channels."
            )
        )
    if not settings.allows_channel(caller.channel_id, caller.parent_id):
        channels = listed(map(channel, settings.channels))
        raise Refused(_("Blackjack is played in {channels}.").format(channels=channels))


def check_not_on_break(unit: UnitOfWork, user_id: int) -> None:
    if (until := unit.get(breaks.ref(user_id)) or 0) > unit.now:
        raise Refused(on_a_break(until))


def on_a_break(until: float) -> str:
    return _("You are on a break from betting, which ends {when}.").format(when=when(until))


def banned(ban: Ban) -> str:
    if ban.until:
        words = _("You are banned from this server's casino. The ban ends {when}.")
        sentences = [words.format(when=when(ban.until))]
    else:
        sentences = [_("You are banned from this server's casino until a moderator lifts the ban.")]
    if ban.reason:
        sentences.append(_("The reason given is {reason}.").format(reason=quote(ban.reason)))
    return " ".join(sentences)
