"""What the brackets allow, against Wizards' published limits."""

import pytest

from core.formats.brackets import allowances


@pytest.mark.parametrize(
    ("bracket", "limits"),
    [
        (1, {"Game Changers": 0, "mass land denial": 0, "extra turn": 0}),
        (2, {"Game Changers": 0, "mass land denial": 0}),
        (3, {"Game Changers": 3, "mass land denial": 0}),
        (4, {}),
        (5, {}),
    ],
)
def test_each_bracket_has_its_limits(bracket, limits):
    assert {each.kind: each.most[bracket] for each in allowances(bracket)} == limits
