"""PostgreSQL as hosts offer it: behind PgBouncer, with TLS, and with options in the URL."""

import asyncio
import ssl
from pathlib import Path

import pytest

from bot.hosting.opening import open_casino
from domain import Move, chips
from storage.db.errors import DatabaseProblem
from tests.support.certificates import make_certificate
from tests.support.command_line import blackjack
from tests.support.players import deal, play, worth


async def test_play_and_each_command_work_behind_pgbouncer(pooled):
    async def play_in(casino, server):
        for _ in range(3):
            await play(casino, await deal(casino, "10 10 10 9", server=server), Move.STAND)
            assert (await casino.audit()).faults == []
        return await worth(casino, server=server)

    async with open_casino(pooled) as first, open_casino(pooled) as second:
        worths = await asyncio.gather(*map(play_in, [first, second] * 3, range(10, 16)))
    assert worths == [chips(1300)] * 6
    for command in ("audit", "export hands", "backup b.db", "restore b.db", "forget --server 10"):
        status, output = await asyncio.to_thread(blackjack, *command.split())
        assert status == 0, output


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=require&channel_binding=require",
        "sslmode=verify-full&sslrootcert=ours.pem",
        "sslrootcert=system",
        "sslrootcert=system&sslcert=ours.pem&sslkey=ours.key",
        "channel_binding=require&sslrootcert=ours.pem",
        "channel_binding=prefer",
        "pgbouncer=true&connect_timeout=10&application_name=blackjack",
    ],
)
async def test_the_usual_options_are_accepted(pooled, options, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "ours.pem")
    async with open_casino(f"{pooled}?{options}") as casino:
        assert (await casino.audit()).faults == []


async def test_the_systems_certificates_need_not_be_in_a_file(pooled, monkeypatch):
    def load_from_the_store(context, *_):
        context.load_verify_locations(cadata=Path("ours.pem").read_text())

    monkeypatch.setenv("SSL_CERT_FILE", "missing.pem")
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", load_from_the_store)
    async with open_casino(f"{pooled}?sslrootcert=system") as casino:
        assert (await casino.audit()).faults == []


async def test_a_trusted_certificate_of_another_host_is_refused(pooled, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "ours.pem")
    with pytest.raises(DatabaseProblem, match="Hostname mismatch"):
        async with open_casino(
            f"{pooled.replace('127.0.0.1', 'localhost')}?channel_binding=require"
        ):
            pass


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=verify-full&sslrootcert=other.pem",
        "sslrootcert=system",
        "sslmode=require&channel_binding=require",
        "sslmode=disable&channel_binding=require&sslrootcert=other.pem",
    ],
)
async def test_a_server_that_the_root_certificate_does_not_vouch_for_is_refused(pooled, options):
    make_certificate("other")
    with pytest.raises(DatabaseProblem, match=r"certificate verify failed.*sslrootcert=FILE"):
        async with open_casino(f"{pooled}?{options}"):
            pass
