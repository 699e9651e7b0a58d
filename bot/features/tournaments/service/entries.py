"""A tournament's real chips: holding each fee, and paying or refunding it at the end.

What must see every entrant takes an exclusive unit of work, whose queries miss no row.
"""

from dataclasses import dataclass
from typing import TypeAlias

from bot.core import milestones, server_log
from bot.core.caller import Person
from bot.core.refusal import Refused
from bot.core.server_log import Event
from bot.features.rewards.service.awards import tournament_ended
from bot.features.tables.service.delivery import TableView
from bot.features.tables.service.repair import clear_damaged_tables
from bot.features.tables.service.table_change import TableChange, close_tables
from bot.ui.i18n import _
from bot.ui.text import money, when
from domain.economy.accounts import Account
from domain.errors import Refusal
from domain.stats.milestones import Milestone
from domain.tournament import MOST_ENTRANTS, Entrant, Stage, award
from storage import accounts, leaderboards, ledger, server_settings, tables, tournaments
from storage.db.unit_of_work import ExclusiveUnitOfWork, UnitOfWork
from storage.ledger import Kind
from storage.tables import TableId
from storage.tournaments import StoredTournament

_Entry: TypeAlias = tuple[Entrant, Account]

# No request makes a repeat, so its id is that of the one before, dated a day later.
_DAY_OF_IDS = 86_400_000 << 22
_REPEATED = (
    *("server_id", "channel_id", "name", "rules", "seconds", "hands"),
    *("fee", "prize", "repeat_days", "first_at", "ping_id"),
)


@dataclass(eq=False)
class StillPlaying(Refusal):
    """Data cannot be deleted before the bell, or its owner could enter with a fresh stack."""

    ends_at: float

    def __str__(self) -> str:
        words = _("You are in a tournament or a duel that ends {when}. Try again then.")
        return words.format(when=when(self.ends_at))


def enter(unit: UnitOfWork, tournament: StoredTournament, account: Account) -> Entrant:
    """The fee is held like a stake, so it counts towards the player's worth."""
    if tournament.entrants >= MOST_ENTRANTS:
        raise Refused(_("This tournament is full. You can still play /blackjack."))
    if account.wallet < tournament.fee:
        currency = server_settings.get(unit, tournament.server_id).currency
        has, needs = money(account.wallet, currency), money(tournament.fee, currency)
        words = _("You have {has}, and taking part costs {needs}. Try /daily.")
        raise Refused(words.format(has=has, needs=needs))
    ledger.transfer(unit, account, tournament.fee, Kind.ENTRY, round_id=tournament.id)
    tournament.entrants += 1
    tournament.note_change()
    is_early = tournament.stage is Stage.OPEN
    entrant = Entrant(tournament.id, tournament.server_id, account.user_id, is_early=is_early)
    return unit.put(tournaments.entrant_ref(tournament.id, account.user_id), entrant)


def ring_bell(unit: ExclusiveUnitOfWork, tournament: StoredTournament) -> list[TableView]:
    """Stand the live hands and pay the winners. Return the tables that have changed."""
    entries, stood = entries_of(unit, tournament), []
    for table_id in _tables_in_play(unit, tournament, entries):
        change = TableChange(unit, table_id)
        change.table.time_out(change.context)
        stood += change.finish()
    unit.flush()
    ranked = unit.read(tournaments.ranked, tournament, unit.now)
    contenders = {entrant.user_id for _name, entrant in ranked if entrant.hands}
    if len(contenders) < 2:
        return stood + call_off(unit, tournament, Stage.UNPLAYED)
    for entrant, account in entries:
        if not entrant.hands:
            _refund(unit, tournament, account)
    award(tournament, [entrant for entrant, _account in entries], contenders)
    for entrant, account in [entry for entry in entries if entry[0].hands]:
        rival_id = min(contenders - {entrant.user_id}) if tournament.is_duel else None
        for kind, amount in (Kind.ENTRY_SPENT, tournament.fee), (Kind.PRIZE, entrant.prize):
            ledger.transfer(unit, account, amount, kind, round_id=tournament.id, other_id=rival_id)
    entries.sort(key=lambda entry: entry[0].place or 0)
    (_settle_duel if tournament.is_duel else _honour_winners)(unit, tournament, entries)
    _close(unit, tournament, Stage.FINISHED)
    return stood


def call_off(
    unit: ExclusiveUnitOfWork, tournament: StoredTournament, why: Stage
) -> list[TableView]:
    """Refund each fee. Return the tables that have changed."""
    entries = entries_of(unit, tournament)
    closed = close_tables(unit, _tables_in_play(unit, tournament, entries))
    for _entrant, account in entries:
        ledger.transfer(unit, account, tournament.fee, Kind.ENTRY_REFUND, round_id=tournament.id)
        if tournament.is_duel and tournament.stage is Stage.PLAYING:
            _release_gift_cap(tournament, account)
    _close(unit, tournament, why)
    return closed


