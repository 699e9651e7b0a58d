"""What managers read: settings, confirmations and the log."""

from dataclasses import fields

from bot.render.button_ids import Action, button_id
from bot.render.privacy import CANCEL
from bot.render.rules import bullets, settings_sentences
from bot.render.screen import Button, Look, Screen, Tone, notice
from bot.render.text import escape, listed, money, name, unit
from bot.service.economy import Paid
from bot.service.management import LONGEST_REASON, Changed
from bot.text import one_line
from domain.chips import format_chips
from domain.economy.accounts import STREAK_BONUS_DAYS, daily_amount
from domain.economy.server_settings import ServerSettings, Style

_AMOUNTS = ("min_bet", "max_bet", "starting_chips", "daily", "gift_cap")
_STYLES = {
    Style.EMOJI: "Cards are shown as emojis, or as text until the deck is uploaded.",
    Style.PICTURE: "Tables are shown as a picture, or as text where I may not attach files.",
    Style.TEXT: "Cards are shown as text.",
}


def rules_settings_screen(changed: Changed) -> Screen:
    settings = changed.after
    title = "Rules changed, from the next round" if changed.before != settings else "House rules"
    counting = (
        "\n-# The shoe lasts across rounds, so it can be counted, as in a casino. To stop that, "
        "set `penetration` to 0."
    )
    return notice(
        f"### {title}\n{bullets(settings_sentences(settings))}{counting * bool(settings.rules.penetration)}"
    )


def economy_screen(changed: Changed) -> Screen:
    settings = changed.after
    most = format_chips(daily_amount(settings, 1 + STREAK_BONUS_DAYS))
    daily = f"/daily pays {format_chips(settings.daily)}, rising to {most} with a streak."
    gifts = f"A player can receive {format_chips(settings.gift_cap)} in gifts a day."
    sentences = [
        f"A new player starts with {money(settings.starting_chips, settings.currency)}.",
        daily if settings.daily else "/daily is off.",
        gifts if settings.gift_cap else "Gifts are off.",
    ]
    return notice(f"### Economy{' changed' * (changed.before != settings)}\n{bullets(sentences)}")


def style_screen(changed: Changed) -> Screen:
    return notice(_STYLES[changed.after.style])


def channels_screen(changed: Changed) -> Screen:
    return notice(f"Blackjack can be played in {_channels(changed.after)}.")


def log_screen(changed: Changed) -> Screen:
    if channel := changed.after.log_channel:
        return notice(f"Results and managers' actions go to <#{channel}>.")
    return notice("The log is off. Name a channel to keep one.")


def changes(changed: Changed) -> str | None:
    """For the log, after the manager's name."""
    before, after = changed
    found = [rule for rule in after.rules.settings() if rule not in before.rules.settings()]
    for field in fields(ServerSettings):
        if field.name != "rules" and getattr(before, field.name) != getattr(after, field.name):
            found.append(f"{field.name}={_setting(after, field.name)}")
    return f"set {', '.join(found)}." if found else None


def adjustment(paid: Paid, reason: str, *, take: bool) -> str:
    amount, player = money(paid.amount, paid.settings.currency), name(paid.account.name)
    action = f"took {amount} from {player}" if take else f"granted {amount} to {player}"
    why = escape(one_line(reason, LONGEST_REASON))
    return f"{action}, who now has {format_chips(paid.account.worth)}. Reason: {why}"


def closed(channel_id: int) -> str:
    return f"closed a table in <#{channel_id}>, and all its bets went back."


def ask_season_screen(settings: ServerSettings) -> Screen:
    return notice(
        f"### End season {settings.season}?\nRounds in play are called off and refunded. The "
        "standings are archived, and everyone starts again with "
        f"{money(settings.starting_chips, settings.currency)}. This cannot be undone.",
        Button("Start a new season", button_id(Action.SEASON, settings.season), Look.DANGER),
        CANCEL,
        tone=Tone.LOSS,
    )


def season_begun(settings: ServerSettings) -> str:
    return (
        f"began season {settings.season}. /leaderboard season:{settings.season - 1} shows the last."
    )


def done_screen(action: str) -> Screen:
    return notice(f"You {action}")


def _channels(settings: ServerSettings) -> str:
    return listed(f"<#{id}>" for id in settings.channels) if settings.channels else "any channel"


def _setting(settings: ServerSettings, field: str) -> str:
    value = getattr(settings, field)
    if field in _AMOUNTS:
        return format_chips(value)
    if field == "channels":
        return _channels(settings)
    if field == "log_channel":
        return f"<#{value}>" if value else "none"
    return ("off", "on")[value] if isinstance(value, bool) else unit(str(value))
