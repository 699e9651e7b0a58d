"""An edit notifies nobody, so each stage calls its people in a message of its own."""

from bot.features.economy.screens.economy import OWN_TABLE
from bot.features.tournaments.screens.scoreboard import headline, is_tied_duel, tie
from bot.features.tournaments.service.tournaments import Scoreboard
from bot.ui.i18n import _
from bot.ui.screen import Button, Look, Screen, Tone
from bot.ui.text import MEDALS, and_more, heading, mention, money, role, some_of, when
from domain.tournament import Entrant, Stage

_MOST_CALLED = 100  # Discord notifies no more for one message.
_MOST_WINNERS = 25  # Each takes a line, and a message's length is limited too.


def call_screen(board: Scoreboard) -> Screen | None:
    """Return None if there is nobody to call."""
    tournament = board.tournament
    if tournament.stage is Stage.FINISHED:
        return announcement_screen(board)
    is_starting = tournament.stage is Stage.PLAYING
    waiting = [each.user_id for _name, each in board.rows if is_starting and each.is_early]
    called, roles = waiting[:_MOST_CALLED], tournament.roles_to_call
    if not (called or roles):
        return None
    names = some_of([*map(role, roles), *map(mention, called)], len(roles) + len(waiting))
    if not is_starting:
        words = _("Entries are open! Play begins {when}.")
    elif tournament.is_duel:
        words = _("Your duel was accepted! Play ends {when}.")
    else:
        words = _("Play has begun! It ends {when}.")
    label, tone = (_("Open my table"), Tone.PLAYING) if is_starting else (_("Enter"), Tone.WAITING)
    text = heading(headline(tournament), words.format(when=when(tournament.deadline)), names)
    button = Button(label, OWN_TABLE.id(tournament.id), Look.SUCCESS)
    return Screen([text], [[button]], tone, mentions=tuple(called), role_mentions=roles)


def announcement_screen(board: Scoreboard) -> Screen:
    tournament, winners = board.tournament, board.winners[:_MOST_WINNERS]
    lines = [_("Well played! It is over.")]
    if is_tied_duel(board):
        lines.append(tie(tournament, [mention(each.user_id) for each in winners]))
    else:
        lines += [_winner(board, each) for each in winners]
    lines += and_more(len(board.winners) - len(winners))
    if message_id := tournament.message_id:  # Chat may have buried the podium.
        path = f"{tournament.server_id}/{tournament.channel_id}/{message_id}"
        lines.append("[" + _("See the podium") + f"](https://discord.com/channels/{path})")
    mentions = tuple(each.user_id for each in winners)
    return Screen([heading(headline(tournament), *lines)], tone=Tone.WIN, mentions=mentions)


def _winner(board: Scoreboard, entrant: Entrant) -> str:
    words = _("{name} wins {prize}.") if entrant.prize else _("{name} wins!")
    prize = money(entrant.prize, board.settings.currency)
    words = words.format(name=mention(entrant.user_id), prize=prize)
    return f"{MEDALS[entrant.place or 1]} {words}"
