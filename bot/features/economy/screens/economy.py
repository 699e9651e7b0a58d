"""Balances, daily chips, top-ups and gifts."""

from collections.abc import Iterator

from bot.core.access import banned, on_a_break
from bot.features.economy.screens.statements import statement_button
from bot.features.economy.service.economy import Home, Paid
from bot.features.training.screens.challenge import challenge_button
from bot.ui.button_ids import Action
from bot.ui.i18n import _
from bot.ui.labels import with_amount
from bot.ui.numbers import counted, format_amount, format_number
from bot.ui.screen import Button, Look, Screen, Tone, notice
from bot.ui.text import heading, money, name, small, when
from domain.chips import Chips
from domain.economy.accounts import Account
from domain.economy.server_settings import ServerSettings

TOP_UP = Action("topup")
DAILY = Action("daily")
FIRST_BET = Action("first")  # It does what `/blackjack` would, and the tables handle it.
OWN_TABLE = Action("own-table")  # It does what `/tournament` would, and the tournaments handle it.


def balance_screen(home: Home, now: float) -> Screen:
    settings, account, wallet, ban = home.balance
    lines = [on_a_break(home.break_ends)] if home.break_ends else []
    lines += [banned(ban)] if ban else []
    buttons = [] if ban else _ready_buttons(home, now)
    if account is None:
        title = _("You start with {amount}").format(amount=money(wallet, settings.currency))
        lines = lines or [_("Type /blackjack to play. There is no sign-up.")]
    else:
        title = _("You have {amount}").format(amount=money(account.worth, settings.currency))
        lines += _standing(account, home.held, home.rank)
        lines += [] if ban else map(small, _not_yet(account, settings, now))
        buttons.append(statement_button(account.user_id))
    return notice(heading(title, *lines), *buttons)


def _standing(account: Account, held: Chips, rank: int | None) -> Iterator[str]:
    places = {
        _("In your wallet: {amount}."): account.wallet,
        _("On a table: {amount}."): account.staked - held,
        _("Held for a duel, a tournament or a role: {amount}."): held,
    }
    if account.staked:
        yield " ".join(
            words.format(amount=format_amount(amount)) for words, amount in places.items() if amount
        )
    if rank:
        yield _("You are number {rank} on the leaderboard.").format(rank=format_number(rank))


def _not_yet(account: Account, settings: ServerSettings, now: float) -> Iterator[str]:
    if settings.daily and now < (due := account.daily_due(settings)):
        yield _("Your next /daily is due {when}.").format(when=when(due))
    if account.top_up_amount(settings) and (due := account.top_up_wait(now)):
        yield _("Your next top-up is due {when}.").format(when=when(due))


def _ready_buttons(home: Home, now: float) -> list[Button]:
    settings, account, wallet, _ban = home.balance
    account = account or Account(0, 0, wallet=wallet)
    bet = settings.affordable_bet(account.last_bet, wallet)
    tournament = Button(_("Tournament"), OWN_TABLE.id(home.tournament_id), Look.PRIMARY)
    offers = (
        (deal_button(bet), bet and not home.break_ends),
        (top_up_button(), account.top_up_amount(settings) and not account.top_up_wait(now)),
        (tournament, home.tournament_id and not home.break_ends),
        (daily_button(), account.daily_is_ready(settings, now)),
        (challenge_button(), home.challenge_is_ready),
    )
    return [button for button, is_ready in offers if is_ready]


def daily_screen(paid: Paid) -> Screen:
    account = paid.account
    streak = counted(
        "You now have {balance}. Your streak is {count} day.",
        "You now have {balance}. Your streak is {count} days.",
        account.daily_streak,
        balance=format_amount(account.worth),
    )
    next_one = _("The next is due {when}: {amount} if you keep the streak.").format(
        when=when(account.daily_due(paid.settings)), amount=format_amount(paid.next_daily)
    )
    bonus = _("That includes {bonus} for your role.").format(bonus=format_amount(paid.bonus))
    lines = [*([bonus] if paid.bonus else []), streak, small(next_one)]
    return notice(heading(_you_get(paid), *lines), *_play_on(paid), tone=Tone.WIN)


def top_up_screen(paid: Paid) -> Screen:
    balance = _("You now have {balance}.").format(balance=format_amount(paid.account.worth))
    return notice(heading(_you_get(paid), balance), *_play_on(paid), tone=Tone.WIN)


def gift_screen(paid: Paid, receiver: str) -> Screen:
    words = _("{giver} gives {amount} to {receiver}.").format(
        giver=name(paid.account.name),
        amount=money(paid.amount, paid.settings.currency),
        receiver=name(receiver),
    )
    return notice(words, tone=Tone.WIN)


def _you_get(paid: Paid) -> str:
    return _("You get {amount}").format(amount=money(paid.amount, paid.settings.currency))


def top_up_button() -> Button:
    return Button(_("Top up"), TOP_UP.id(), Look.SUCCESS)


def daily_button() -> Button:
    return Button(_("Daily chips"), DAILY.id())


def deal_button(amount: Chips) -> Button:
    return Button(with_amount(_("Deal"), amount), FIRST_BET.id(amount), Look.SUCCESS)


def _play_on(paid: Paid) -> list[Button]:
    bet = paid.settings.affordable_bet(paid.account.last_bet, paid.account.wallet)
    return [deal_button(bet)] if bet else []
