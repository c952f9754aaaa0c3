"""Fuzz the readers of hands, goals and deck counts, and the completer: python -m tests.fuzz.mull -max_total_time=120

An input is a hand and then, after form feeds, a goal and a deck. With no deck it is read against a list too.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["core"]):
    from core.context import Context
    from core.errors import InputError
    from core.requests import MullRequest, Source
    from core.tools.mull.command import answer, report
    from core.tools.mull.reading.completion import completions

LIST = "Commander;1 Edgar Markov;Deck;20 Mountain;4 Lightning Bolt;4 Krenko, Mob Boss;4 Fact or Fiction;8 Sol Ring"
SIDEBOARD = ";Sideboard;2 Opt;1 Island"
SAVED = (LIST + SIDEBOARD).replace(";", "\n")
CHOICE_CHARACTERS = 100


def one_input(data):
    hand, goal, deck = [*data.decode(errors="replace").split("\f"), "", ""][:3]
    assert all(len(each) <= CHOICE_CHARACTERS for each in completions(hand, SAVED, CHOICE_CHARACTERS))
    for source in [Source.of(deck)] if deck else [None, Source.of(LIST + SIDEBOARD)]:
        with suppress(InputError):
            request = MullRequest(hand=hand, goal=goal or "start", deck=source)
            report(request, answer(request, Context()))


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
