"""This package says what a user can ask. Nothing here imports a solver, so the gateway process can import it."""

from core.requests.base import Request, Source, SourceKind
from core.requests.brew import BrewRequest, CorpusRequest, Currency, Objective
from core.requests.game3 import Game3Request, GridRequest, LineupFormat, LineupRequest, MatchFormat
from core.requests.lists import DeckRequest, DedupRequest, GameFormat, Mode, RosterRequest
from core.requests.meta import MetaRequest
from core.requests.mull import Format, MullGuideRequest, MulliganRule, MullRequest, Seat

__all__ = [
    "BrewRequest",
    "CorpusRequest",
    "Currency",
    "DeckRequest",
    "DedupRequest",
    "Format",
    "Game3Request",
    "GameFormat",
    "GridRequest",
    "LineupFormat",
    "LineupRequest",
    "MatchFormat",
    "MetaRequest",
    "Mode",
    "MullGuideRequest",
    "MullRequest",
    "MulliganRule",
    "Objective",
    "Request",
    "RosterRequest",
    "Seat",
    "Source",
    "SourceKind",
]
