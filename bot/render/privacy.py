"""What is stored, and what a person can do about it."""

import json
from typing import Any

from bot.render.button_ids import Action, button_id
from bot.render.screen import Button, Download, Look, Screen, Tone, notice
from bot.render.text import when
from bot.service.privacy import KEPT_DAYS
from domain.economy.accounts import DAY, HOUR

CANCEL = Button("Cancel", button_id(Action.CANCEL))
BREAKS = {"1 hour": HOUR, "1 day": DAY, "1 week": 7 * DAY, "30 days": 30 * DAY, "1 year": 365 * DAY}

_KEPT = (
    f"So that deleting is no way to farm chips, your id, your cooldowns and your balance (up to "
    f"the starting amount) are kept for {KEPT_DAYS} days. A break runs to its end. Transfers stay "
    "without your id, so that the books balance. Messages already posted in Discord stay."
)
_NO_CONTACT = "ask a manager of your server to put you in touch with this bot's host."


def privacy_screen(contact: str) -> Screen:
    return Screen(
        [
            "### Your privacy\n"
            "To keep your chips and rank you, I store your Discord id and display name, the ids "
            "of the servers and channels where you play, your balances and transfers, and your "
            "hands and decisions. I never read messages, and nothing is sold or shared, though "
            "a server's players see your results and its managers can export them.\n\n"
            f"It is kept until you delete it. {_KEPT}\n\n"
            f"**Questions or problems:** {contact or _NO_CONTACT}"
        ],
        [
            [
                Button("Get my data", button_id(Action.MY_DATA)),
                Button("Take a break", button_id(Action.ASK_BREAK)),
                Button("Delete my data", button_id(Action.ASK_DELETE), Look.DANGER),
            ]
        ],
    )


def my_data_text(rows: dict[str, list[dict[str, Any]]]) -> str:
    about = "Amounts are tenths of a chip. Times are seconds since 1970, in UTC."
    return json.dumps({"about": about} | rows, ensure_ascii=False, indent=1)


def my_data_screen(file: Download) -> Screen:
    return Screen(["Here is all that I store about you, from each server.", file])


def ask_delete_screen() -> Screen:
    return notice(
        "### Delete your data?\nYour chips, history, stats and ranks go, in every server, and "
        f"cannot be brought back.\n-# {_KEPT}",
        Button("Delete it all", button_id(Action.DELETE), Look.DANGER),
        CANCEL,
        tone=Tone.LOSS,
    )


def deleted_screen() -> Screen:
    return notice(f"### Your data is deleted\n-# {_KEPT}")


def ask_break_screen() -> Screen:
    lengths = [Button(label, button_id(Action.BREAK, seconds)) for label, seconds in BREAKS.items()]
    return Screen(
        [
            "### Take a break from betting\nIt starts at once, holds in every server, and "
            "**cannot be ended early**. A bet already made still plays. For how long?"
        ],
        [lengths, [CANCEL]],
        Tone.WAITING,
    )


def break_screen(until: float) -> Screen:
    return notice(f"Your break has begun, and ends {when(until)}. Your chips will be waiting.")


def cancelled_screen() -> Screen:
    return notice("Cancelled. Nothing changed.", tone=Tone.NEUTRAL)
