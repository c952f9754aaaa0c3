"""Answering /game3: which deck to play, and what to ban first."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from msgspec import Struct

from core.context import Context
from core.grids.grid import Grid
from core.grids.matchups import Matchups, choose_decks, contradiction_warning, select_matchups, with_typed_names
from core.grids.minimax import Floats, solve
from core.grids.readers.read import read_grid
from core.reporting.result import Result
from core.requests import Game3Request, MatchFormat
from core.tools.game3 import advice, sensitivity
from core.tools.game3.advice import CutOff, DieRoll, Mix, ReplyToRead, SimplePlan
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.matches import LineupSets, duo_value, first_decisions, opening_games

CHOOSE_DECKS = "Choose the decks with mine and theirs, with commas between."


class Workings(Struct, frozen=True):
    """What the reply needs besides the JSON."""

    whole: Grid
    chosen: Grid
    my_dominated: dict[str, str]  # For each dominated deck, one that dominates it.
    their_dominated: dict[str, str]


class Game3Result(Result, kw_only=True):
    """The best play for both sides, and the advice that follows from it."""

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
    nudge: sensitivity.Sensitivity | None = None
    warning: str | None = None  # The one of the notes that the reply puts first_decision.
    workings: Workings


def answer(request: Game3Request, context: Context) -> Game3Result:
    """Solve the match, draw a deck from the best mix, and work out how far to trust it."""
    notes = context.notes
    whole, matchups = _read_matchups(request, notes)
    warning = contradiction_warning(whole.with_stand_in_names(), matchups.mine, matchups.theirs)
    if warning:
        notes.insert(0, warning)
    rules = MatchRules(request.format, request.bans)
    chances = matchups.chances
    rules.check(len(matchups.mine), len(matchups.theirs), CHOOSE_DECKS)

    my_side, their_side = (LineupSets([tuple(range(count))], rules) for count in chances.shape)
    openings = opening_games(chances[None], rules, my_side, their_side)
    first_decision = solve(first_decisions(openings, rules, my_side, their_side)[0, 0, 0])
    # With one lineup a side, the sets of decks left after bans are in the order of the bans.
    # My ban decides their set, and theirs decides mine.
    my_set, their_set = (_likeliest(first_decision.theirs), _likeliest(first_decision.mine)) if rules.bans else (0, 0)
    mine = [matchups.mine[at] for at in my_side.playable[my_set]]
    theirs = [matchups.theirs[at] for at in their_side.playable[their_set]]
    game = openings[0, my_set, their_set]
    best = solve(game) if rules.bans else first_decision

    my_mix = dict.fromkeys(matchups.mine, 0.0) | _by_deck(mine, best.mine)
    my_dominated = advice.dominated_decks(chances, matchups.mine)
    their_dominated = advice.dominated_decks(-chances.T, matchups.theirs)
    result = Game3Result(
        value=float(duo_value(chances, first_decision.value))
        if rules.format is MatchFormat.duo
        else first_decision.value,
        game_value=best.value,
        mine=my_mix,
        theirs=dict.fromkeys(matchups.theirs, 0.0) | _by_deck(theirs, best.theirs),
        grid={deck: _by_deck(matchups.theirs, row) for deck, row in zip(matchups.mine, chances, strict=True)},
        pick=_draw_from(my_mix, context.random),
        roll=advice.die_roll(my_mix),
        dominated={"mine": list(my_dominated), "theirs": list(their_dominated)},
        plans=advice.simple_plans(game, mine, theirs),
        cut_offs=advice.cut_offs(game, best, mine, theirs),
        warning=warning,
        workings=Workings(whole, matchups.grid, my_dominated, their_dominated),
    )
    if rules.bans:
        result.my_bans = _by_deck(_ban_names(matchups.theirs, rules.bans), first_decision.mine)
        result.their_bans = _by_deck(_ban_names(matchups.mine, rules.bans), first_decision.theirs)
        result.ban = _draw_from(result.my_bans, context.random)
    if rules.format is MatchFormat.game and chances.shape == (2, 2):
        result.duo = float(duo_value(chances, best.value))
    if request.read and request.read.strip(" ,;"):
        guess = advice.guessed_mix(request.read, matchups.theirs, theirs, notes)
        result.read = advice.best_reply(game, best, guess, mine)
    if matchups.records:
        result.added_games = matchups.prior_games
        result.value_range = sensitivity.value_range(matchups, rules, my_side, their_side, best)
    else:
        result.nudge = sensitivity.most_sensitive_cell(matchups, rules, my_side, their_side, result.my_bans or my_mix)
    return result


def _read_matchups(request: Game3Request, notes: list[str]) -> tuple[Grid, Matchups]:
    """Return the whole grid, and the part of it that was asked about."""
    assert request.grid is not None
    as_typed = read_grid(request.grid, notes)
    whole = as_typed if as_typed.mine and as_typed.theirs else with_typed_names(as_typed, request.mine, request.theirs)
    grid = whole.with_stand_in_names()
    mine = choose_decks(request.mine, grid.mine, grid.theirs, notes)
    theirs = choose_decks(request.theirs, grid.theirs, grid.mine, notes)
    return whole, select_matchups(grid, mine, theirs, request.raw, notes)


def _by_deck(decks: Sequence[str], shares: Floats) -> Mix:
    return dict(zip(decks, shares.tolist(), strict=True))


def _likeliest(shares: Floats) -> int:
    return int(shares.round(9).argmax())


def _ban_names(decks: Sequence[str], bans: int) -> list[str]:
    """Name each choice of bans, such as "Burn+Tron", in the order in which the solver lists them."""
    return ["+".join(banned) for banned in combinations(decks, bans)]


def _draw_from(mix: Mix, random: Random) -> str:
    played = [deck for deck, share in mix.items() if share > 0]
    return random.choices(played, [mix[deck] for deck in played])[0]
