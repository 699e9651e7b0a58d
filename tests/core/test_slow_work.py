"""Charts and files are made in one worker, and play never waits for it."""

import asyncio
import json
import os
import threading

import pytest

from bot.core.casino import Casino
from bot.features.exports.service import Exports, Sheet
from bot.features.imports.reader import BadBalanceFile
from bot.features.imports.service import Imports
from bot.features.privacy.service import Privacy
from bot.features.stats.service import Statistics
from tests.support.steps import play

WIN = "10 10 10 9"


async def test_play_goes_on_while_the_worker_is_busy(room):
    await room.manager.slash("casino style", style="picture")
    queues, release = room.casino.queues, threading.Event()
    busy = [
        queues.charts,
        queues.strategies,
        queues.grades,
        *[queues.files] * queues.files.jobs_of_one_owner,
    ]
    jobs = [asyncio.create_task(queue.run(room.guild.id, release.wait, 60)) for queue in busy]
    try:
        table = await room.deal(WIN)
        assert table.handle.attachments
        assert "Stand" in (await room.alice.press(table, "Hint")).text
        assert "Try again in a minute" in (await room.manager.slash("casino export")).text
        assert not any(job.done() for job in jobs)
    finally:
        release.set()
        await asyncio.gather(*jobs)
    assert await (await room.manager.slash("casino export")).file()


async def test_all_kinds_of_work_share_one_process(casino):
    queues = Casino(casino.database).queues
    kinds = (queues.grades, queues.strategies, queues.charts, queues.files)
    try:
        (worker,) = set(await asyncio.gather(*(kind.run(kind, os.getpid) for kind in kinds)))
    finally:
        queues.stop()
    assert worker != os.getpid()


async def test_a_real_worker_reads_the_database_by_itself(room):
    await play(room, WIN)
    casino, server_id, user_id = Casino(room.casino.database), room.guild.id, room.alice.id
    try:
        hands, data, page = await asyncio.gather(
            casino[Exports].file(Sheet.HANDS, server_id),
            casino[Privacy].my_data(user_id),
            casino[Statistics].page(server_id, user_id),
        )
    finally:
        casino.queues.stop()
    assert b",win,100," in hands.data
    assert [seat["net"] for seat in json.loads(data.data)["seats"]] == [1000]
    assert page.results.wins == 1


async def test_a_real_worker_reads_an_import_and_says_what_is_wrong_with_one(casino):
    real = Casino(casino.database)
    try:
        preview = await real[Imports].preview(5, b"user_id,chips\n7,30\n")
        with pytest.raises(BadBalanceFile) as refusal:
            await real[Imports].preview(5, b"user_id,chips\n7,30\n8,many\n")
    finally:
        real.queues.stop()
    assert preview.file.worths == {7: 300}
    assert (refusal.value.row, refusal.value.value) == (3, "many")


async def test_a_worker_reads_sqlite_without_loading_the_orm(casino):
    real = Casino(casino.database)
    try:
        await real[Privacy].my_data(1)
        loaded = await real.queues.files.run(1, eval, "set(__import__('sys').modules)")
    finally:
        real.queues.stop()
    assert ("sqlalchemy.orm" in loaded) == (not casino.database.file)
