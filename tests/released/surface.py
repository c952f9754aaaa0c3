"""Everything that a program can be written against, as a set of lines, one for each fact.

To record a release, check it out and run: python -m tests.released.surface > tests/released/COMMIT.txt
"""

import asyncio
import enum
import inspect
import json
import re
import tempfile
from pathlib import Path

import click
import msgspec
from click.testing import CliRunner

import core
from bot.cli import deckhand
from bot.config import Config
from tests.stand_ins.bulk_rows import json_lines, printing
from tests.stand_ins.server import serving

RECORDS = "Deck,A,B,C\nA,0-0,12-8,7-13\nB,8-12,0-0,14-6\nC,13-7,6-14,0-0"
BURN = "4 Lightning Bolt\n4 Lava Spike\n4 Goblin Guide\n4 Rift Bolt\n44 Mountain"
GOBLINS = "Commander\n1 Krenko, Mob Boss\n\nDeck\n1 Sol Ring\n98 Mountain"
FILES = {
    "records.csv": RECORDS,
    "burn.txt": BURN,
    "typo.txt": "4 Lightning Boltt\n\nSideboard\n1 Island",
    "goblins.txt": GOBLINS,
    "cards.jsonl": json_lines([printing()]).decode(),
}
# Between them, these fill every key that the JSON has. Names of decks start with a capital, unlike keys.
JSON_EXAMPLES = [
    ["game3", "Sultai Esper; Blue 56 48; WW 39 57", "--read", "Sultai 50"],
    ["game3", "Sultai Esper; Blue 52 49; WW 49 52", "--format", "duo"],
    ["game3", "Sultai Esper; Blue 51 51; WW 50 50"],
    ["game3", "--file", "records.csv", "--format", "conquest", "--bans", "1"],
    ["game3", "--file", "records.csv"],
    ["lineup", "--file", "records.csv"],
    ["mull", "2 lands"],
    ["mull", "3 Mountain, 2 Lightning Bolt, 2 Goblin Guide", "--deck-file", "burn.txt", "--mulligans", "1"],
    ["mullguide"],
    ["deck", "goblins.txt", "typo.txt"],
    ["dedup", "burn.txt", "burn.txt", "--mode", "bo1"],
    ["brew", "Krenko, Mob Boss", "--budget", "50", "--rules", "include Counterspell"],
    ["brew", "--upgrade", "goblins.txt"],
    ["brew", "--theme", "tokens"],
    ["corpus", "import", "goblins.txt"],
    ["cards", "import", "cards.jsonl"],
]
KEY = re.compile(r"[a-z_]+")
JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string"}


def python_api():
    for name in core.__all__:
        exported = getattr(core, name)
        yield f"api {name}"
        if isinstance(exported, enum.EnumType):
            yield from (f"api {name}.{member.name} = {member.value!r}" for member in exported)
        elif not (isinstance(exported, type) and issubclass(exported, Exception)):
            yield from _parameters(name, exported)
            yield from (f"api {name}.{attribute}" for attribute in dir(exported) if not attribute.startswith("_"))


def _parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        yield f"api {name}({parameter.name})"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"api {name}({parameter.name}) is argument {place}"
        yield f"api {name}({parameter.name}) is {'required' if parameter.default is parameter.empty else 'optional'}"


def terminal(command=deckhand, path="deckhand"):
    yield f"terminal {path}"
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    for place, argument in enumerate(arguments):
        yield f"terminal {path} argument {place} takes {'many values' if argument.nargs == -1 else 'a value'}"
    for option in command.params:
        if isinstance(option, click.Option):
            yield from (f"terminal {path} {flag}{'' if option.is_flag else ' VALUE'}" for flag in option.opts)
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from terminal(subcommand, f"{path} {name}")


async def slash_commands(folder):
    async with serving(folder) as server:
        tree = server.bot.tree
        return [line for command in tree.get_commands() for line in _slash(command.to_dict(tree), "slash")]


def _slash(described, path):
    path = f"{path} {described['name']}"
    yield f"{path} has type {described['type']}"
    if "required" in described:
        yield f"{path} is {'required' if described['required'] else 'optional'}"
    yield from (f"{path} offers {choice['value']}" for choice in described.get("choices", ()))
    for option in described.get("options", ()):
        yield from _slash(option, path)


def config_keys():
    return [f"config {field.name}" for field in msgspec.structs.fields(Config)]


def json_keys(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    for example in JSON_EXAMPLES:
        arguments = [str(folder / word) if word in FILES else word for word in example]
        run = CliRunner().invoke(deckhand, [*arguments, "--json"], env={"DECKHAND_DATA": str(folder)})
        assert run.exit_code == 0, (example, run.exception)
        yield from _keys(json.loads(run.stdout), f"json {example[0]} ")


def _keys(value, path):
    yield path.rstrip()
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(inner, f"{path}.{key if KEY.fullmatch(key) else '*'}")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, f"{path}[]")
    elif value is not None:
        yield f"{path} is a {JSON_TYPES[type(value)]}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        slash = asyncio.run(slash_commands(Path(first)))
        print(*sorted({*python_api(), *terminal(), *slash, *config_keys(), *json_keys(Path(second))}), sep="\n")
