"""Tournament files, alone and together."""

import pytest

from core import InputError, Source
from core.context import Context
from core.metagame.events.read import read_events
from tests.stand_ins.events import BURN, DRAFT, ELVES, named_lists, tournament

PAIR = [("Ana", BURN), ("Ben", ELVES)]
SHEET = Source.of("Player,Opponent,Result\nAna,Ben,0-2", "results.csv")


def read(*sources, results=None):
    context = Context()
    return read_events(sources, results, context), " ".join(context.notes)


def test_a_draw_that_a_file_gives_twice_counts_once():
    rounds = [[("Ana", "Ben", "1-1-0"), ("Ben", "Ana", "1-1-0")], [("Ben", "Ana", "2-0-0"), ("Cy", None, "2-0-0")]]
    events, notes = read(tournament(PAIR, [*rounds, [("Ana", "Ben", "0-0-0")], [("Ana", "Cy", "2-1-0")]]))
    assert events.matches == [(0, 1, 0), (1, 0, 1)]
    assert all(words in notes for words in ("1 bye", "1 match with no result", "no list: Cy"))


def test_each_file_has_its_own_players_and_loose_lists_have_the_sheet():
    first, second = tournament(PAIR, [[("Ana", "Ben", "2-0-0")]]), tournament(PAIR[::-1], [[("Ana", "Ben", "2-1-0")]])
    events, _ = read(first, named_lists("Ana"), second, named_lists("Ben"), results=SHEET)
    assert sorted(events.matches) == [(0, 1, 1), (2, 5, -1), (4, 3, 1)]
    with pytest.raises(InputError, match="its own pairings"):
        read(first, second, results=SHEET)


def test_a_sheet_among_the_lists_is_taken_for_the_results():
    assert read(named_lists("Ana", "Ben"), SHEET)[0].matches == [(0, 1, -1)]
    with pytest.raises(InputError, match="no decklists"):
        read(SHEET)


def test_a_skipped_list_does_not_shift_the_others():
    decks = [("Binder", {"Opt": 5000}), ("Empty", {}), *PAIR]
    events, _ = read(tournament(decks, [[("Ana", "Ben", "2-0-0")]]), tournament(PAIR, [[("Ben", "Ana", "2-0-0")]]))
    assert events.matches == [(0, 1, 1), (3, 2, 1)] and len(events.skipped) == 2


def test_mixed_formats_and_a_repeated_file_are_doubted():
    modern, pauper = tournament(PAIR, Formats="Modern"), tournament(PAIR, Formats="Pauper")
    assert "mix Modern and Pauper" in read(modern, pauper)[1]
    events, notes = read(modern, modern)
    assert events.format == "modern" and "the same event" in notes


def test_draft_decks_are_set_aside_with_the_rounds_played_in_pods():
    players = [f"P{number}" for number in range(24)]
    pods = [[(players[n], players[n ^ bit], "2-0-0") for n in range(24) if not n & bit] for bit in (1, 2, 4)]
    swiss = [[(players[n], players[12 + (n + shift) % 12], "2-1-0") for n in range(12)] for shift in (0, 5)]
    decks = [(player, BURN) for player in players]
    events, notes = read(tournament([*decks, ("P0", DRAFT), ("P1", DRAFT)], [*pods, *swiss]))
    assert events.set_aside == [24, 25] and len(events.matches) == 24 and "36 draft matches" in notes
    assert len(read(tournament(decks, [*pods, *swiss]))[0].matches) == 60


def test_a_limited_event_keeps_its_decks():
    events, _ = read(tournament([("Ana", DRAFT), ("Ben", DRAFT)], [[("Ana", "Ben", "2-0-0")]]))
    assert (events.set_aside, events.matches) == ([], [(0, 1, 1)])
