"""What a first start meets: the application's settings, a previous bot, and a bad network."""

import asyncio
import logging
import socket
import ssl
import subprocess
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest
from aiohttp import web
from discord.http import Route

from bot.discord_ui.connection import connect
from bot.features.coach.service.coach import Coach
from bot.settings import BadSettings
from tests.support.clocks import ManualClock
from tests.support.loopback.errors import Fault
from tests.support.loopback.in_process import WatchedBot, running
from tests.support.loopback.process import run_to_end
from tests.support.loopback.tables import deal, stack, worth
from tests.support.loopback.waiting import until

LAUNCH = {"id": "9", "type": 4, "name": "launch", "description": "Launch", "handler": 2}


def scopes(*names):
    return {"oauth2_install_params": {"scopes": list(names), "permissions": "0"}}


@pytest.fixture(autouse=True)
def log_everything(caplog):
    caplog.set_level(logging.INFO, "bot")


async def test_an_endpoint_url_stops_the_start_for_good(discord, tmp_path):
    discord.application["interactions_endpoint_url"] = "https://example.invalid/hook"
    status, output = await run_to_end(discord, tmp_path, "bot")
    assert (status, "empty that field" in output.splitlines()[-1]) == (78, True)
    assert "Traceback" not in output


@pytest.mark.parametrize(
    ("settings", "cure"),
    [
        ({"integration_types_config": {"0": scopes("applications.commands")}}, "scope `bot`"),
        ({"install_params": scopes("applications.commands")["oauth2_install_params"]}, "`bot`"),
        ({"integration_types_config": {"1": scopes("applications.commands")}}, "tick Guild"),
        ({"bot_require_code_grant": True}, "Code Grant"),
        ({"integration_types_config": {"0": scopes("applications.commands", "bot")}}, None),
        ({"integration_types_config": {"0": {}}}, None),
    ],
)
async def test_a_setting_that_spoils_invites_is_named(discord, casino, caplog, settings, cure):
    discord.application |= settings
    async with running(discord, casino):
        warnings = [
            record.getMessage()
            for record in caplog.records
            if record.levelno == logging.WARNING and record.name.startswith("bot")
        ]
    assert [cure in warning for warning in warnings] == ([True] if cure else [])


async def test_an_entry_point_stays_in_the_list_and_causes_no_second_sync(discord, casino):
    discord.syncs.append([LAUNCH])
    for _ in range(2):
        async with running(discord, casino):
            listed = {command["name"]: command for command in discord.syncs[-1]}
    assert ("blackjack" in listed, listed["launch"]["handler"], len(discord.syncs)) == (True, 2, 2)


async def test_options_that_another_program_changed_are_put_back_at_the_next_start(discord, casino):
    def bet():
        return next(each for each in discord.syncs[-1] if each["name"] == "blackjack")["options"][0]

    async with running(discord, casino):
        bet()["type"] = 4
    async with running(discord, casino):
        assert bet()["type"] == 3


async def test_a_bot_without_commands_does_not_claim_to_deal_and_tries_again(
    discord, casino, caplog
):
    discord.fault = lambda method, path: Fault(status=503) if method == "PUT" else None
    async with running(discord, casino) as bot:
        await until(lambda: "may be missing" in caplog.text)
        assert "Dealing" not in caplog.text
        discord.fault = lambda *_: None
        await bot.pass_time(60)
        assert len(discord.syncs) == 1


@pytest.mark.parametrize("options", [{"bet": 500}, {"bet": "500"}, {"amount": 500}, {}])
async def test_a_command_that_a_previous_bot_left_in_a_server_is_refused_and_removed(
    discord, bot, casino, alice, channel, options
):
    discord.guild_commands[channel.guild_id] = [{"name": "blackjack"}]
    leftover = discord.slash(alice, channel, "blackjack", deliver=False, **options)
    leftover._payload["data"]["guild_id"] = str(channel.guild_id)
    assert "out of date" in (await leftover.deliver().result()).text
    await until(lambda: discord.guild_commands[channel.guild_id] == [])
    assert (await casino.audit()).transfers == 0

    await stack(casino, channel, "10 10 10 9")
    await discord.press(alice, await deal(discord, alice, channel, "500"), "Stand").result()
    assert await worth(casino, channel, alice) == 1500


@pytest.mark.parametrize(
    ("command", "options"),
    [("blackjack", {"bet": 500}), ("blackjack", {"amount": "500"}), ("casino rules", {"x": 1})],
)
async def test_a_global_command_with_other_options_is_refused(
    discord, bot, casino, alice, channel, command, options
):
    assert "out of date" in (await discord.slash(alice, channel, command, **options).result()).text
    assert (await casino.audit()).transfers == 0


class Pauses(ManualClock):
    """It records each pause, which lasts until the test ends it."""

    def __init__(self):
        super().__init__()
        self.asked = asyncio.Queue()

    async def sleep(self, seconds):
        self.asked.put_nowait(seconds)
        await super().sleep(0)


@asynccontextmanager
async def connecting(discord, casino):
    casino[Coach].keep_grading = lambda shards: asyncio.sleep(0)
    pauses = Pauses()
    async with WatchedBot(casino) as bot:
        task = asyncio.create_task(connect(bot, discord.token, pauses))
        yield bot, pauses, task
        task.cancel()


@asynccontextmanager
async def answering(status, certificate=None):
    """Point discord.py at a server on this machine that gives one answer to everything."""

    async def answer(_):
        return web.Response(status=status, text="<html>error code: 1015</html>")

    runner = web.ServerRunner(web.Server(answer))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=certificate).start()
    scheme = "https" if certificate else "http"
    with patch.object(Route, "BASE", f"{scheme}://127.0.0.1:{runner.addresses[0][1]}/api/v10"):
        yield
    await runner.cleanup()


async def test_a_network_that_is_not_up_yet_is_waited_for(discord, casino, caplog):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        async with connecting(discord, casino) as (bot, pauses, _):
            with patch.object(Route, "BASE", f"http://127.0.0.1:{closed.getsockname()[1]}/api/v10"):
                for expected in (1, 2, 4, 8, 16, 32, 60, 60):
                    pauses.wake()
                    assert await pauses.asked.get() == expected
            pauses.wake()
            await until(bot.is_ready)
    assert "Check the network" in caplog.text
    assert "Unclosed" not in caplog.text


@pytest.mark.parametrize(
    ("status", "pause", "words"),
    [(429, 3600, "has banned"), (403, 3600, "has banned"), (503, 1, "discordstatus.com")],
)
async def test_a_ban_or_an_outage_is_named_and_waited_out(
    discord, casino, caplog, status, pause, words
):
    async with connecting(discord, casino) as (bot, pauses, _):
        async with answering(status):
            assert await pauses.asked.get() == pause
        pauses.wake()
        await until(bot.is_ready)
    assert words in caplog.text
    assert "Check the network" not in caplog.text


async def test_missing_certificates_are_named(discord, casino):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), check=True, capture_output=True)
    untrusted = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    untrusted.load_cert_chain("cert.pem", "key.pem")
    async with answering(200, untrusted), connecting(discord, casino) as (_, _, task):
        with pytest.raises(BadSettings, match=r"Install Certificates\.command"):
            await task


async def test_a_crash_loop_stops_short_of_the_limit_at_which_the_token_is_reset(discord, casino):
    discord.session_limit = {"remaining": 20, "reset_after": 7_200_000}
    async with connecting(discord, casino) as (bot, pauses, _):
        assert (await pauses.asked.get(), discord.gateway.identifies) == (7200, [])
        pauses.wake()
        await until(bot.is_ready)
