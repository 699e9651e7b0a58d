"""What must hold, checked from outside the bot: Discord's messages against the stored rows."""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from functools import lru_cache

from bot.discord_ui.taps import SECOND_TAP_SECONDS
from bot.features.tables.service.delivery import message_of
from bot.ui.text import signed
from domain.cards import parse_cards
from domain.chips import chips
from domain.side_bet import PAYS, side_hand
from domain.views import HIDDEN
from storage.ledger import Kind
from storage.tables import TableId, load_snapshot
from tests.faults.crowd import MOVES
from tests.support.loopback.interactions import DEFERRED_UPDATE
from tests.support.loopback.tables import (
    cards_of,
    is_betting,
    is_entrants_table,
    is_frame,
    is_private_table,
    is_table,
    nets_of,
    round_of,
    table_of,
)

_CARDS_DRAWN = {"Hit": 1, "Double": 1, "Split": 2}
_BETTING = ("blackjack", "Join", "Play again", "Deal", "½", "×2", "Typed bet")
_BETTING += ("Back to the shared table",)
_CONFIRMATIONS = (
    "You get",
    "** gets ",
    "You paid",
    "I am holding your",
    "** gives ",
    "You reset",
    "is banned from the casino",
    "You are in with",
    "is for the next round",
    "back in your wallet",
    "the winners are paid",
    "ny fees went back",
    "You granted",
    "You took",
    "You began season",
    "Entries open here",
)
_ENTERING = ("tournament", "Enter", "Accept", "Open my table")
_INVALID_MESSAGE = (50006, 50035)

_table = lru_cache(1000)(load_snapshot)


def is_final(message):
    return not is_betting(message) and bool(nets_of(message) or "No round" in message.text)


def _shows_round_in_play(message, stored):
    """While bets are taken, a table's buttons name the round before."""
    round = stored.table.round
    if round.game:
        return round_of(message) == round.id
    return is_betting(message) and table_of(message) == stored.id


def _is_only_acknowledged(press):
    return press.callback == DEFERRED_UPDATE and not press.reply


def _as_key(cards):
    return frozenset((name, *sorted(held)) for name, held in cards.items())


def _may_post(channel):
    return getattr(channel.bot_permissions, channel.permission_to_send)


def private_replies(interaction):
    sent = (interaction.message, *interaction.followups)
    return [
        each for each in sent if each and each.ephemeral and not each.deleted and not is_table(each)
    ]


def refusals_of(press):
    """A private table that has since moved is a private message with no round, but no refusal."""
    return [each for each in private_replies(press) if each is not press.pressed]


