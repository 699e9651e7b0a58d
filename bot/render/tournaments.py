"""A tournament's public message, from the call for entries to the podium."""

from bot.render.button_ids import Action, button_id
from bot.render.entrants import terms, title
from bot.render.i18n import N_, _, ngettext
from bot.render.screen import LINE, Button, Look, Part, Picture, Screen, Tone, notice
from bot.render.text import bold, code, heading, listed, mention, money, name, small, when
from bot.service.tournaments import Scoreboard
from domain.chips import format_chips
from domain.tournament.tournament import HIDDEN_HANDS, STACK, Stage, Tournament
from storage.tournaments import Named

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_WIDE_SPACE = "\u00a0"  # Discord trims plain spaces from the ends of code.
_CALLED_OFF = {
    Stage.CANCELLED: N_("It was called off."),
    Stage.UNPLAYED: N_("Fewer than two people played, so there is no winner."),
    Stage.DECLINED: N_("The offer was declined."),
    Stage.EXPIRED: N_("The offer was not accepted in time."),
}
_REPEATS = {1: N_("It is held each day."), 7: N_("It is held each week.")}


def scoreboard_screen(board: Scoreboard, podium: Picture | None = None) -> Screen:
    tournament = board.tournament
    if tournament.stage is Stage.FINISHED:
        return _podium(board, podium)
    if tournament.is_over:
        refund = [_("Everyone has their chips back.")] if tournament.fee else []
        words = " ".join([_(_CALLED_OFF[tournament.stage]), *refund])
        return notice(heading(_title(tournament), words), tone=Tone.NEUTRAL)
    if tournament.rival_id:
        return _offer(board, tournament.rival_id)
    return _standings(board) if tournament.stage is Stage.PLAYING else _invitation(board)


def announcement_screen(board: Scoreboard) -> Screen:
    """An edit notifies nobody, so the winners are mentioned in a message of their own."""
    winners = [row.entrant for row in board.leaders if row.entrant.place == 1 or row.entrant.prize]
    lines = [
        " · ".join([f"{_medal(each.place)} {mention(each.user_id)}", *_prize(board, each.prize)])
        for each in winners
    ]
    words = _("Well played! {title} is over.").format(title=bold(title(board.tournament)))
    mentions = tuple(each.user_id for each in winners)
    return Screen(["\n".join([words, *lines])], tone=Tone.WIN, mentions=mentions)


def podium_alt(board: Scoreboard) -> str:
    places = [
        f"{row.entrant.place}. {row.name} ({format_chips(row.entrant.stack)})"
        for row in on_podium(board)
    ]
    return _("The podium: {places}.").format(places=", ".join(places))


def on_podium(board: Scoreboard) -> list[Named]:
    return [row for row in board.leaders[:3] if row.entrant.hands and row.entrant.place in _MEDALS]


def ended_screen(tournament: Tournament) -> Screen:
    if tournament.stage is Stage.FINISHED:
        return notice(_("The tournament is over, and the winners are paid."))
    return notice(_("Fewer than two people played, so any fees went back."))


def cancelled_screen() -> Screen:
    return notice(_("The tournament is called off, and will not repeat. Any fees went back."))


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
        Button(_priced(_("Accept"), duel), button_id(Action.ACCEPT_DUEL, duel.id), Look.SUCCESS),
        Button(_("Decline"), button_id(Action.DECLINE_DUEL, duel.id)),
    ]
    parts = [heading(_title(duel), *lines), expiry]
    return Screen(parts, [buttons], Tone.WAITING, mentions=(rival_id,))


def _invitation(board: Scoreboard) -> Screen:
    tournament = board.tournament
    start = _("Play begins {when}.").format(when=when(tournament.starts_at))
    parts: list[Part] = [heading(_title(tournament), bold(start), _goal(tournament), *_pool(board))]
    if board.leaders:
        parts += [LINE, "\n".join([_count(tournament), _names(board)])]
    return Screen([*parts, _footer(tournament, terms())], [[_enter(tournament)]], Tone.WAITING)


