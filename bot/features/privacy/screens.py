"""What is stored, and what a person can do about it."""

from bot.core.access import on_a_break
from bot.features.privacy.service import KEPT_DAYS
from bot.ui.button_ids import Action
from bot.ui.i18n import N_, _
from bot.ui.labels import cancel_button, confirmation
from bot.ui.numbers import counted
from bot.ui.screen import Button, Download, Look, Screen, Tone, notice
from bot.ui.text import heading, labelled, small, when
from domain.economy.accounts import DAY, HOUR

MY_DATA = Action("data")
ASK_DELETE = Action("delete?")
DELETE = Action("delete")
ASK_BREAK = Action("break?")
ASK_LONG_BREAK = Action("longbreak?")
BREAK = Action("break")

_BREAKS = {
    HOUR: N_("1 hour"),
    DAY: N_("1 day"),
    7 * DAY: N_("1 week"),
    30 * DAY: N_("30 days"),
    365 * DAY: N_("1 year"),
}


def privacy_screen(contact: str, break_ends: float | None = None) -> Screen:
    stored = _(
        "To keep your chips and rank you, I store your Discord id and display name, the ids "
        "of the servers and channels where you play, your balances and transfers, your "
        "hands and decisions, and your challenges, practice and milestones. I never read "
        "messages, and nothing is sold or shared, though a server's players see your results, "
        "and its staff can read and export your records."
    )
    kept = " ".join([_("It is kept until you delete it."), _kept_after_deleting()])
    questions = labelled(
        _("Questions or problems:"),
        contact or _("ask a manager of your server to put you in touch with this bot's host."),
    )
    running = [on_a_break(break_ends)] if break_ends else []
    return notice(
        heading(_("Your privacy"), "\n\n".join([*running, stored, kept, questions])),
        Button(_("Get my data"), MY_DATA.id()),
        Button(_("Take a break"), ASK_BREAK.id()),
        Button(_("Delete my data"), ASK_DELETE.id(), Look.DANGER),
    )


def my_data_screen(data: Download, statement: Download) -> Screen:
    words = _("Here is all that I store about you, from each server, and your statement in words.")
    return Screen([words, data, statement])


def ask_delete_screen() -> Screen:
    warning = _(
        "Your chips, history, stats and ranks go, in every server, and cannot be brought back."
    )
    roles = _("I also take back any role that you won, or bought for a set time, with no refund.")
    question = heading(_("Delete your data?"), warning, roles, small(_kept_after_deleting()))
    return confirmation(question, _("Delete it all"), DELETE.id())


def deleted_screen() -> Screen:
    return notice(heading(_("Your data is deleted"), small(_kept_after_deleting())))


def ask_break_screen() -> Screen:
    lengths = [
        Button(_(label), (ASK_LONG_BREAK if seconds > DAY else BREAK).id(seconds))
        for seconds, label in _BREAKS.items()
    ]
    warning = _(
        "It starts at once, holds in every server, and **cannot be ended early**. "
        "A bet already made still plays. For how long?"
    )
    question = heading(_("Take a break from betting"), warning)
    return Screen([question], [lengths, [cancel_button()]], Tone.WAITING)


def ask_long_break_screen(seconds: int, now: float) -> Screen:
    warning = _(
        "You will not be able to bet in any server until {date}. **Nobody can end it early.**"
    ).format(date=f"<t:{round(now + seconds)}:D>")
    return notice(
        heading(_("Start this break?"), warning),
        cancel_button(),
        Button(_("Start the break"), BREAK.id(seconds), Look.DANGER),
        tone=Tone.LOSS,
    )


def break_screen(until: float) -> Screen:
    words = _("Your break has begun, and ends {when}. Your chips will be waiting.")
    return notice(words.format(when=when(until)))


def _kept_after_deleting() -> str:
    for_a_time = counted(
        "So that deleting is no way to farm chips, your id, your cooldowns and your balance (up to "
        "the starting amount) are kept for {count} day.",
        "So that deleting is no way to farm chips, your id, your cooldowns and your balance (up to "
        "the starting amount) are kept for {count} days.",
        KEPT_DAYS,
    )
    the_rest = _(
        "A break or a ban runs to its end. Transfers stay without your id, so that the books "
        "balance. Messages already posted in Discord stay."
    )
    one_try = _("A try at today's challenge stays used until the day ends.")
    return f"{for_a_time} {one_try} {the_rest}"
