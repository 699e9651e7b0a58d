"""The shop, the question before a new reward, and the announcement of winners."""

from collections.abc import Collection, Mapping, Sequence

from bot.features.economy.service.economy import Balance, Paid
from bot.features.rewards.service.awards import Announcement
from bot.features.rewards.service.role_grants import CallResult
from bot.features.rewards.service.shop import MustConfirm
from bot.ui.button_ids import Action
from bot.ui.i18n import N_, _, ngettext
from bot.ui.labels import confirmation
from bot.ui.numbers import counted, format_amount, format_number
from bot.ui.screen import Button, Screen, Tone, in_rows, notice
from bot.ui.text import (
    MEDALS,
    bullets,
    channel,
    heading,
    isolate,
    listed,
    money,
    name,
    role,
    small,
    some_of,
)
from bot.ui.user_text import one_line
from domain.economy.rewards import Offer, Title

BUY = Action("buy")
RESTORE = Action("restore")
CONFIRM_REWARDS = Action("rewards")

_LONGEST_ROLE_NAME = 20  # A button's label must fit a phone.
_BUTTONS_IN_A_ROW = 2
_MOST_LOST_ROLES = 6  # Any others get their buttons once these are back.
_MOST_CHANNELS = 20
_TITLES = {
    Title.WEEK: N_("{role} goes to whoever won most last week."),
    Title.TOURNAMENT: N_("{role} goes to the last tournament's winner."),
    Title.SEASON: N_("{role} goes to whoever ended last season with most chips."),
}
_RESTORED = {
    CallResult.DONE: N_("You have {role} back, and paid nothing."),
    CallResult.UNKNOWN: N_(
        "Discord did not answer, so {role} may not be back. Try again in a minute."
    ),
    CallResult.REFUSED: N_(
        "Discord would not let me give you {role}. Ask a manager to check /casino rewards."
    ),
    None: N_("{role} is no longer yours. Type /shop to see what is for sale."),
}


def shop_screen(
    balance: Balance,
    role_names: Mapping[int, str],
    owned: Collection[int],
    lost: Sequence[int] = (),
) -> Screen:
    rewards, currency = balance.settings.rewards.keeping(role_names), balance.settings.currency
    wallet = _("You have {amount} to spend.").format(amount=money(balance.wallet, currency))
    offers = [offer_line(offer, currency) for offer in rewards.offers]
    nothing = _("Nothing is for sale yet. A manager can add roles with /casino rewards.")
    lines = [wallet, bullets(offers)] if offers else [nothing]
    lines += [small(_(_TITLES[title]).format(role=role(id))) for title, id in rewards.titles]
    missing = [id for id in lost if id in role_names][:_MOST_LOST_ROLES]
    buttons = [_restore_button(id, role_names[id]) for id in missing]
    buttons += [
        _buy_button(offer, role_names[offer.role_id], is_owned=offer.role_id in owned)
        for offer in rewards.offers
        if offer.role_id not in lost
    ]
    return Screen([heading(_("Shop"), *lines)], in_rows(buttons, _BUTTONS_IN_A_ROW))


def purchase_screen(paid: Paid, offer: Offer, outcome: CallResult | None) -> Screen:
    if outcome is CallResult.REFUSED:
        words = _(
            "Discord would not let me give you {role}, so your {price} went back to your wallet. "
            "Ask a manager to check /casino rewards."
        )
    elif outcome is not CallResult.DONE:
        words = _(
            "{role} has not gone through yet, so I am holding your {price}. I will keep trying, "
            "and you will get either the role or a refund."
        )
    elif offer.days:
        words = ngettext(
            "{role} is yours for {days} day. You paid {price}, and have {balance} left.",
            "{role} is yours for {days} days. You paid {price}, and have {balance} left.",
            offer.days,
        )
    else:
        words = _("{role} is yours to keep. You paid {price}, and have {balance} left.")
    text = words.format(
        role=role(offer.role_id),
        days=format_number(offer.days),
        price=money(offer.price, paid.settings.currency),
        balance=format_amount(paid.account.wallet),
    )
    return notice(text, tone=Tone.WIN if outcome is CallResult.DONE else Tone.WAITING)


def restored_screen(role_id: int, outcome: CallResult | None) -> Screen:
    tone = Tone.WIN if outcome is CallResult.DONE else Tone.WAITING
    return notice(_(_RESTORED[outcome]).format(role=role(role_id)), tone=tone)


def confirm_rewards_screen(
    question: MustConfirm, lines: list[str], packed: str, *, has_changed: bool
) -> Screen:
    hidden = question.hidden_channels
    channels = some_of([channel(id) for id in hidden[:_MOST_CHANNELS]], len(hidden))
    warning = _(
        "I cannot view {channels}, so I cannot check permissions there. Confirm only if no power "
        "to moderate or manage is given there to {roles}."
    ).format(channels=channels, roles=listed(map(role, question.role_ids)))
    changed = [_("Something has changed since I asked, so look again.")] if has_changed else []
    words = heading(_("Set these rewards?"), *changed, *lines, f"⚠️ {warning}")
    return confirmation(words, _("Confirm"), CONFIRM_REWARDS.id(packed), Tone.WAITING)


def winners_screen(news: Announcement) -> Screen:
    if news.title is Title.WEEK:
        title, words = _("Last week's winners"), _("{player} won {amount}.")
    else:
        title = _("The champions of season {season}").format(season=news.number)
        words = _("{player} finished with {amount}.")
    lines = [
        f"{MEDALS[row.rank]} "
        + words.format(player=name(row.name), amount=money(row.score, news.settings.currency))
        for row in news.winners
    ]
    return notice(heading(title, *lines), tone=Tone.WIN)


def offer_line(offer: Offer, currency: str) -> str:
    blanks = {"role": role(offer.role_id), "price": money(offer.price, currency)}
    if not offer.days:
        return _("{role} costs {price}, to keep.").format(**blanks)
    return counted(
        "{role} costs {price} for {count} day.",
        "{role} costs {price} for {count} days.",
        offer.days,
        **blanks,
    )


def _buy_button(offer: Offer, role_name: str, *, is_owned: bool) -> Button:
    label = _("You have {role}") if is_owned else _("Buy {role} · {price}")
    return Button(
        label.format(role=_short(role_name), price=format_amount(offer.price)),
        BUY.id(offer.role_id, offer.price, offer.days),
        enabled=not is_owned,
    )


def _restore_button(role_id: int, role_name: str) -> Button:
    return Button(_("Get {role} back").format(role=_short(role_name)), RESTORE.id(role_id))


def _short(role_name: str) -> str:
    return isolate(one_line(role_name, _LONGEST_ROLE_NAME))
