"""The house rules in plain words, with their edge and their chart."""

from bot.ui.i18n import _
from bot.ui.labels import side_hand_label
from bot.ui.numbers import counted, format_amount, format_number, format_percent
from bot.ui.screen import LINE, Part, Picture, Screen
from bot.ui.text import bullets, heading, money, small
from domain import side_bet
from domain.economy.server_settings import ServerSettings
from domain.rules import Rules
from domain.strategy.charts import UPCARD_NAMES, BestPlay, Chart


def rule_sentences(rules: Rules) -> list[str]:
    return [
        blackjack_pays(rules),
        push_is_a_tie(),
        _shoe(rules),
        _("The dealer checks for blackjack before you play."),
        _dealer_draws(rules),
        _doubling(rules),
        _splitting(rules),
        _("You may surrender as your first move, and get half your bet back.")
        if rules.surrender == "late"
        else _("No surrender."),
        _("Insurance costs half your bet. If the dealer has blackjack, it wins twice its cost."),
    ]


def blackjack_pays(rules: Rules) -> str:
    pays, per = rules.natural_odds
    return _(
        "A blackjack (21 on your first two cards) pays {pays} to {per}: a bet of 10 wins {win}."
    ).format(pays=pays, per=per, win=10 * pays // per)


def push_is_a_tie() -> str:
    return _("A tie is called a push, and gives your bet back.")


def _dealer_draws(rules: Rules) -> str:
    if rules.soft17 == "hit":
        return _("The dealer draws to 17, and draws again on a 17 that counts an ace as 11.")
    return _("The dealer draws to 17, and stops on any 17.")


def _shoe(rules: Rules) -> str:
    if not rules.penetration:
        return counted(
            "{count} deck, shuffled for each round.",
            "{count} decks, shuffled for each round.",
            rules.decks,
        )
    return counted(
        "{count} deck, shuffled once {share} of the cards are dealt.",
        "{count} decks, shuffled once {share} of the cards are dealt.",
        rules.decks,
        share=format_percent(rules.penetration / 100),
    )


def _doubling(rules: Rules) -> str:
    hands = {
        "off": _("No doubling."),
        "any": _("Double on any first two cards."),
        "9-11": _("Double on 9, 10 or 11 with no ace."),
        "10-11": _("Double on 10 or 11 with no ace."),
    }[rules.double]
    if rules.double == "off" or rules.max_hands == 1:
        return hands
    splits = _("You may double after a split.") if rules.das else _("No doubling after a split.")
    return f"{hands} {splits}"


def _splitting(rules: Rules) -> str:
    if rules.max_hands == 1:
        return _("No splitting.")
    hands = counted(
        "Split two cards of equal value, into at most {count} hand.",
        "Split two cards of equal value, into at most {count} hands.",
        rules.max_hands,
    )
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
            least=format_amount(settings.min_bet), most=money(settings.max_bet, settings.currency)
        ),
        counted(
            "With others at the shared table, you have {count} second for the whole round, "
            "plus 5 seconds for each move.",
            "With others at the shared table, you have {count} seconds for the whole round, "
            "plus 5 seconds for each move.",
            settings.turn_seconds,
        ),
        _("At a table of your own you have ten minutes. When time runs out, your hand stands."),
        _("Hints are on.") if settings.hints else _("Hints are off."),
    ]


def side_bet_rules(decks: int) -> tuple[str, list[str], str]:
    """Return how the side bet is played, its pay table, and its odds."""
    chances = side_bet.chances(decks)
    how = _(
        "It is on your first two cards and the dealer's open card, and is at most your bet. "
        "Only the best line pays. An ace is high or low."
    )
    lines = [
        _("{hand}: {odds} to 1").format(hand=side_hand_label(hand), odds=odds)
        for hand, odds in side_bet.PAYS.items()
    ]
    odds = _(
        "It wins {share} of the time. Its house edge is {edge}, from freshly shuffled cards."
    ).format(
        share=format_percent(sum(chances.values()), 1),
        edge=format_percent(side_bet.house_edge(decks), 2),
    )
    return how, lines, odds


def chart_alt(chart: Chart) -> str:
    """A row lists only the upcards at which its move changes, so that the alt text fits."""
    rows = []
    for label, cells in (*chart.hard, *chart.soft, *chart.pairs):
        starts = [place for place in range(1, len(cells)) if cells[place] != cells[place - 1]]
        changes = [f"{UPCARD_NAMES[place]}:{cells[place]}" for place in starts]
        rows.append(" ".join([label, cells[0], *changes]))
    return _(
        "Strategy chart. H hit, S stand, D double, P split, R surrender. Each hand's move against "
        "a 2, then each dealer card where it changes. {rows}."
    ).format(rows="; ".join(rows))


def rules_screen(settings: ServerSettings, strategy: BestPlay, chart: Picture | None) -> Screen:
    edge = -strategy.expected_return
    worth = (
        _("Even with the best moves, you lose about **{amount} of every 100** you bet, over time.")
        if edge >= 0
        else _("With the best moves, you win about **{amount} for every 100** you bet, over time.")
    ).format(amount=format_number(abs(edge) * 100, 2))
    term = _("Casinos call this the house edge: {share}, from freshly shuffled cards.")
    parts: list[Part] = [
        heading(_("House rules"), bullets(settings_sentences(settings))),
        LINE,
        "\n".join([worth, small(term.format(share=format_percent(edge, 2)))]),
    ]
    if settings.side_bet:
        how, lines, odds = side_bet_rules(settings.rules.decks)
        if side_bet.house_edge(settings.rules.decks) > edge:  # The harshest rules cost even more.
            odds += " " + _("**It is a worse bet than the hand.**")
        parts += [LINE, heading(_("Side bet"), how, bullets(lines)), odds]
    return Screen([*parts, chart] if chart else parts)


def draw_strategy(chart: Chart) -> Picture:
    from bot.features.coach.screens.strategy_chart import chart_picture

    return Picture("strategy.png", chart_picture(chart), chart_alt(chart))
