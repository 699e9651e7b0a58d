"""`blackjack audit`."""

from typing import TYPE_CHECKING

from bot.cli.common import fail, with_casino

if TYPE_CHECKING:
    from storage.audit import Audit

_FAULTS_SHOWN = 50


def audit() -> None:
    """Check the books. Each balance must equal its transfers, and each stake be in play."""
    print_audit(with_casino(lambda casino: casino.audit()))


def print_audit(found: "Audit") -> None:
    for fault in found.faults[:_FAULTS_SHOWN]:
        print(fault)
    if found.faults:
        fail(f"The books do not balance. Faults: {len(found.faults):,}. Restore a backup.")
    print(f"The books balance. Accounts: {found.accounts:,}. Transfers: {found.transfers:,}.")
