"""Balances, daily chips, top-ups and gifts."""

from bot.core.access import banned, on_a_break
from bot.features.economy.screens.statements import statement_button
from bot.features.economy.service.economy import Balance, Paid
from bot.ui.button_ids import Action
from bot.ui.i18n import _, ngettext
from bot.ui.labels import with_amount
from bot.ui.numbers import format_amount, format_number
from bot.ui.screen import Button, Look, Screen, Tone, notice
from bot.ui.text import heading, money, name, small, when
from domain.chips import Chips

TOP_UP = Action("topup")
DAILY = Action("daily")
FIRST_BET = Action("first")  # It does what `/blackjack` would, and the tables handle it.


def balance_screen(balance: Balance, now: float, break_ends: float | None = None) -> Screen:
    settings, account = balance.settings, balance.account
    lines = [on_a_break(break_ends)] if break_ends else []
    if ban := balance.ban:
        lines.append(banned(ban))
    if account is None:
        title = _("You start with {amount}").format(amount=money(balance.wallet, settings.currency))
        lines = lines or [_("Type /blackjack to play. There is no sign-up.")]
        return notice(heading(title, *lines))
    title = _("You have {amount}").format(amount=money(account.worth, settings.currency))
    if account.staked:
        lines.append(
            _("In your wallet: {wallet}. On a table: {staked}.").format(
                wallet=format_amount(account.wallet), staked=format_amount(account.staked)
            )
        )
    if balance.ban:
        return notice(heading(title, *lines), statement_button(account.user_id))
    if settings.daily:
        lines.append(small(_next_daily(account.daily_due(settings), now)))
    top_up, due = account.top_up_amount(settings), account.top_up_wait(now)
    if top_up and due:
        lines.append(_("Your next top-up is due {when}.").format(when=when(due)))
    buttons = [top_up_button()] if top_up and not due else []
    return notice(heading(title, *lines), *buttons, statement_button(account.user_id))


def daily_screen(paid: Paid) -> Screen:
    account = paid.account
    streak = ngettext(
        "You now have {balance}. Your streak is {count} day.",
        "You now have {balance}. Your streak is {count} days.",
        account.daily_streak,
    ).format(balance=format_amount(account.worth), count=format_number(account.daily_streak))
    next_one = _("The next is due {when}: {amount} if you keep the streak.").format(
        when=when(account.daily_due(paid.settings)), amount=format_amount(paid.next_daily)
    )
    return notice(heading(_you_get(paid), streak, small(next_one)), *_play_on(paid), tone=Tone.WIN)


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


def _next_daily(due: float, now: float) -> str:
    if now >= due:
        return _("Your next /daily is ready.")
    return _("Your next /daily is due {when}.").format(when=when(due))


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
