"""Fuzz the readers of grids, deck choices, reads and fields: python -m tests.fuzz.game3 -max_total_time=120

An input is a grid and then, after form feeds, the text of mine, theirs, and the read or field.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["core"]):
    from core.context import Context
    from core.errors import InputError
    from core.grids.readers.read import read_grid
    from core.requests import Game3Request, LineupRequest, Source
    from core.tools.game3 import lineups
    from core.tools.game3.answer import answer
    from core.tools.game3.reply.game3_report import LARGEST_WITHOUT_PICTURE, report


def one_input(data):
    text, *typed = data.split(b"\f")
    mine, theirs, shares = [*(part.decode(errors="replace") for part in typed), None, None, None][:3]
    source = Source("", text)
    try:
        grid = read_grid(source, [])
    except InputError:
        return
    if grid.mine and grid.theirs and all(name.isascii() and name.isalpha() for name in grid.mine + grid.theirs):
        assert read_grid(Source.of(grid.text), []) == grid
    if grid.shape[0] * grid.shape[1] > LARGEST_WITHOUT_PICTURE:
        return
    with suppress(InputError):
        request = Game3Request(grid=source, mine=mine, theirs=theirs, read=shares)
        report(request, answer(request, Context()))
    with suppress(InputError):
        lineups.answer(LineupRequest(grid=source, mine=mine, theirs=theirs, field=shares), Context())


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
