import os

import pytest
from hypothesis import HealthCheck, settings

from bot.workers.process import PRELOADED
from core.cards.pool import POOL_FILE, open_pool
from core.context import Context
from tests.shared_data import SHARED, full_data_folder

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in the product, whose arrays are small.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Every new worker would import pytest, as the main program, and index the starter cards. The bots that tests/bot
# starts as processes of their own still have cold workers.
PRELOADED.extend(["pytest", "tests.stand_ins.warmed"])


@pytest.fixture(scope="session")
def shared():
    """The folder of public data for measuring, where there is one."""
    if not SHARED.is_dir():
        pytest.skip("needs the measuring data")
    return SHARED


@pytest.fixture(scope="session")
def full_data(shared):
    """A data folder that holds the full card pool. Tests must not change its cards or combos."""
    return full_data_folder()


@pytest.fixture(scope="session")
def full_pool(full_data):
    return open_pool(full_data / POOL_FILE)


@pytest.fixture
def full_context(full_data):
    return Context(full_data)
