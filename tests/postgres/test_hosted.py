"""PostgreSQL as hosts offer it: behind PgBouncer, with TLS, and with options in the URL."""

import asyncio
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.hosting.opening import open_casino
from domain import Move, chips
from storage.db.errors import DatabaseProblem
from tests.support.command_line import blackjack
from tests.support.loopback.waiting import until
from tests.support.players import deal, play, worth

CONFIG = """
[databases]
casino = host={url.host} port={port} dbname={url.database} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen_port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
client_tls_sslmode = allow
client_tls_key_file = ours.key
client_tls_cert_file = ours.pem
"""


def make_certificate(name):
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test "
        f"-addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
    )
    subprocess.run(command.split(), check=True, capture_output=True)
    Path(f"{name}.key").chmod(0o644)


@pytest.fixture
async def pooled(database_url, tmp_path, monkeypatch):
    """The URL of a PgBouncer in transaction mode."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "These tests need the pgbouncer package."
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, log = make_url(database_url), tmp_path / "pgbouncer.log"
    password = f"password={url.password}" if url.password else ""
    config = CONFIG.format(url=url, port=url.port or 5432, password=password, listen_port=port)
    Path("pgbouncer.ini").write_text(config)
    make_certificate("ours")
    tmp_path.chmod(0o755)
    user = "nobody" if os.geteuid() == 0 else None  # PgBouncer refuses to run as root.
    with (
        log.open("w") as output,
        subprocess.Popen([program, "pgbouncer.ini"], stderr=output, user=user) as process,
    ):
        try:
            await until(lambda: "process up" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            monkeypatch.setenv("DATABASE_URL", address := f"postgres://me@127.0.0.1:{port}/casino")
            yield address
        finally:
            process.kill()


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
        "pgbouncer=true&connect_timeout=10&application_name=blackjack",
    ],
)
async def test_the_usual_options_are_accepted(pooled, options, monkeypatch, caplog):
    monkeypatch.setenv("SSL_CERT_FILE", "ours.pem")
    async with open_casino(f"{pooled}?{options}") as casino:
        assert (await casino.audit()).faults == []
    assert ("cannot do channel binding" in caplog.text) == ("channel_binding" in options)


@pytest.mark.parametrize(
    "options", ["sslmode=verify-full&sslrootcert=other.pem", "sslrootcert=system"]
)
async def test_a_server_that_the_root_certificate_does_not_vouch_for_is_refused(pooled, options):
    make_certificate("other")
    with pytest.raises(DatabaseProblem, match="certificate verify failed"):
        async with open_casino(f"{pooled}?{options}"):
            pass
