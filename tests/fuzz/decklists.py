"""Fuzz the readers of lists, in every format: python -m tests.fuzz.decklists -max_total_time=120"""

import sys

import atheris

with atheris.instrument_imports(include=["core"]):
    from core.cards.starter import starter_pool
    from core.decklists.export import event_text
    from core.decklists.read import read_lists
    from core.errors import InputError
    from core.requests import Source


def one_input(data):
    try:
        lists = read_lists([Source("", data)], starter_pool(), []).lists
    except InputError:
        return
    if not any(deck.unknown for deck in lists):
        again = read_lists([Source.of(event_text(lists))], starter_pool(), []).lists
        assert [deck.cards() for deck in again] == [deck.cards() for deck in lists]


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
