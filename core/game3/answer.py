"""Which deck to play, and what to ban first."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from msgspec import Struct

from core.context import Context
from core.game3 import advice, sensitivity
from core.game3.advice import CutOff, Mix, Plan, Read, Roll
from core.game3.matches import Rules, Side, duo, first_decisions, opening_games
from core.grids.grid import Grid
from core.grids.matchups import Matchups, choose_decks, contradiction_warning, select_matchups, with_typed_names
from core.grids.minimax import Floats, solve
from core.grids.readers.read import read_grid
from core.requests import Game3Request, MatchFormat
from core.result import Result

CHOOSE_DECKS = "Choose the decks with mine and theirs, with commas between."


class Workings(Struct, frozen=True):
    whole: Grid
    matchups: Matchups
    my_betters: dict[str, str]  # For each dominated deck, one that dominates it.
    their_betters: dict[str, str]


class Game3Result(Result, kw_only=True):
    value: float  # For the whole format.
    game_value: float  # For the game that the mixes are about. In Conquest and Last Hero Standing, for the match on.
    mine: Mix
    theirs: Mix
    grid: dict[str, dict[str, float]]
    pick: str
    roll: Roll
    dominated: dict[str, list[str]]
    plans: list[Plan]
    cut_offs: list[CutOff]
    read: Read | None = None
    duo: float | None = None  # The whole match, for one game on a 2×2 grid.
    my_bans: Mix | None = None
    their_bans: Mix | None = None
    ban: str | None = None  # Drawn at random from my_bans.
    added_games: int | None = None  # The wins, and the losses, added to each record.
    value_range: tuple[float, float] | None = None
    nudge: sensitivity.Nudge | None = None
    warning: str | None = None  # The one of the notes that the reply puts first.
    workings: Workings


def answer(request: Game3Request, context: Context) -> Game3Result:
    notes = context.notes
    whole, chosen_decks = _matchups(request, notes)
    warning = contradiction_warning(whole.with_stand_in_names(), chosen_decks.mine, chosen_decks.theirs)
    if warning:
        notes.insert(0, warning)
    rules = Rules(request.format, request.bans)
    chances = chosen_decks.chances
    rules.check(len(chosen_decks.mine), len(chosen_decks.theirs), CHOOSE_DECKS)

    my_side, their_side = (Side([tuple(range(count))], rules) for count in chances.shape)
    openings = opening_games(chances[None], rules, my_side, their_side)
    first = solve(first_decisions(openings, rules, my_side, their_side)[0, 0, 0])
    # With one lineup a side, the sets of decks left after bans are in the order of the bans.
    my_set, their_set = (_likeliest(first.theirs), _likeliest(first.mine)) if rules.bans else (0, 0)
    mine = [chosen_decks.mine[at] for at in my_side.decks[my_side.size][my_set]]
    theirs = [chosen_decks.theirs[at] for at in their_side.decks[their_side.size][their_set]]
    game = openings[0, my_set, their_set]
    best = solve(game) if rules.bans else first

    my_mix = dict.fromkeys(chosen_decks.mine, 0.0) | _mix(mine, best.mine)
    my_betters = advice.dominated(chances, chosen_decks.mine)
    their_betters = advice.dominated(-chances.T, chosen_decks.theirs)
    result = Game3Result(
        value=float(duo(chances, first.value)) if rules.format is MatchFormat.duo else first.value,
        game_value=best.value,
        mine=my_mix,
        theirs=dict.fromkeys(chosen_decks.theirs, 0.0) | _mix(theirs, best.theirs),
        grid={deck: _mix(chosen_decks.theirs, row) for deck, row in zip(chosen_decks.mine, chances, strict=True)},
        pick=_draw(my_mix, context.random),
        roll=advice.roll(my_mix),
        dominated={"mine": list(my_betters), "theirs": list(their_betters)},
        plans=advice.plans(game, mine, theirs),
        cut_offs=advice.cut_offs(game, best, mine, theirs),
        warning=warning,
        workings=Workings(whole, chosen_decks, my_betters, their_betters),
    )
    if rules.bans:
        result.my_bans = _mix(_ban_names(chosen_decks.theirs, rules.bans), first.mine)
        result.their_bans = _mix(_ban_names(chosen_decks.mine, rules.bans), first.theirs)
        result.ban = _draw(result.my_bans, context.random)
    if rules.format is MatchFormat.game and chances.shape == (2, 2):
        result.duo = float(duo(chances, best.value))
    if request.read and request.read.strip(" ,;"):
        guess = advice.guessed_mix(request.read, chosen_decks.theirs, theirs, notes)
        result.read = advice.best_reply(game, best, guess, mine)
    if chosen_decks.records:
        result.added_games = chosen_decks.prior_games
        result.value_range = sensitivity.value_range(chosen_decks, rules, my_side, their_side, best)
    else:
        result.nudge = sensitivity.weakest_cell(chosen_decks, rules, my_side, their_side, result.my_bans or my_mix)
    return result


def _matchups(request: Game3Request, notes: list[str]) -> tuple[Grid, Matchups]:
    """The whole grid, and the part of it that was asked about."""
    assert request.grid is not None
    as_typed = read_grid(request.grid, notes)
    whole = as_typed if as_typed.mine and as_typed.theirs else with_typed_names(as_typed, request.mine, request.theirs)
    grid = whole.with_stand_in_names()
    mine = choose_decks(request.mine, grid.mine, grid.theirs, notes)
    theirs = choose_decks(request.theirs, grid.theirs, grid.mine, notes)
    return whole, select_matchups(grid, mine, theirs, request.raw, notes)


def _mix(decks: Sequence[str], shares: Floats) -> Mix:
    return dict(zip(decks, shares.tolist(), strict=True))


def _likeliest(shares: Floats) -> int:
    return int(shares.round(9).argmax())


def _ban_names(decks: Sequence[str], bans: int) -> list[str]:
    return ["+".join(banned) for banned in combinations(decks, bans)]


def _draw(mix: Mix, random: Random) -> str:
    played = [deck for deck, share in mix.items() if share > 0]
    return random.choices(played, [mix[deck] for deck in played])[0]
