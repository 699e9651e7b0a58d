"""What a server's managers do."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeAlias

from bot.core import server_log
from bot.core.accounts import open_account
from bot.core.amounts import read_out_of
from bot.core.caller import Caller, Person
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.core.service import Service
from bot.features.economy.service.economy import Paid
from bot.features.management.settings.edits import edit_rewards
from bot.features.management.settings.options import Values
from bot.features.rewards.service.awards import follow_settings, season_ended
from bot.features.rewards.service.role_grants import call_off_purchases
from bot.features.rewards.service.shop import MustConfirm
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.repair import clear_damaged_tables, tables_of
from bot.features.tables.service.table_change import close_tables
from bot.features.tournaments.service import entries
from bot.ui.i18n import _
from bot.ui.numbers import format_amount
from bot.ui.text import excerpt
from bot.ui.user_text import LONGEST_REASON, one_line
from domain.chips import CHIP, Chips
from domain.economy.accounts import Account
from domain.economy.amounts import Notation
from domain.economy.server_settings import NO_CHANNEL, ServerSettings
from domain.tournament import Stage
from storage import accounts, balances, holds, leaderboards, ledger, server_settings, tables
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.db.writer import Scope
from storage.ledger import Kind

Edit: TypeAlias = Callable[[ServerSettings], ServerSettings]


class Adjusted(NamedTuple):
    paid: Paid
    reason: str
    out_of_reach: list[str]  # These sentences tell of the stakes that a take left.


class Management(Service):
    async def edit(self, caller: Caller, edit: Edit) -> tuple[ServerSettings, bool]:
        """Return the new settings, and whether they differ from the old."""

        def change(unit: UnitOfWork) -> tuple[ServerSettings, bool]:
            before = server_settings.get(unit, caller.server_id)
            after = edit(before)
            server_log.change_settings(unit, caller, after)
            follow_settings(unit, caller.server_id, before)
            return after, after != before

        return await self.database.write(change, caller.scope())

    async def set_rewards(
        self,
        caller: Caller,
        values: Values,
        roles: set[int],
        hidden: list[int],
        confirmed: int | None,
    ) -> ServerSettings:
        """`roles` are those that the server still has, and `hidden` the channels out of view.

        `confirmed` is the digest of the question that the manager has answered, if any.
        """

        def edit(before: ServerSettings) -> ServerSettings:
            after = replace(before, rewards=edit_rewards(before.rewards.keeping(roles), values))
            new_roles = [id for id in after.rewards.role_ids if id not in before.rewards.role_ids]
            question = MustConfirm(after, new_roles, sorted(hidden))
            if new_roles and hidden and question.digest != confirmed:
                raise question
            return after

        return (await self.edit(caller, edit))[0]

    async def drop_deleted_channels(self, server_id: int, exists: Callable[[int], object]) -> None:
        listed = (await self.casino.settings(server_id)).channels
        deleted = {id for id in listed if id != NO_CHANNEL and not exists(id)}

        def change(unit: UnitOfWork) -> None:
            settings = server_settings.get(unit, server_id)
            kept = tuple(id for id in settings.channels if id not in deleted)
            if settings.channels and not kept:
                kept = (NO_CHANNEL,)
            settings = unit.put(server_settings.ref(server_id), replace(settings, channels=kept))
            after = server_settings.dump_settings(settings)
            server_log.record(unit, server_id, Event.CHANNEL_DELETED, after=after)

        if deleted:
            await self.database.write(change, Scope((server_id,)))

    async def adjust(
        self, caller: Caller, person: Person, text: str, reason: str, *, take: bool
    ) -> Adjusted:
        def change(unit: UnitOfWork) -> Adjusted:
            server_id = caller.server_id
            settings = server_settings.get(unit, server_id)
            # Chips that an import gave to a bot can be taken.
            if not (take and accounts.find(unit, server_id, person.id)):
                person.check_is_human()
            account = open_account(unit, server_id, person)
            staked = list(_out_of_reach(unit, account)) if take else []
            if staked and not account.wallet:
                raise Refused(" ".join([_("That player's wallet is empty."), *staked]))
            amount = _read_adjustment(text, caller.notation, account, settings, take=take)
            note = one_line(reason, LONGEST_REASON)
            if take:
                ledger.transfer(unit, account, -amount, Kind.TAKE, note)
            else:
                account.check_room(amount)
                ledger.transfer(unit, account, amount, Kind.GRANT, note)
            event = Event.TAKE if take else Event.GRANT
            record = partial(server_log.record_action, unit, caller, event, person)
            record(amount=amount, balance=account.worth, reason=note)
            return Adjusted(Paid(settings, account, amount), note, staked)

        return await self.database.write(change, caller.scope())

    async def close_table(self, caller: Caller, player_id: int | None = None) -> list[TableView]:
        """Call off the round at the channel's shared table, or wherever that player has chips.

        A damaged table is cleared, and has nothing to show.
        """
        here = [caller.table(solo=False)]
        if player_id:
            player = caller._replace(person=Person(player_id, ""))
            here[:0] = [player.table(solo=True), player.private_table]

        def change(unit: ExclusiveUnitOfWork) -> list[TableView]:
            server_id = caller.server_id
            record = partial(server_log.record_action, unit, caller, Event.CLOSE)
            if not set(clear_damaged_tables(unit, server_id, here)).isdisjoint(here):
                record(channel=caller.channel_id)
                return []
            elsewhere = tables_of(unit, server_id, player_id) if player_id else []
            for table_id in (*here, *elsewhere):
                stored = unit.get(tables.ref(table_id))
                if stored and stored.table.round and player_id in (None, *stored.table.stakes()):
                    record(channel=table_id.channel_id)
                    return close_tables(unit, [table_id])
            raise Refused(
                _("That player is in no round that I can call off.")
                if player_id
                else _("No round is in play there. For a solo or private table, name its player.")
            )

        return await self.database.write_exclusively(change, caller.scope())

    async def new_season(
        self, caller: Caller, ending: int
    ) -> tuple[ServerSettings, list[TableView]]:
        """Live stakes go back first, so that the archive counts each chip once."""

        def change(unit: ExclusiveUnitOfWork) -> tuple[ServerSettings, list[TableView]]:
            server_id = caller.server_id
            settings = server_settings.get(unit, server_id)
            if settings.season != ending:
                raise Refused(_("That season has already ended, so nothing changed."))
            closed = call_off_stakes(unit, server_id)
            settings = replace(settings, season=ending + 1)
            unit.put(server_settings.ref(server_id), settings)
            season_ended(unit, server_id, ending)
            unit.execute(leaderboards.archive_worths, server_id, ending)
            unit.execute(balances.reset, server_id, settings.starting_chips, unit.now)
            server_log.record_action(unit, caller, Event.SEASON, season=ending + 1, last=ending)
            return settings, closed

        return await self.database.write_exclusively(change, caller.scope())


def call_off_stakes(
    unit: ExclusiveUnitOfWork, server_id: int, whose: Callable[[Account], bool] | None = None
) -> list[TableView]:
    """Call off each round, tournament and purchase, or only those with such a player's chips."""
    closed = []
    clear_damaged_tables(unit, server_id)
    for table_id in unit.read(tables.with_stakes, server_id):
        if not table_id.tournament_id:
            player_ids = tables.get(unit, table_id).table.stakes()
            if not whose or any(whose(accounts.get(unit, server_id, id)) for id in player_ids):
                closed += close_tables(unit, [table_id])
    for tournament in entries.live(unit, server_id):
        payers = (account for _entrant, account in entries.entries_of(unit, tournament))
        if tournament.is_on and (not whose or (tournament.fee and any(map(whose, payers)))):
            closed += entries.call_off(unit, tournament, Stage.CANCELLED)
    call_off_purchases(unit, server_id, whose)
    return closed


