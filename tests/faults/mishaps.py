"""Each thing that goes wrong. One lasts for a step of the simulation, which it wraps."""

import asyncio
import resource
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

from domain.views import Phase
from tests.support.loopback.errors import Fault
from tests.support.loopback.waiting import until

BUSY_SECONDS = 0.1  # how long the simulation's bot waits for a lock
_OUTAGE_SECONDS = 50
_HUNG_SECONDS = 1

MISHAPS = []
# After these, each interaction must still get an answer.
HARMLESS = set()


def mishap(*, harmless=False):
    def register(function):
        MISHAPS.append(wrapped := asynccontextmanager(function))
        if harmless:
            HARMLESS.add(wrapped)
        return wrapped

    return register


@mishap(harmless=True)
async def repeated(run):
    run.deliveries += run.rng.choices(run.deliveries, k=len(run.deliveries))
    yield


@mishap()
async def replayed(run):
    run.deliveries += [act for act in run.crowd.acts[-60:] if act.interaction.callback]
    yield


@mishap(harmless=True)
async def reordered(run):
    run.rng.shuffle(run.deliveries)
    run.held_back += run.deliveries[::2]
    del run.deliveries[::2]
    yield


@mishap()
async def crash_before_commit(run):
    def hang_then_crash():
        time.sleep(0.05)  # an answer that did not wait for the commit would get out
        run.life.crash()
        raise OSError("the bot has crashed")

    run.life.on_commit = _on_some_call(run, hang_then_crash)
    yield


@mishap()
async def crash_after_commit(run):
    run.life.on_commit = _on_some_call(run, run.life.crash)
    yield


@mishap()
async def crash_after_a_call(run):
    run.fault = _on_some_call(run, lambda: run.life.crash() or Fault(status=400, after=True))
    yield


