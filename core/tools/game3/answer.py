"""This module answers /game3: which deck to play, and what to ban first."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from random import Random

from msgspec.structs import replace

from core.context import Context
from core.grids.grid import Grid
from core.grids.matchups import Matchups, choose_decks, doubt_contradictions, select_matchups, with_typed_names
from core.grids.minimax import Equilibrium, Floats, solve
from core.requests import Game3Request, MatchFormat
from core.tools.game3 import advice, sensitivity
from core.tools.game3.advice import Mix, ReplyToRead
from core.tools.game3.match_rules import MatchRules
from core.tools.game3.matches import LineupSets, duo_value, first_decisions, opening_games
from core.tools.game3.position import Position, next_game
from core.tools.game3.reading import doubt_thin_matchups, read_grid_or_event
from core.tools.game3.result import Game3Result, Game3Workings, MatchResult

CHOOSE_DECKS = "Choose the decks with mine and theirs, with commas between."
SEED_BITS = 48


def answer(request: Game3Request, context: Context) -> Game3Result | MatchResult:
    """Solve the match from its start, or from the last of the bans and games that have been told."""
    assert request.grid is not None
    notes = context.notes
    whole, event = read_grid_or_event(request.grid, request.raw, context)
    if not (whole.mine and whole.theirs):
        whole = with_typed_names(whole, request.mine, request.theirs)
    named = whole.with_stand_in_names()
    matchups = _chosen_matchups(request, named, notes)
    warning = doubt_contradictions(named, matchups.mine, matchups.theirs, notes)
    rules = MatchRules(request.format, request.bans)
    rules.check(len(matchups.mine), len(matchups.theirs), CHOOSE_DECKS)

    position = reduce(Position.after, request.steps, Position(rules, matchups.mine, matchups.theirs))
    seed = context.random.getrandbits(SEED_BITS) if request.seed is None else request.seed
    workings = Game3Workings(whole, matchups.grid, event, position, seed)
    if request.steps:
        return _match_under_way(request, matchups, workings, notes)
    result = _match_to_come(request, matchups, workings, notes)
    result.warning = warning
    if event:
        # Where decks drop out or are dealt at random, every matchup counts.
        mine, theirs = (
            [deck for deck, share in mix.items() if share or rules.format is not MatchFormat.game]
            for mix in (result.mine, result.theirs)
        )
        doubt_thin_matchups(event, mine, theirs, notes)
    return result


def _chosen_matchups(request: Game3Request, grid: Grid, notes: list[str]) -> Matchups:
    mine = choose_decks(request.mine, grid.mine, grid.theirs, notes)
    theirs = choose_decks(request.theirs, grid.theirs, grid.mine, notes)
    return select_matchups(grid, mine, theirs, request.raw, notes)


def _match_to_come(request: Game3Request, matchups: Matchups, workings: Game3Workings, notes: list[str]) -> Game3Result:
    """Solve the whole match, draw a deck from the best mix, and work out how far to trust it."""
    rules, chances = workings.position.rules, matchups.chances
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

    is_duo = rules.format is MatchFormat.duo
    my_mix = dict.fromkeys(matchups.mine, 0.0) | _by_deck(mine, best.mine)
    my_dominated = advice.dominated_decks(chances, matchups.mine)
    their_dominated = advice.dominated_decks(-chances.T, matchups.theirs)
    result = Game3Result(
        value=float(duo_value(chances, best.value)) if is_duo else first_decision.value,
        game_value=best.value,
        mine=my_mix,
        theirs=dict.fromkeys(matchups.theirs, 0.0) | _by_deck(theirs, best.theirs),
        grid={deck: _by_deck(matchups.theirs, row) for deck, row in zip(matchups.mine, chances, strict=True)},
        pick=_draw_from(my_mix, workings.seed, game=3 if is_duo else 1),
        roll=advice.die_roll(my_mix),
        dominated={"mine": list(my_dominated), "theirs": list(their_dominated)},
        plans=advice.simple_plans(game, mine, theirs),
        cut_offs=advice.cut_offs(game, best, mine, theirs),
        read=_reply_to_read(request, matchups, game, best, (mine, theirs), notes),
        workings=replace(workings, my_dominated=my_dominated, their_dominated=their_dominated),
    )
    if rules.bans:
        result.my_bans = _by_deck(_ban_names(matchups.theirs, rules.bans), first_decision.mine)
        result.their_bans = _by_deck(_ban_names(matchups.mine, rules.bans), first_decision.theirs)
        result.ban = _draw_from(result.my_bans, workings.seed, game=0)
    if rules.format is MatchFormat.game and chances.shape == (2, 2):
        result.duo = float(duo_value(chances, best.value))
    if matchups.records:
        result.added_games = matchups.prior_games
        result.value_range = sensitivity.value_range(matchups, rules, my_side, their_side, best)
    else:
        result.nudge = sensitivity.most_sensitive_cell(matchups, rules, my_side, their_side, result.my_bans or my_mix)
    return result


def _match_under_way(
    request: Game3Request, matchups: Matchups, workings: Game3Workings, notes: list[str]
) -> MatchResult:
    """Solve the next game, with the decks that are left."""
    position = workings.position
    wins, losses = position.score
    result = MatchResult(score=(wins, losses), workings=workings)
    if position.is_over:
        result.value = float(wins > losses)
    elif not position.bans_awaited:
        game, (mine, theirs) = next_game(position, matchups), position.choices
        best, number = solve(game), wins + losses + 1
        result.value, result.mine, result.theirs = best.value, _by_deck(mine, best.mine), _by_deck(theirs, best.theirs)
        result.pick, result.roll = _draw_from(result.mine, workings.seed, number), advice.die_roll(result.mine)
        if number == (1 if position.rules.eliminates else 3):  # A read is about this game only.
            result.read = _reply_to_read(request, matchups, game, best, (mine, theirs), notes)
    return result


def _reply_to_read(
    request: Game3Request,
    matchups: Matchups,
    game: Floats,
    best: Equilibrium,
    choices: tuple[Sequence[str], Sequence[str]],
    notes: list[str],
) -> ReplyToRead | None:
    if not request.read or not request.read.strip(" ,;"):
        return None
    mine, theirs = choices
    return advice.best_reply(game, best, advice.guessed_mix(request.read, matchups.theirs, theirs, notes), mine)


def _by_deck(decks: Sequence[str], shares: Floats) -> Mix:
    return dict(zip(decks, shares.tolist(), strict=True))


def _likeliest(shares: Floats) -> int:
    return int(shares.round(9).argmax())


def _ban_names(decks: Sequence[str], bans: int) -> list[str]:
    """Name each choice of bans, such as "Burn+Tron", in the order in which the solver lists them."""
    return ["+".join(banned) for banned in combinations(decks, bans)]


def _draw_from(mix: Mix, seed: int, game: int) -> str:
    """Draw for a game, or as game 0 for the ban. A match keeps its seed, so that Undo is no way to draw again."""
    played = [deck for deck, share in mix.items() if share > 0]
    return Random(f"{seed} {game}").choices(played, [mix[deck] for deck in played])[0]
