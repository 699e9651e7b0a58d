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
        "Bankroll over time: from {first} to {last}, with a low of {low} and a high of {high}."
    ).format(first=first, last=last, low=low, high=high)


def stats_screen(stats: StatsPage, chart: Picture | None) -> Screen:
    title = _("Stats for {player}").format(player=escape(or_unnamed(stats.account.name)))
    parts: list[Part] = [heading(title, *_results(stats))]
    if stats.graded.results.hands:
        parts += [
            LINE,
            "\n".join([*_decisions(stats.graded), *_luck(stats.graded), _skill(stats.graded)]),
        ]
    return Screen([*parts, chart] if chart else parts)


def _results(stats: StatsPage) -> list[str]:
    results = stats.results
    worth = bold(money(stats.account.worth, stats.settings.currency))
    net = ngettext(
        "net {net} over {count} hand", "net {net} over {count} hands", results.hands
    ).format(net=bold(signed(results.net)), count=f"{results.hands:,}")
    tallies = [
        _("Wins {count}").format(count=f"{results.wins:,}"),
        _("Pushes {count}").format(count=f"{results.pushes:,}"),
        _("Losses {count}").format(count=f"{results.losses:,}"),
        _("Naturals {count}").format(count=f"{results.naturals:,}"),
    ]
    return [f"{worth} · {net}", " · ".join(tallies)]


def _decisions(graded: PlayerStats) -> list[str]:
    lines = []
    if graded.decisions:
        accuracy = ngettext(
            "{share} of {count} decision", "{share} of {count} decisions", graded.decisions
        ).format(
            share=f"{1 - graded.mistakes / graded.decisions:.1%}", count=f"{graded.decisions:,}"
        )
        lines.append(labelled(_("Accuracy"), accuracy))
    if habit := graded.costliest_habit:
        times, lost = graded.habits[habit]
        cost = ngettext(
            "Made {count} time, at an expected cost of {cost}.",
            "Made {count} times, at an expected cost of {cost}.",
            times,
        ).format(count=f"{times:,}", cost=cost_text(lost))
        lines += [labelled(_("Costliest habit"), habit_text(habit)), small(cost)]
    return lines


def _luck(graded: PlayerStats) -> list[str]:
    net, expected = graded.results.net, round(graded.expected)
    reason = _("Net {net}, where {expected} was expected of such play.").format(
        net=signed(net), expected=signed(expected)
    )
    return [labelled(_("Luck"), signed(net - expected)), small(reason)]


def _skill(graded: PlayerStats) -> str:
    if graded.skill is not None:
        share = f"{-graded.skill / SKILL_SCALE:.3%}"
        return labelled(_("Skill"), _("{share} of a bet given away a decision").format(share=share))
    if graded.leans_on_hints:
        return small(_("Not ranked for skill: hints in more than a tenth of recent rounds."))
    left = RANKED_DECISIONS - graded.decisions
    words = ngettext(
        "Ranked for skill after {count} more decision.",
        "Ranked for skill after {count} more decisions.",
        left,
    )
    return small(words.format(count=f"{left:,}"))
