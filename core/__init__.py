"""This is Deckhand's Python API: build a Request and pass it to `answer`."""

from core.dispatch import answer
from core.errors import InputError
from core.requests import (
    BrewRequest,
    Currency,
    DeckRequest,
    DedupRequest,
    Format,
    Game3Request,
    GameFormat,
    LineupFormat,
    LineupRequest,
    MatchFormat,
    MetaRequest,
    Mode,
    MullGuideRequest,
    MulliganRule,
    MullRequest,
    Objective,
    Seat,
    Source,
)

__all__ = [
    "BrewRequest",
    "Currency",
    "DeckRequest",
    "DedupRequest",
    "Format",
    "Game3Request",
    "GameFormat",
    "InputError",
    "LineupFormat",
    "LineupRequest",
    "MatchFormat",
    "MetaRequest",
    "Mode",
    "MullGuideRequest",
    "MullRequest",
    "MulliganRule",
    "Objective",
    "Seat",
    "Source",
    "answer",
]
