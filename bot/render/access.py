"""Who may use a server's casino, as its managers read it."""

from bot.features.management.service.management import Changed
from bot.ui.i18n import _, ngettext
from bot.ui.screen import Screen, notice
from bot.ui.text import bullets, heading, role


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
