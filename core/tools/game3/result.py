"""These are the Results of /game3: before a match, and once its bans or games are being told."""

from msgspec import Struct

from core.grids.grid import Grid
from core.reporting.result import Result
from core.tools.game3.advice import CutOff, DieRoll, Mix, ReplyToRead, SimplePlan
from core.tools.game3.position import Position
from core.tools.game3.reading import EventRecords
from core.tools.game3.sensitivity import Sensitivity


class Game3Workings(Struct, frozen=True):
    """The reply needs these besides the JSON."""

    whole: Grid
    chosen: Grid
    event: EventRecords | None
    position: Position
    seed: int
    my_dominated: dict[str, str] = {}  # For each dominated deck, one that dominates it.
    their_dominated: dict[str, str] = {}


class Game3Result(Result, kw_only=True):
    """This is the best play for both sides, and the advice that follows from it."""

    value: float  # For the whole format.
    game_value: float  # For the game that the mixes are about. In Conquest and Last Hero Standing, for the match on.
    mine: Mix
    theirs: Mix
    grid: dict[str, dict[str, float]]
    pick: str
    roll: DieRoll
    dominated: dict[str, list[str]]
    plans: list[SimplePlan]
    cut_offs: list[CutOff]
    read: ReplyToRead | None = None
    duo: float | None = None  # The whole match, for one game on a 2×2 grid.
    my_bans: Mix | None = None
    their_bans: Mix | None = None
    ban: str | None = None  # Drawn at random from my_bans.
    added_games: int | None = None  # The wins, and the losses, added to each record.
    value_range: tuple[float, float] | None = None
    nudge: Sensitivity | None = None
    warning: str | None = None  # How the grid contradicts itself. It is among the doubts too.
    workings: Game3Workings


class MatchResult(Result, kw_only=True):
    """This is the best play in a match under way. It has no mixes while a ban is awaited, or after the last game."""

    score: tuple[int, int]
    value: float | None = None  # My chance of winning the match from here.
    mine: Mix | None = None
    theirs: Mix | None = None
    pick: str | None = None
    roll: DieRoll | None = None
    read: ReplyToRead | None = None
    workings: Game3Workings
