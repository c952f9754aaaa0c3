"""Results sheets, as people keep them."""

import io
import tomllib
from pathlib import Path

import openpyxl
import pytest

from core import InputError, Source, limits
from core.context import Context
from core.metagame.events.read import read_events
from tests.stand_ins.events import named_lists

FOLDER = Path(__file__).parent / "samples"
EXPECTED = tomllib.loads((FOLDER / "expected.toml").read_text(encoding="utf-8"))
SAMPLES = sorted(path for path in FOLDER.iterdir() if path.suffix != ".toml")


def read(sheet, players=("Ana", "Ben", "Cy")):
    """Return the winners and losers, the draws, and the context that holds the notes."""
    context = Context()
    events = read_events([named_lists(*players)], Source.of(sheet) if isinstance(sheet, str) else sheet, context)
    names = [([players[first], players[second]], outcome) for first, second, outcome in events.matches]
    wins = sorted(pair[::outcome] for pair, outcome in names if outcome)
    return wins, sorted(sorted(pair) for pair, outcome in names if not outcome), context.notes


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_every_sample_holds_the_same_matches(sample):
    wins, draws, _ = read(Source(sample.name, sample.read_bytes()), ("Ana Silva", "Ben Okafor", "Zoë Müller", "Dev"))
    assert (wins, draws) == (EXPECTED["wins"], EXPECTED["draws"])


@pytest.mark.parametrize(
    "result", ["2-1", "2–0", "2:1", "'2-1", "2 - 1 - 0", "W", "won", "W2-0", "WLW", "Ana", "1", "P1"]
)
def test_ways_to_write_a_win(result):
    assert read(f"Player,Opponent,Result\nAna,Ben,{result}")[0] == [["Ana", "Ben"]]


@pytest.mark.parametrize("result", ["1-2", "L", "L 2-1", "Lost 0-2", "Ben won 2-1", "Ben wins", "0", "Opponent"])
def test_ways_to_write_a_loss(result):
    assert read(f"Player,Opponent,Result\nAna,Ben,{result}")[0] == [["Ben", "Ana"]]


@pytest.mark.parametrize("result", ["1-1", "0-0-3", "ID", "Draw", "½-½", "ID 0-0", "1-1-1 Draw"])
def test_ways_to_write_a_draw(result):
    assert read(f"Player,Opponent,Result\nAna,Ben,{result}")[:2] == ([], [["Ana", "Ben"]])


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Player,Opponent,Result\nAna,Ben,02-Jan", "date"),
        ("Player,Opponent,Result\nAna,Ben,2/1/2025", "date"),
        ("Player,Opponent,Result\nAna,Ben,W 0-2", "line 2"),
        ("Player,Opponent,Result\nAna,Ben,2", "not a clear result"),
        ("Player,Opponent,Result\nAna,Ben,7-1", "not a clear result"),
        ("Player,Opponent,Winner\nAna,Ben,Cy", "not a clear result"),
        ("Player,Opponent,Wins,Losses\nAna,Ben,two,1", "not a clear result"),
        ("Player,Opponent,Points\nAna,Ben,3", "no result"),
        ("Rank,Player,Wins,Losses\n1,Ana,3,0\n2,Ben,2,1", "standings"),
        ("Player,Deck,Record\nAna,Burn,2-1\nBen,Elves,1-2", "standings"),
        ("Player,Round 1,Round 2\nAna,2-0,2-1", "who beat whom"),
        ("Player,Opponent,Result\nXi,Yu,2-0", "Put each player's name above"),
        ("Player,Opponent,Result\nAna,Ben,2-0\n,Cy,2-1", "Give both players"),
        ("", "no matches"),
        ("Table  Player  Opponent  Points\n1  Ana  Ben  3-0", "Points so far"),
        ("Player,Opponent,Winner,Score\nAna,Ben,Ben,2-0\nAna,Cy,,2-1", "line 3"),
        ("Player,Opponent,Gewinner,Score\nAna,Ben,Ana,2-0\nAna,Cy,Cy,2-1", 'Line 3 .* "Cy" in a column'),
        ("Player,Opponent,How it went,Score\nAna,Ben,Loss,2-0", "head it Winner or Result"),
        ("Ana (1-0) vs Ben (0-1)", "no matches"),
    ],
)
def test_an_unclear_sheet_is_refused_with_its_cause(sheet, words):
    with pytest.raises(InputError, match=words):
        read(sheet)


