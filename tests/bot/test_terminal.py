"""The `deckhand` command, as a user at a terminal meets it."""

import csv
import io
import json
import subprocess
import sys
from dataclasses import dataclass

import pytest

import core
from bot.cli import main
from bot.terminal.commands import command
from core import limits
from core.cards.pool import POOL_FILE
from core.cards.starter import starter_pool
from core.dispatch import derive_ahead
from core.requests.examples import DEMO, EXAMPLES
from core.requests.game3 import EXAMPLE_GRID
from core.requests.options import options_of
from core.requests.registry import COMMANDS
from tests.stand_ins.scryfall import legends

HEAVY_LIBRARIES = {"numpy", "scipy", "ortools", "matplotlib"}


@dataclass
class Ran:
    code: int
    out: str
    err: str


@pytest.fixture
def deckhand(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DECKHAND_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)

    def run(*arguments, piped=""):
        monkeypatch.setattr(sys, "argv", ["deckhand", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code, *capsys.readouterr())

    return run


def modules_after(code):
    script = f"import sys; {code}; print(*sys.modules)"
    return set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )


def test_the_command_line_and_the_gateway_load_no_solver():
    assert not modules_after("import bot.cli") & {*HEAVY_LIBRARIES, "discord", "rich"}
    cogs = "[__import__(each.name) for each in pkgutil.iter_modules(cogs.__path__, 'cogs.')]"
    assert not modules_after(f"import bot.launch, cogs, pkgutil; {cogs}") & HEAVY_LIBRARIES


def test_a_command_loads_no_library_that_its_answer_does_without(tmp_path):
    starter_pool().save(tmp_path / POOL_FILE)
    derive_ahead(tmp_path)
    commands = [["brew", "Krenko, Mob Boss"], ["mullguide", "--deck", "17/40"]]
    run = f"[bot.cli.deckhand(each, standalone_mode=False) for each in {commands}]"
    loaded = modules_after(f"import os, bot.cli; os.environ['DECKHAND_DATA'] = {str(tmp_path)!r}; {run}")
    assert loaded & {*HEAVY_LIBRARIES, "pandas"} == {"numpy", "ortools"}


def test_no_flag_has_an_underscore():
    flags = {flag for each in map(command, COMMANDS) for param in each.params for flag in param.opts}
    assert "--saved-names" in flags and not any("_" in flag for flag in flags)


def test_the_demo_answers_with_each_tool_and_stores_nothing(deckhand, tmp_path):
    ran = deckhand("demo")
    assert ran.code == 0
    assert all(example.slash_command in ran.out for example in DEMO)
    assert all(words in ran.out for words in ("Play ", "Keep", "Sol Ring", "deckhand cards update"))
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.request_type.command)
def test_the_terminal_and_the_python_api_give_the_same_json(deckhand, example):
    arguments, piped = [str(example.path)] if example.file else [], ""
    for name, value in example.options.items():
        option = options_of(example.request_type)[name]
        if option.takes_many:
            value, piped = "-", value
        arguments += [value] if option.about.main else [f"--{name}", value]
    printed = json.loads(deckhand(example.request_type.command, *arguments, "--json", piped=piped).out)
    returned = json.loads(json.dumps(core.answer(example.request).to_dict()))
    assert isinstance(printed["notes"], list)
    assert printed | {"pick": ""} == returned | {"pick": ""}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["game3"], "Give the grid"),
        (["game3", EXAMPLE_GRID, "--bans", "many"], "bans must be a whole number from 0 to 5"),
        (["game3", EXAMPLE_GRID, "--format", "swiss"], "one of game, duo, conquest, lhs"),
        (["game3", EXAMPLE_GRID, "--file", "-"], "not both"),
        (["game3", "--file", "absent.csv"], 'Cannot read "absent.csv"'),
        (["game3", EXAMPLE_GRID, "--csv", "absent/grid.csv"], "Cannot write"),
        (["brew", "Krenko, Mob Boss", "--budget", "nan"], "budget must be a number"),
        (["backup", "copy.sqlite3"], "There is no database"),
    ],
)
def test_a_mistake_exits_2_with_one_message(deckhand, arguments, cause):
    ran = deckhand(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err and len(ran.err.splitlines()) == 1


def test_a_file_given_as_text_gets_the_right_flag(deckhand, tmp_path):
    (tmp_path / "burn.txt").write_text("20 Mountain\n40 Lightning Bolt")
    ran = deckhand("mull", "2 lands", "--deck", "burn.txt")
    assert ran.code == 2 and "--deck-file" in ran.err


def test_a_file_over_the_limit_is_refused(deckhand, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(100 * limits.FILE_BYTES)
    for arguments in (["deck", "huge.txt"], ["game3", "--file", "huge.txt"], ["dedup", "."]):
        ran = deckhand(*arguments)
        assert ran.code == 2 and "MiB" in ran.err


def test_names_stay_text_on_the_screen_in_a_csv_and_in_a_chart(deckhand, tmp_path):
    rows = ["Deck,=SUM(A1),$x^$,C,D,E", "[red]Burn[/red],56,48,50,51,52", "\x1b[2J@everyone,39,57,52,51,50"]
    grid = "\n".join([*rows, *(f"{name},40,41,42,43,44" for name in "XYZ")])
    ran = deckhand("game3", grid, "--csv", "grid.csv", "--chart", "grid.png")
    assert ran.code == 0 and "[red]Burn[/red]" in ran.out and "\x1b" not in ran.out + ran.err
    cells = [cell for row in csv.reader((tmp_path / "grid.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert any("=SUM(A1)" in cell for cell in cells) and not any(cell.startswith(("=", "@")) for cell in cells)
    assert (tmp_path / "grid.png").read_bytes().startswith(b"\x89PNG")
    assert "\x1b" not in deckhand("game3", "--file", "\x1b[2J.csv").err


def test_a_folder_is_read_in_order_of_name_without_its_hidden_files(deckhand, tmp_path):
    (tmp_path / "event").mkdir()
    for name in ("Bea.txt", "Al.txt", ".DS_Store"):
        (tmp_path / "event" / name).write_text("4 Lightning Bolt\n56 Mountain")
    assert [deck["name"] for deck in json.loads(deckhand("deck", "event", "--json").out)["decks"]] == ["Al", "Bea"]


def test_imported_cards_replace_the_starter_pool(deckhand, tmp_path):
    (tmp_path / "cards.jsonl.gz").write_bytes(legends("Pond King"))
    assert json.loads(deckhand("deck", "-", "--json", piped="1 Pond King").out)["decks"][0]["unknown"]
    assert "Imported 1 cards" in deckhand("cards", "import", "cards.jsonl.gz").out
    assert json.loads(deckhand("deck", "-", "--json", piped="1 pond king").out)["decks"][0]["main"] == {"Pond King": 1}
