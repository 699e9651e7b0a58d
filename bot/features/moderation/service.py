"""What a server's moderators do to one player."""

from typing import NamedTuple

from bot.core import access, server_log
from bot.core.caller import Caller, Person
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.features.moderation.durations import read_duration
from bot.features.rewards.service.role_grants import call_off_purchases
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.repair import tables_of
from bot.features.tables.service.table_change import TableChange, close_tables
from bot.features.tournaments.service.entries import call_off, duel_of
from bot.ui.i18n import _
from bot.ui.text import when
from bot.ui.user_text import LONGEST_REASON, one_line
from domain.chips import Chips
from domain.economy.accounts import Account
from domain.economy.server_settings import ServerSettings
from domain.tournament import Stage
from storage import (
    accounts,
    bans,
    challenge,
    leaderboards,
    ledger,
    player_stats,
    role_grants,
    server_settings,
)
from storage.bans import Ban
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.ledger import Kind


class Reset(NamedTuple):
    settings: ServerSettings
    account: Account
    taken: Chips


class ResetChanged(Refused):
    """The reset would not take what its confirmation showed."""

    def __init__(self, planned: Reset) -> None:
        super().__init__(_("Their chips have changed, so nothing was reset yet."))
        self.planned = planned


class Moderation(Service):
    async def ban(
        self, caller: Caller, person: Person, duration: str = "", reason: str = ""
    ) -> tuple[Ban, list[TableView]]:
        """It replaces any earlier ban. Bets that wait go back, and a dealt hand is played out."""
        person.check_is_human()
        server_id, seconds = caller.server_id, read_duration(duration)

        def change(unit: ExclusiveUnitOfWork) -> tuple[Ban, list[TableView]]:
            _check_not_rivals(unit, caller, person.id)
            ban = Ban(unit.now + seconds if seconds else None, one_line(reason, LONGEST_REASON))
            unit.put(bans.ref(server_id, person.id), ban)
            event = Event.TIMED_BAN if seconds else Event.BAN
            server_log.record_action(unit, caller, event, person, when=ban.until, reason=ban.reason)
            changed = []
            for table_id in tables_of(unit, server_id, person.id):
                table_change = TableChange(unit, table_id)
                if table_change.table.waiting_bet(person.id):
                    table_change.table.take_back(person.id, table_change.context)
                    changed += table_change.finish()
            return ban, changed

        return await self.database.write_exclusively(change, caller.scope())

    async def unban(self, caller: Caller, person: Person) -> None:
        def change(unit: ExclusiveUnitOfWork) -> None:
            if not access.ban_of(unit, caller.server_id, person.id):
                raise Refused(_("That player is not banned from the casino, so nothing changed."))
            unit.execute(bans.lift, caller.server_id, person.id)
            server_log.record_action(unit, caller, Event.UNBAN, person)

        await self.database.write_exclusively(change, caller.scope())

    async def preview_reset(self, server_id: int, user_id: int) -> Reset:
        account = await self.database.read(accounts.ref(server_id, user_id).read)
        return _planned(await self.casino.settings(server_id), account)

    async def reset(
        self, caller: Caller, user_id: int, shown: Chips
    ) -> tuple[Reset, list[TableView]]:
        """`shown` is what the confirmation said would be taken.

        Their rounds and duel are called off first, so that a table is no place to hide chips.
        """
        server_id = caller.server_id

        def change(unit: ExclusiveUnitOfWork) -> tuple[Reset, list[TableView]]:
            _check_not_rivals(unit, caller, user_id)
            closed = close_tables(unit, tables_of(unit, server_id, user_id))
            if duel := duel_of(unit, server_id, user_id):
                closed += call_off(unit, duel, Stage.CANCELLED)
            call_off_purchases(unit, server_id, lambda buyer: buyer.user_id == user_id)
            settings = server_settings.get(unit, server_id)
            reset = _planned(settings, accounts.find(unit, server_id, user_id))
            if reset.taken != shown:
                raise ResetChanged(reset)
            account, taken = reset.account, min(reset.taken, reset.account.wallet)
            ledger.transfer(unit, account, -taken, Kind.RESET)
            player = Person(user_id, account.name)
            details = {"amount": taken, "balance": account.worth}
            server_log.record_action(unit, caller, Event.RESET, player, **details)
            _clear_scores(unit, account)
            return reset._replace(taken=taken), closed

        return await self.database.write_exclusively(change, caller.scope())


def _check_not_rivals(unit: ExclusiveUnitOfWork, caller: Caller, user_id: int) -> None:
    """A moderator who is losing a duel must not get their stake back by stopping the rival."""
    duel = duel_of(unit, caller.server_id, caller.person.id)
    if not (duel and duel.fee and duel.stage is Stage.PLAYING):
        return
    if duel is duel_of(unit, caller.server_id, user_id):
        words = _(
            "That would affect your own duel for chips, which ends {when}. Wait until then, or "
            "ask another moderator."
        )
        raise Refused(words.format(when=when(duel.ends_at)))


def _planned(settings: ServerSettings, account: Account | None) -> Reset:
    if account is None:
        raise Refused(_("That player has no chips or scores here, so there is nothing to reset."))
    return Reset(settings, account, max(account.worth - settings.starting_chips, 0))


def _clear_scores(unit: ExclusiveUnitOfWork, account: Account) -> None:
    """The roles that those scores won go too."""
    who = account.server_id, account.user_id
    account.win_streak, account.last_bet, account.reset_at = 0, 0, unit.now
    # A deleted score would come back when the player next opened the challenge.
    if score := unit.get(challenge.score_ref(*who)):
        score.score = score.streak = 0
    unit.execute(leaderboards.clear_scores, *who)
    unit.execute(player_stats.clear_skill, *who)
    unit.execute(role_grants.take_titles, *who)