def test_a_winner_decides_where_a_spreadsheet_made_the_score_a_date():
    assert read("Player,Opponent,Winner,Score\nAna,Ben,Ben,02-Jan")[0] == [["Ben", "Ana"]]


def test_one_unclear_row_among_many_is_named():
    wins, _, notes = read("Player,Opponent,Result\n" + "Ana,Ben,0-2\n" * 12 + "Ana,Cy,21")
    assert len(wins) == 12 and '"21" on line 14' in notes[0]


def test_scores_that_all_favour_the_first_player_are_doubted_unless_they_stand_between_the_names():
    assert "never lost" in read("Player,Opponent,Score\n" + "Ana,Ben,2-1\n" * 5)[2][0]
    assert not read("Ana 2-1 Ben\nAna 2-0 Cy\n" * 5)[2]


def test_a_match_that_both_players_may_have_reported_is_doubted():
    wins, _, notes = read("Player,Opponent,Result\nAna,Ben,2-1\nBen,Ana,1-2\nAna,Cy,2-0\nCy,Ben,2-0")
    assert len(wins) == 4 and "Counted Ana v Ben as rematches" in notes[0]


def test_a_name_is_not_made_plainer_if_it_could_be_someone_elses():
    players = ("Ana Silva", "Ana Ruiz", "Ben Okafor", "Cy")
    wins, _, notes = read("Ana 2-0 Cy; Cy (B) 2-0 Ana Silva; Ben 2-0 Cy", players)
    assert wins == [["Ben Okafor", "Cy"]] and 'In the results, read "Ben" as Ben Okafor.' in notes
    assert "no list: Ana and Cy (B)." in notes[-1]


def test_rematches_count_each_time():
    wins = read("Player,Opponent,Result\nAna,Ben,2-0\nBen,Ana,2-1\nAna,Ben,2-1\nAna,Cy,2-0")[0]
    assert wins == [["Ana", "Ben"], ["Ana", "Ben"], ["Ana", "Cy"], ["Ben", "Ana"]]


def test_players_who_both_claim_a_match_are_named():
    wins, _, notes = read("Round,Player,Opponent,Result\n1,Ana,Ben,W\n1,Ben,Ana,W\n2,Ana,Cy,W")
    assert wins == [["Ana", "Cy"]] and "Left out 1 match whose rows disagree: Ana v Ben." in notes


def test_a_misspelt_player_is_pointed_out_and_not_corrected():
    wins, _, notes = read("Ana 2-0 Ben; Ana 2-0 Prya; Cy - bye", ("Ana", "Ben", "Priya", "Cy"))
    assert wins == [["Ana", "Ben"]] and "Left out 1 bye." in notes
    assert "Left out 1 match of a player with no list: Prya (is that Priya?)." in notes
    assert "No match counts for 2 lists: Priya and Cy." in notes


def test_a_title_may_hold_more_than_the_player():
    players = ("Ana - Burn (5-0)", "2nd: Ben", "Cy (Elves)", "Cy (Tron)")
    wins, _, notes = read("Ana 2-0 Ben; Cy 2-0 Ana", players)
    assert wins == [list(players[:2])] and any("several lists: Cy" in note for note in notes)


def test_a_workbook_may_have_a_sheet_for_each_round():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes"])
    for name in ("Round 1", "Round 2"):
        sheet = workbook.create_sheet(name)
        for row in (["Player", "Opponent", "Wins", "Losses"], ["Ana", "Ben", 2, 1], ["Ben", "Ana", 1, 2]):
            sheet.append(row)
    workbook.save(data := io.BytesIO())
    assert read(Source("results.xlsx", data.getvalue()))[0] == [["Ana", "Ben"]] * 2


def test_too_many_matches_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "META_MATCHES", 10)
    with pytest.raises(InputError, match="limit of 10 matches"):
        read("Player,Opponent,Result\n" + "Ana,Ben,2-0\n" * 30)


def test_a_mistyped_round_does_not_count_a_match_twice():
    sheet = (FOLDER / "row-a-player.csv").read_text(encoding="utf-8").replace("Dev,3,", "Dev,33,")
    assert read(sheet, ("Ana Silva", "Ben Okafor", "Zoë Müller", "Dev"))[0] == EXPECTED["wins"]


def test_two_columns_of_one_heading_follow_their_players_and_a_total_is_no_match():
    assert read("Wins,Player B,Wins,Player A\n2,Ana,1,Ben\n-,-,-,-\nTotal,,1,")[0] == [["Ana", "Ben"]]
