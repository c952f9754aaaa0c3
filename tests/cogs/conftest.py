import logging

import pytest

from tests.stand_ins.server import serving


@pytest.fixture
async def server(tmp_path, caplog, request):
    async with serving(tmp_path) as running:
        yield running
    bugs = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(bugs) == bool(request.node.get_closest_marker("logs_errors")), bugs
