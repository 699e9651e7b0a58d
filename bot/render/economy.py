"""Balances, daily chips, top-ups and gifts."""

from bot.render.screen import Screen, Tone, notice
from bot.render.table_buttons import TOP_UP
from bot.render.text import count, money, name, when
from bot.service.economy import Balance, Paid
from domain.chips import format_chips


def balance_screen(balance: Balance, now: float) -> Screen:
    settings, account, _ = balance
    if account is None:
        start = money(balance.wallet, settings.currency)
        return notice(f"### You start with {start}\nType /blackjack to play. There is no sign-up.")
    lines = [f"### You have {money(account.worth, settings.currency)}"]
    if account.staked:
        wallet, staked = format_chips(account.wallet), format_chips(account.staked)
        lines.append(f"In your wallet: {wallet}. On a table: {staked}.")
    if settings.daily:
        due = account.daily_due()
        lines.append(f"-# Your next /daily is {'ready' if now >= due else f'due {when(due)}'}.")
    return notice("\n".join(lines), *[TOP_UP] * account.is_broke(settings))


def daily_screen(paid: Paid) -> Screen:
    account = paid.account
    return notice(
        f"### You get {money(paid.amount, paid.settings.currency)}\n"
        f"You now have {format_chips(account.worth)}. Your streak is "
        f"{count(account.daily_streak, 'day')}.\n"
        f"-# The next is due {when(account.daily_due())}: {format_chips(paid.next_daily)} if you "
        "keep the streak.",
        tone=Tone.WIN,
    )


def top_up_screen(paid: Paid) -> Screen:
    return notice(
        f"### You get {money(paid.amount, paid.settings.currency)}\n"
        f"You now have {format_chips(paid.account.worth)}. Type /blackjack bet:min to play on.",
        tone=Tone.WIN,
    )


def gift_screen(paid: Paid, receiver: str) -> Screen:
    gift = money(paid.amount, paid.settings.currency)
    return notice(f"{name(paid.account.name)} gives {gift} to {name(receiver)}.", tone=Tone.WIN)