def _out_of_reach(unit: UnitOfWork, account: Account) -> Iterator[str]:
    """Say where the chips are that a take cannot reach, and what would free them."""
    held = unit.read(holds.held_of, account)
    if on_tables := account.staked - held:
        yield _(
            "They have {staked} on a table. Wait for the round to end, or name them in "
            "/casino close to call it off."
        ).format(staked=format_amount(on_tables))
    if held:
        yield _(
            "They have {held} held for a duel, a tournament or a role, until that is settled."
        ).format(held=format_amount(held))


def _read_adjustment(
    text: str, notation: Notation, account: Account, settings: ServerSettings, *, take: bool
) -> Chips:
    read = partial(read_out_of, text=text, settings=settings, notation=notation)
    if amount := read(0):  # Only a share of the wallet comes to nothing here.
        return amount
    if not take:
        words = _("A grant needs a number, such as 500 or 1k, and {typed} is not one.")
        raise Refused(words.format(typed=excerpt(text)))
    if not account.worth:
        raise Refused(_("That player has nothing to take."))
    # A share is rounded down to whole chips, but "all" must leave no half chip behind.
    if amount := account.wallet if read(CHIP) == CHIP else read(account.wallet):
        return amount
    raise Refused(_("That share of the wallet comes to less than 1, so nothing moved."))
