"""What mana a card gives, from its rules text."""

import pytest

from core.cards.card import ManaSource
from core.cards.mana import has_catch, mana_source, mana_value

SEARCH = "Search your library for {} card, put it onto the battlefield{}, then shuffle."


@pytest.mark.parametrize(
    ("type_line", "text", "source"),
    [
        ("Land", "This land enters tapped.\n{T}: Add {W} or {U}.", ManaSource("WU", tapped=True)),
        ("Land", "This land enters tapped unless you control a Plains.\n{T}: Add {W}.", ManaSource("W")),
        ("Land — Mountain Plains", "If you don't pay 2 life, it enters tapped.", ManaSource("WR")),
        ("Artifact", "{T}: Add {C}{C}.", ManaSource("C", 2)),
        ("Artifact", "{1}, {T}: Add {U}{B}.", ManaSource("UB", 1)),
        ("Sorcery", SEARCH.format("a basic land", " tapped"), ManaSource("", 1, True, ("Land",), True)),
        ("Instant", "Add {B}{B}{B}.", None),
        ("Land", "{T}: Untap target attacking creature.", None),
    ],
)
def test_mana_source(type_line, text, source):
    assert mana_source(type_line, text) == source


def test_a_catch_and_a_mana_value():
    assert has_catch("Artifact", "{T}: Add {G}. Activate only if you control three or more artifacts.")
    assert not has_catch("Artifact", "{T}: Add {G}.")
    assert mana_value("{X}{10}{2/G}{W/U}{B/P}") == 14
