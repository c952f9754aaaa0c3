import asyncio
import logging

import pytest

from tests.stand_ins.server import serving


@pytest.fixture
async def server(tmp_path, caplog, request):
    """simcord must start and stop in one task, and a fixture's two halves run in two."""
    started, finished = asyncio.Future(), asyncio.Event()

    async def serve():
        async with serving(tmp_path) as running:
            started.set_result(running)
            await finished.wait()

    serving_task = asyncio.create_task(serve())
    await asyncio.wait([started, serving_task], return_when=asyncio.FIRST_COMPLETED)
    if started.done():
        yield started.result()
    finished.set()
    await serving_task
    bugs = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(bugs) == bool(request.node.get_closest_marker("logs_errors")), bugs
