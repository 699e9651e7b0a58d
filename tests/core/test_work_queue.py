import asyncio
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from bot.core import work_queue
from bot.core.work_queue import Limits, QueueFull, TookTooLong, WorkQueue, worker_process
from tests.support.loopback.waiting import until

ROOMY = Limits(jobs=10, jobs_of_one_owner=10, job_seconds=60, idle_seconds=None)


def thread(_limits):
    return ThreadPoolExecutor()


@contextmanager
def queue_of(new_worker=worker_process, **limits):
    queue = WorkQueue(new_worker, ROOMY._replace(**limits))
    try:
        yield queue
    finally:
        queue.stop_worker()


async def run_together(queue, function, owners):
    """No job ends until all have asked for a turn. Each is called with its owner."""

    def job(owner):
        have_asked.wait()
        return function(owner)

    have_asked = threading.Event()
    jobs = asyncio.gather(*(queue.run(each, job, each) for each in owners), return_exceptions=True)
    asyncio.get_running_loop().call_soon(have_asked.set)
    return await jobs


async def test_owners_take_turns():
    order = []
    with queue_of(thread) as queue:
        await run_together(queue, order.append, "aaaabbc")
    assert "".join(order) == "abcabaa"


async def test_a_full_queue_refuses_until_it_has_room():
    with queue_of(thread, jobs=4, jobs_of_one_owner=2) as queue:
        results = await run_together(queue, str.upper, "aaabcd")
        assert "".join("-" if isinstance(r, QueueFull) else r for r in results) == "AA-BC-"
        assert await queue.run("a", str.upper, "a") == "A"


async def test_a_job_that_has_waited_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(work_queue, "_LONGEST_WAIT_SECONDS", 0.01)
    release = threading.Event()
    with queue_of(thread) as queue:
        first = asyncio.create_task(queue.run("a", release.wait, 60))
        await asyncio.sleep(0)
        with pytest.raises(QueueFull):
            await queue.run("b", int)
        release.set()
        assert await first


async def test_a_job_that_takes_too_long_is_stopped_and_its_worker_replaced():
    with queue_of(job_seconds=2) as queue:
        stuck = await queue.run("a", os.getpid)
        with pytest.raises(TookTooLong):
            await queue.run("a", time.sleep, 3600)
        assert await queue.run("a", os.getpid) != stuck
        await until(lambda: not psutil.pid_exists(stuck))


async def test_a_worker_that_is_killed_between_jobs_is_replaced():
    with queue_of() as queue:
        killed = await queue.run("a", os.getpid)
        psutil.Process(killed).kill()
        await until(lambda: not psutil.pid_exists(killed))
        await asyncio.sleep(0.1)  # The pool marks itself as broken just after it reaps the process.
        assert await queue.run("a", os.getpid) != killed


async def test_an_idle_worker_ends():
    with queue_of(idle_seconds=0.01) as queue:
        first = await queue.run("a", os.getpid)
        await until(lambda: not psutil.pid_exists(first))
        assert await queue.run("a", os.getpid) != first


async def test_cancelling_a_job_ends_its_worker():
    with queue_of() as queue:
        busy = await queue.run("a", os.getpid)
        job = asyncio.create_task(queue.run("a", time.sleep, 3600))
        await asyncio.sleep(1)  # A job that has yet to start is only dropped.
        job.cancel()
        await until(lambda: not psutil.pid_exists(busy))
