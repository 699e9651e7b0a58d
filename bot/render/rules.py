"""The house rules in plain words, and how to play."""

from bot.render.i18n import _, ngettext
from bot.render.screen import LINE, Part, Picture, Screen
from bot.render.text import heading, money, small, unit
from bot.service.coach import BestPlay
from domain.chips import format_chips
from domain.economy.server_settings import ServerSettings
from domain.rules import Rules
from domain.strategy import Chart

_OTHER_COMMANDS = (
    "/balance · /daily · /give · /leaderboard · /stats · /history · /rules · /fair · "
    "/privacy · /casino"
)


def rule_sentences(rules: Rules) -> list[str]:
    return [
        _("Blackjack pays {payout}, and insurance 2:1.").format(payout=rules.payout),
        _shoe(rules),
        _("The dealer hits soft 17, and peeks for blackjack.")
        if rules.soft17 == "hit"
        else _("The dealer stands on soft 17, and peeks for blackjack."),
        _doubling(rules),
        _splitting(rules),
        _("Surrender half your bet as your first move, after the peek.")
        if rules.surrender == "late"
        else _("No surrender."),
    ]


def _shoe(rules: Rules) -> str:
    if rules.penetration:
        words = ngettext(
            "{count} deck, shuffled once {share} is dealt.",
            "{count} decks, shuffled once {share} is dealt.",
            rules.decks,
        )
    else:
        words = ngettext(
            "{count} deck, shuffled for each round.",
            "{count} decks, shuffled for each round.",
            rules.decks,
        )
    return words.format(count=rules.decks, share=f"{rules.penetration}%")


def _doubling(rules: Rules) -> str:
    if rules.double == "off":
        return _("No doubling.")
    if rules.max_hands == 1:
        sentences = {
            "any": _("Double on any first two cards."),
            "9-11": _("Double on a hard 9, 10 or 11."),
            "10-11": _("Double on a hard 10 or 11."),
        }
    elif rules.das:
        sentences = {
            "any": _("Double on any first two cards, also after a split."),
            "9-11": _("Double on a hard 9, 10 or 11, also after a split."),
            "10-11": _("Double on a hard 10 or 11, also after a split."),
        }
    else:
        sentences = {
            "any": _("Double on any first two cards, not after a split."),
            "9-11": _("Double on a hard 9, 10 or 11, not after a split."),
            "10-11": _("Double on a hard 10 or 11, not after a split."),
        }
    return sentences[rules.double]


def _splitting(rules: Rules) -> str:
    if rules.max_hands == 1:
        return _("No splitting.")
    hands = ngettext(
        "Split cards of equal value, to {count} hand.",
        "Split cards of equal value, to {count} hands.",
        rules.max_hands,
    ).format(count=rules.max_hands)
    aces = (
        _("Split aces get one card each, and may be split again.")
        if rules.resplit_aces and rules.max_hands > 2
        else _("Split aces get one card each, and may not be split again.")
    )
    return f"{hands} {aces}"


def settings_sentences(settings: ServerSettings) -> list[str]:
    return [
        *rule_sentences(settings.rules),
        _("Bets are from {least} to {most}.").format(
            least=format_chips(settings.min_bet), most=money(settings.max_bet, settings.currency)
        ),
        ngettext(
            "A hand that is idle for {count} second stands.",
            "A hand that is idle for {count} seconds stands.",
            settings.turn_seconds,
        ).format(count=settings.turn_seconds),
        _("Hints are on.") if settings.hints else _("Hints are off."),
    ]


def bullets(sentences: list[str]) -> str:
    return "\n".join(f"- {sentence}" for sentence in sentences)


def chart_alt(chart: Chart) -> str:
    """A row lists only the upcards at which its move changes, so that the alt text fits."""
    upcards = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
    rows = []
    for label, cells in (*chart.hard, *chart.soft, *chart.pairs):
        starts = [place for place in range(1, len(cells)) if cells[place] != cells[place - 1]]
        rows.append(f"{label} {cells[0]}" + "".join(f" {upcards[n]}:{cells[n]}" for n in starts))
    return _(
        "Strategy chart. H hit, S stand, D double, P split, R surrender. Each hand's move against "
        "a 2, then each upcard from which it changes. {rows}."
    ).format(rows="; ".join(rows))


def rules_screen(settings: ServerSettings, strategy: BestPlay, chart: Picture | None) -> Screen:
    edge = (
        _("**House edge: {share}** of each bet, with perfect play from a full shoe.")
        if strategy.expected_return <= 0
        else _("**Player's edge: {share}** of each bet, with perfect play from a full shoe.")
    )
    parts: list[Part] = [
        heading(_("House rules"), bullets(settings_sentences(settings))),
        LINE,
        edge.format(share=f"{abs(strategy.expected_return):.2%}"),
    ]
    return Screen([*parts, chart] if chart else parts)


def help_screen(settings: ServerSettings) -> Screen:
    goal = _(
        "Get closer to **21** than the dealer, without going over. J, Q and K count 10, and "
        "an ace 11 or 1. You get two cards, and then press:"
    )
    buttons = [
        _("**Hit** for another card. Over 21 is a bust, and loses."),
        _("**Stand** to stop. The dealer then draws to 17."),
        _("**Double** your bet for exactly one more card."),
        _("**Split** a pair into two hands."),
        _("**Surrender** half your bet."),
        _("**Hint** for the best move."),
    ]
    payouts = _(
        "A win pays your bet, a tie gives it back, and 21 on two cards is a blackjack and "
        "pays {payout}. **Insurance** is a side bet that the dealer has one."
    ).format(payout=settings.rules.payout)
    play_money = _("Play money only: {currency} cannot be bought or cashed out.").format(
        currency=unit(settings.currency)
    )
    commands = [_("**/blackjack** deals, and friends can join."), small(_OTHER_COMMANDS)]
    return Screen(
        [
            heading(_("How to play blackjack"), goal, bullets(buttons)),
            payouts,  # It is a part of its own, because it would otherwise join the last bullet.
            LINE,
            "\n".join(commands),
            small(play_money),
        ]
    )
