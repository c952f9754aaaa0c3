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
from core.requests import DeckRequest, Game3Request, LineupRequest, MullGuideRequest, MullRequest, Source
from core.requests.examples import BREW, EXAMPLES, GAME3
from core.requests.options import build_request
from tests.stand_ins import slow

SMALL, LARGE = 0, limits.QUICK_SIZE + 1


@pytest.fixture
async def worker():
    one = Worker(Config(worker_memory_mb=700))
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


@pytest.mark.skipif(sys.platform == "win32", reason="uses signals")
@pytest.mark.parametrize(
    ("death", "cause"),
    [
        ((slow.crash,), "exit code 1"),
        ((slow.die_of, "SIGSEGV"), "signal 11"),
        ((slow.die_of, "SIGABRT"), "signal 6"),
        ((slow.die_of, "SIGKILL"), "signal 9"),
    ],
)
async def test_a_worker_that_dies_is_a_bug_and_is_replaced(worker, death, cause):
    with pytest.raises(WorkerBugError, match=cause):
        await worker.run(*death, seconds=60)
    assert await worker.run(abs, -1, seconds=60) == 1


async def test_a_bug_comes_back_as_a_stack_without_its_message(worker):
    process = await worker.run(os.getpid, seconds=60)
    with pytest.raises(WorkerBugError, match=r"(?s)UnpicklableError.*raise_bug") as raised:
        await worker.run(slow.raise_bug, "4 Hidden Tech", seconds=60)
    assert "Hidden" not in str(raised.value)
    assert await worker.run(os.getpid, seconds=60) == process


async def test_neither_a_user_nor_a_chore_keeps_another_user_waiting(tmp_path):
    workers = Workers(Config(heavy_workers=2), tmp_path)
    long_jobs = [workers.chore(slow.sleep, 600), *(workers.run(1, LARGE, slow.sleep, 600) for _ in range(2))]
    tasks = [asyncio.create_task(job) for job in long_jobs]
    try:
        async with asyncio.timeout(50):
            assert "Play" in (await workers.report(GAME3.request, user=2)).headline
            assert await workers.run(2, LARGE, abs, -1) == 1
        assert not any(task.done() for task in tasks), "the second heavy job waits, and is not refused"
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await workers.stop()


async def test_with_one_worker_a_users_second_job_lets_others_go_first():
    queue, order = Queue(["worker"], places=9), []

    async def job(user):
        async with queue.turn(user, queue.workers):
            order.append(user)
            await asyncio.sleep(0)

    await asyncio.gather(*map(job, [1, 1, 2, 3]))
    assert order == [1, 2, 3, 1]


async def test_the_smallest_waiting_job_goes_first():
    queue, order = Queue(["worker"], places=9), []

    async def job(size):
        async with queue.turn(size, queue.workers, size):
            order.append(size)
            await asyncio.sleep(0)

    await asyncio.gather(*map(job, [40_000, 30_000, 20_000, 10]))
    assert order == [40_000, 10, 20_000, 30_000]


async def test_warming_reaches_every_worker_and_holds_one_of_a_queue_at_a_time(tmp_path, monkeypatch):
    busy, seen = set(), []

    async def run(worker, *job, seconds):
        busy.add(worker)
        seen.append(set(busy))
        await asyncio.sleep(0.001)
        busy.remove(worker)

    monkeypatch.setattr(Worker, "run", run)
    await Workers(Config(quick_workers=2, heavy_workers=3), tmp_path).warm()
    assert len(set().union(*seen)) == 2 + 3 + 1, "one more indexes the cards"
    assert max(map(len, seen)) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no processor timer")
async def test_a_small_job_that_proves_slow_moves_on_and_leaves_the_quick_worker_alive(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "QUICK_CPU_SECONDS", 0.1)
    workers = Workers(Config(heavy_workers=1), tmp_path)
    try:
        quick, heavy = [await workers.run(1, size, os.getpid) for size in (SMALL, LARGE)]
        assert await workers.run(1, SMALL, slow.spin, 0.3) == heavy != quick
        assert await workers.run(1, SMALL, slow.spin, 0.01) == quick
    finally:
        await workers.stop()


def test_size_alone_chooses_the_queue():
    deck = Source.of("".join(f"1 Card number {number}\n" for number in range(100)))
    conquest = {"grid": slow.square_grid(40), "format": "conquest"}
    assert [example for example in EXAMPLES if example.request.heavy] == [BREW]
    assert not MullRequest(hand="2 lands", deck=deck).heavy
    assert not build_request(Game3Request, conquest | {"mine": "A, B, C", "theirs": "D, E, F"}).heavy
    assert build_request(Game3Request, conquest | {"grid": slow.square_grid(6)}).heavy
    assert MullGuideRequest(deck=deck).heavy
    assert build_request(LineupRequest, slow.SLOW_LINEUP).heavy
    assert DeckRequest(lists=(deck,) * 100).heavy
    assert DeckRequest(lists=(Source("lists.zip", b"PK" + bytes(20_000)),)).heavy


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


async def test_a_user_may_have_more_quick_jobs_waiting_than_heavy_ones(tmp_path):
    workers = Workers(Config(heavy_workers=1), tmp_path)
    try:
        for size, most in ((SMALL, limits.QUICK_JOBS_PER_USER), (LARGE, limits.JOBS_PER_USER)):
            jobs = [workers.run(1, size, slow.sleep, 0) for _ in range(most + 1)]
            *answered, refused = await asyncio.gather(*jobs, return_exceptions=True)
            assert answered == [0] * most and f"{most} jobs of yours" in str(refused)
    finally:
        await workers.stop()


def test_uploads_in_hand_are_bounded(tmp_path):
    workers = Workers(Config(), tmp_path)
    with workers.room_for(limits.UPLOAD_BYTES_IN_HAND), pytest.raises(UnavailableError), workers.room_for(1):
        pass
    with workers.room_for(limits.UPLOAD_BYTES_IN_HAND):
        pass
