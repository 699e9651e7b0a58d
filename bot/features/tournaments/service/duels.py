"""Offering, accepting and declining a duel. Once accepted, it runs as any tournament does."""

from collections.abc import Iterable

from cachetools import TTLCache

from bot.core import access
from bot.core.accounts import open_account
from bot.core.amounts import read_out_of
from bot.core.caller import Caller, Person
from bot.core.casino import Casino
from bot.core.refusal import Refused
from bot.core.service import Service
from bot.features.tournaments.service import entries
from bot.features.tournaments.service.tournaments import (
    POSTING_SECONDS,
    OwnTable,
    Scoreboard,
    check_may_enter,
    find,
    is_nothing,
    not_your_duel,
    own_table,
)
from bot.ui.i18n import _
from bot.ui.text import money, name
from domain.chips import Chips
from domain.economy.accounts import Account
from domain.economy.server_settings import ServerSettings
from domain.tournament import DUEL_HANDS, DUEL_SECONDS, OFFER_SECONDS, Stage
from storage import accounts, breaks, server_settings, tournaments
from storage.db.unit_of_work import ExclusiveUnitOfWork
from storage.tournaments import Named, StoredTournament

_QUIET_SECONDS = 600  # An offer pings nobody if one this recent was not accepted.
_MOST_OFFERS = 10_000


class Duels(Service):
    def __init__(self, casino: Casino) -> None:
        super().__init__(casino)
        # For a challenger and a rival, this holds the id of the latest offer.
        self._offers = TTLCache[tuple[int, int], int](_MOST_OFFERS, _QUIET_SECONDS, self.clock.now)

    async def offer(self, caller: Caller, rival: Person, stake: str) -> Scoreboard:
        caller.check_in_server()
        if rival.id == caller.person.id:
            raise Refused(_("You can't duel yourself. Pick another player."))
        rival.check_is_human()

        def change(unit: ExclusiveUnitOfWork) -> Scoreboard:
            settings, now = server_settings.get(unit, caller.server_id), unit.now
            access.check_channel(settings, caller)
            _check_may_duel(unit, caller)
            access.check_other(unit, caller.server_id, rival.id)
            if (unit.get(breaks.ref(rival.id)) or 0) > now:
                # That someone is on a break is theirs to tell.
                raise Refused(_("That player can't be challenged right now. Pick another player."))
            account = open_account(unit, caller.server_id, caller.person)
            duel = StoredTournament(
                id=caller.request_id,
                server_id=caller.server_id,
                channel_id=caller.channel_id,
                rules=settings.rules,
                seconds=DUEL_SECONDS,
                hands=DUEL_HANDS,
                is_duel=True,
                rival_id=rival.id,
                starts_at=now + OFFER_SECONDS,
                ticked_at=now,
            )
            if not is_nothing(stake):
                duel.fee = read_out_of(account.wallet, stake, settings, caller.notation)
            # A rival with no account has all of the room, so the challenger has no more.
            both = filter(None, [account, accounts.find(unit, caller.server_id, rival.id)])
            _check_gift_room(duel.fee, both, settings, now)
            entrant = entries.enter(unit, duel, account)
            duel.due = now + POSTING_SECONDS
            unit.put(tournaments.ref(duel.id), duel)
            return Scoreboard(duel, settings, [Named(account.name, entrant)])

        board = await self.database.write_exclusively(change, caller.scope())
        pair = caller.person.id, rival.id
        last_id, self._offers[pair] = self._offers.get(pair), board.tournament.id
        accepted = tournaments.entrant_ref(last_id or 0, rival.id)
        is_repeat = last_id is not None and not await self.database.read(accepted.read)
        return board._replace(is_quiet=is_repeat)

    async def accept(self, caller: Caller, duel_id: int) -> OwnTable:
        """It takes back any offer of the caller's own.

        A second tap, or the challenger's once play has begun, only opens their table.
        """

        def change(unit: ExclusiveUnitOfWork) -> OwnTable:
            duel, now = find(unit, caller, duel_id), unit.now
            entrant = unit.get(tournaments.entrant_ref(duel_id, caller.person.id))
            if entrant and duel.stage is Stage.PLAYING:
                return own_table(unit, duel, entrant)
            if duel.rival_id != caller.person.id:
                raise Refused(not_your_duel())
            own = entries.duel_of(unit, caller.server_id, caller.person.id)
            if own and own.stage is Stage.OPEN:
                entries.call_off(unit, own, Stage.WITHDRAWN)
            _check_may_duel(unit, caller)
            (challenger_id,) = unit.read(tournaments.entrant_ids, duel_id)
            access.check_other(unit, caller.server_id, challenger_id)
            account = open_account(unit, caller.server_id, caller.person)
            both = [account, accounts.get(unit, caller.server_id, challenger_id)]
            settings = server_settings.get(unit, caller.server_id)
            _check_gift_room(duel.fee, both, settings, now)
            # Either player may win the stake, so it takes up room under both caps until the bell.
            for each in both if duel.fee else ():
                each.receive_gift(duel.fee, settings, now)
            duel.gifts_day = account.gifts_day
            duel.move_to(Stage.PLAYING, now)
            return own_table(unit, duel, entries.enter(unit, duel, account))

        return await self.database.write_exclusively(change, caller.scope())

    async def decline(self, caller: Caller, duel_id: int) -> None:
        """The challenger may take the offer back in the same way."""

        def change(unit: ExclusiveUnitOfWork) -> None:
            duel = find(unit, caller, duel_id)
            has_entered = unit.get(tournaments.entrant_ref(duel_id, caller.person.id))
            if not (has_entered or duel.rival_id == caller.person.id):
                raise Refused(not_your_duel())
            if duel.stage is Stage.PLAYING:
                raise Refused(_("That duel has begun. Press Enter to play your hands."))
            entries.call_off(unit, duel, Stage.WITHDRAWN if has_entered else Stage.DECLINED)

        await self.database.write_exclusively(change, caller.scope())


def _check_may_duel(unit: ExclusiveUnitOfWork, caller: Caller) -> None:
    check_may_enter(unit, caller)
    if entries.duel_of(unit, caller.server_id, caller.person.id):
        raise Refused(_("You are already in a duel. Finish it, or decline your own offer."))


def _check_gift_room(
    stake: Chips, players: Iterable[Account], settings: ServerSettings, now: float
) -> None:
    room, who = min((each.gift_room(settings, now), each.name) for each in players)
    if stake <= room:
        return
    if not settings.gift_cap:
        words = _("Winning a duel counts as a gift, and gifts are off. You can still duel for 0.")
    elif room:
        words = _(
            "Winning a duel counts as a gift, and {name} can receive only {room} more today. "
            "Duel for that or less."
        )
    else:
        words = _(
            "Winning a duel counts as a gift, and {name} can receive no more today. You can "
            "still duel for 0."
        )
    raise Refused(words.format(name=name(who), room=money(room, settings.currency)))
