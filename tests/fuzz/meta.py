"""Fuzz the readers of results sheets and of names: python -m tests.fuzz.meta -max_total_time=120

An input is a results sheet and then, after a form feed, the names. tests/core/metagame/events/samples has good seeds.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["core.metagame", "core.files"]):
    from core import InputError, Source
    from core.context import Context
    from core.decklists.decklist import Decklist
    from core.metagame.events.joining import LeftOut, join
    from core.metagame.events.players import plainer_names
    from core.metagame.events.sheets.read import is_sheet, read_sheet
    from core.metagame.events.tournament import read_tournament
    from core.metagame.names.rules import names_by_cards, new_names, read_rules, typed_rules_text
    from tests.stand_ins.events import BURN, ELVES

POOL = Context().cards
PLAYERS = dict(enumerate(["Ana Silva", "Ben Okafor", "Zoë Müller", "Dev"]))
LISTS = [Decklist(main=BURN), Decklist(main=ELVES, side={"Krenko, Mob Boss": 1})]


def results(source):
    is_sheet(source)
    tournament = read_tournament(source)
    pairings, left_out = tournament.pairings if tournament else read_sheet(source, []), LeftOut()
    plainer = plainer_names({name for each in pairings for name in (each.first, each.second)}, PLAYERS)
    assert all(plainer.values())
    matches = join(pairings, PLAYERS, (), left_out, typed=True)
    assert all(match.first != match.second for match in matches)
    # Every row is a match or is counted as left out. The rows of a disputed match count as one.
    assert len(matches) + left_out.counts.total() == len(pairings) or left_out.counts["conflict"]
    list(left_out.notes(len(matches)))


def names(text):
    rules = read_rules(text, None, LISTS, POOL, [])
    new_names(["Burn", "Izzet Opt + Ponder"], rules, [])
    again = read_rules(None, Source.of(typed_rules_text(rules)), LISTS, POOL, [])
    assert names_by_cards(LISTS, again, []) == names_by_cards(LISTS, rules, [])


def one_input(data):
    sheet, _, typed = data.partition(b"\f")
    with suppress(InputError):
        results(Source("", sheet))
    with suppress(InputError):
        names(typed.decode(errors="replace"))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
