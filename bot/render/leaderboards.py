"""Leaderboards."""

from bot.render.button_ids import Action, button_id
from bot.render.screen import Button, Look, Screen
from bot.render.text import UNNAMED, escape, name, signed, unit
from bot.service.base import Person
from bot.service.leaderboards import BoardQuery, Leaderboard
from domain.chips import format_chips
from domain.stats.leaderboards import Board, Period, Standing
from domain.stats.player_stats import RANKED_DECISIONS, SKILL_SCALE

BOARD_NAMES = {
    Board.CHIPS: "Chips",
    Board.NET: "Winnings",
    Board.BIGGEST_WIN: "Biggest win",
    Board.STREAK: "Streak",
    Board.SKILL: "Skill",
}
_MEANINGS = {
    Board.CHIPS: "Most {}, stakes included",
    Board.NET: "Won less lost at the tables, in {}",
    Board.BIGGEST_WIN: "Most {} won in one round",
    Board.STREAK: "Most rounds won in a row",
    Board.SKILL: "Least of a bet given away for each decision",
}
_WAYS_IN = {
    Board.BIGGEST_WIN: "Win a round",
    Board.STREAK: "Win a round",
    Board.SKILL: f"Make {RANKED_DECISIONS} decisions, with hints in at most 1 round in 10,",
}
_WIDE_SPACE = "\u00a0"  # Discord trims plain ones from the ends of code


def score(board: Board, standing: Standing) -> str:
    if board is Board.SKILL:
        return f"{-standing.score / SKILL_SCALE:.3%}"
    if board is Board.STREAK:
        return str(standing.score)
    return signed(standing.score) if board is Board.NET else format_chips(standing.score)


def leaderboard_screen(board: Leaderboard, caller: Person) -> Screen:
    query, own = board.query, board.own
    is_listed = any(row.user_id == caller.id for row in board.rows)
    shown = [*board.rows, own] if own and not is_listed else board.rows
    ranks = max((len(f"{row.rank:,}") for row in shown), default=0)
    scores = max((len(score(query.board, row)) for row in shown), default=0)
    # Names come last, since no font makes all of them line up.
    lines = [
        f"`{row.rank:{_WIDE_SPACE}>{ranks},}. {score(query.board, row):{_WIDE_SPACE}>{scores}}` "
        + (
            f"{name(caller.name)} ◄ you"
            if row.user_id == caller.id
            else escape(row.name or UNNAMED)
        )
        for row in shown
    ]
    if len(shown) > len(board.rows) > 0:
        lines.insert(-1, "-# ⋯")
    if not shown:
        lines.append("Nobody is here yet.")
    if own is None and not query.season:
        lines.append(f"-# {_WAYS_IN.get(query.board, 'Play /blackjack')} to be ranked.")
    meaning = _MEANINGS[query.board].format(unit(board.settings.currency))
    title = f"### Leaderboard: {BOARD_NAMES[query.board].lower()}\n-# {meaning} · {_period(board)}"
    return Screen([title, "\n".join(lines)], _buttons(board, caller.id))


def _period(board: Leaderboard) -> str:
    query = board.query
    if query.board is Board.SKILL:
        return "all time"
    if query.period is Period.SEASON:
        return (
            f"season {query.season}, ended" if query.season else f"season {board.settings.season}"
        )
    return "today (UTC)" if query.period is Period.TODAY else "this week (UTC)"


def _buttons(board: Leaderboard, caller_id: int) -> list[list[Button]]:
    def to(query: BoardQuery, mark: str) -> str:
        return button_id(Action.BOARD, *query, caller_id, mark)

    query = board.asked
    tabs = [
        Button(
            label,
            to(query._replace(board=tab, page=0), "tab"),
            Look.PRIMARY if tab is query.board else Look.PLAIN,
        )
        for tab, label in BOARD_NAMES.items()
    ]
    back, on = (query._replace(page=max(query.page + step, 0)) for step in (-1, 1))
    pages = [
        Button("Previous", to(back, "back"), enabled=query.page > 0),
        Button("Next", to(on, "on"), enabled=board.has_more),
    ]
    return [tabs, pages] if query.page or board.has_more else [tabs]
