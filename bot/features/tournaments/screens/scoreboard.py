"""A tournament's public message, from the call for entries to the podium."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bot.features.tables.screens.entrants import hidden_hands, terms, title
from bot.features.tournaments.service.tournaments import LISTED, Scoreboard
from bot.ui.button_ids import Action
from bot.ui.i18n import N_, _
from bot.ui.labels import with_amount
from bot.ui.numbers import counted, format_amount, format_number, format_percent
from bot.ui.screen import LINE, Button, Look, Part, Picture, Screen, Tone, notice
from bot.ui.standings import Place, standings
from bot.ui.text import (
    MEDALS,
    bold,
    day_and_date,
    heading,
    isolate,
    listed,
    mention,
    money,
    name,
    small,
    some_of,
    when,
)
from domain.tournament import MIN_BET, STACK, Entrant, Stage, Tournament
from storage.tournaments import Named

ENTER = Action("enter")
ACCEPT_DUEL = Action("accept")
DECLINE_DUEL = Action("decline")

_MOST_NAMED = 3  # If more winners than these tie, the headline counts the rest.
_CALLED_OFF = {
    Stage.CANCELLED: N_("It was called off."),
    Stage.UNPLAYED: N_("Fewer than two people played, so there is no winner."),
    Stage.DECLINED: N_("The offer was declined."),
    Stage.WITHDRAWN: N_("The offer was taken back."),
    Stage.EXPIRED: N_("The offer was not accepted in time."),
}
_REPEATS = {1: N_("It is held each day."), 7: N_("It is held each week.")}


def scoreboard_screen(board: Scoreboard, podium: Picture | None = None) -> Screen:
    return replace(_scoreboard(board, podium), version=board.tournament.version)


def _scoreboard(board: Scoreboard, podium: Picture | None) -> Screen:
    tournament = board.tournament
    if tournament.stage is Stage.FINISHED:
        return _podium(board, podium)
    if tournament.is_over:
        words = " ".join([_(_CALLED_OFF[tournament.stage]), *_refund(tournament)])
        return notice(heading(headline(tournament), words), tone=Tone.NEUTRAL)
    if tournament.stage is Stage.SCHEDULED:
        footer = _footer(tournament, _("Entries open here half an hour before it begins."))
        return Screen([_summary(board, bold(day_and_date(tournament.starts_at))), *footer])
    return _offer(board, tournament.rival_id) if tournament.rival_id else _invitation(board)


def podium_alt(board: Scoreboard) -> str:
    places = [
        f"{row.entrant.place}. {isolate(row.name)} ({format_amount(row.entrant.stack)})"
        for row in on_podium(board)
    ]
    return _("The podium: {places}.").format(places=listed(places))


def on_podium(board: Scoreboard) -> list[Named]:
    """Winners who tie beyond the end of the list are counted in one more row."""
    rows = [row for row in board.leaders if row.entrant.hands and row.entrant.place in MEDALS]
    for _place, group in groupby(board.winners[LISTED:], lambda each: each.place):
        tied = list(group)
        rows.append(Named(_("and {count} more").format(count=format_number(len(tied))), tied[0]))
    return rows


def _offer(board: Scoreboard, rival_id: int) -> Screen:
    duel = board.tournament
    lines = [
        _("{challenger} challenges {rival}!").format(
            challenger=name(board.leaders[0].name), rival=mention(rival_id)
        ),
        _goal(duel),
    ]
    if duel.fee:
        words = _("You each put in {stake}, and the winner takes both.")
        lines.append(words.format(stake=bold(money(duel.fee, board.settings.currency))))
    expiry = small(_("The offer ends {when}.").format(when=when(duel.starts_at)))
    buttons = [
        Button(_priced(_("Accept"), duel), ACCEPT_DUEL.id(duel.id), Look.SUCCESS),
        Button(_("Decline"), DECLINE_DUEL.id(duel.id)),
    ]
    parts = [heading(headline(duel), *lines), expiry]
    return Screen(parts, [buttons], Tone.WAITING, mentions=() if board.is_quiet else (rival_id,))


def _invitation(board: Scoreboard) -> Screen:
    """Entries stay open during play."""
    tournament, is_playing = board.tournament, board.tournament.stage is Stage.PLAYING
    words = _("Play ends {when}.") if is_playing else _("Play begins {when}.")
    lines = [bold(words.format(when=when(tournament.deadline)))]
    if tournament.is_duel:
        lines.insert(0, _("The duel is on! Press Enter to play your hands."))
    field: list[Part] = [LINE, _field(board)] if board.rows else []
    footer = _footer(tournament, hidden_hands(tournament) if is_playing else terms())
    label = _("Enter") if tournament.is_duel else _priced(_("Enter"), tournament)
    return Screen(
        [_summary(board, *lines), *field, *footer],
        [[Button(label, ENTER.id(tournament.id), Look.SUCCESS)]],
        Tone.PLAYING if is_playing else Tone.WAITING,
    )


def _summary(board: Scoreboard, *first_lines: str) -> str:
    tournament, currency = board.tournament, board.settings.currency
    lines = [*first_lines, _goal(tournament)]
    if tournament.fee and not tournament.is_duel:
        words = _("It costs {fee} from your wallet to enter.")
        lines.append(words.format(fee=money(tournament.fee, currency)))
    if tournament.pool:
        lines.append(_("Prize pool: {pool}").format(pool=bold(money(tournament.pool, currency))))
    return heading(headline(tournament), *lines)


def _field(board: Scoreboard) -> str:
    """Rank those who have played, or until then name those who have entered."""
    tournament, count = board.tournament, board.tournament.entrants
    words = counted("{count} player entered.", "{count} players entered.", count)
    entered = [] if tournament.is_duel else [words]
    played = [row for row in board.leaders if row.entrant.hands]
    # A duellist who saw the score first could decide not to play at all.
    if len(played) < (2 if tournament.is_duel else 1):
        return "\n".join([*entered, some_of([name(row.name) for row in board.leaders], count)])
    return "\n".join([_standings(board, played), *map(small, entered)])


def _podium(board: Scoreboard, picture: Picture | None) -> Screen:
    tournament = board.tournament
    played = [row for row in board.leaders if row.entrant.hands]
    winners = [name(row.name) for row in played if row.entrant.place == 1]
    if not winners:  # They have deleted their data.
        return notice(heading(headline(tournament), _("It is over.")), tone=Tone.NEUTRAL)
    parts: list[Part] = [
        heading(headline(tournament), _verdict(board, winners)),
        picture or LINE,
        _standings(board, played),
    ]
    words = "🎯 " + _("Best-played game: {name}, who made the best move {share} of the time.")
    for player, entrant in board.rows:
        if entrant.accuracy is not None:
            parts.append(words.format(name=name(player), share=format_percent(entrant.accuracy)))
    return Screen([*parts, *_footer(tournament, *_turnout(board))], tone=Tone.WIN)


def _verdict(board: Scoreboard, names: list[str]) -> str:
    """`names` are those of the listed players who came first."""
    count = sum(each.place == 1 for each in board.winners)
    if is_tied_duel(board):
        return tie(board.tournament, names)
    if count == 1:
        words = _("{name} wins!").format(name=names[0])
    else:
        words = _("{names} share the win!").format(names=some_of(names[:_MOST_NAMED], count))
    return f"{MEDALS[1]} {words}"


def is_tied_duel(board: Scoreboard) -> bool:
    return board.tournament.is_duel and len(board.winners) > 1


def tie(duel: Tournament, names: list[str]) -> str:
    return " ".join(
        ["🤝", _("It is a tie between {names}.").format(names=listed(names)), *_refund(duel)]
    )


def _refund(tournament: Tournament) -> list[str]:
    return [_("Everyone has their chips back.")] if tournament.fee else []


def headline(tournament: Tournament) -> str:
    return f"{'⚔️' if tournament.is_duel else '🏆'} {title(tournament)}"


def _goal(tournament: Tournament) -> str:
    return counted(
        "Start with {stack} and play {count} hand in {minutes} min. The biggest stack wins.",
        "Start with {stack} and play {count} hands in {minutes} min. The biggest stack wins.",
        tournament.hands,
        stack=format_amount(STACK),
        minutes=tournament.seconds // 60,
    )


def _standings(board: Scoreboard, played: list[Named]) -> str:
    stacks = [row.entrant.shown for row in played]
    return standings(
        Place(
            entrant.place or stacks.index(entrant.shown) + 1,
            player,
            format_amount(entrant.shown),
            tuple(_notes(board, entrant)),
        )
        for player, entrant in played
    )


def _notes(board: Scoreboard, entrant: Entrant) -> Iterator[str]:
    hands, played = board.tournament.hands, entrant.hands
    if played < hands or not board.tournament.is_over:
        yield counted("{played} of {count} hand", "{played} of {count} hands", hands, played=played)
    if entrant.prize and not is_tied_duel(board):
        yield _("wins {prize}").format(prize=format_amount(entrant.prize))


def _turnout(board: Scoreboard) -> Iterator[str]:
    count = board.tournament.entrants
    if not board.tournament.is_duel:
        yield counted("{count} player took part.", "{count} players took part.", count)
    if any(0 < row.entrant.hands < board.tournament.hands for row in board.leaders):
        yield _("Each unplayed hand cost {cost}.").format(cost=format_amount(MIN_BET))
    if board.tournament.fee and not all(row.entrant.hands for row in board.rows):
        yield _("Anyone who played no hand has their fee back.")


def _footer(tournament: Tournament, *sentences: str) -> list[str]:
    if tournament.repeat_days:
        sentences += (_(_REPEATS[tournament.repeat_days]),)
    return [small(" ".join(sentences))] if sentences else []


def _priced(label: str, tournament: Tournament) -> str:
    return with_amount(label, tournament.fee) if tournament.fee else label
