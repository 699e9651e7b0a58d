"""How the bot says no. The game's own refusals are classes in `domain`."""

from bot.ui.i18n import _
from bot.ui.screen import Button
from domain.errors import Refusal


class Refused(Refusal):
    """A sentence in its reader's language, which names the cause and the way out.

    Make a subclass only for a refusal that some code catches.
    """

    def __init__(self, sentence: str, *ways_out: Button) -> None:
        super().__init__(sentence, *ways_out)
        self.ways_out = ways_out

    def __str__(self) -> str:
        return str(self.args[0])


def unknown_button() -> str:
    return _("I no longer know that button. Type /blackjack to play, or to see your hand.")


def cannot_post() -> str:
    return _("I may not post there. Give me View Channel and Send Messages in it first.")
