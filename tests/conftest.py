import pytest
from hypothesis import HealthCheck, settings

from core.cards.pool import POOL_FILE, open_pool
from core.context import Context
from tests.shared_data import SHARED, full_data_folder

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data for measuring, where there is one."""
    if not SHARED.is_dir():
        pytest.skip("needs the measuring data")
    return SHARED


@pytest.fixture(scope="session")
def full_data(shared):
    """A data folder that holds the full card pool. Tests must not write to it."""
    return full_data_folder()


@pytest.fixture(scope="session")
def full_pool(full_data):
    return open_pool(full_data / POOL_FILE)


@pytest.fixture
def full_context(full_data):
    return Context(full_data)
