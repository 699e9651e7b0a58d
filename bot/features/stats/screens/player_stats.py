"""A player's statistics."""

from bot.features.coach.screens.advice import cost_text, habit_text
from bot.features.stats.service import StatsPage
from bot.ui.i18n import _
from bot.ui.milestones import milestone_list
from bot.ui.numbers import counted, format_amount, format_number, format_percent
from bot.ui.screen import LINE, Part, Picture, Screen, notice
from bot.ui.text import (
    bold,
    escape,
    heading,
    labelled,
    money,
    name,
    or_unnamed,
    signed_money,
    small,
)
from domain.stats.habits import costliest_habit
from domain.stats.player_stats import RANKED_DECISIONS, PlayerStats, Results, skill_points

_RAREST_LUCK = 1000


def no_stats_screen(player: str) -> Screen:
    words = _("{player} has not played here yet. /blackjack deals the first hand.")
    return notice(words.format(player=name(player)))


def stats_screen(stats: StatsPage, chart: Picture | None) -> Screen:
    title = _("Stats for {player}").format(player=escape(or_unnamed(stats.account.name)))
    graded, currency = stats.graded, stats.settings.currency
    parts: list[Part] = [heading(title, *_results(stats))]
    if graded.results.hands:
        parts += [LINE, *_decisions(graded, currency), _skill(graded)]
        parts += [LINE, _luck(graded, currency)]
    if stats.milestones:
        parts += [LINE, milestone_list(stats.milestones)]
    if chart:
        note = _("The line is the balance, so it also counts /daily, gifts and grants.")
        parts += [chart, small(note)]
    return Screen(parts)


def _results(stats: StatsPage) -> list[str]:
    results, currency = stats.results, stats.settings.currency
    net = counted(
        "{net} from playing {count} hand",
        "{net} from playing {count} hands",
        results.hands,
        net=bold(signed_money(results.net, currency)),
    )
    lines = [labelled(_("Balance"), money(stats.account.worth, currency)), net]
    if results.hands:
        lines.append(_tally(results))
    if naturals := results.naturals:
        words = counted(
            "{count} of these hands was a blackjack.",
            "{count} of these hands were blackjacks.",
            naturals,
        )
        lines.append(small(words))
    if stats.titles:
        words = counted("{count} tournament title", "{count} tournament titles", stats.titles)
        lines.append(f"🏆 {words}")
    return lines


def _tally(results: Results) -> str:
    """Each hand is in just one of these counts, so they are written as a sum."""
    wins = counted("{count} win", "{count} wins", results.wins)
    ties = counted("{count} tie", "{count} ties", results.pushes)
    losses = counted("{count} loss", "{count} losses", results.losses)
    return f"{wins} + {ties} + {losses}"


def _figure(label: str, value: str, meaning: str) -> str:
    return "\n".join([labelled(label, value), small(meaning)])


def _decisions(graded: PlayerStats, currency: str) -> list[str]:
    figures = []
    if graded.decisions:
        accuracy = counted(
            "{best} of {count} move was right.",
            "{best} of {count} moves were right.",
            graded.decisions,
            best=format_number(graded.decisions - graded.mistakes),
        )
        share = format_percent(1 - graded.mistakes / graded.decisions, 1)
        basis = _("The move on the /rules chart is always right. Grades assume no card counting.")
        figures.append(_figure(_("Accuracy"), share, f"{accuracy} {basis}"))
    if habit := costliest_habit(graded.habits):
        cost = counted(
            "Made {count} time. On average that costs {cost}.",
            "Made {count} times. Together they cost {cost} on average.",
            habit.times,
            cost=cost_text(habit.lost, currency),
        )
        title = _("Costliest habit") if habit.times > 1 else _("Costliest mistake")
        figures.append(_figure(title, habit_text(habit), cost))
    return figures


def _luck(graded: PlayerStats, currency: str) -> str:
    net, expected = graded.results.net, round(graded.expected)
    reason = _(
        "The same bets and moves end at {expected} on average. These ended at {net}."
    ).format(net=signed_money(net, currency), expected=signed_money(expected, currency))
    if (share := graded.share_with_worse_luck) is not None:
        reason = f"{reason} {_luck_scale(share)}"
    return _figure(_("Luck"), signed_money(net - expected, currency), reason)


def _luck_scale(share_worse: float) -> str:
    one_in = round(1 / max(min(share_worse, 1 - share_worse), 1 / _RAREST_LUCK))
    if one_in == 2:
        return _("That is ordinary luck: about half of all players do worse.")
    if one_in == _RAREST_LUCK:
        worse = _("At most one player in {count} has worse luck.")
        better = _("At most one player in {count} has better luck.")
    else:
        worse = _("About one player in {count} has worse luck.")
        better = _("About one player in {count} has better luck.")
    return (worse if share_worse < 0.5 else better).format(
        count=format_number(float(f"{one_in:.2g}"))
    )


def _skill(graded: PlayerStats) -> str:
    if graded.skill is not None:
        points = _("{points} of 100").format(points=format_number(skill_points(graded.skill), 2))
        meaning = _("Perfect play is 100. A 95 means that mistakes cost 5 bets in 1,000 moves.")
        return _figure(_("Skill"), points, meaning)
    if graded.leans_on_hints:
        reason = _("Not on the Skill board: hints were used in over 1 in 10 recent rounds.")
    else:
        reason = counted(
            "{count} more move to join the Skill board, which ranks good moves.",
            "{count} more moves to join the Skill board, which ranks good moves.",
            RANKED_DECISIONS - graded.decisions,
        )
    return _figure(_("Skill"), _("not ranked"), reason)


def draw_bankroll(stats: StatsPage) -> Picture:
    from bot.features.stats.screens.bankroll import bankroll_picture

    name, currency = stats.account.name, stats.settings.currency
    data = bankroll_picture(name, stats.bankroll, stats.results.net, currency)
    worths = [worth for time, worth in stats.bankroll]
    first, last, low, high = map(format_amount, (worths[0], worths[-1], min(worths), max(worths)))
    alt = _("Balance over time: from {first} to {last}, with a low of {low} and a high of {high}.")
    return Picture("bankroll.png", data, alt.format(first=first, last=last, low=low, high=high))
