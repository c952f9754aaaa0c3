import pytest

from core.context import Context
from core.dispatch import solve
from core.requests import BrewRequest
from core.requests.options import with_changes
from tests.stand_ins.formats import every_format


@pytest.fixture(scope="session")
def formats_data(tmp_path_factory):
    """A data folder whose small pool knows every format."""
    return every_format(tmp_path_factory.mktemp("formats")).data


@pytest.fixture(scope="session")
def brew_in(formats_data):
    def brew(game_format, **options):
        return solve(with_changes(BrewRequest(), {"format": game_format, **options}), Context(formats_data))

    return brew
