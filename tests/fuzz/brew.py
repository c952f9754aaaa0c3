"""Fuzz the readers of rules, budgets, names, themes and drops: python -m tests.fuzz.brew -max_total_time=120"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["core"]):
    from core.cards.starter import starter_pool
    from core.errors import InputError
    from core.requests import BrewRequest
    from core.tools.brew.reading.commander_names import find_leaders
    from core.tools.brew.reading.commander_text import read_commander_text
    from core.tools.brew.reading.starting_deck import cards_to_drop, rule_out_dropped
    from core.tools.brew.reading.typed_options import read_theme, read_typed_options
    from core.tools.brew.rules.parser import read_rules

DECK = {"Sol Ring": 1, "Krenko, Mob Boss": 1, "Mountain": 30}


def one_input(data):
    text, pool = data.decode(errors="replace"), starter_pool()
    for read in (
        lambda: read_rules(text, pool),
        lambda: find_leaders(pool, [text], []),
        lambda: read_commander_text(BrewRequest(commander=text[:200]), pool, []),
        lambda: read_typed_options(BrewRequest(budget=text[:40], rules=text[40:]), []),
        lambda: read_theme(pool, text),
        lambda: rule_out_dropped(text, cards_to_drop(text, DECK, pool), DECK, pool),
    ):
        with suppress(InputError):
            read()


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
