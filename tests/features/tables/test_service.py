import asyncio
from collections import Counter

import pytest

from bot.core.casino import Casino
from bot.features.economy.service.economy import Economy
from bot.features.fairness.service import Proofs
from bot.features.management.service import Management
from bot.features.stats.service import Statistics
from bot.features.tables.service.tables import Tables
from bot.hosting.opening import open_casino
from domain import Move, chips
from domain.cards import parse_cards
from domain.errors import NotEnoughChips, Refusal
from domain.rules import Rules
from domain.table.proof import check
from domain.table.round import Downtime
from domain.views import Phase
from storage.db.database import open_database
from storage.db.writer import Repeated
from tests.support.players import ALICE, BOB, SERVER, by, deal, play, worth
from tests.support.settings import set_settings


def successes(results):
    assert not [r for r in results if isinstance(r, Exception) and not isinstance(r, Refusal)]
    return [result for result in results if not isinstance(result, Refusal)]


async def test_a_request_has_its_effect_once(casino):
    view, caller = await deal(casino, "2 9 3 K 2 2"), by(ALICE)
    hits = [casino[Tables].play(caller, view.table_id, view.id, Move.HIT) for _ in range(2)]
    assert len(successes(await asyncio.gather(*hits, return_exceptions=True))) == 1
    with pytest.raises(Repeated):
        await casino[Tables].play(caller, view.table_id, view.id, Move.HIT)
    assert (await casino[Tables].look(view.table_id)).game.seats[0].hands[0].total == 7


async def test_two_processes_that_race_pay_one_stand_once(casino, database_url):
    view = await deal(casino, "10 10 10 9")
    async with open_database(database_url) as database:
        both = (casino, Casino(database, casino.clock))
        stands = [play(one, view, Move.STAND) for one in both * 25]
        assert len(successes(await asyncio.gather(*stands, return_exceptions=True))) == 1
    assert await worth(casino) == chips(1100)


async def test_two_processes_that_race_lose_no_update(casino, database_url):
    async def grant_often(one):
        for _ in range(20):
            await one[Management].adjust(by(BOB), ALICE, "1", "test", take=False)

    async with open_database(database_url) as database:
        await asyncio.gather(grant_often(casino), grant_often(Casino(database, casino.clock)))
    assert await worth(casino) == chips(1040)


async def test_a_stake_is_held_from_the_deal(casino):
    await deal(casino, "5 9 4 K", bet="all")
    with pytest.raises(NotEnoughChips):
        await casino[Tables].bet(by(ALICE, channel=2), "10")
    with pytest.raises(NotEnoughChips):
        await casino[Economy].give(by(ALICE), BOB, "1")
    assert await worth(casino) == chips(1000)


async def test_a_stand_at_the_very_deadline_settles_once(casino, clock):
    view, started = await deal(casino, "10 10 10 9"), clock.time
    clock.time += 45
    both = (casino[Tables].tick(view.table_id, Downtime(started)), play(casino, view, Move.STAND))
    successes(await asyncio.gather(*both, return_exceptions=True))
    assert await worth(casino) == chips(1100)


async def test_between_shuffles_no_card_comes_twice_from_one_deck(casino):
    await set_settings(casino, by(ALICE), rules=Rules(decks=1))
    for _ in range(30):
        view = (await casino[Tables].bet(by(ALICE))).round
        while view.phase is not Phase.OVER:
            is_offer = view.phase is Phase.INSURANCE
            view = await play(casino, view, Move.NO_INSURANCE if is_offer else Move.STAND)

    proofs = await casino[Proofs].with_all_proofs(list)

    assert len({proof.seed for proof in proofs}) == len(proofs) >= 3
    for proof in proofs:
        check(proof)
        dealt = Counter(parse_cards(" ".join(round.cards for round in proof.rounds)))
        assert len(dealt) >= 39
        assert set(dealt.values()) == {1}
    found = await casino[Proofs].fairness(by(BOB), proofs[0].hash[:8].upper())
    assert found.proof == proofs[0]


async def test_a_round_that_a_manager_closed_stays_in_its_shoes_proof(casino):
    await set_settings(casino, by(ALICE), rules=Rules(penetration=0))
    view = (await casino[Tables].bet(by(ALICE)._replace(request_id=1))).round  # no natural
    await casino[Management].close_table(by(BOB, view.table_id.channel_id))
    proof = (await casino[Proofs].fairness(by(ALICE))).proof
    check(proof)
    assert len(proof.rounds) == 1
    assert (await casino[Statistics].page(SERVER, ALICE.id)).results.hands == 0


async def test_a_real_casino_draws_a_new_secret_seed_for_each_shoe(database_url):
    seeds = []
    for channel in (1, 2):  # The casino is opened twice, so a seeded generator would repeat too.
        async with open_casino(database_url) as casino:
            await set_settings(casino, by(ALICE), rules=Rules(penetration=0))
            for _ in range(3):
                view = (await casino[Tables].bet(by(ALICE, channel))).round
                if view.phase is not Phase.OVER:
                    await casino[Management].close_table(by(BOB, view.table_id.channel_id))
            seeds = [proof.seed for proof in await casino[Proofs].with_all_proofs(list)]
    assert len(set(seeds)) == 6
    assert all(len(set(bytes.fromhex(seed))) > 16 and len(seed) == 64 for seed in seeds)
