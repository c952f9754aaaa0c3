"""/help and the demo show these examples. All of them run on the starter cards, and their figures are made up."""

from dataclasses import dataclass

from core.requests import (
    BrewRequest,
    DeckRequest,
    DedupRequest,
    Game3Request,
    LineupRequest,
    MullGuideRequest,
    MullRequest,
    Request,
)
from core.requests.game3 import EXAMPLE_GRID
from core.requests.options import build_request


@dataclass(frozen=True)
class Example:
    request_type: type[Request]
    options: dict[str, str]

    @property
    def request(self) -> Request:
        return build_request(self.request_type, self.options)

    @property
    def slash_command(self) -> str:
        return " ".join([f"/{self.request_type.command}", *(f"{name}:{value}" for name, value in self.options.items())])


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
BREW = Example(BrewRequest, {"commander": "Krenko, Mob Boss", "budget": "75"})

DEMO = (GAME3, MULL, DEDUP, BREW)
EXAMPLES = (
    GAME3,
    Example(LineupRequest, {"grid": "Burn Tron Jund; Burn 50 62 45; Tron 38 50 67; Jund 55 33 50"}),
    MULL,
    Example(MullGuideRequest, {"deck": "17/40"}),
    Example(DeckRequest, {"lists": "Commander; 1 Krenko, Mob Boss; Deck; 2 Sol Ring; 1 Counterspell; 96 Mountain"}),
    DEDUP,
    BREW,
)
