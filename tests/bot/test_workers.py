import asyncio
import os
import sys
from contextlib import ExitStack

import pytest

from bot.config import Config
from bot.faults import UnavailableError, WorkerBugError
from bot.workers import process
from bot.workers.process import Worker
from bot.workers.queues import Queue, Workers
from core import limits
from core.errors import InputError
from core.examples import GAME3
from tests.stand_ins import slow


@pytest.fixture
async def worker():
    one = Worker(Config(worker_memory_mb=700), heavy=False)
    yield one
    await one.stop()


async def test_a_job_past_its_time_is_killed_and_the_next_one_runs(worker):
    first = await worker.run(os.getpid, seconds=60)
    with pytest.raises(InputError, match=r"longer than the limit of 0\.2 seconds"):
        await worker.run(slow.sleep, 600, seconds=0.2)
    assert await worker.run(os.getpid, seconds=60) not in (first, os.getpid())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_a_job_past_its_memory_is_too_large(worker):
    assert await worker.run(slow.take_memory, 50, seconds=60)
    with pytest.raises(InputError, match="too large"):
        await worker.run(slow.take_memory, 800, seconds=60)
    assert await worker.run(slow.take_memory, 50, seconds=60)


async def test_a_worker_is_kept_after_a_short_job_and_replaced_after_a_long_one(worker, monkeypatch):
    monkeypatch.setattr(process, "SECONDS_BEFORE_RECYCLING", 600)
    first = await worker.run(os.getpid, seconds=60)
    monkeypatch.setattr(process, "SECONDS_BEFORE_RECYCLING", 0)
    assert await worker.run(os.getpid, seconds=60) == first
    assert await worker.run(os.getpid, seconds=60) != first


async def test_a_worker_that_dies_is_replaced(worker):
    with pytest.raises(InputError, match="too large"):
        await worker.run(slow.crash, seconds=60)
    assert await worker.run(abs, -1, seconds=60) == 1


async def test_a_bug_comes_back_as_a_stack_without_its_message(worker):
    process = await worker.run(os.getpid, seconds=60)
    with pytest.raises(WorkerBugError, match=r"(?s)UnpicklableError.*raise_bug") as raised:
        await worker.run(slow.raise_bug, "4 Hidden Tech", seconds=60)
    assert "Hidden" not in str(raised.value)
    assert await worker.run(os.getpid, seconds=60) == process


async def test_a_quick_job_does_not_wait_behind_heavy_ones(tmp_path):
    workers = Workers(Config(heavy_workers=1), tmp_path)
    heavy = asyncio.create_task(workers.chore(slow.sleep, 600))
    try:
        assert "Play" in (await workers.report(GAME3.request, user=1)).headline
        assert not heavy.done()
    finally:
        heavy.cancel()
        await workers.stop()


def test_a_queue_refuses_past_a_users_share_and_past_its_bound():
    queue = Queue([], places=3)
    with ExitStack() as held:
        for _ in range(limits.JOBS_PER_USER):
            held.enter_context(queue.place(user=1))
        with pytest.raises(UnavailableError, match="jobs of yours, try again"):
            held.enter_context(queue.place(user=1))
        held.enter_context(queue.place(user=2))
        with pytest.raises(UnavailableError, match="busy, try again"):
            held.enter_context(queue.place(user=3))
    with queue.place(user=1), queue.place(user=1), queue.place(user=3):
        pass


def test_uploads_in_hand_are_bounded(tmp_path):
    workers = Workers(Config(), tmp_path)
    with workers.room_for(limits.UPLOAD_BYTES_IN_HAND), pytest.raises(UnavailableError), workers.room_for(1):
        pass
    with workers.room_for(limits.UPLOAD_BYTES_IN_HAND):
        pass