def call_off_offers_to(unit: ExclusiveUnitOfWork, server_id: int, user_id: int) -> None:
    for duel in live(unit, server_id):
        if duel.rival_id == user_id:
            call_off(unit, duel, Stage.CANCELLED)


def withdraw(unit: ExclusiveUnitOfWork, account: Account) -> None:
    """Refund the entries of a player whose rows are about to be erased."""
    for tournament in live(unit, account.server_id, account.user_id):
        if tournament.stage is Stage.PLAYING:
            raise StillPlaying(tournament.ends_at)
        if tournament.is_duel:
            call_off(unit, tournament, Stage.WITHDRAWN)
        else:
            _refund(unit, tournament, account)


def live(
    unit: ExclusiveUnitOfWork, server_id: int, user_id: int | None = None
) -> list[StoredTournament]:
    """Return the server's tournaments and duels that are not over, ready to be changed."""
    unit.flush()
    found = unit.read(tournaments.live, server_id, user_id=user_id)
    return [unit.get(tournaments.ref(each.id)) or each for each in found]


def duel_of(unit: ExclusiveUnitOfWork, server_id: int, user_id: int) -> StoredTournament | None:
    """Return the duel that the player is playing, or the one that they have offered."""
    return next((each for each in live(unit, server_id, user_id) if each.is_duel), None)


def entries_of(unit: UnitOfWork, tournament: StoredTournament) -> list[_Entry]:
    server_id, user_ids = tournament.server_id, unit.read(tournaments.entrant_ids, tournament.id)
    refs = [tournaments.entrant_ref(tournament.id, user_id) for user_id in user_ids]
    unit.prefetch([*refs, *(accounts.ref(server_id, user_id) for user_id in user_ids)])
    entrants = filter(None, map(unit.get, refs))
    return [(entrant, accounts.get(unit, server_id, entrant.user_id)) for entrant in entrants]


def _refund(unit: UnitOfWork, tournament: StoredTournament, account: Account) -> None:
    """Take one fee out of the pool. Its player no longer counts among the entrants."""
    ledger.transfer(unit, account, tournament.fee, Kind.ENTRY_REFUND, round_id=tournament.id)
    tournament.entrants -= 1
    tournament.note_change()


def _close(unit: UnitOfWork, tournament: StoredTournament, stage: Stage) -> None:
    tournament.move_to(stage, unit.now)
    if tournament.repeat_days:
        zone = server_settings.get(unit, tournament.server_id).timezone
        following = StoredTournament(
            **{name: getattr(tournament, name) for name in _REPEATED},
            id=tournament.id + _DAY_OF_IDS,
            stage=Stage.SCHEDULED,
            starts_at=tournament.next_start(unit.now, zone),
            due=unit.now,
        )
        unit.put(tournaments.ref(following.id), following)


def _honour_winners(unit: UnitOfWork, tournament: StoredTournament, entries: list[_Entry]) -> None:
    server_id, settings = tournament.server_id, server_settings.get(unit, tournament.server_id)
    for entrant, account in entries:
        if entrant.place == 1:
            leaderboards.score_title(unit, account, settings.season)
            milestones.award(unit, account.server_id, account.user_id, Milestone.TITLE)
        if prize := entrant.prize:
            server_log.record(unit, server_id, Event.PRIZE, None, _who(account), amount=prize)
    tournament_ended(unit, server_id, tournament.id)


def _settle_duel(unit: UnitOfWork, duel: StoredTournament, entries: list[_Entry]) -> None:
    """A stake that is lost has the same effects as a gift."""
    (first, winner), (_second, loser) = entries
    _release_gift_cap(duel, loser)
    if first.prize == duel.fee:
        _release_gift_cap(duel, winner)
    else:
        loser.gift_sent_at = unit.now
        who = _who(loser), _who(winner)
        server_log.record(unit, duel.server_id, Event.DUEL_WON, *who, amount=duel.fee)


def _who(account: Account) -> Person:
    return Person(account.user_id, account.name)


def _tables_in_play(
    unit: ExclusiveUnitOfWork, tournament: StoredTournament, entries: list[_Entry]
) -> list[TableId]:
    playing = [entrant for entrant, _account in entries if entrant.staked]
    if playing:
        clear_damaged_tables(unit, tournament.server_id)
    table_ids = list(map(tournaments.table_of, playing))
    unit.prefetch(map(tables.ref, table_ids))
    return table_ids


def _release_gift_cap(duel: StoredTournament, account: Account) -> None:
    """The stake was counted as a gift to both players, but at most one of them receives it."""
    if account.gifts_day == duel.gifts_day:
        account.gifts_received = max(account.gifts_received - duel.fee, 0)
