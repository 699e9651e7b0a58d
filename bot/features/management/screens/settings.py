"""A server's settings, as its managers read them."""

from bot.features.coach.screens.rules import settings_sentences
from bot.features.management.service.management import Changed
from bot.locales import Language, language_of
from bot.locales.names import OWN_NAMES
from bot.ui.i18n import N_, _, ngettext
from bot.ui.numbers import format_amount, format_number
from bot.ui.screen import Screen, notice
from bot.ui.text import bold, bullets, channel, heading, listed, money, role, small, time_zone
from domain.economy.accounts import STREAK_BONUS_DAYS, daily_amount
from domain.economy.server_settings import NO_CHANNEL, ServerSettings, Style

_STYLES = {
    Style.EMOJI: N_("Cards are shown as emojis, or as text until the deck is uploaded."),
    Style.PICTURE: N_("Tables are shown as a picture, or as text where I may not attach files."),
    Style.TEXT: N_("Cards are shown as text."),
}


def rules_settings_screen(changed: Changed, players_edge: float) -> Screen:
    settings = changed.after
    is_changed = changed.before != settings
    title = _("Rules changed, from the next round") if is_changed else _("House rules")
    reveal = (
        _("The dealer's draw is shown after a short pause.")
        if settings.reveal
        else _("Results are shown at once.")
    )
    lines = [bullets([*settings_sentences(settings), reveal])]
    if settings.rules.penetration:
        counting = _(
            "The shoe lasts across rounds, so it can be counted, as in a casino. To stop that, "
            "set `penetration` to 0."
        )
        lines.append(small(counting))
    return notice(heading(title, *lines, *_warnings(settings, players_edge)))


def economy_screen(changed: Changed, players_edge: float) -> Screen:
    settings = changed.after
    start = _("A new player starts with {amount}.").format(
        amount=money(settings.starting_chips, settings.currency)
    )
    daily = _("/daily pays {least}, rising to {most} with a streak.").format(
        least=format_amount(settings.daily),
        most=format_amount(daily_amount(settings, 1 + STREAK_BONUS_DAYS)),
    )
    gifts = _("A player can receive {cap} in gifts a day.").format(
        cap=format_amount(settings.gift_cap)
    )
    top_up = _(
        "A player who can't meet the minimum bet can top up by {amount} once an hour, but never "
        "to more than the starting amount."
    ).format(amount=format_amount(settings.largest_top_up))
    sentences = [
        start,
        daily if settings.daily else _("/daily is off."),
        top_up if settings.largest_top_up else _("Top-ups are off."),
        gifts if settings.gift_cap else _("Gifts are off."),
        _("Days and weeks begin at midnight, {zone} time.").format(zone=time_zone(settings)),
    ]
    title = _("Economy changed") if changed.before != settings else _("Economy")
    return notice(heading(title, bullets(sentences), *_warnings(settings, players_edge)))


def _warnings(settings: ServerSettings, players_edge: float) -> list[str]:
    warnings = []
    if settings.min_bet > settings.starting_chips:
        warnings.append(
            _(
                "A new player can't play: the minimum bet is {least}, and they start with "
                "{start}. Lower `min_bet`, or raise `starting_chips`."
            )
        )
    elif 0 < settings.largest_top_up < settings.min_bet:
        warnings.append(_("A top-up is less than the minimum bet of {least}. Raise `top_up`."))
    if players_edge > 0:
        warnings.append(
            _(
                "These rules favour the player: the best moves win {edge} for every 100 bet, on "
                "average. Use more `decks` to favour the house."
            )
        )
    blanks = {
        "least": format_amount(settings.min_bet),
        "start": format_amount(settings.starting_chips),
        "edge": format_number(players_edge * 100, 2),
    }
    return [f"⚠️ {warning.format(**blanks)}" for warning in warnings]


def style_screen(changed: Changed) -> Screen:
    return notice(_(_STYLES[changed.after.style]))


def channels_screen(changed: Changed) -> Screen:
    settings = changed.after
    tables = (
        _("Tables are private, unless a player chooses `private:false`.")
        if settings.private_by_default
        else _("Tables are public, unless a player chooses `private:true`.")
    )
    return notice("\n".join([_where_to_play(settings), tables, _where_replies_show(settings)]))


def channel_deleted_line(settings: ServerSettings) -> str:
    return " ".join([_("A deleted channel was taken off the list."), _where_to_play(settings)])


def _where_to_play(settings: ServerSettings) -> str:
    if NO_CHANNEL in settings.channels:
        return _(
            "Nobody can play, because every allowed channel was deleted. Use /casino channels "
            "with `add` or `everywhere`."
        )
    if not settings.channels:
        return _("Blackjack can be played in any channel.")
    channels = listed(map(channel, settings.channels))
    return _("Blackjack can be played in {channels}.").format(channels=channels)


def _where_replies_show(settings: ServerSettings) -> str:
    if not settings.quiet_elsewhere:
        return _("Replies such as /leaderboard are public in any channel.")
    if not settings.channels:
        return _("Once you add a channel, replies such as /leaderboard are private in the others.")
    return _("In other channels, replies such as /leaderboard are private.")


def log_screen(changed: Changed) -> Screen:
    if log := changed.after.log_channel:
        return notice(
            _("Gifts, top-ups, purchases and the staff's actions go to {channel}.").format(
                channel=channel(log)
            )
        )
    return notice(_("The log is off. Name a channel to keep one."))


def access_screen(changed: Changed) -> Screen:
    settings = changed.after
    sentences = [
        _("Only members with {role} may play.").format(role=role(settings.required_role))
        if settings.required_role
        else _("Any member may play.")
    ]
    if days := settings.account_days:
        words = ngettext(
            "To send gifts or enter events, a Discord account must be {count} day old.",
            "To send gifts or enter events, a Discord account must be {count} days old.",
            days,
        )
        sentences.append(words.format(count=days))
    if days := settings.member_days:
        words = ngettext(
            "To send gifts or enter events, a player must have been here for {count} day.",
            "To send gifts or enter events, a player must have been here for {count} days.",
            days,
        )
        sentences.append(words.format(count=days))
    if not (settings.account_days or settings.member_days):
        sentences.append(_("New accounts and new members may send gifts and enter events."))
    title = _("Access changed") if changed.before != settings else _("Access")
    return notice(heading(title, bullets(sentences)))


def own_name(language: Language) -> str:
    """Return the name that the language's own speakers know it by, such as "Deutsch"."""
    return OWN_NAMES[language.code]


def language_screen(settings: ServerSettings) -> Screen:
    chosen = bold(own_name(language_of(settings.language)))
    public = _("The language of public messages is {language}.").format(language=chosen)
    private = _("Private replies follow each player's own language in Discord.")
    return notice(f"{public}\n{small(private)}")
