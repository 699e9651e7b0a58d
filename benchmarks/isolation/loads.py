"""The heavy things that one server can ask for. Each returns a note on how they were answered."""

import asyncio
import time
from collections.abc import Iterable
from itertools import islice, product

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from benchmarks.isolation.scene import Scene
from bot.features.economy.service.economy import Economy
from tests.support.loopback.interactions import COMMAND, Interaction
from tests.support.loopback.redirect import HOST

LOCK_SECONDS = 25

_ATTACHMENT = 11  # This is Discord's number for that type of option.
_NEW_RULES = (
    {"decks": decks, "soft17": soft17, "max_hands": hands}
    for hands, soft17, decks in product((3, 2), ("hit", "stand"), range(1, 9))
)


async def exports(scene: Scene) -> str:
    """16 exports of 50,000 hands"""
    return await _count_files(
        scene.discord.slash(scene.manager, scene.busy, "casino export", what="hands")
        for _ in range(16)
    )


async def my_data(scene: Scene) -> str:
    """Get my data 20 times, with 10,000 rounds"""
    menu = await scene.discord.slash(scene.regular, scene.busy, "privacy").result()
    return await _count_files(
        scene.discord.press(scene.regular, menu, "Get my data") for _ in range(20)
    )


async def stats(scene: Scene) -> str:
    """40 players type /stats"""
    asked = [scene.discord.slash(player, scene.busy, "stats") for player in scene.players]
    for interaction in asked:
        await interaction.result()
    await asyncio.sleep(1)  # A deferred answer that is public comes as a second message.
    charts = sum(
        any(message.files for message in (each.message, *each.followups)) for each in asked
    )
    return f"{charts} of {len(asked)} served"


async def wide_import(scene: Scene) -> str:
    """An import of 3.9 MB, with 9,000 columns and blank lines"""
    header = "user_id,chips," + ",".join(f"c{number}" for number in range(8998))
    data = f"{header}\n7,30\n".encode().ljust(3_900_000, b"\n")

    async def serve(_: web.BaseRequest) -> web.Response:
        return web.Response(body=data)

    async with RawTestServer(serve, host=HOST) as files:
        url = str(files.make_url("/wide.csv"))
        file = {"id": "1", "filename": "wide.csv", "size": len(data), "url": url, "proxy_url": url}
        option = {"name": "file", "type": _ATTACHMENT, "value": "1"}
        command = {
            "id": "1",
            "type": 1,
            "name": "casino",
            "options": [{"name": "import", "type": 1, "options": [option]}],
            "resolved": {"attachments": {"1": file}},
        }
        asked = Interaction(scene.discord, COMMAND, scene.manager, scene.busy, command)
        scene.discord.interactions[asked.token] = asked
        shown = await asked.deliver().result()
    return "previewed" if "Import" in shown.buttons else shown.text


async def rule_changes(scene: Scene) -> str:
    """14 rule changes, each followed by /rules"""
    discord, asked = scene.discord, []
    for rules in islice(_NEW_RULES, 14):
        await discord.slash(scene.manager, scene.busy, "casino rules", **rules).result()
        asked.append(discord.slash(scene.manager, scene.busy, "rules"))
        await asyncio.sleep(0.05)
    await discord.slash(scene.manager, scene.large, "casino rules", **next(_NEW_RULES)).result()
    started = time.perf_counter()
    assert (await discord.slash(scene.regular, scene.large, "rules").result()).files
    seconds = time.perf_counter() - started
    return f"{await _count_files(asked)}; another server's new /rules took {seconds:.1f} s"


async def season(scene: Scene) -> str:
    """A new season for 100,000 players"""
    asked = await scene.discord.slash(scene.manager, scene.large, "casino season").result()
    shown = await scene.discord.press(scene.manager, asked, "Start a new season").result()
    return "begun" if "You began" in shown.text else shown.text


async def held_lock(scene: Scene) -> str:
    """Its lock is held for 25 s, while a player there types /daily"""
    import asyncpg

    holder = await asyncpg.connect(scene.database_url)
    await holder.execute("SELECT pg_advisory_lock($1)", scene.busy.guild_id)
    daily = scene.discord.slash(scene.regular, scene.busy, "daily")
    await asyncio.sleep(LOCK_SECONDS)
    assert daily.reply is None
    await holder.close()
    await daily.result()
    balance = await scene.casino[Economy].balance(scene.busy.guild_id, scene.regular.id)
    return "paid afterwards" if balance.account.daily_streak else "not paid"


async def all_requests(scene: Scene) -> str:
    """The first five at once"""
    await asyncio.gather(*(load(scene) for load in REQUESTS))
    return ""


REQUESTS = (exports, my_data, stats, wide_import, rule_changes)


async def _count_files(interactions: Iterable[Interaction]) -> str:
    answers = await asyncio.gather(*(each.result() for each in interactions))
    refused = [answer for answer in answers if not answer.files]
    assert all("Try again in a minute" in answer.text for answer in refused), refused
    return f"{len(answers) - len(refused)} of {len(answers)} served"
