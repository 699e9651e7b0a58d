"""A server's language, as its managers read it."""

from bot.locales import Language, language_of
from bot.ui.i18n import _
from bot.ui.screen import Screen, notice
from bot.ui.text import bold, small
from domain.economy.server_settings import ServerSettings


def own_name(language: Language) -> str:
    """Return the name that the language's own speakers know it by, such as "Deutsch"."""
    name = str(language.locale.get_display_name())
    return name[0].upper() + name[1:]


def language_screen(settings: ServerSettings) -> Screen:
    chosen = bold(own_name(language_of(settings.language)))
    public = _("The language of public messages is {language}.").format(language=chosen)
    private = _("Private replies follow each player's own language in Discord.")
    return notice(f"{public}\n{small(private)}")
