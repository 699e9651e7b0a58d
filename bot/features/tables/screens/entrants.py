"""What an entrant sees in private: where they stand, and their table between hands."""

from bot.features.tables.screens.buttons import ask_bet_button, entrants_bets
from bot.ui.i18n import _
from bot.ui.numbers import counted, format_amount
from bot.ui.screen import Part, Screen, Tone
from bot.ui.text import bold, escape, heading, small, when
from domain.tournament import HIDDEN_HANDS, MAX_BET, MIN_BET, Stage, Standing, Tournament
from storage.tournaments import table_of


def title(tournament: Tournament) -> str:
    return _("Duel") if tournament.is_duel else escape(tournament.name) or _("Tournament")


def terms() -> str:
    return _(
        "Bet {least} to {most} a hand. Each hand that you leave unplayed costs {least}. "
        "Your stack is only for this game, and is separate from your wallet."
    ).format(least=format_amount(MIN_BET), most=format_amount(MAX_BET))


def hidden_hands(tournament: Tournament) -> str:
    if tournament.hands <= HIDDEN_HANDS:
        return _("Scores stay hidden until the end.")
    return counted(
        "Each player's last {count} hand stays hidden until the end.",
        "Each player's last {count} hands stay hidden until the end.",
        HIDDEN_HANDS,
    )


def entry_screen(standing: Standing) -> Screen:
    """The table when it has no cards on it."""
    tournament, entrant = standing.tournament, standing.entrant
    bets = entrants_bets(_("Deal"), standing)
    rows = [[ask_bet_button(table_of(entrant))], bets]
    if tournament.stage is Stage.OPEN:
        start = _("You are in! Play begins {when}. Press Deal then.")
        lines = [start.format(when=when(tournament.starts_at)), _your_stack(standing)]
        parts: list[Part] = [heading(title(tournament), *lines), small(terms())]
        return Screen(parts, rows, Tone.WAITING)
    parts = [heading(title(tournament), standing_lines(standing))]
    if not bets:
        return Screen(parts, tone=Tone.NEUTRAL)
    return Screen([*parts, small(terms())], rows, Tone.PLAYING)


def standing_lines(standing: Standing) -> str:
    tournament, entrant = standing.tournament, standing.entrant
    if tournament.is_over:
        return _("This game is over. Its message in the channel says how it ended.")
    left, ends = tournament.hands - entrant.hands, when(tournament.ends_at)
    if left and tournament.is_done(entrant):
        return _("You are out of chips. The results come {when}.").format(when=ends)
    if not left:  # A rank would mislead, since it leaves out the others' last hands.
        words = (
            _("That was your last hand. The result comes when you have both finished.")
            if tournament.is_duel
            else _("That was your last hand. The results come {when}.").format(when=ends)
        )
        return f"{_your_stack(standing)}\n{words}"
    lines = [
        counted(
            "Stack {stack} · {count} hand left",
            "Stack {stack} · {count} hands left",
            left,
            stack=bold(format_amount(entrant.stack)),
        ),
        small(_("Play ends {when}.").format(when=ends)),
    ]
    # Before their first hand, a duellist could use the score to decide whether to play at all.
    if entrant.hands:
        lines.insert(0, _rank(standing))
        if left <= HIDDEN_HANDS and standing.best_rival is not None:
            lines.append(small(hidden_hands(tournament)))  # A lead may not be what it seems.
    return "\n".join(lines)


def _your_stack(standing: Standing) -> str:
    return _("Your stack is {stack}.").format(stack=bold(format_amount(standing.entrant.stack)))


def _rank(standing: Standing) -> str:
    stack = standing.entrant.stack
    rank = _("Rank {rank} of {count}").format(
        rank=standing.rank, count=standing.tournament.entrants
    )
    if standing.best_rival is None:
        gap = _("nobody else has played yet")
    elif stack == standing.best_rival:
        gap = _("tied for the lead")
    else:
        words = _("{gap} ahead") if stack > standing.best_rival else _("{gap} off the lead")
        gap = words.format(gap=format_amount(abs(stack - standing.best_rival)))
    return f"🏆 {bold(rank)} · {gap}"
