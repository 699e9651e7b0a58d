import asyncio
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from bot.core import work_queue
from bot.core.work_queue import QueueFull, SharedWorker, TookTooLong, WorkQueue
from bot.core.worker_process import WorkerProcess
from tests.support.loopback.waiting import until


@contextmanager
def queue_of(new_worker=WorkerProcess, jobs=10, jobs_of_one_owner=10, job_seconds=60):
    worker = SharedWorker(new_worker)
    try:
        yield WorkQueue(worker, jobs, jobs_of_one_owner, job_seconds)
    finally:
        worker.stop()


@pytest.fixture(autouse=True)
def patient_worker(monkeypatch):
    monkeypatch.setattr(work_queue, "IDLE_SECONDS", 3600)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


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
    with queue_of(ThreadPoolExecutor) as queue:
        await run_together(queue, order.append, "aaaabbc")
    assert "".join(order) == "abcabaa"


async def test_a_full_queue_refuses_until_it_has_room():
    with queue_of(ThreadPoolExecutor, jobs=4, jobs_of_one_owner=2) as queue:
        results = await run_together(queue, str.upper, "aaabcd")
        assert "".join("-" if isinstance(r, QueueFull) else r for r in results) == "AA-BC-"
        assert await queue.run("a", str.upper, "a") == "A"


async def test_a_job_that_has_waited_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(work_queue, "_LONGEST_WAIT_SECONDS", 0.01)
    release = threading.Event()
    with queue_of(ThreadPoolExecutor) as queue:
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


@pytest.mark.parametrize("job", [b"", bytes(10**6)], ids=["small", "larger than the pipe"])
async def test_a_worker_that_freezes_between_jobs_is_killed_and_replaced(job):
    with queue_of(job_seconds=3) as queue:
        frozen = await queue.run("a", os.getpid)
        os.kill(frozen, signal.SIGSTOP)
        with pytest.raises(TookTooLong):
            await queue.run("a", len, job)
        assert await queue.run("a", os.getpid) != frozen
        await until(lambda: not psutil.pid_exists(frozen))


async def test_a_worker_that_dies_in_a_job_is_replaced():
    with queue_of() as queue:
        with pytest.raises(BrokenExecutor, match="status 7"):
            await queue.run("a", os._exit, 7)
        assert await queue.run("a", int, "7") == 7


async def test_neither_an_error_nor_printing_nor_ctrl_c_ends_the_worker():
    with queue_of() as queue:
        first = await queue.run("a", os.getpid)
        with pytest.raises(ValueError, match="ten") as raised:
            await queue.run("a", int, "ten")
        assert "Traceback" in str(raised.value.__cause__)
        with pytest.raises(TypeError, match="pickle"):
            await queue.run("a", eval, "(each for each in ())")
        await queue.run("a", print, "Hello", flush=True)
        await queue.run("a", os.write, 1, b"Hello")
        with pytest.raises(EOFError):
            await queue.run("a", input)
        os.kill(first, signal.SIGINT)
        assert await queue.run("a", os.getpid) == first


async def test_a_new_worker_has_loaded_no_library():
    with queue_of() as queue:
        loaded = await queue.run("a", eval, "set(__import__('sys').modules)")
    assert "bot.core" in loaded
    assert not loaded & {"asyncio", "babel", "discord", "multiprocessing", "sqlalchemy", "PIL"}


async def test_a_busy_worker_ends_with_its_parent():
    script = """
import os, time
from bot.core.worker_process import WorkerProcess
worker = WorkerProcess()
print(worker.submit(os.getpid).result(), flush=True)
worker.submit(exec, "print('Busy', flush=True); import time; time.sleep(3600)").result()
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as parent:
        busy = int(parent.stdout.readline())
        assert parent.stderr.readline() == "Busy\n"
        parent.kill()
    await until(lambda: has_ended(busy))


async def test_a_worker_that_is_killed_between_jobs_is_replaced():
    with queue_of() as queue:
        killed = await queue.run("a", os.getpid)
        psutil.Process(killed).kill()
        await until(lambda: has_ended(killed) and psutil.Process(killed).num_threads() == 1)
        assert await queue.run("a", os.getpid) != killed
        assert not psutil.pid_exists(killed)


async def test_an_idle_worker_ends(monkeypatch):
    monkeypatch.setattr(work_queue, "IDLE_SECONDS", 0.01)
    with queue_of() as queue:
        first = await queue.run("a", os.getpid)
        await until(lambda: not psutil.pid_exists(first))
        assert await queue.run("a", os.getpid) != first


async def test_a_job_that_arrives_as_the_worker_goes_idle_is_still_done(monkeypatch):
    monkeypatch.setattr(work_queue, "IDLE_SECONDS", 0.001)
    with queue_of() as queue:
        for number in range(20):
            assert await queue.run("a", int, number) == number
            await asyncio.sleep(number / 10_000)


async def test_cancelling_a_job_ends_its_worker():
    with queue_of() as queue:
        busy = await queue.run("a", os.getpid)
        job = asyncio.create_task(queue.run("a", time.sleep, 3600))
        await asyncio.sleep(0)
        job.cancel()
        await until(lambda: not psutil.pid_exists(busy))
