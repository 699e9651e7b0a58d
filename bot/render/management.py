"""What managers read: settings, confirmations and the log."""

from collections.abc import Callable
from dataclasses import fields

from bot.render.button_ids import Action, button_id
from bot.render.privacy import CANCEL
from bot.render.rules import bullets, house_sentences
from bot.render.screen import Button, Download, Look, Screen, Tone, notice
from bot.render.text import UNNAMED, count, escape, listed, money, name, unit
from bot.service.base import one_line
from bot.service.economy import Paid
from bot.service.imports import Preview
from bot.service.management import LONGEST_REASON, Changed
from domain.chips import format_chips
from domain.economy.accounts import STREAK_BONUS_DAYS, daily_amount
from domain.economy.server_settings import House, Style

_AMOUNTS = ("min_bet", "max_bet", "starting_chips", "daily", "gift_cap")
_STYLES = {
    Style.EMOJI: "Cards are shown as emojis, or as text until the deck is uploaded.",
    Style.PICTURE: "Tables are shown as a picture, or as text where I may not attach files.",
    Style.TEXT: "Cards are shown as text.",
}


def rules_settings_screen(changed: Changed) -> Screen:
    house = changed.after
    title = "Rules changed, from the next round" if changed.before != house else "House rules"
    counting = (
        "\n-# The shoe lasts across rounds, so it can be counted, as in a casino. To stop that, "
        "set `penetration` to 0."
    )
    return notice(
        f"### {title}\n{bullets(house_sentences(house))}{counting * bool(house.rules.penetration)}"
    )


def economy_screen(changed: Changed) -> Screen:
    house = changed.after
    most = format_chips(daily_amount(house, 1 + STREAK_BONUS_DAYS))
    daily = f"/daily pays {format_chips(house.daily)}, rising to {most} with a streak."
    gifts = f"A player can receive {format_chips(house.gift_cap)} in gifts a day."
    sentences = [
        f"A new player starts with {money(house.starting_chips, house.currency)}.",
        daily if house.daily else "/daily is off.",
        gifts if house.gift_cap else "Gifts are off.",
    ]
    return notice(f"### Economy{' changed' * (changed.before != house)}\n{bullets(sentences)}")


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
    for field in fields(House):
        if field.name != "rules" and getattr(before, field.name) != getattr(after, field.name):
            found.append(f"{field.name}={_setting(after, field.name)}")
    return f"set {', '.join(found)}." if found else None


def adjustment(paid: Paid, reason: str, *, take: bool) -> str:
    amount, player = money(paid.amount, paid.house.currency), name(paid.account.name)
    action = f"took {amount} from {player}" if take else f"granted {amount} to {player}"
    why = escape(one_line(reason, LONGEST_REASON))
    return f"{action}, who now has {format_chips(paid.account.worth)}. Reason: {why}"


def closed(channel_id: int) -> str:
    return f"closed a table in <#{channel_id}>, and all its bets went back."


def exported(sheet: str) -> str:
    return f"exported the {sheet}."


def export_screen(file: Download) -> Screen:
    return Screen(["Open ids as text: a spreadsheet rounds numbers that long.", file])


def ask_season_screen(house: House) -> Screen:
    return notice(
        f"### End season {house.season}?\nRounds in play are called off and refunded. The "
        "standings are archived, and everyone starts again with "
        f"{money(house.starting_chips, house.currency)}. This cannot be undone.",
        Button("Start a new season", button_id(Action.SEASON, house.season), Look.DANGER),
        CANCEL,
        tone=Tone.LOSS,
    )


def season_begun(house: House) -> str:
    return f"began season {house.season}. /leaderboard season:{house.season - 1} shows the last."


def preview_lines(preview: Preview, quote: Callable[[str], str]) -> list[str]:
    file = preview.file
    known = len(file.worths) - preview.new_players
    lines = [
        f"{count(len(file.worths), 'player')}, with balances from {quote(file.source)}: "
        f"{preview.new_players:,} new, {known - preview.unchanged:,} changed, "
        f"{preview.unchanged:,} unchanged.",
        f"Together they go from {format_chips(preview.before)} to {format_chips(preview.after)}.",
    ]
    for sample in preview.samples:
        before = "new" if sample.before is None else format_chips(sample.before)
        who = f"{quote(sample.name) if sample.name else UNNAMED} ({sample.user_id})"
        lines.append(f"{who}: {before} -> {format_chips(sample.after)}")
    if more := len(file.worths) - len(preview.samples):
        lines.append(f"And {more:,} more.")
    notes = {
        "Warning! Ids too short to be Discord's, perhaps row numbers": preview.short_ids,
        "Debts that become 0": file.debts,
        "Balances cut down to a tenth": file.rounded,
        "Rows of other servers, left out": file.other_servers,
    }
    lines += [f"{note}: {number:,}." for note, number in notes.items() if number]
    return [
        *lines,
        "Players who are not listed keep what they have. A live stake counts towards the new "
        "balance; if it is larger, its round is called off.",
    ]


def ask_import_screen(preview: Preview, preview_id: int) -> Screen:
    lines = preview_lines(preview, lambda text: f"“{escape(text)}”")
    return notice(
        f"### Import these balances?\n{bullets(lines)}",
        Button("Import", button_id(Action.IMPORT, preview_id), Look.DANGER),
        CANCEL,
        tone=Tone.WAITING,
    )


def imported(players: int) -> str:
    return f"imported the balances of {count(players, 'player')}."


def done_screen(action: str) -> Screen:
    return notice(f"You {action}")


def _channels(house: House) -> str:
    return listed(f"<#{id}>" for id in house.channels) if house.channels else "any channel"


def _setting(house: House, field: str) -> str:
    value = getattr(house, field)
    if field in _AMOUNTS:
        return format_chips(value)
    if field == "channels":
        return _channels(house)
    if field == "log_channel":
        return f"<#{value}>" if value else "none"
    return ("off", "on")[value] if isinstance(value, bool) else unit(str(value))
