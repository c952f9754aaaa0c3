"""Chooses the land to play, and what a fetch land should find."""

from typing import NamedTuple

from core.tools.mull.effects.vocabulary import Zone
from core.tools.mull.simulation.play.offers import RAMP, Offer
from core.tools.mull.simulation.play.packed_mana import TOTAL
from core.tools.mull.simulation.play.pieces import Piece, with_source
from core.tools.mull.simulation.play.resolve import put_onto_battlefield
from core.tools.mull.simulation.play.table import Table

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
    from_hand: Piece
    enters: Piece  # For a fetch land, what it finds.
    mana: int  # What it adds this turn.


def choose_land(table: Table, lands: list[Piece], offers: list[Offer]) -> LandPlay:
    """Return the land that lets most be spent now. Among equals, take a tapped one, or a needed colour."""
    if len(lands) == 1 and not lands[0].script.fetches:
        return LandPlay(0, lands[0], lands[0], 0)
    now = later = 0
    reach = (table.mana & TOTAL) + 1
    for piece in table.hand:
        later |= piece.colours_needed
        if piece.cost <= reach:
            now |= piece.colours_needed
    best_by_amount: dict[int, LandPlay] = {}
    for land in dict.fromkeys(lands):
        for play in _ways_to_play(table, land, now, later):
            rival = best_by_amount.get(play.mana & TOTAL)
            if rival is None or play.points > rival.points:
                best_by_amount[play.mana & TOTAL] = play
    if len(best_by_amount) == 1:
        return best_by_amount.popitem()[1]
    return max(
        best_by_amount.values(),
        key=lambda play: play.points + PER_MANA_SPENT_NOW * spendable(table, table.mana + play.mana, offers),
    )


def play_land(table: Table, play: LandPlay) -> None:
    land, enters = play.from_hand, play.enters
    table.hand.remove(land)
    table.land_drops -= 1
    for piece in [each for each in table.statics if each.script.leaves_on_land_drop] if table.statics else ():
        table.leave(piece, Zone.GRAVEYARD)
    if enters is land:
        put_onto_battlefield(table, land)
    else:
        table.put(land, Zone.GRAVEYARD)
        table.take_from_library(enters)
        table.seen.append(enters)
        put_onto_battlefield(table, enters, _fetches_tapped(land))


def spendable(table: Table, mana: int, offers: list[Offer]) -> float:
    """Return how much of some mana would be put to use by taking the offers in their order."""
    guards, used = table.packer.guards, 0.0
    mana += guards
    for rank, demand, worth, option in offers:
        if (mana - demand) & guards == guards:
            mana += option.adds - demand
            used += option.total + 1 if rank > RAMP - 20 and option.total else worth
    return used


def _fetches_tapped(land: Piece) -> bool:
    return bool(land.script.fetches and land.script.fetches.tapped)


def _ways_to_play(table: Table, land: Piece, now: int, later: int) -> list[LandPlay]:
    """Return the land's best way to give mana this turn, and its best way not to."""
    plays: dict[bool, LandPlay] = {}
    for points, enters in _ranked(table, land, now, later):
        times = table.times_tapped_for_mana(enters, enters is not land and _fetches_tapped(land))
        is_wanted = table.pursuit is not None and enters in table.pursuit.to_play | table.pursuit.to_find
        if (bool(times) in plays and not is_wanted) or (enters is not land and enters not in table.library):
            continue
        mana = min(times, 4) * enters.supply
        if is_wanted:
            points += FOR_GOAL
        if not times:
            points += GETS_TAPPED_LAND_OVER_WITH
        if enters.lands_lost or enters.upgrades or enters.restricted or enters.script.enters:
            more_points, more_mana = _special_case(table, enters, bool(times))
            points, mana = points + more_points, mana + more_mana
        plays[bool(times)] = LandPlay(points, land, enters, mana)
        if len(plays) == 2 and not table.pursuit:
            break
    return list(plays.values()) or [LandPlay(LOSES_ITSELF, land, land, 0)]


def _special_case(table: Table, land: Piece, is_untapped: bool) -> tuple[int, int]:
    """Return the points and the mana that a land with more text gains or loses as things stand."""
    points = mana = 0
    if land.lands_lost > table.lands:
        points += LOSES_ITSELF
    if table.pursuit and not land.finds_on_entering.isdisjoint(table.pursuit.to_find):
        points += FOR_GOAL // 2
    if land.partners and land not in table.battlefield:
        points += PER_PARTNER * len(land.partners.intersection(table.battlefield + table.hand))
    if is_untapped:
        table.battlefield.append(land)
        mana += sum(gain for needs, gain in (*table.upgrades, *land.upgrades) if all(map(table.holds, needs)))
        table.battlefield.pop()
        mana += sum(gain for spells, gain in land.restricted if not spells.isdisjoint(table.hand))
    return points + PER_MANA_MADE * (mana & TOTAL), mana


def _ranked(table: Table, land: Piece, now: int, later: int) -> list[tuple[int, Piece]]:
    """Return what the land can be played as, best first by what it adds to the lands in play."""
    kit = table.kit
    land_types = table.land_types if kit.counts_land_types else -1
    key = (land, table.colours, land_types, now, later)
    if key not in kit.land_rankings:
        ranking = []
        for enters in kit.lands_found_by(land):
            added = with_source(table.colours, enters.colours_made) & ~table.colours
            condition = enters.script.untapped_if
            points = (
                NOT_A_SPELL * land.card.is_land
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
        kit.land_rankings[key] = sorted(ranking, key=lambda each: -each[0])
    return kit.land_rankings[key]
