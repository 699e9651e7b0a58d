"""Milestones, in a result and in a player's statistics."""

from collections.abc import Sequence

from bot.ui.i18n import N_, _, ngettext
from bot.ui.text import labelled, listed, name, small
from domain.stats.milestones import Milestone
from domain.table.view import RoundView

_MEDAL = "🏅"
_NAMES: dict[str, str] = {
    Milestone.BLACKJACK: N_("a first blackjack"),
    Milestone.SPADE_BLACKJACK: N_("a blackjack of the ace and jack of spades"),
    Milestone.TIED_BLACKJACK: N_("a blackjack that tied with the dealer's"),
    Milestone.FIVE_WINS: N_("five wins in a row"),
    Milestone.SIX_CARDS: N_("a win with six cards"),
    Milestone.THREE_SEVENS: N_("three sevens"),
    Milestone.SPLIT_ACES: N_("two 21s from split aces"),
    Milestone.FOUR_HANDS: N_("four split hands won"),
    Milestone.LATE_BUST: N_("a win when the dealer busted with six cards"),
    Milestone.TABLE_WINS: N_("a round that a whole table of three or more won"),
    Milestone.HUNDRED_RIGHT: N_("a hundred right moves in a row"),
    Milestone.MENDED: N_("a real mistake fixed in practice"),
    Milestone.PERFECT_CHALLENGE: N_("a perfect daily challenge"),
    Milestone.CHALLENGE_WEEK: N_("a week of daily challenges"),
    Milestone.TITLE: N_("a tournament title"),
}


def own_announcement(new: Sequence[str]) -> list[str]:
    """Return one line, or none."""
    words = ngettext("New milestone: {names}!", "New milestones: {names}!", len(new))
    return [f"{_MEDAL} {words.format(names=_names(new))}"] if new else []


def round_announcements(view: RoundView) -> list[str]:
    """Seats that reached the same milestones share a line."""
    seats, lines = view.game.seats if view.game else (), []
    players: dict[tuple[str, ...], list[str]] = {}
    for seat in seats:
        if new := tuple(view.seat_states[seat.player_id].milestones):
            players.setdefault(new, []).append(name(seat.name))
    for new, names in players.items():
        if len(seats) == 1:
            return own_announcement(new)
        words = ngettext(
            "New milestone for {player}: {names}!",
            "New milestones for {player}: {names}!",
            len(new),
        )
        lines.append(f"{_MEDAL} {words.format(player=listed(names), names=_names(new))}")
    return lines


def milestone_list(reached: Sequence[Milestone]) -> str:
    count = _("{reached} of {count}").format(reached=len(reached), count=len(Milestone))
    lines = [small(f"{_MEDAL} {_(_NAMES[each])}") for each in reached]
    return "\n".join([labelled(_("Milestones"), count), *lines])


def _names(milestones: Sequence[str]) -> str:
    return listed(_(_NAMES[each]) for each in milestones)
