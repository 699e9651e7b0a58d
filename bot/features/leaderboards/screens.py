"""One page of a leaderboard, with its menus."""

from typing import NamedTuple

from bot.core.caller import Person
from bot.features.leaderboards.service import Leaderboard
from bot.ui.button_ids import Action
from bot.ui.i18n import N_, _
from bot.ui.labels import net_in_rounds
from bot.ui.numbers import counted, format_number, format_short
from bot.ui.screen import LINE, Button, Choice, Menu, Part, Row, Screen
from bot.ui.standings import Place, standings
from bot.ui.text import heading, or_unnamed, signed, small, time_zone, unit
from domain.chips import Chips
from domain.stats.leaderboards import RUNNING_PERIODS, Board, BoardRow, Period, PlayRecord
from domain.stats.player_stats import RANKED_DECISIONS, skill_points

BOARD = Action("board")
# An id ends with the name of its control.
BOARD_MENU = "board"
PERIOD_MENU = "period"

_SHORT_FROM = 10_000_000  # A longer figure would leave a phone no room for the name.
_LEAST_SKILL_GAP = 0.01


class Wording(NamedTuple):
    emoji: str
    name: str
    meaning: str


BOARDS = {
    Board.RECENT: Wording("💰", N_("Chips"), N_("Played in the last 30 days")),
    Board.CHIPS: Wording("👥", N_("Chips: everyone"), N_("Most {currency}, counting bets in play")),
    Board.NET: Wording("📈", N_("Winnings"), N_("Wins minus losses, in {currency}")),
    Board.BIGGEST_WIN: Wording("💥", N_("Biggest win"), N_("Most {currency} won in one round")),
    Board.STREAK: Wording("🔥", N_("Streak"), N_("Most rounds won in a row")),
    Board.SKILL: Wording("🎯", N_("Skill"), N_("Points for good moves, out of 100")),
    Board.TITLES: Wording("🏆", N_("Titles"), N_("Most tournaments won")),
}
PERIOD_NAMES: dict[str, str] = {
    Period.SEASON: N_("Season"),
    Period.WEEK: N_("Week"),
    Period.TODAY: N_("Today"),
    Period.LAST_WEEK: N_("Last week"),
    Period.YESTERDAY: N_("Yesterday"),
}
_PERIODS = {
    Period.WEEK: N_("this week ({zone})"),
    Period.TODAY: N_("today ({zone})"),
    Period.LAST_WEEK: N_("last week ({zone})"),
    Period.YESTERDAY: N_("yesterday ({zone})"),
}


def leaderboard_screen(board: Leaderboard, caller: Person) -> Screen:
    query, own, wording = board.query, board.own, BOARDS[board.query.board]
    meaning = _(wording.meaning).format(currency=unit(board.settings.currency))
    name = _("Leaderboard · {board}").format(board=_(wording.name))
    title = heading(name, small(f"{meaning} · {_period(board)}"))
    places = [_place(board, row, caller) for row in board.rows]
    parts: list[Part] = [title, LINE, standings(places) or _("Nobody is here yet.")]
    if own and not any(place.is_own for place in places):
        parts += [LINE, standings([_place(board, own, caller)])]
    notes = _ignored_options(board)
    if not (own or board.is_banned or query.season) and query.period in RUNNING_PERIODS:
        notes.insert(0, _how_to_be_ranked(query.board))
    if query.board is Board.RECENT and not places:  # An import would seem to have failed.
        notes.append(_("The menu also ranks the chips of everyone."))
    if notes:
        parts += [LINE, "\n".join(map(small, notes))]
    return Screen(parts, _controls(board, caller.id))


def _place(board: Leaderboard, row: BoardRow, caller: Person) -> Place:
    kind, is_own, notes = board.query.board, row.user_id == caller.id, []
    if kind.ranks_chips:
        notes.append(_record(board.records.get(row.user_id, PlayRecord())))
    if is_own and (rival := board.rival):
        gap = _gap(kind, row.score, rival.score)
        notes.append(_("{gap} behind {name}").format(gap=gap, name=or_unnamed(rival.name)))
    name = caller.name if is_own else row.name
    return Place(row.rank, name, _score(kind, row.score), tuple(notes), is_own)


def _score(board: Board, score: int) -> str:
    if board is Board.SKILL:
        return format_number(skill_points(score), 2)
    if board in (Board.STREAK, Board.TITLES):
        return format_number(score)
    return _signed(score) if board is Board.NET else format_short(score, _SHORT_FROM)


def _gap(board: Board, own: int, above: int) -> str:
    if board is Board.SKILL:
        return format_number(max(skill_points(above) - skill_points(own), _LEAST_SKILL_GAP), 2)
    return _score(board, above - own).removeprefix("+")


def _signed(amount: Chips) -> str:
    return format_short(amount, _SHORT_FROM, signed=True) if amount else signed(0)


def _record(record: PlayRecord) -> str:
    if record == PlayRecord():
        return _("no rounds")
    if record.rounds is None:
        return _("{net} from play").format(net=_signed(record.net))
    return net_in_rounds(_signed(record.net), record.rounds)


def _ignored_options(board: Leaderboard) -> list[str]:
    """Say why the board is not for the period or the season that was asked for."""
    asked, shown = board.asked, board.query
    if shown.board is Board.SKILL and (asked.season or asked.period is not shown.period):
        return [_("Skill covers all time, so it has no day, week or season.")]
    if asked.period is shown.period:
        return []
    if shown.board.has_periods:
        return [_("A past season is kept only as a whole, with no day or week.")]
    return [_("This board has no day or week. Winnings and Biggest win do.")]


def _how_to_be_ranked(board: Board) -> str:
    if board is Board.SKILL:
        return counted(
            "Make {count} move, with hints in at most 1 round in 10, to be ranked.",
            "Make {count} moves, with hints in at most 1 round in 10, to be ranked.",
            RANKED_DECISIONS,
        )
    if board in (Board.BIGGEST_WIN, Board.STREAK):
        return _("Win a round to be ranked.")
    if board is Board.TITLES:
        return _("Win a /tournament to be ranked.")
    return _("Play /blackjack to be ranked.")


def _period(board: Leaderboard) -> str:
    query = board.query
    if query.board is Board.SKILL:
        return _("all time")
    if query.period in _PERIODS:
        return _(_PERIODS[query.period]).format(zone=time_zone(board.settings))
    if query.season:
        return _("season {season}, ended").format(season=query.season)
    return _("season {season}").format(season=board.settings.season)


def _controls(board: Leaderboard, caller_id: int) -> list[Row]:
    def to(page: int, control: str) -> str:
        return BOARD.id(*board.asked._replace(page=page), caller_id, control)

    shown = board.query
    boards = [
        Choice(_(wording.name), each, is_chosen=each is shown.board, emoji=wording.emoji)
        for each, wording in BOARDS.items()
        if not (each is Board.RECENT and shown.season)
    ]
    rows: list[Row] = [Menu(to(0, BOARD_MENU), boards)]
    if shown.board.has_periods and not shown.season:
        periods = [
            Choice(_(name), each, is_chosen=each == shown.period)
            for each, name in PERIOD_NAMES.items()
        ]
        rows.append(Menu(to(0, PERIOD_MENU), periods))
    if shown.page or board.has_more:
        back = Button("◀", to(max(shown.page - 1, 0), "back"), enabled=shown.page > 0)
        rows.append([back, Button("▶", to(shown.page + 1, "on"), enabled=board.has_more)])
    return rows
