"""A table with a clock and wallets of its own, saved and loaded again after each step."""

import json
from collections import defaultdict
from dataclasses import replace
from hashlib import sha256
from itertools import count

from domain import Move, Rules, Stock, chips
from domain.economy.server_settings import ServerSettings
from domain.table.events import Ended, Refunded, Retired, Staked
from domain.table.proof import DealtRound, Proof
from domain.table.round import Bet, Downtime
from domain.table.shoe import Shoe, seal
from domain.table.table import Context, Table
from domain.table.view import view_round
from storage.formats import to_json
from storage.snapshots import dump_table, load_table
from tests.support.cards import cards

ALICE, BOB, CAROL = 1, 2, 3
START = 1_800_000_000.0


class Harness:
    def __init__(self, stacked=None, *, wallet=1000, owner=0, seed=0, **rules):
        self.settings = ServerSettings(rules=Rules(**rules))
        self.table = Table(is_solo=bool(owner))
        self.last = None
        if stacked:
            self.table.shoe = Shoe.stacked(Stock(cards(stacked), decks=8))
        self.wallets = defaultdict(lambda: chips(wallet))
        self.now = self.awake_since = START
        self.ended, self.retired = [], []
        self._ids = count(10**18)
        self._seeds = (sha256(f"{seed} {number}".encode()).digest() for number in count())

    @property
    def context(self):
        return Context(self.now, self.settings, self.wallets.__getitem__, self._seeds.__next__)

    @property
    def view(self):
        """Of the round in play, or else the last."""
        return view_round(self.table, self.table.round or self.last, self.settings)

    @property
    def seated(self):
        return [seat.player_id for seat in self.view.game.seats]

    def hand(self, player):
        return self.view.game.seats[self.seated.index(player)].hands[0].cards

    def set_rules(self, **rules):
        self.settings = replace(self.settings, rules=Rules(**rules))

    def bet(self, *players, amount=100, computers=(), post=True):
        bets = [
            Bet(next(self._ids), player, f"P{player}", chips(amount), self.now, player in computers)
            for player in players
        ]
        round = self.step(Table.place, bets)
        if post and not round.is_visible:
            self.post(round.id)
        return round.id

    def post(self, round_id):
        self.step(Table.mark_visible, round_id)

    def play(self, player, *moves):
        for move in moves:
            self.step(Table.play, self.view.id, player, Move(move))

    def wait(self, seconds):
        self.now += seconds
        return self.step(Table.tick, downtime=Downtime(self.awake_since))

    def finish(self):
        """Each seat declines insurance and stands."""
        while self.table.round and self.table.round.game:
            seat = next(seat for seat in self.view.game.seats if seat.moves)
            self.play(seat.player_id, "stand" if "stand" in seat.moves else "no insurance")

    def step(self, method, *arguments, **options):
        result = method(self.table, *arguments, self.context, **options)
        for event in self.table.events:
            self._book(event)
        self.live, self.table = self.table, reloaded(self.table)
        return result

    def proof(self, shoe):
        rounds = [
            DealtRound.of(ended.round, " ".join(map(str, ended.cards)))
            for ended in self.ended
            if ended.shoe_id == shoe.id
        ]
        seed, bet_id = shoe.seed, str(shoe.id)
        return Proof(seal(seed), seed.hex(), bet_id, shoe.decks, shoe.sealed_ahead, tuple(rounds))

    def _book(self, event):
        match event:
            case Staked(player, amount):
                self.wallets[player] -= amount
            case Refunded(player, amount):
                self.wallets[player] += amount
            case Retired(shoe):
                self.retired.append(shoe)
            case Ended(round):
                self.last = round
                self.ended += [event] if round.game else []
                for seat in () if round.cancelled else round.game.seats:
                    self.wallets[seat.player.id] += seat.staked + round.game.net(seat.player)


def snapshot(table):
    return to_json(dump_table(table))


def reloaded(table):
    return load_table(json.loads(snapshot(table)), is_solo=table.is_solo)


def hands_of(game):
    return [game.dealer.hand, *(wager.hand for seat in game.seats for wager in seat.wagers)]


def run_dry(harness):
    """Seven seats draw all they can, round after round, until a shoe runs dry and retires."""
    while not (harness.retired and harness.retired[-1].ran_dry):
        harness.bet(*range(1, 8), amount=10)
        while harness.table.round:
            seat = next(seat for seat in harness.view.game.seats if seat.moves)
            move = next(move for move in ("split", "hit", *seat.moves) if move in seat.moves)
            harness.play(seat.player_id, move)
    return harness.retired[-1]