def _standings(board: Scoreboard) -> Screen:
    tournament = board.tournament
    ending = _("Play ends {when}.").format(when=when(tournament.ends_at))
    parts: list[Part] = [
        heading(_title(tournament), bold(ending), _goal(tournament), *_pool(board))
    ]
    played = [row for row in board.leaders if row.entrant.hands]
    # A duellist who saw the score first could decide not to play at all.
    if len(played) > tournament.is_duel:
        lines = _ranking(played, [f"{row.entrant.hands}/{tournament.hands}" for row in played])
        parts += [LINE, "\n".join([*lines, small(_count(tournament))])]
    elif board.leaders:
        parts += [LINE, "\n".join([_count(tournament), _names(board)])]
    hidden = ngettext(
        "Each player's last {count} hand stays hidden until the end.",
        "Each player's last {count} hands stay hidden until the end.",
        HIDDEN_HANDS,
    ).format(count=HIDDEN_HANDS)
    return Screen([*parts, _footer(tournament, hidden)], [[_enter(tournament)]], Tone.PLAYING)


def _podium(board: Scoreboard, picture: Picture | None) -> Screen:
    tournament = board.tournament
    played = [row for row in board.leaders if row.entrant.hands]
    winners = [name(row.name) for row in played if row.entrant.place == 1]
    if not winners:  # They have deleted their data.
        return notice(heading(_title(tournament), _("It is over.")), tone=Tone.NEUTRAL)
    verdict = ngettext("{names} wins!", "{names} share the win!", len(winners))
    lines = _ranking(played, [_gain(row.entrant.prize) for row in played])
    parts: list[Part] = [
        heading(_title(tournament), "🥇 " + verdict.format(names=listed(winners))),
        picture or LINE,
        "\n".join(lines),
    ]
    if best := board.best_played:
        words = _("Best-played game: {name}, who made the best move {share} of the time.")
        parts.append(
            "🎯 " + words.format(name=name(best.name), share=f"{best.entrant.accuracy:.0%}")
        )
    return Screen([*parts, _footer(tournament, _count(tournament))], tone=Tone.WIN)


def _ranking(rows: list[Named], notes: list[str]) -> list[str]:
    """Names come after the figures, since no font makes all of them line up."""
    stacks = [row.entrant.shown for row in rows]
    width, lines = max(len(format_chips(stack)) for stack in stacks), []
    for row, note in zip(rows, notes, strict=True):
        rank, stack = stacks.index(row.entrant.shown) + 1, format_chips(row.entrant.shown)
        figures = code(f"{rank:{_WIDE_SPACE}>{len(str(len(rows)))}}. {stack:{_WIDE_SPACE}>{width}}")
        lines.append(f"{figures} {name(row.name)}" + (f" · {note}" if note else ""))
    return lines


def _title(tournament: Tournament) -> str:
    return f"{'⚔️' if tournament.is_duel else '🏆'} {title(tournament)}"


def _goal(tournament: Tournament) -> str:
    return ngettext(
        "Start with {stack} and play {count} hand in {minutes} min. The biggest stack wins.",
        "Start with {stack} and play {count} hands in {minutes} min. The biggest stack wins.",
        tournament.hands,
    ).format(stack=format_chips(STACK), count=tournament.hands, minutes=tournament.seconds // 60)


def _pool(board: Scoreboard) -> list[str]:
    if not board.tournament.pool:
        return []
    pool = bold(money(board.tournament.pool, board.settings.currency))
    return [_("Prize pool: {pool}").format(pool=pool)]


def _prize(board: Scoreboard, prize: int) -> list[str]:
    words = _("wins {prize}").format(prize=money(prize, board.settings.currency))
    return [words] if prize else []


def _gain(prize: int) -> str:
    return _("wins {prize}").format(prize=format_chips(prize)) if prize else ""


def _medal(place: int | None) -> str:
    return _MEDALS.get(place or 0, "")


def _count(tournament: Tournament) -> str:
    words = ngettext("{count} player entered.", "{count} players entered.", tournament.entrants)
    return words.format(count=f"{tournament.entrants:,}")


def _names(board: Scoreboard) -> str:
    more = ["…"] if board.tournament.entrants > len(board.leaders) else []
    return ", ".join([*(name(row.name) for row in board.leaders), *more])


def _footer(tournament: Tournament, words: str) -> str:
    repeat = [_(_REPEATS[tournament.repeat_days])] if tournament.repeat_days else []
    return small(" ".join([words, *repeat]))


def _enter(tournament: Tournament) -> Button:
    label = _("Enter") if tournament.is_duel else _priced(_("Enter"), tournament)
    return Button(label, button_id(Action.ENTER, tournament.id), Look.SUCCESS)


def _priced(label: str, tournament: Tournament) -> str:
    return f"{label} · {format_chips(tournament.fee)}" if tournament.fee else label
