"""A player's statistics and recent rounds."""

from bot.render.coach import cost_text, habit_text
from bot.render.screen import LINE, Part, Picture, Screen, notice
from bot.render.text import UNNAMED, count, escape, money, name, signed
from bot.service.player_stats import StatsPage
from domain.chips import format_chips
from domain.stats.player_stats import RANKED_DECISIONS, SKILL_SCALE, PlayerStats


def no_stats_screen(player: str) -> Screen:
    return notice(f"{name(player)} has not played here yet. /blackjack deals the first hand.")


def bankroll_alt(stats: StatsPage) -> str:
    worths = [worth for _, worth in stats.bankroll]
    first, last, low, high = map(format_chips, (worths[0], worths[-1], min(worths), max(worths)))
    return f"Bankroll over time: from {first} to {last}, with a low of {low} and a high of {high}."


def stats_screen(stats: StatsPage, chart: Picture | None) -> Screen:
    results = stats.results
    parts: list[Part] = [
        f"### Stats for {escape(stats.account.name or UNNAMED)}\n"
        f"**{money(stats.account.worth, stats.settings.currency)}** · net **{signed(results.net)}** "
        f"over {count(results.hands, 'hand')}\n"
        f"Wins {results.wins:,} · Pushes {results.pushes:,} · Losses {results.losses:,} · "
        f"Naturals {results.naturals:,}"
    ]
    if stats.graded.results.hands:
        parts += [LINE, "\n".join(_coaching(stats.graded))]
    return Screen([*parts, chart] if chart else parts)


def _coaching(graded: PlayerStats) -> list[str]:
    lines = []
    if graded.decisions:
        accuracy = 1 - graded.mistakes / graded.decisions
        lines.append(f"**Accuracy** {accuracy:.1%} of {count(graded.decisions, 'decision')}")
    if habit := graded.costliest_habit:
        times, lost = graded.habits[habit]
        lines.append(f"**Costliest habit** {habit_text(habit)}")
        lines.append(f"-# Made {count(times, 'time')}, at an expected cost of {cost_text(lost)}.")
    net, expected = graded.results.net, round(graded.expected)
    lines.append(f"**Luck** {signed(net - expected)}")
    lines.append(f"-# Net {signed(net)}, where {signed(expected)} was expected of such play.")
    if graded.skill is not None:
        lines.append(f"**Skill** {-graded.skill / SKILL_SCALE:.3%} of a bet given away a decision")
    elif graded.leans_on_hints:
        lines.append("-# Not ranked for skill: hints in more than a tenth of recent rounds.")
    else:
        left = count(RANKED_DECISIONS - graded.decisions, "more decision")
        lines.append(f"-# Ranked for skill after {left}.")
    return lines
