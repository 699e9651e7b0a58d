"""Opening a player's account."""

from bot.core.caller import Person
from bot.core.refusal import Refused
from bot.ui.i18n import _
from bot.ui.user_text import LONGEST_NAME, one_line
from domain.economy.accounts import Account
from domain.economy.server_settings import ServerSettings
from storage import accounts, leaderboards, ledger, privacy, server_settings
from storage.db.database import Connection
from storage.db.unit_of_work import UnitOfWork
from storage.ledger import Kind


def open_account(unit: UnitOfWork, server_id: int, person: Person) -> Account:
    """Return the person's account under their present name, and open it if they have none."""
    account = accounts.find(unit, server_id, person.id)
    if account is None:
        settings = server_settings.get(unit, server_id)
        account, start, losses = unit.read(newcomer, settings, server_id, person.id, unit.now)
        accounts.add(unit, account)
        ledger.transfer(unit, account, start, Kind.OPENING)
        for period, net in losses:
            leaderboards.restore_loss(unit, account, period, net)
    account.name = one_line(person.name, LONGEST_NAME)
    return account


def newcomer(
    connection: Connection, settings: ServerSettings, server_id: int, user_id: int, now: float
) -> privacy.Returning:
    """Return an empty account and its opening chips. Leaving and coming back gains none."""
    left = returning(connection, server_id, user_id, now)
    if left is None:
        return privacy.Returning(Account(server_id, user_id), settings.starting_chips, [])
    return left._replace(chips=min(left.chips, settings.starting_chips))


def returning(
    connection: Connection, server_id: int, user_id: int, now: float
) -> privacy.Returning | None:
    """No account opens while its old history is being erased, or its new rows would go too."""
    if privacy.is_erasing(connection, server_id, user_id):
        raise Refused(_("A player's data is still being deleted. Try again in a minute."))
    return privacy.returning(connection, server_id, user_id, now)
