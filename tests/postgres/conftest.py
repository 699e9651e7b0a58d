import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from sqlalchemy import make_url

from tests.conftest import POSTGRES
from tests.support.certificates import make_certificate
from tests.support.loopback.server import Loopback
from tests.support.loopback.tables import add_deck
from tests.support.loopback.waiting import until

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
client_tls_ca_file = ours.pem
client_tls_key_file = ours.key
client_tls_cert_file = ours.pem
"""


@pytest.fixture(autouse=True)
def needs_postgres():
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL names no server")


@pytest.fixture
async def discord():
    async with Loopback(shard_count=2) as discord:
        add_deck(discord)
        yield discord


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