@mishap(harmless=True)
async def full_disk(run):
    """The system refuses each write to a file, from some commit on."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    run.life.on_commit = _on_some_call(
        run, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    )
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@mishap(harmless=True)
async def locked_database(run):
    with closing(sqlite3.connect(run.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        seconds = BUSY_SECONDS * run.rng.uniform(0.3, 2.5)
        release = asyncio.get_running_loop().call_later(seconds, other.rollback)
        yield
        release.cancel()


@mishap(harmless=True)
async def slow_calls(run):
    rng = run.rng
    run.fault = lambda: Fault(delay=rng.choice((0, 0.01, 0.08)), after=rng.random() < 0.5)
    yield


@mishap(harmless=True)
async def rate_limits(run):
    run.fault = _a_few(run, lambda: Fault(status=429))
    yield


@mishap(harmless=True)
async def server_errors(run):
    """Half of them come after the call has had its effect, and the bot has had to defer."""
    rng = run.rng
    run.fault = _a_few(
        run, lambda: Fault(rng.choice((0, 0.08)), rng.choice((500, 502)), after=rng.random() < 0.5)
    )
    yield
    run.witness.excuse_strays()  # discord.py sends a follow-up again, and so there are two


@mishap()
async def outage(run):
    run.fault = lambda: Fault(status=503)
    yield


@mishap()
async def expired_tokens(run):
    run.fault = _on_some_call(run, run.discord.expire_tokens)
    yield


@mishap()
async def deleted_message(run):
    if pressed := [act.pressed for act in run.deliveries if act.pressed]:
        run.fault = _on_some_call(run, run.rng.choice(pressed).delete)
    yield


@mishap()
async def deleted_channel(run):
    channel = run.rng.choice([each for each in run.crowd.channels if not each.parent])
    run.discord.delete_channel(channel)
    run.crowd.add_thread(run.crowd.add_channel(channel.guild))
    yield


@mishap()
async def closed_thread(run):
    thread = run.rng.choice([each for each in run.crowd.channels if each.parent])
    if run.rng.random() < 0.5:
        run.discord.delete_channel(thread)
    else:
        run.discord.archive(thread)
        run.witness.archived.add(thread)
    run.crowd.add_thread(thread.parent)
    yield


@mishap(harmless=True)
async def lost_permissions(run):
    channel = run.rng.choice([each for each in run.crowd.channels if not each.parent])
    sending = ("send_messages", "send_messages_in_threads")
    run.discord.deny(channel, *run.rng.choice((("view_channel",), sending)))
    yield


@mishap()
async def removed_from_server(run):
    run.discord.remove_bot(run.rng.choice(run.crowd.channels).guild)
    run.crowd.add_server()
    yield


@mishap(harmless=True)
async def gateway_resumed(run):
    run.discord.gateway.reconnect()
    yield
    await _reconnected(run)


@mishap()
async def gateway_lost(run):
    run.discord.gateway.reconnect(resumable=False)
    for act in run.deliveries:
        act.interaction.deliver()
    run.deliveries = []
    yield
    await _reconnected(run)


@mishap(harmless=True)
async def silent_gateway(run):
    """Presses are made, but the bot hears of them only after each clock should have run out."""
    async with _no_timeouts(run):
        with run.discord.gateway.silent():
            await run.life.bot.pass_time(_OUTAGE_SECONDS)
        yield


@mishap(harmless=True)
async def long_write_outage(run):
    def refuse():
        raise OSError("the disk is gone")

    async with _no_timeouts(run):
        run.life.on_commit = refuse
        await run.life.bot.pass_time(_OUTAGE_SECONDS)
        run.life.on_commit = lambda: None
        yield


@mishap(harmless=True)
async def long_api_outage(run):
    """The gateway works, but no press is made and each call fails."""
    async with _no_timeouts(run):
        run.fault = lambda: Fault(status=503)
        await run.life.bot.pass_time(_OUTAGE_SECONDS)
        run.fault = lambda: None
        yield


@mishap()
async def stalled_bodies(run):
    """Some calls get headers and nothing more. Each is given up, and no lock stays held."""
    run.fault = _a_few(run, lambda: Fault(stalls=True))
    with patch("bot.discord_ui.pacing._HUNG_SECONDS", _HUNG_SECONDS):
        yield
    run.witness.excuse_strays()  # On a busy machine, a call that did arrive may be given up too.


@mishap(harmless=True)
async def heavy_requests(run):
    """Each must be served or refused, and none may cost another player an answer."""
    channel = run.rng.choice(run.crowd.channels)
    run.deliveries[:0] = [run.crowd.ask_much(channel) for _ in range(12)]
    yield


@mishap(harmless=True)
async def clock_jump(run):
    run.witness.excuse_strays()  # A long jump makes the bot forget an id that it could not store.
    run.clock.jump(run.rng.choice((-1, 1)) * run.rng.choice((5, 60, 3600, 86_400)))
    yield


@asynccontextmanager
async def _no_timeouts(run):
    """No seat whose clock would have run out during an outage may be timed out for that."""
    start, waiting = run.clock.now(), set()
    for round_id, stored in run.witness.live_rounds().items():
        if not run.discord.gateway.has_servers_beside(stored.id.server_id):
            continue  # Such a shard only waits for the presses that were held up.
        for player_id, state in stored.table.round.seat_states.items():
            is_playing = stored.table.round.phase is Phase.PLAYING
            if is_playing and start + 10 < state.deadline < start + _OUTAGE_SECONDS:
                waiting.add((round_id, player_id))
    waiting -= run.witness.timed_out()
    yield
    run.tally["clocks saved"] += len(waiting)
    lost = waiting & run.witness.timed_out()
    assert not lost, f"These seats timed out in an outage: {lost}"


async def _reconnected(run):
    shards, uptime = run.discord.shard_count, run.life.bot.uptime
    await until(lambda: len(run.discord.gateway.shards) == len(uptime.shards.ids) == shards)


def _on_some_call(run, happen):
    """A function that makes it happen, on one of its first three calls."""
    is_due = iter([False] * run.rng.randrange(3) + [True])
    return lambda: happen() if next(is_due, False) else None


def _a_few(run, fault):
    """Never so many that discord.py would give up on a call."""
    are_due = iter(run.rng.sample([True, False], counts=[4, 6], k=10))
    return lambda: fault() if next(are_due, False) else None
