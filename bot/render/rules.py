"""The house rules in plain words, and how to play."""

from bot.render.screen import LINE, Part, Picture, Screen
from bot.render.text import count, money, unit
from bot.service.coach import BestPlay
from domain.chips import format_chips
from domain.economy.server_settings import ServerSettings
from domain.rules import Rules
from domain.strategy import Chart

_DOUBLES = {
    "any": "Double on any first two cards",
    "9-11": "Double on a hard 9, 10 or 11",
    "10-11": "Double on a hard 10 or 11",
}


def rule_sentences(rules: Rules) -> list[str]:
    shuffled = f"once {rules.penetration}% is dealt" if rules.penetration else "for each round"
    sentences = [
        f"Blackjack pays {rules.payout}, and insurance 2:1.",
        f"{count(rules.decks, 'deck')}, shuffled {shuffled}.",
        f"The dealer {'hits' if rules.soft17 == 'hit' else 'stands on'} soft 17, and peeks for "
        "blackjack.",
    ]
    if rules.double == "off":
        sentences.append("No doubling.")
    elif rules.max_hands == 1:
        sentences.append(f"{_DOUBLES[rules.double]}.")
    else:
        sentences.append(
            f"{_DOUBLES[rules.double]}, {'also' if rules.das else 'not'} after a split."
        )
    if rules.max_hands == 1:
        sentences.append("No splitting.")
    else:
        again = "may" if rules.resplit_aces and rules.max_hands > 2 else "may not"
        sentences.append(
            f"Split cards of equal value, to {rules.max_hands} hands. Split aces get one card "
            f"each, and {again} be split again."
        )
    late = "Surrender half your bet as your first move, after the peek."
    return [*sentences, late if rules.surrender == "late" else "No surrender."]


def settings_sentences(settings: ServerSettings) -> list[str]:
    return [
        *rule_sentences(settings.rules),
        f"Bets are from {format_chips(settings.min_bet)} to {money(settings.max_bet, settings.currency)}.",
        f"A hand that is idle for {settings.turn_seconds} seconds stands.",
        f"Hints are {'on' if settings.hints else 'off'}.",
    ]


def bullets(sentences: list[str]) -> str:
    return "\n".join(f"- {sentence}" for sentence in sentences)


def chart_alt(chart: Chart) -> str:
    """Runs of upcards are joined, to stay within an alt text."""
    upcards = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
    rows = []
    for label, cells in (*chart.hard, *chart.soft, *chart.pairs):
        starts = [place for place in range(1, len(cells)) if cells[place] != cells[place - 1]]
        rows.append(f"{label} {cells[0]}" + "".join(f" {upcards[n]}:{cells[n]}" for n in starts))
    return (
        "Strategy chart. H hit, S stand, D double, P split, R surrender. Each hand's move against "
        f"a 2, then each upcard from which it changes. {'; '.join(rows)}."
    )


def rules_screen(settings: ServerSettings, strategy: BestPlay, chart: Picture | None) -> Screen:
    percent = abs(strategy.expected_return)
    side = "House edge" if strategy.expected_return <= 0 else "Player's edge"
    parts: list[Part] = [
        f"### House rules\n{bullets(settings_sentences(settings))}",
        LINE,
        f"**{side}: {percent:.2%}** of each bet, with perfect play from a full shoe.",
    ]
    return Screen([*parts, chart] if chart else parts)


def help_screen(settings: ServerSettings) -> Screen:
    return Screen(
        [
            "### How to play blackjack\n"
            "Get closer to **21** than the dealer, without going over. J, Q and K count 10, and "
            "an ace 11 or 1. You get two cards, and then press:\n"
            "- **Hit** for another card. Over 21 is a bust, and loses.\n"
            "- **Stand** to stop. The dealer then draws to 17.\n"
            "- **Double** your bet for exactly one more card.\n"
            "- **Split** a pair into two hands.\n"
            "- **Surrender** half your bet.\n"
            "- **Hint** for the best move.",
            # A part of its own, or it would run on in the last bullet.
            "A win pays your bet, a tie gives it back, and 21 on two cards is a blackjack and "
            f"pays {settings.rules.payout}. **Insurance** is a side bet that the dealer has one.",
            LINE,
            "**/blackjack** deals, and friends can join.\n"
            "-# /balance · /daily · /give · /leaderboard · /stats · /history · /rules · /fair · "
            "/privacy · /casino",
            f"-# Play money only: {unit(settings.currency)} cannot be bought or cashed out.",
        ]
    )
