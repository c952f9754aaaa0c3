"""This is the one list of Requests. The terminal's commands, stored buttons and preloaded modules derive from it."""

from functools import reduce
from operator import or_
from typing import Any

from core.requests.base import Request
from core.requests.brew import BrewRequest, CorpusRequest
from core.requests.game3 import Game3Request, GridRequest, LineupRequest
from core.requests.lists import DeckRequest, DedupRequest, RosterRequest
from core.requests.meta import MetaRequest
from core.requests.mull import MullGuideRequest, MullRequest

# Each of these is both a slash command and a terminal command.
COMMANDS: tuple[type[Request], ...] = (
    Game3Request,
    LineupRequest,
    MullRequest,
    MullGuideRequest,
    DeckRequest,
    DedupRequest,
    MetaRequest,
    BrewRequest,
)
REQUESTS: tuple[type[Request], ...] = (*COMMANDS, GridRequest, RosterRequest, CorpusRequest)

AnyRequest: Any = reduce(or_, REQUESTS)  # The type that a stored Request is decoded as.
TOOL_MODULES = [function.partition(":")[0] for request_type in REQUESTS for function in request_type.tool]
