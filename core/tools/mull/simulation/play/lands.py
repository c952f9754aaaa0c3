"""This module chooses the land to play, and what a fetch land should find."""

from typing import NamedTuple

from core.tools.mull.effects.effect_types import GameZone
from core.tools.mull.simulation.play.game_card import GameCard, with_source
from core.tools.mull.simulation.play.game_state import GameState
from core.tools.mull.simulation.play.packed_mana import TOTAL
from core.tools.mull.simulation.play.priorities import URGENT, RankedOption
from core.tools.mull.simulation.play.resolve import put_onto_battlefield

# A land's points add these up, with 1 for each colour that it adds.
FOR_GOAL = 2_000
PER_MANA_SPENT_NOW = 200
NOT_A_SPELL = 100
PER_COLOUR_NEEDED_NOW = 64
PER_MANA_MADE = 48
PER_PARTNER = 40
GETS_TAPPED_LAND_OVER_WITH = 70
PER_LAND_TYPE = 12
PER_COLOUR_NEEDED_LATER = 8
UNTAPPED_ONLY_EARLY = 5
LOSES_ITSELF = -1_000


class LandPlay(NamedTuple):
    points: int
    from_hand: GameCard
    enters: GameCard  # For a fetch land, what it finds.
    mana: int  # What it adds this turn.


def choose_land(game: GameState, lands: list[GameCard], ranking: list[RankedOption]) -> LandPlay:
    """Return the land that lets most be spent now. Among equals, take a tapped one, or a needed colour."""
    if len(lands) == 1 and not lands[0].script.fetches:
        return LandPlay(0, lands[0], lands[0], 0)
    now = later = 0
    reach = (game.mana & TOTAL) + 1
    for card in game.hand:
        later |= card.colours_needed
        if card.cost <= reach:
            now |= card.colours_needed
    best_by_amount: dict[int, LandPlay] = {}
    for land in dict.fromkeys(lands):
        for play in _ways_to_play(game, land, now, later):
            rival = best_by_amount.get(play.mana & TOTAL)
            if rival is None or play.points > rival.points:
                best_by_amount[play.mana & TOTAL] = play
    if len(best_by_amount) == 1:
        return best_by_amount.popitem()[1]
    return max(
        best_by_amount.values(),
        key=lambda play: play.points + PER_MANA_SPENT_NOW * spendable(game, game.mana + play.mana, ranking),
    )


def play_land(game: GameState, play: LandPlay) -> None:
    land, enters = play.from_hand, play.enters
    game.hand.remove(land)
    game.land_drops -= 1
    for card in [each for each in game.statics if each.script.leaves_on_land_drop] if game.statics else ():
        game.leave(card, GameZone.GRAVEYARD)
    if enters is land:
        put_onto_battlefield(game, land)
    else:
        game.use_fetch_land(land)
        game.take_from_library(enters)
        game.seen.append(enters)
        put_onto_battlefield(game, enters, _fetches_tapped(land))


def spendable(game: GameState, mana: int, ranking: list[RankedOption]) -> float:
    """Return how much of some mana would be put to use by taking the ranked options in order."""
    guards, used = game.packer.guards, 0.0
    mana += guards
    for rank, demand, worth, option in ranking:
        if (mana - demand) & guards == guards:
            mana += option.adds - demand
            used += option.total + 1 if rank > URGENT and option.total else worth
    return used


def _fetches_tapped(land: GameCard) -> bool:
    return bool(land.script.fetches and land.script.fetches.tapped)


def _ways_to_play(game: GameState, land: GameCard, now: int, later: int) -> list[LandPlay]:
    """Return the land's best way to give mana this turn, and its best way not to."""
    plays: dict[bool, LandPlay] = {}
    for points, enters in _ranked(game, land, now, later):
        times = game.times_tapped_for_mana(enters, enters is not land and _fetches_tapped(land))
        is_wanted = game.goal is not None and enters in game.goal.to_play | game.goal.to_find
        if (bool(times) in plays and not is_wanted) or (enters is not land and enters not in game.library):
            continue
        mana = min(times, 4) * enters.supply
        if is_wanted:
            points += FOR_GOAL
        if not times:
            points += GETS_TAPPED_LAND_OVER_WITH
        if enters.lands_lost or enters.upgrades or enters.restricted or enters.script.enters:
            more_points, more_mana = _from_rules_text(game, enters, bool(times))
            points, mana = points + more_points, mana + more_mana
        if bool(times) not in plays or points > plays[bool(times)].points:
            plays[bool(times)] = LandPlay(points, land, enters, mana)
        if len(plays) == 2 and not game.goal:
            break
    return list(plays.values()) or [LandPlay(LOSES_ITSELF, land, land, 0)]


def _from_rules_text(game: GameState, land: GameCard, is_untapped: bool) -> tuple[int, int]:
    """Return the points and the mana that a land with more text gains or loses as things stand."""
    points = mana = 0
    if land.lands_lost > game.lands:
        points += LOSES_ITSELF
    if game.goal and not land.finds_on_entering.isdisjoint(game.goal.to_find):
        points += FOR_GOAL // 2
    if land.partners and land not in game.battlefield:
        points += PER_PARTNER * len(land.partners.intersection(game.battlefield + game.hand))
    if is_untapped:
        game.battlefield.append(land)
        mana += sum(gain for needs, gain in (*game.upgrades, *land.upgrades) if all(map(game.holds, needs)))
        game.battlefield.pop()
        mana += sum(gain for spells, gain in land.restricted if not spells.isdisjoint(game.hand))
    return points + PER_MANA_MADE * (mana & TOTAL), mana


def _ranked(game: GameState, land: GameCard, now: int, later: int) -> list[tuple[int, GameCard]]:
    """Return what the land can be played as, best first by what it adds to the lands in play."""
    deck = game.deck
    land_types = game.land_types if deck.counts_land_types else -1
    key = (land, game.colours, land_types, now, later)
    if key not in deck.land_rankings:
        ranking = []
        for enters in deck.lands_found_by(land):
            added = with_source(game.colours, enters.colours_made) & ~game.colours
            condition = enters.script.untapped_if
            points = (
                NOT_A_SPELL * land.printed.is_land
                + PER_MANA_MADE * (enters.supply & TOTAL)
                + PER_COLOUR_NEEDED_NOW * (added & now).bit_count()
                + PER_COLOUR_NEEDED_LATER * (added & later).bit_count()
                + PER_LAND_TYPE * (enters.land_types & ~land_types).bit_count()
                + UNTAPPED_ONLY_EARLY * bool(condition and not condition.least)
                + added.bit_count()
                + (enters is land)  # A fetch land is better kept, to find what turns out to be needed.
                + LOSES_ITSELF // 10 * enters.script.leaves_on_land_drop
            )
            ranking.append((points, enters))
        deck.land_rankings[key] = sorted(ranking, key=lambda each: -each[0])
    return deck.land_rankings[key]
