"""Decide which zone each card of one list is in."""

from dataclasses import dataclass

from core.decklists.readers.builder import DecklistBuilder
from core.decklists.readers.text.commanders import are_pair, take_commanders_from_an_end
from core.decklists.readers.text.lines import Line, LineKind
from core.decklists.readers.text.outline import Segment
from core.decklists.zones import (
    COMMANDER_DECK,
    CONSTRUCTED_DECK,
    CONSTRUCTED_DECK_SIZES,
    FULL_SIDEBOARD,
    LIMITED_DECK,
    MOST_COMMANDERS,
    USUAL_DECK_SIZES,
    Zone,
)
from core.reporting.wording import plural

LIMITED_DECK_SIZES = range(LIMITED_DECK, LIMITED_DECK + 6)


@dataclass
class CardBlock:
    """This holds a run of cards with its zone. `under` is the kind of line that stands above it."""

    cards: list[Line]
    size: int
    zone: Zone
    under: LineKind


def add_cards_by_zone(builder: DecklistBuilder, segments: list[Segment]) -> None:
    """Add a list's cards to the builder, by their headings or, where those are missing, by the list's shape."""
    blocks = _blocks_by_heading(segments, builder)
    marked = any(card.zone for block in blocks for card in block.cards)
    headed = marked or any(block.under is not LineKind.BLANK for block in blocks[1:])
    headed |= any(segment.kind in (LineKind.HEADING, LineKind.CATEGORY) for segment in segments)
    if len(blocks) > 1 and not _mark_commanders(blocks, builder):
        _mark_sideboard(blocks, headed, builder)
    for block in blocks:
        for card in block.cards:
            builder.add(card.zone or block.zone, card.mention, card.copies)
    if not builder.commanders_stated and not any(map(_heads_the_deck, segments)):
        take_commanders_from_an_end(builder)


def _heads_the_deck(segment: Segment) -> bool:
    """Tell whether a line heads the main deck or a part of it. Whoever writes those would head the commanders too."""
    return segment.kind is LineKind.CATEGORY or (segment.kind is LineKind.HEADING and segment.line.zone is Zone.MAIN)


def _blocks_by_heading(segments: list[Segment], builder: DecklistBuilder) -> list[CardBlock]:
    """Return the runs of cards, each in the zone that the headings above it give."""
    blocks: list[CardBlock] = []
    zone = outer = Zone.MAIN  # `outer` is the zone before the last heading.
    under, heading = LineKind.BLANK, None
    subdivided = False  # The zone has categories of its own.
    deck = 0
    for segment in segments:
        if segment.kind is LineKind.HEADING:
            outer, zone, heading = zone, segment.line.zone or Zone.MAIN, segment.line
            subdivided = False
        elif segment.kind is LineKind.CATEGORY:
            # Sites that sort their headings by name put Sideboard and Maybeboard among the categories.
            subdivided |= under is LineKind.HEADING
            if not (subdivided or (zone is Zone.SIDE and deck in CONSTRUCTED_DECK_SIZES)):
                zone = Zone.MAIN
        elif segment.kind is LineKind.CARD:
            if zone is Zone.SIDE and under is LineKind.BLANK and not deck and segment.size >= LIMITED_DECK:
                zone = Zone.MAIN  # The sideboard came first.
            blocks.append(CardBlock(segment.cards, segment.size, zone, under))
            deck += segment.size if zone is Zone.MAIN else 0
            zone, under = _zone_after(segment, zone, outer, heading), LineKind.BLANK
            continue
        if segment.kind in (LineKind.HEADING, LineKind.CATEGORY) or (
            segment.kind is LineKind.COMMENT and under is LineKind.BLANK
        ):
            under = segment.kind
    builder.commanders_stated = any(
        segment.kind is LineKind.HEADING and segment.line.zone is Zone.COMMANDER for segment in segments
    )
    return _split_overflow(blocks, builder)


def _zone_after(run: Segment, zone: Zone, outer: Zone, heading: Line | None) -> Zone:
    """Return the zone after a run. A Commander or Companion heading covers one run, as does a commented one."""
    if zone is Zone.COMPANION and outer is Zone.SIDE:
        return outer
    only_a_comment = heading is not None and heading.in_comment and run.line.zone is Zone.SIDE
    return Zone.MAIN if only_a_comment or zone in (Zone.COMMANDER, Zone.COMPANION) else zone


