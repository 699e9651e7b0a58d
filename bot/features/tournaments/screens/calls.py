"""An edit notifies nobody, so each stage calls its people in a message of its own."""

from bot.features.tables.screens.entrants import title
from bot.features.tournaments.screens.scoreboard import is_tied_duel, some_of, tie
from bot.features.tournaments.service.tournaments import Scoreboard
from bot.ui.button_ids import Action
from bot.ui.i18n import _, ngettext
from bot.ui.screen import Button, Look, Screen, Tone
from bot.ui.text import MEDALS, bold, mention, money, role, when
from domain.tournament.tournament import Entrant, Stage

OWN_TABLE = Action("own-table")

_MOST_CALLED = 100  # Discord notifies no more for one message.
_MOST_WINNERS = 25  # Each takes a line, and a message's length is limited too.


def call_screen(board: Scoreboard) -> Screen | None:
    """Return None if there is nobody to call."""
    tournament = board.tournament
    if tournament.stage is Stage.FINISHED:
        return announcement_screen(board)
    called, roles = board.waiting[:_MOST_CALLED], tournament.roles_to_call
    if not (called or roles):
        return None
    names = some_of([*map(role, roles), *map(mention, called)], len(board.waiting) - len(called))
    if tournament.stage is Stage.OPEN:
        words = _("Entries are open for {title}! Play begins {when}.")
        words = words.format(title=bold(title(tournament)), when=when(tournament.starts_at))
        return Screen([f"{words}\n{names}"], tone=Tone.WAITING, role_mentions=roles)
    if tournament.is_duel:
        words = _("Your duel was accepted! Play ends {when}.")
    else:
        words = _("{title} has begun! Play ends {when}.")
    words = words.format(title=bold(title(tournament)), when=when(tournament.ends_at))
    button = Button(_("Open my table"), OWN_TABLE.id(tournament.id), Look.SUCCESS)
    return Screen(
        [f"{words}\n{names}"], [[button]], Tone.PLAYING, mentions=tuple(called), role_mentions=roles
    )


def announcement_screen(board: Scoreboard) -> Screen:
    tournament, winners = board.tournament, board.winners[:_MOST_WINNERS]
    if tournament.is_duel:
        lines = [_("Well played! The duel is over.")]
    elif tournament.name:
        lines = [_("Well played! {title} is over.").format(title=bold(title(tournament)))]
    else:
        lines = [_("Well played! The tournament is over.")]
    if is_tied_duel(board):
        lines.append(tie(tournament, [mention(each.user_id) for each in winners]))
    else:
        lines += [_winner(board, each) for each in winners]
    if more := len(board.winners) - len(winners):
        words = ngettext("There is {count} more winner.", "There are {count} more winners.", more)
        lines.append(words.format(count=more))
    mentions = tuple(each.user_id for each in winners)
    return Screen(["\n".join(lines)], tone=Tone.WIN, mentions=mentions)


def _winner(board: Scoreboard, entrant: Entrant) -> str:
    words = _("{name} wins {prize}.") if entrant.prize else _("{name} wins!")
    prize = money(entrant.prize, board.settings.currency)
    words = words.format(name=mention(entrant.user_id), prize=prize)
    return f"{MEDALS[entrant.place or 1]} {words}"
