"""One page of a leaderboard, with its tabs."""

from bot.core.caller import Person
from bot.features.leaderboards.service import BoardQuery, Leaderboard
from bot.ui.button_ids import Action
from bot.ui.i18n import N_, _, ngettext, pgettext
from bot.ui.numbers import format_amount, format_number, format_percent
from bot.ui.screen import Button, Look, Screen
from bot.ui.text import (
    WIDE_SPACE,
    escape,
    heading,
    name,
    or_unnamed,
    signed,
    small,
    time_zone,
    unit,
)
from domain.stats.leaderboards import RUNNING_PERIODS, Board, BoardRow, Period, PlayRecord
from domain.stats.player_stats import RANKED_DECISIONS, SKILL_SCALE

BOARD = Action("board")

BOARD_NAMES = {
    Board.CHIPS: N_("Chips"),
    Board.NET: N_("Winnings"),
    Board.BIGGEST_WIN: N_("Biggest win"),
    Board.STREAK: N_("Streak"),
    Board.SKILL: N_("Skill"),
    Board.TITLES: N_("Titles"),
}
PERIOD_NAMES = {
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
_TITLES = {
    Board.CHIPS: N_("Leaderboard: chips"),
    Board.NET: N_("Leaderboard: winnings"),
    Board.BIGGEST_WIN: N_("Leaderboard: biggest win"),
    Board.STREAK: N_("Leaderboard: streak"),
    Board.SKILL: N_("Leaderboard: skill"),
    Board.TITLES: N_("Leaderboard: titles"),
}
_MEANINGS = {
    Board.CHIPS: N_("Most {currency}, counting bets in play"),
    Board.NET: N_("Wins minus losses, in {currency}"),
    Board.BIGGEST_WIN: N_("Most {currency} won in one round"),
    Board.STREAK: N_("Most rounds won in a row"),
    Board.SKILL: N_("How much of a bet mistakes cost per move (lower is better)"),
    Board.TITLES: N_("Most tournaments won"),
}


def score(board: Board, standing: BoardRow) -> str:
    if board is Board.SKILL:
        return format_percent(-standing.score / SKILL_SCALE, 3)
    if board in (Board.STREAK, Board.TITLES):
        return str(standing.score)
    return signed(standing.score) if board is Board.NET else format_amount(standing.score)


def leaderboard_screen(board: Leaderboard, caller: Person) -> Screen:
    query, own = board.query, board.own
    is_listed = any(row.user_id == caller.id for row in board.rows)
    shown = [*board.rows, own] if own and not is_listed else board.rows
    ranks = max((len(format_number(row.rank)) for row in shown), default=0)
    scores = max((len(score(query.board, row)) for row in shown), default=0)
    # Names come last, since no font makes all of them line up.
    lines = [
        f"`{format_number(row.rank).rjust(ranks, WIDE_SPACE)}. "
        f"{score(query.board, row).rjust(scores, WIDE_SPACE)}` "
        + (
            f"{name(caller.name)} ◄ " + pgettext("leaderboard", "you")
            if row.user_id == caller.id
            else escape(or_unnamed(row.name))
        )
        + (
            _record(board.records.get(row.user_id, PlayRecord()))
            if query.board is Board.CHIPS
            else ""
        )
        for row in shown
    ]
    if len(shown) > len(board.rows) > 0:
        lines.insert(-1, "-# ⋯")
    if not shown:
        lines.append(_("Nobody is here yet."))
    if not (own or board.is_banned or query.season) and query.period in RUNNING_PERIODS:
        lines.append(small(_how_to_be_ranked(query.board)))
    lines += map(small, _ignored_options(board))
    meaning = _(_MEANINGS[query.board]).format(currency=unit(board.settings.currency))
    title = heading(_(_TITLES[query.board]), small(f"{meaning} · {_period(board)}"))
    return Screen([title, "\n".join(lines)], _buttons(board, caller.id))


def _record(record: PlayRecord) -> str:
    if record == PlayRecord():
        words = _("no rounds")
    elif record.rounds is None:
        words = _("{net} from play")
    else:
        words = ngettext("{net} in {count} round", "{net} in {count} rounds", record.rounds)
    return " · " + words.format(net=signed(record.net), count=format_number(record.rounds or 0))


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
        return ngettext(
            "Make {count} move, with hints in at most 1 round in 10, to be ranked.",
            "Make {count} moves, with hints in at most 1 round in 10, to be ranked.",
            RANKED_DECISIONS,
        ).format(count=RANKED_DECISIONS)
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


def _buttons(board: Leaderboard, caller_id: int) -> list[list[Button]]:
    def to(query: BoardQuery, mark: str) -> str:
        return BOARD.id(*query, caller_id, mark)

    query = board.asked
    tabs = [
        Button(
            _(label),
            to(query._replace(board=tab, page=0), "tab"),
            Look.PRIMARY if tab is query.board else Look.PLAIN,
        )
        for tab, label in BOARD_NAMES.items()
    ]
    back, on = (query._replace(page=max(query.page + step, 0)) for step in (-1, 1))
    pages = [
        Button(_("Previous"), to(back, "back"), enabled=query.page > 0),
        Button(pgettext("page", "Next"), to(on, "on"), enabled=board.has_more),
    ]
    rows = [tabs[:3], tabs[3:]]  # A row holds five at most.
    return [*rows, pages] if query.page or board.has_more else rows
