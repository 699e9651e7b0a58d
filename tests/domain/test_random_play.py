"""Random moves, legal or not, under random rules, with what must hold after each."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace

from domain import Card, Face, Hand, Move, Refusal, Rules, chips
from domain.rules import ALLOWED
from domain.table.proof import check
from domain.table.round import Cancelled
from domain.table.table import Table
from domain.table.view import view_round
from domain.views import Phase
from tests.domain import scorer
from tests.domain.table.harness import Harness, hands_of, reloaded, snapshot

SEEDS = range(28)
STEPS = 80


def test_random_play_keeps_each_promise():
    seen = Counter()
    for seed in SEEDS:
        try:
            RandomPlay(seed, seen).run()
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    outcomes = {"blackjack", "win", "push", "lose", "bust", "surrender"}
    refusals = {"IllegalMove", "NotEnoughChips", "NotSeated", "SeatDone"}
    rare = {"1 seats", "7 seats", "4 hands", "ran dry", "timed out", "cancelled"}
    assert {*Move, *outcomes, *refusals, *rare} <= seen.keys()


class RandomPlay:
    def __init__(self, seed, seen):
        self.rng = rng = random.Random(seed)
        self.seen = seen
        self.players = range(1, seed % 7 + 2)
        # An honest shoe seldom brings a resplit.
        pairs = " ".join(rng.choices(["A", "8", "8", "8", "3", "K", "10"], k=600))
        self.harness = Harness(pairs if seed % 3 == 0 else None, seed=seed)
        self.change_rules()
        self.unit = {player: chips(rng.choice([60, 400, 5000])) for player in self.players}
        self.harness.wallets.update(self.unit)
        self.moves = defaultdict(list)
        self.scored = 0

    def run(self):
        harness = self.harness
        actions = [self.move, self.bet, self.wait, self.take_back, self.change_rules, self.close]
        for _ in range(STEPS):
            if harness.table.round:
                self.rng.choices(actions, [160, 12, 8, 3, 2, 1])[0]()
            else:
                self.bet()
            self.check()
        # Left alone, the round in play and the one that waits both come to an end.
        for _ in range(12):
            if harness.table.round:
                harness.wait(max(harness.table.round.next_deadline - harness.now, 0))
                self.check()
        assert harness.table.round is None and not harness.table.stakes()
        for shoe in harness.retired:
            check(harness.proof(shoe))

    def change_rules(self):
        choices = [f"{name}={self.rng.choice(allowed)}" for name, allowed in ALLOWED.items()]
        settings = self.rng.sample(choices, self.rng.randint(2, len(choices)))
        if self.rng.random() < 0.3:
            settings += ["decks=1", "penetration=85"]
        self.harness.settings = replace(self.harness.settings, rules=Rules().changed(settings))

    def bet(self):
        harness, amount = self.harness, self.rng.choice([10, 15, 25, 33])
        players = [
            player
            for player in self.players
            if harness.wallets[player] >= chips(amount) and not harness.table.waiting_bet(player)
        ]
        if players:
            harness.bet(*players, amount=amount)

    def wait(self):
        self.harness.wait(self.rng.choice([1, 10, 20, 45]))

    def take_back(self):
        with suppress(Refusal):
            self.harness.step(Table.take_back, self.rng.choice(self.players))

    def close(self):
        self.harness.step(Table.cancel, Cancelled.CLOSED)

    def move(self):
        harness, rng, view = self.harness, self.rng, self.harness.view
        if view.phase is Phase.BETTING:
            harness.post(view.id)
            self.wait()
            return
        seat = rng.choice([seat for seat in view.game.seats if seat.moves])
        player, move = seat.player_id, "split" if "split" in seat.moves else rng.choice(seat.moves)
        if rng.random() < 0.25:
            player, move = rng.choice([*self.players, 99]), rng.choice(list(Move))
        is_legal, place = self.judge(view.game, player, move)
        before, twin = snapshot(harness.table), self.twin()
        with suppress(Refusal):
            twin.play(view.id, player, Move(move), harness.context._replace(new_seed=bytes))
        try:
            harness.play(player, move)
        except Refusal as refusal:
            assert not is_legal
            assert snapshot(harness.table) == before and not harness.table.events
            self.seen[type(refusal).__name__] += 1
        else:
            assert is_legal
            self.moves[view.id, player].append((move, place))
            self.seen[move] += 1
        if all(table.round and table.round.id == view.id for table in (twin, harness.table)):
            twin.shoe.order = twin.shoe.order[::-1]
            assert view_round(twin, twin.round, harness.settings) == harness.view

    def twin(self):
        """The same table with another hole card, which agrees with the peek."""
        table = reloaded(self.harness.table)
        dealer = table.round.game.dealer
        others = ["2S", "6H", "9D"] + ["KC"] * (table.round.phase is Phase.INSURANCE)
        hole = Card.parse(self.rng.choice(others))
        hole.face = Face.DOWN
        dealer.hand = Hand([dealer.hand[0], hole])
        return table

    def judge(self, game, player, move):
        """Whether the scorer allows the move, and the place of the hand that would make it."""
        seat = next((seat for seat in game.seats if seat.player_id == player), None)
        if seat is None:
            return False, 0
        price = {"double": seat.bet, "split": seat.bet, "insurance": seat.bet / 2}.get(move, 0)
        if price > self.harness.wallets[player]:
            return False, 0
        if game.phase is Phase.INSURANCE:
            return seat.insurance is None and move in ("insurance", "no insurance"), 0
        for place, hand in enumerate(seat.hands):
            if hand.is_active:
                return move in scorer.allowed(hand.cards, len(seat.hands), game.rules), place
        return False, 0

    def check(self):
        harness, table = self.harness, self.harness.table
        for ended in harness.ended[self.scored :]:
            self.score(ended)
        self.scored = len(harness.ended)

        stakes = table.stakes()
        for player, worth in self.unit.items():
            assert harness.wallets[player] >= 0
            assert harness.wallets[player] + stakes.get(player, 0) == worth

        assert snapshot(table) == snapshot(harness.live)
        if table.round:
            assert harness.view == view_round(harness.live, harness.live.round, harness.settings)
        if table.round and table.round.game:
            assert held(table.round.game) == Counter(table.shoe.dealt_this_round)
        if table.shoe and table.shoe.seed:
            deal = Counter(table.shoe.order[: 52 * table.shoe.decks])
            assert list(deal.values()) == [table.shoe.decks] * 52

    def score(self, ended):
        round, game = ended.round, ended.round.game.view()
        assert held(round.game) == Counter(ended.cards)
        if round.cancelled:
            self.seen["cancelled"] += 1
            return
        dealer, must_draw = game.dealer.cards, False
        for seat in game.seats:
            hands, moves = [hand.cards for hand in seat.hands], self.moves[round.id, seat.player_id]
            net = seat.bet * scorer.bets_won(hands, moves, dealer, game.rules)
            assert seat.net == net
            self.unit[seat.player_id] += net
            must_draw |= scorer.needs_dealer(hands, moves)
            self.seen.update([f"{len(hands)} hands", *(hand.outcome for hand in seat.hands)])
        for count in range(2, len(dealer) + 1):
            draws = must_draw and scorer.dealer_draws(dealer[:count], game.rules)
            assert draws == (count < len(dealer))
        self.seen[f"{len(game.seats)} seats"] += 1
        self.seen.update(["ran dry"] * round.ran_dry)
        self.seen.update("timed out" for turn in round.seat_states.values() if turn.timed_out)


def held(game):
    return Counter(card for hand in hands_of(game) for card in hand)
