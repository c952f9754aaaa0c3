"""/help and the demo show these examples. All of them run on the starter cards, and their figures are made up."""

from dataclasses import dataclass
from pathlib import Path

from core.requests import (
    BrewRequest,
    DeckRequest,
    DedupRequest,
    Game3Request,
    LineupRequest,
    MetaRequest,
    MullGuideRequest,
    MullRequest,
    Request,
    Source,
)
from core.requests.game3 import EXAMPLE_GRID
from core.requests.options import build_request, main_option


@dataclass(frozen=True)
class Example:
    request_type: type[Request]
    options: dict[str, str]
    file: str = ""  # This file, beside this module, is uploaded for the main option.

    @property
    def path(self) -> Path:
        return Path(__file__).with_name(self.file)

    @property
    def request(self) -> Request:
        options: dict[str, object] = dict(self.options)
        if self.file:
            upload = Source(self.file, self.path.read_bytes())
            options[main_option(self.request_type).name] = [upload]
        return build_request(self.request_type, options)

    @property
    def slash_command(self) -> str:
        options = ({"file": self.file} if self.file else {}) | self.options
        return " ".join([f"/{self.request_type.command}", *(f"{name}:{value}" for name, value in options.items())])


GAME3 = Example(Game3Request, {"grid": EXAMPLE_GRID})
MULL = Example(MullRequest, {"hand": "2 lands", "seat": "draw"})
DEDUP = Example(
    DedupRequest,
    {
        "lists": "Deck; 4 Lightning Bolt; 4 Lava Spike; 52 Mountain; "
        "Deck; 4 Lightning Bolt; 4 Rift Bolt; 52 Mountain; "
        "Deck; 4 Llanowar Elves; 56 Forest",
        "mode": "bo1",
    },
)
META = Example(MetaRequest, {}, file="made-up-event.json")
BREW = Example(BrewRequest, {"commander": "Krenko, Mob Boss", "budget": "75"})

DEMO = (GAME3, MULL, DEDUP, META, BREW)
EXAMPLES = (
    GAME3,
    Example(LineupRequest, {"grid": "Burn Tron Jund; Burn 50 62 45; Tron 38 50 67; Jund 55 33 50"}),
    MULL,
    Example(MullGuideRequest, {"deck": "17/40"}),
    Example(DeckRequest, {"lists": "Commander; 1 Krenko, Mob Boss; Deck; 2 Sol Ring; 1 Counterspell; 96 Mountain"}),
    DEDUP,
    META,
    BREW,
)