def _split_overflow(blocks: list[CardBlock], builder: DecklistBuilder) -> list[CardBlock]:
    """Split a block in which the deck runs straight on from its commanders or its companion."""
    parted = []
    has_main = any(block.zone is Zone.MAIN for block in blocks)
    for block in blocks:
        too_long = block.zone is Zone.COMPANION or (block.zone is Zone.COMMANDER and not has_main)
        if too_long and block.size > MOST_COMMANDERS and len(block.cards) > 1:
            on_top = 1 if block.zone is Zone.COMPANION else _commanders_on_top(block.cards, builder)
            size = sum(card.copies for card in block.cards[:on_top])
            rest = Zone.SIDE if has_main and block.size <= FULL_SIDEBOARD else Zone.MAIN
            builder.remark(f"The lines under the heading for the {block.zone.value} run on into the {rest.value}")
            parted.append(CardBlock(block.cards[:on_top], size, block.zone, block.under))
            parted.append(CardBlock(block.cards[on_top:], block.size - size, rest, LineKind.HEADING))
        else:
            parted.append(block)
    return parted


def _commanders_on_top(cards: list[Line], builder: DecklistBuilder) -> int:
    """Return how many of the first cards are commanders: none, one or two."""
    first, second = (card.mention for card in cards[:MOST_COMMANDERS])
    if first.card and not builder.finder.may_command(first.name):
        return 0
    return 2 if are_pair(first.card, second.card) else 1


def _mark_commanders(blocks: list[CardBlock], builder: DecklistBuilder) -> bool:
    """Mark as commanders a block that stands apart, below or above the rest of a hundred. Tell if there was one."""
    if builder.commanders_stated or any(card.zone is Zone.COMMANDER for block in blocks for card in block.cards):
        return False
    deck = sum(card.copies for block in blocks for card in block.cards if (card.zone or block.zone) is Zone.MAIN)
    for block in (blocks[-1], blocks[0]):
        rest = deck - block.size if block.zone is Zone.MAIN else deck
        one_of_each = block.size == len(block.cards)
        apart = block.under is LineKind.BLANK and one_of_each and block.size <= MOST_COMMANDERS
        if apart and rest + block.size == COMMANDER_DECK and block.zone in (Zone.MAIN, Zone.SIDE, Zone.EXTRAS):
            names = [card.mention.name for card in block.cards if not card.zone]
            if names and all(map(builder.finder.may_command, names)):
                block.zone = Zone.COMMANDER
                for name in names:
                    builder.remark("Read as a commander, since it stands apart", name)
                return True
    return False


def _mark_sideboard(blocks: list[CardBlock], headed: bool, builder: DecklistBuilder) -> None:
    """Mark the last block as the sideboard, if only a blank line sets it off and the sizes fit."""
    *rest, last = blocks
    if any(block.zone is Zone.SIDE or any(card.zone is Zone.SIDE for card in block.cards) for block in blocks):
        return
    deck = sum(block.size for block in rest if block.zone in (Zone.MAIN, Zone.COMMANDER))
    short = last.size <= FULL_SIDEBOARD
    if headed:
        unheaded = (
            last.zone is Zone.MAIN and last.under in (LineKind.BLANK, LineKind.COMMENT) and not last.cards[0].zone
        )
        singleton = any(block.zone is Zone.COMMANDER for block in rest) or deck + last.size == COMMANDER_DECK
        if not (short and unheaded and deck in CONSTRUCTED_DECK_SIZES) or singleton:
            return
    elif deck + last.size == CONSTRUCTED_DECK or (deck + last.size == COMMANDER_DECK and last.size > MOST_COMMANDERS):
        if short:
            builder.remark(f"Kept the last block in the main deck, which it brings to {deck + last.size} cards")
        return
    elif not (short or (len(rest) == 1 and deck in LIMITED_DECK_SIZES)):
        return
    last.zone = Zone.SIDE
    if headed or not short or deck not in USUAL_DECK_SIZES:
        builder.remark("Read the cards after the last blank line as the sideboard", plural(last.size, "card"))
