"""What moderators are shown."""

from collections import Counter

from bot.core.caller import Person
from bot.core.discord_ids import created_at
from bot.features.economy.screens.statements import change_line, statement_button
from bot.features.economy.service.statements import Inspection
from bot.features.moderation.service import Reset
from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.labels import bet_labels, confirmation
from bot.ui.numbers import format_amount
from bot.ui.screen import LINE, Part, Screen, notice
from bot.ui.text import (
    and_more,
    bold,
    escape,
    heading,
    mention,
    money,
    name,
    signed,
    small,
    text_cards,
    when,
)
from domain.stats.history import PlayedSeat
from storage.bans import Ban
from storage.statements import Exchanges, Party

RESET = Action("cutback")

_CHANGES_SHOWN = 5
_EXCHANGES_SHOWN = 10


def banned_screen(player: Person, ban: Ban) -> Screen:
    effect = _(
        "They can't bet, claim, buy, enter events, or send or receive gifts, and they are off the "
        "leaderboards. They keep their chips, unless you use /moderate reset."
    )
    return notice("\n".join([*_ban_lines(player, ban), small(effect)]))


def unbanned_screen(player: Person) -> Screen:
    words = _("{player} may play again, and is back on the leaderboards.")
    return notice(words.format(player=name(player.name)))


def ask_reset_screen(reset: Reset, *notes: str) -> Screen:
    settings, account, taken = reset
    chips = (
        _("{player} goes from {has} back to {start}.")
        if taken
        else _("{player} keeps {has}, which is not above the starting amount.")
    ).format(
        player=name(account.name),
        has=money(account.worth, settings.currency),
        start=format_amount(settings.starting_chips),
    )
    scores = _(
        "They lose their leaderboard scores and any winner's role, and any round that they are in "
        "is called off. This cannot be undone."
    )
    question = heading(_("Reset this player?"), *notes, chips, scores)
    return confirmation(question, _("Reset"), RESET.id(account.user_id, taken))


def reset_screen(reset: Reset) -> Screen:
    words = _("You reset {player}, who lost {amount} and now has {balance}.").format(
        player=name(reset.account.name),
        amount=money(reset.taken, reset.settings.currency),
        balance=format_amount(reset.account.worth),
    )
    if reset.account.worth <= reset.settings.starting_chips:
        return notice(words)
    held = _(
        "Those chips are their entry fee for a tournament, and out of reach. Ban the player to "
        "keep them from a prize, or reset them again once it is over."
    )
    return notice(f"{words}\n{held}")


def inspection_screen(player: Person, inspection: Inspection) -> Screen:
    """Each list is cut shorter if the message would be too long."""
    most = _EXCHANGES_SHOWN
    while not (screen := _inspection(player, inspection, most)).fits:
        most -= 1
    return screen


def _inspection(player: Person, inspection: Inspection, most: int) -> Screen:
    (settings, account, _skipped, changes), ban, exchanges, seats = inspection
    has = _("{player} has {amount}") if changes else _("{player} has never had chips here")
    title = has.format(player=name(player.name), amount=money(account.worth, settings.currency))
    parts: list[Part] = [heading(title, _who(player.id), *(_ban_lines(player, ban) if ban else ()))]
    if not changes:
        return Screen(parts)
    latest = map(change_line, changes[: min(most, _CHANGES_SHOWN)])
    hands = [*map(_seat_line, seats[:most])] or [_("No hand played.")]
    for lines in (
        [bold(_("Latest changes to their chips")), *latest],
        *_exchange_sections(exchanges, most),
        [bold(_("Recent hands")), *hands],
    ):
        parts += [LINE, "\n".join(lines)]
    return Screen(parts, [[statement_button(player.id)]])


def _ban_lines(player: Person, ban: Ban) -> list[str]:
    words = (
        _("{player} is banned from the casino. The ban ends {when}.")
        if ban.until
        else _("{player} is permanently banned from the casino.")
    ).format(player=name(player.name), when=when(ban.until or 0))
    reason = _("Reason: {reason}").format(reason=escape(ban.reason))
    return [words, reason] if ban.reason else [words]


def _exchange_sections(exchanges: Exchanges, most: int) -> list[list[str]]:
    """Each direction has a list of its own, so that nobody has to work out who paid whom."""

    def section(title: str, line: str, amounts: Counter[Party]) -> list[str]:
        others = [(other, amount) for other, amount in amounts.most_common() if amount]
        lines = [bold(title.format(total=format_amount(amounts.total())))]
        for other, amount in others[:most]:
            who = name(other.name or "") if other.user_id else _("players who deleted their data")
            lines.append(line.format(amount=format_amount(amount), player=who))
            lines += [_who(other.user_id)] if other.user_id else []
        return [*lines, *and_more(len(others) - most)] if others else []

    came, went = _("{amount} from {player}"), _("{amount} to {player}")
    sections = [
        section(_("Got as gifts or won in duels: {total}"), came, exchanges.received),
        section(_("Won from others' tournament fees: {total}"), came, exchanges.fees),
        section(_("Given away or lost in duels: {total}"), went, exchanges.sent),
    ]
    nothing = _("No gifts, no chips won or lost in duels, and no prizes from others' fees.")
    return [lines for lines in sections if lines] or [[nothing]]


def _who(user_id: int) -> str:
    """Names can be copied, and accounts that were all made just now give a cheater away."""
    made = when(created_at(user_id))
    return small(_("{mention} joined Discord {when}").format(mention=mention(user_id), when=made))


def _seat_line(seat: PlayedSeat) -> str:
    cards = _("{hands} against {dealer}").format(
        hands=" / ".join(text_cards(hand.cards.split()) for hand in seat.hands),
        dealer=text_cards(seat.dealer_cards.split()),
    )
    words = [bold(signed(seat.net)), *bet_labels(seat.bet, seat.side), when(seat.at)]
    return "\n".join([" · ".join(words), cards])
