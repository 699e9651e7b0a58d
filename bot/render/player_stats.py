"""A player's statistics."""

from bot.render.coach import cost_text, habit_text
from bot.render.i18n import _, ngettext
from bot.render.screen import LINE, Part, Picture, Screen, notice
from bot.render.text import (
    bold,
    escape,
    heading,
    labelled,
    money,
    name,
    or_unnamed,
    signed,
    small,
)
from bot.service.player_stats import StatsPage
from domain.chips import format_chips
from domain.stats.player_stats import RANKED_DECISIONS, SKILL_SCALE, PlayerStats


def no_stats_screen(player: str) -> Screen:
    return notice(
        _("{player} has not played here yet. /blackjack deals the first hand.").format(
            player=name(player)
        )
    )


def bankroll_alt(stats: StatsPage) -> str:
    worths = [worth for _, worth in stats.bankroll]
    first, last, low, high = map(format_chips, (worths[0], worths[-1], min(worths), max(worths)))
    return _(
        "Balance over time: from {first} to {last}, with a low of {low} and a high of {high}."
    ).format(first=first, last=last, low=low, high=high)


def stats_screen(stats: StatsPage, chart: Picture | None) -> Screen:
    title = _("Stats for {player}").format(player=escape(or_unnamed(stats.account.name)))
    parts: list[Part] = [heading(title, *_results(stats))]
    if stats.graded.results.hands:
        parts += [
            LINE,
            "\n".join([*_decisions(stats.graded), *_luck(stats.graded), _skill(stats.graded)]),
        ]
    if chart:
        parts += [
            chart,
            small(_("The line is the balance, so it also counts /daily, gifts and grants.")),
        ]
    return Screen(parts)


def _results(stats: StatsPage) -> list[str]:
    results = stats.results
    worth = bold(money(stats.account.worth, stats.settings.currency))
    net = ngettext(
        "{net} from playing {count} hand", "{net} from playing {count} hands", results.hands
    ).format(net=bold(signed(results.net)), count=f"{results.hands:,}")
    tallies = [
        _("Wins {count}").format(count=f"{results.wins:,}"),
        _("Ties {count}").format(count=f"{results.pushes:,}"),
        _("Losses {count}").format(count=f"{results.losses:,}"),
        _("Blackjacks {count}").format(count=f"{results.naturals:,}"),
    ]
    return [f"{worth} · {net}", " · ".join(tallies)]


def _decisions(graded: PlayerStats) -> list[str]:
    lines = []
    if graded.decisions:
        accuracy = ngettext(
            "{best} of {count} move was the best one.",
            "{best} of {count} moves were the best ones.",
            graded.decisions,
        ).format(best=f"{graded.decisions - graded.mistakes:,}", count=f"{graded.decisions:,}")
        share = f"{1 - graded.mistakes / graded.decisions:.1%}"
        lines += [labelled(_("Accuracy"), share), small(accuracy)]
    if habit := graded.costliest_habit:
        times, lost = graded.habits[habit]
        cost = ngettext(
            "Made {count} time. On average that costs {cost} in all.",
            "Made {count} times. On average that costs {cost} in all.",
            times,
        ).format(count=f"{times:,}", cost=cost_text(lost))
        lines += [labelled(_("Costliest mistake"), habit_text(habit)), small(cost)]
    return lines


def _luck(graded: PlayerStats) -> list[str]:
    net, expected = graded.results.net, round(graded.expected)
    reason = _(
        "The same bets and moves end at {expected} on average. These ended at {net}."
    ).format(net=signed(net), expected=signed(expected))
    return [labelled(_("Luck"), signed(net - expected)), small(reason)]


def _skill(graded: PlayerStats) -> str:
    if graded.skill is not None:
        share = f"{-graded.skill / SKILL_SCALE:.3%}"
        meaning = _("Mistakes cost this much of a bet per move. Lower is better.")
        return "\n".join([labelled(_("Skill"), share), small(meaning)])
    if graded.leans_on_hints:
        return small(_("Not on the Skill board: hints were used in over 1 in 10 recent rounds."))
    left = RANKED_DECISIONS - graded.decisions
    words = ngettext(
        "{count} more move to join the Skill board, which ranks good moves.",
        "{count} more moves to join the Skill board, which ranks good moves.",
        left,
    )
    return small(words.format(count=f"{left:,}"))