class Witness:
    def __init__(self, discord, file, trace=None):
        self._trace = trace
        self._versions = {}  # It holds the newest that each message has shown.
        self._newest = {}  # It holds each table's newest sight since the last check.
        self._faults = []
        self._discord = discord
        self._file = file
        self._sights = defaultdict(list)  # It holds each state of each message, by its round.
        self._unnamed = []  # These are the sights of results whose round no button names.
        self._tables_shown = {}  # It holds the table that each message has shown.
        self._taps = defaultdict(list)  # It holds each user's presses, and when they were sent.
        self._strays = set()
        self.archived = set()  # a new message reopens such a thread, but its old ones stay as left
        discord.watch = self._see

    def is_open(self, channel):
        has_bot = not channel.guild or channel.guild.has_bot
        return has_bot and not channel.deleted and channel not in self.archived

    def live_rounds(self):
        return {each.table.round.id: each for each in self._tables() if each.table.round}

    def timed_out(self):
        """Return the round and the player of each seat that the clock has stood."""
        settled = self._rows("SELECT round_id, user_id, decisions FROM seats")
        return {
            (round_id, user_id)
            for round_id, user_id, decisions in settled
            if ["stand", True] in [decision[1:] for decision in json.loads(decisions)]
        } | {
            (round_id, user_id)
            for round_id, stored in self.live_rounds().items()
            for user_id, state in stored.table.round.seat_states.items()
            if state.timed_out
        }

    def next_bell(self):
        """Return when the first tournament that has two players will end, if there is one."""
        ((ends_at,),) = self._rows(
            "SELECT min(ends_at) FROM tournaments t WHERE stage = 'playing' AND NOT is_duel "
            "AND (SELECT count(*) FROM entrants WHERE tournament_id = t.id AND hands) > 1"
        )
        return ends_at

    def has_work_left(self):
        if self._rows("SELECT id FROM tournaments WHERE stage IN ('scheduled', 'open', 'playing')"):
            return True
        has_round = any(each.table.round or each.delivery.unshown for each in self._tables())
        return has_round or self._rows("SELECT 1 FROM role_grants WHERE due IS NOT NULL")

    def excuse_strays(self):
        """For when the bot could not learn or store a message's id, or retire an old message."""
        stored = {message_of(each.delivery, id) for id, each in self.live_rounds().items()}
        stored |= {result.message_id for each in self._tables() for result in each.delivery.unshown}
        unfinished = [each for each in self._messages() if not is_final(each)]
        self._strays |= {each.id for each in unfinished} - stored
        for round_id, table in self.live_rounds().items():
            # A press on a newer stray makes that one the table, and leaves the stored one behind.
            message_id = message_of(table.delivery, round_id) or 0
            if any(
                each.id > message_id and _shows_round_in_play(each, table) for each in unfinished
            ):
                self._strays.add(message_id)

    def note_sent(self, acts, now):
        for act in acts:
            if act.pressed:
                self._taps[act.interaction.user].append((now, act.interaction))

    def check_answered(self, acts):
        for what, interaction, _ in acts:
            assert interaction.callback, f"{what} {interaction.id} got no answer"
            assert (
                interaction.modal or interaction.message.deleted or not interaction.message.loading
            ), f"{what} {interaction.id} was left thinking"

    def check_ignored_were_second_taps(self, acts, now):
        """Return how many taps were ignored. One that followed no other has been lost."""

        def is_ignored(tap):
            return _is_only_acknowledged(tap) and tap.id not in receipts

        receipts = self._receipts()
        ignored = [act for act in acts if act.pressed and is_ignored(act.interaction)]
        for what, interaction, pressed in ignored:
            if is_entrants_table(pressed) and pressed.text != pressed.live.text:
                continue  # It may have come after the bell, whose edit is then its only answer.
            assert any(
                0 <= now - sent_at < SECOND_TAP_SECONDS and not (sent_at == now and is_ignored(tap))
                for sent_at, tap in self._taps[interaction.user]
            ), f"{what} {interaction.id} was ignored, but was no second tap"
        return len(ignored)

    def check_moves_counted(self, acts):
        """A move that was shown took effect, and one that was refused did not."""
        receipts = self._receipts()
        for what, interaction, pressed in acts:
            refusals = refusals_of(interaction)
            if what not in MOVES or _is_only_acknowledged(interaction):
                continue
            # At an entrant's table, a late press may be answered by the new cards alone.
            if refusals or not is_entrants_table(pressed):
                assert (interaction.id in receipts) != bool(refusals), (
                    f"{what} {interaction.id}: {refusals or 'not refused, and not stored'}"
                )

    def check_shown_is_stored(self):
        """For just after a kill, when no later move can have made up for a lost one."""
        stored = {each.id: each.table.version for each in self._tables()}
        for table_id, sight in self._newest.items():
            assert sight.version <= stored.get(table_id, 0), (
                f"Version {sight.version} was shown, but {stored.get(table_id)} is stored: {sight}"
            )
        self._newest.clear()

    def check_up_to_date(self, tables):
        for stored in tables:
            channel, round = self._discord.channels.get(stored.id.channel_id), stored.table.round
            if channel and self._is_reachable(channel) and not stored.id.is_private:
                message_id = message_of(stored.delivery, round.id)
                if any(each.id == message_id and is_frame(each) for each in channel.messages):
                    continue  # The round before it has a second left to show.
                shown = [
                    each
                    for each in channel.messages
                    if _shows_round_in_play(each, stored)
                    and (each.id not in self._strays or each.id == message_id)
                ]
                if not (shown or _may_post(channel)):
                    continue  # it has no message, and the bot may not send one
                assert shown and shown[-1].version == round.version, (
                    f"Round {round.id} is at version {round.version}, but shows as {shown}"
                )

    def check_all(self, acts):
        """For when each deadline has passed."""
        seats = defaultdict(dict)
        for round_id, user_id, net, hands in self._rows(
            "SELECT round_id, user_id, net, hands FROM seats UNION ALL "
            "SELECT round_id, user_id, net, hands FROM tournament_hands"
        ):
            name = self._discord.users[user_id].name
            assert name not in seats[round_id], f"Round {round_id} paid {name} twice"
            cards = [card for hand in json.loads(hands) for card in hand[0].split()]
            seats[round_id][name] = (cards, net)
        assert not self._faults, self._faults[0]
        self._check_chips()
        self._check_challenges()
        self._check_side_bets()
        self._check_roles()
        self._check_entries()
        self._check_calls()
        self._check_imports_and_deletions(acts)
        self._check_each_effect_once(acts, seats)
        self._name_rounds(seats)
        self._check_nothing_shown_was_lost(seats)
        self._check_messages_ended()
        invalid = [each for each in self._discord.refusals if each.code in _INVALID_MESSAGE]
        assert not invalid, f"Discord refused a message: {invalid[0]}"

    def _check_challenges(self):
        """Each player's last finished try has paid once, for its score."""
        for user_id, score, paid in self._rows(
            "SELECT a.user_id, score, (SELECT total(amount) FROM transfers t WHERE "
            "t.user_id = a.user_id AND kind = 'challenge' AND at >= finished_at) "
            "FROM challenge_attempts a JOIN challenge_scores s ON s.user_id = a.user_id"
        ):
            assert paid == score * chips(20), f"User {user_id} got {paid} for a score of {score}"

    def _check_chips(self):
        expected = Counter()
        for server_id, user_id, amount in self._rows(
            "SELECT server_id, user_id, net FROM seats UNION ALL "
            "SELECT e.server_id, user_id, e.prize - fee FROM entrants e "
            "JOIN tournaments t ON t.id = tournament_id WHERE place AND e.hands UNION ALL "
            "SELECT server_id, user_id, iif(target = 'wallet', amount, -amount) FROM transfers "
            "WHERE kind IN ('daily', 'top-up', 'gift', 'reset', 'purchase', "
            "'grant', 'take', 'season', 'challenge') UNION ALL "
            # An import opens the account, in place of the starting chips.
            f"SELECT server_id, user_id, amount - {chips(1000)} FROM transfers "
            "WHERE kind = 'import'"
        ):
            expected[server_id, user_id] += amount
        for server_id, user_id, wallet, staked in self._rows(
            "SELECT server_id, user_id, wallet, staked FROM accounts"
        ):
            assert not staked, f"A stake of user {user_id} was neither settled nor refunded"
            off = wallet - chips(1000) - expected[server_id, user_id]
            assert not off, f"The wallet of user {user_id} is {signed(off)} off what they won"

    def _check_side_bets(self):
        """Each is paid by its cards, and is part of its seat's net. A split moves the cards."""
        for round_id, bet, side, side_net, net, insurance, hands, dealer in self._rows(
            "SELECT round_id, bet, side, side_net, net, insurance, seats.hands, dealer_cards "
            "FROM seats JOIN rounds r ON r.id = round_id WHERE side"
        ):
            hands, where = json.loads(hands), f"The side bet of round {round_id}"
            assert side <= bet, f"{where} is above its main bet"
            rest = net - side_net - sum(hand[3] for hand in hands)
            assert rest in (-insurance, 2 * insurance), f"{where} is not in the net"
            if len(hands) == 1:
                line = side_hand(*parse_cards(hands[0][0])[:2], parse_cards(dealer)[0])
                assert side_net == side * PAYS.get(line, -1), f"{where} paid {side_net}"

    def _check_roles(self):
        """Each buyer has the role and has paid once, or has neither. No price is still held."""
        unsettled = self._rows(
            "SELECT server_id, user_id, note FROM transfers WHERE kind LIKE 'purchase%' "
            "GROUP BY 1, 2, 3 HAVING sum(iif(kind = 'purchase-hold', amount, -amount))"
        )
        assert not unsettled, f"A price was not paid or released exactly once: {unsettled}"
        paid = self._rows(
            "SELECT server_id, user_id, note, count(*) FROM transfers WHERE kind = 'purchase' "
            "GROUP BY 1, 2, 3"
        )
        for guild in self._discord.guilds.values():
            held = {
                (guild.id, user.id, str(role.id), 1)
                for role in guild.roles.values()
                for user in role.holders
                if not role.permissions.manage_roles
            }
            bought = {row for row in paid if row[0] == guild.id}
            # A bot that was removed cannot learn whether its last call got through.
            is_fair = bought == held if guild.has_bot else bought <= held
            assert is_fair, f"Roles and payments differ: {bought ^ held}"

    def _check_entries(self):
        """Each entrant paid once, and then had one refund or else their prize, if any."""
        due = Counter()
        for id, user_id, stage, fee, prize, hands in self._rows(
            "SELECT t.id, user_id, stage, fee, e.prize, e.hands FROM entrants e "
            "JOIN tournaments t ON t.id = tournament_id"
        ):
            end = "entry-spent" if stage == "finished" and hands else "entry-refund"
            amounts = {"entry": fee, end: fee, "prize": prize}
            due.update((id, user_id, kind, amount) for kind, amount in amounts.items() if amount)
        made = Counter(
            self._rows(
                "SELECT round_id, user_id, kind, amount FROM transfers "
                "WHERE kind LIKE 'entry%' OR kind = 'prize'"
            )
        )
        assert made == due, f"Entrants miss {due - made}, and should not have {made - due}"

    def count_calls(self):
        """A call to play is known by its button, and a call for entries by its time."""
        return Counter(
            each.buttons.get("Open my table", each.text)
            for channel in self._discord.channels.values()
            for each in channel.messages
            if "Entries are open" in each.text or "Open my table" in each.buttons
        )

    def _check_calls(self):
        calls = self.count_calls()
        assert set(calls.values()) <= {1}, f"A call was made twice: {calls.most_common(1)}"

    def _check_imports_and_deletions(self, acts):
        """These leave no receipt. Each is for a new player, and so makes one transfer at most."""
        moved, pressed = self.count_transfers(), Counter(act.what for act in acts)
        answered = [act.interaction for act in acts if act.interaction.reply]
        imported = sum("Imported the balance" in each.reply.text for each in answered)
        assert imported <= moved["import transfers"] <= pressed["Import"], "An import is off"
        assert moved["closing transfers"] <= pressed["Delete it all"], "An account closed twice"
        gone = {(each.user.id,) for each in answered if "Your data is deleted" in each.reply.text}
        assert gone.isdisjoint(self._rows("SELECT user_id FROM accounts")), "A deletion was lost"

    def _check_each_effect_once(self, acts, seats):
        receipts, done, drawn = self._receipts(), Counter(), Counter()
        for what, interaction, pressed in acts:
            if interaction.id in receipts:
                done[what] += not (pressed and is_entrants_table(pressed))  # It moves no wallet.
                if what in MOVES:
                    drawn[round_of(pressed), interaction.user.name] += _CARDS_DRAWN.get(what, 0)
            elif reply := interaction.reply:
                is_lost = any(words in reply.text for words in _CONFIRMATIONS)
                # A refused press redraws an offer, so only the command's answer confirms one.
                is_lost |= what == "duel" and "Accept" in reply.buttons
                is_lost |= what in _ENTERING and is_entrants_table(reply)
                assert not is_lost, f"{what} {interaction.id} was answered, then lost: {reply}"
        for round_id, players in seats.items():
            for name, (cards, _) in players.items():
                assert len(cards) == 2 + drawn[round_id, name], (
                    f"In round {round_id}, {name} drew {drawn[round_id, name]} and holds {cards}"
                )
        moved = Counter(
            what for (what,) in self._rows("SELECT iif(kind = 'stake', note, kind) FROM transfers")
        )
        assert moved["bet"] <= sum(done[what] for what in _BETTING), "A bet was taken twice"
        done["daily"] += done["Daily chips"]
        done["Insurance"] += done["Even money"] + done["Insurance / Even money"]
        done["Buy"] = done["Buy Gold"] + done["Buy Silver"]
        once = {"daily": "daily", "Top up": "top-up", "Buy": "purchase-hold"}
        once |= {"casino grant": "grant", "casino take": "take"}
        once |= {what: what.lower() for what in ("Double", "Split", "Insurance")}
        for what, kind in once.items():
            assert moved[kind] == done[what], f"{done[what]} × {what}, {moved[kind]} transfers"
        assert moved["reset"] <= done["Reset"], "A reset was made without its confirmation"
        assert moved["gift"] == 2 * done["give"], f"{done['give']} gifts, {moved['gift']} transfers"

    def _name_rounds(self, seats):
        """Find the round of each result that names none, by its cards and what it paid."""
        by_result = defaultdict(list)
        for round_id, dealer in self._rows("SELECT id, dealer_cards FROM rounds"):
            cards = {name: cards for name, (cards, _) in seats[round_id].items()}
            by_result[_as_key(cards | {"Dealer": dealer.split()})].append(round_id)
        for sight in self._unnamed:
            found = by_result[_as_key(cards_of(sight))]
            assert found or (is_entrants_table(sight) and self._was_called_off(sight)), (
                f"A result was shown, then lost: {sight}"
            )
            for round_id in found[:1]:
                self._sights[round_id].append(sight)

    def _check_nothing_shown_was_lost(self, seats):
        dealers = dict(self._rows("SELECT id, dealer_cards FROM rounds"))
        for round_id, sights in self._sights.items():
            for sight in sights:
                shown = cards_of(sight)
                if "Dealer" not in shown:
                    continue
                assert round_id in dealers, f"A round was dealt, then lost: {sight}"
                if is_entrants_table(sight) and not seats[round_id]:
                    assert self._was_called_off(sight), f"A tournament's hand was lost: {sight}"
                    continue
                kept = {name: cards for name, (cards, _) in seats[round_id].items()}
                kept["Dealer"] = [*dealers[round_id].split(), HIDDEN]
                for name, cards in shown.items():
                    assert Counter(cards) <= Counter(kept.get(name, ())), (
                        f"{name} saw {cards} in round {round_id}, but has {kept.get(name)}"
                    )
                if nets_of(sight):
                    paid = {name: signed(net) for name, (_, net) in seats[round_id].items()}
                    assert nets_of(sight) == paid, f"{paid} was paid for {sight}"

    def _check_messages_ended(self):
        for message in self._messages():
            if self._is_reachable(message.channel) and message.id not in self._strays:
                assert is_final(message), (
                    f"Round {round_of(message)} is over, but message {message.id} shows {message}"
                )
        private = {
            (each.id.channel_id, each.id.owner_id) for each in self._tables() if each.id.is_private
        }
        for round_id, channel_id, user_id in self._rows(
            "SELECT round_id, channel_id, user_id FROM seats"
        ):
            channel, sights = self._discord.channels.get(channel_id), self._sights[round_id]
            if (channel_id, user_id) in private and all(each.ephemeral for each in sights):
                continue  # A crash loses the only token that reaches a private table.
            if channel and self._is_reachable(channel) and not any(each.deleted for each in sights):
                assert any(map(nets_of, sights)), f"Nobody saw the result of round {round_id}"

    def _was_called_off(self, table):
        """A message that has never had a button may be of any tournament in its server."""
        table_id = self._tables_shown.get(table.id)
        which = (
            f"id = {table_id.tournament_id}"
            if table_id
            else f"server_id = {table.channel.guild_id}"
        )
        return ("cancelled",) in self._rows(f"SELECT stage FROM tournaments WHERE {which}")

    def count_play(self):
        """Count what is stored of each kind of play."""
        private = {id for id, sights in self._sights.items() if any(map(is_private_table, sights))}
        rounds = {id for (id,) in self._rows("SELECT round_id FROM seats")}
        counts = Counter({"rounds": len(rounds), "private rounds": len(rounds & private)})
        counts["frames"] = sum(any(map(is_frame, sights)) for sights in self._sights.values())
        counts.update(
            what
            for (what,) in self._rows(
                "SELECT stage || iif(is_duel, ' duels', ' tournaments') FROM tournaments UNION ALL "
                "SELECT 'entries to bookings' FROM entrants "
                "JOIN tournaments t ON t.id = tournament_id WHERE ping_id UNION ALL "
                "SELECT iif(is_duel, 'duel hands', 'tournament hands') FROM tournament_hands "
                "JOIN tournaments t ON t.id = tournament_id UNION ALL "
                "SELECT 'side bets' FROM seats WHERE side UNION ALL "
                "SELECT 'side bets won' FROM seats WHERE side_net > 0 UNION ALL "
                "SELECT iif(kind = 'purchase', 'purchases', 'refunded purchases') FROM transfers "
                "WHERE kind IN ('purchase', 'purchase-release')"
            )
        )
        return counts

    def count_moves(self, acts):
        receipts = self._receipts()
        return sum(what in MOVES and interaction.id in receipts for what, interaction, _ in acts)

    def count_transfers(self):
        counts = dict(self._rows("SELECT kind, count(*) FROM transfers GROUP BY 1"))
        return {f"{kind} transfers": counts.get(kind, 0) for kind in Kind}

    def _is_reachable(self, channel):
        return self.is_open(channel) and channel.bot_permissions.view_channel

    def _see(self, message):
        if self._trace:
            self._trace.add("shown", message.id, message.version, message.copy())
        if not is_table(message) or "Daily challenge" in message.text:  # Its cards are no round's.
            return
        sight = message.copy()
        (self._sights[round_of(sight)] if round_of(sight) else self._unnamed).append(sight)
        table_id = table_of(sight) or self._tables_shown.get(sight.id)
        self._tables_shown[sight.id] = table_id
        if is_frame(sight) and (nets_of(sight) or is_entrants_table(sight)):
            self._faults.append(f"A frame gave its result away, or was in a tournament: {sight}")
        if table_id and sight.version >= self._newest.get(table_id, sight).version:
            self._newest[table_id] = sight
        if message.version < self._versions.get(message.id, 0):
            self._faults.append(f"An edit went back to {message}")
        self._versions[message.id] = message.version
        if is_private_table(message) and not message.ephemeral:
            self._faults.append(f"A private table was shown in public: {message}")

    def _messages(self):
        channels = self._discord.channels.values()
        return [each for channel in channels for each in channel.messages if is_table(each)]

    def _receipts(self):
        return {id for (id,) in self._rows("SELECT id FROM receipts")}

    def _tables(self):
        rows = self._rows("SELECT id, snapshot FROM tables")
        return [_table(TableId.parse(id), snapshot) for id, snapshot in rows]

    def _rows(self, query):
        # A connection that could write would tidy up after a kill, which is the bot's job.
        with closing(sqlite3.connect(f"{self._file.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(query).fetchall()
