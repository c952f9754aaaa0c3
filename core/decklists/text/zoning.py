"""Which zone each card of one list is in."""

from dataclasses import dataclass

from core.decklists.draft import Draft
from core.decklists.text.commanders import are_pair, take_commanders_from_an_end
from core.decklists.text.lines import Kind, Line
from core.decklists.text.outline import Item
from core.decklists.zones import (
    COMMANDER_DECK,
    CONSTRUCTED_DECK,
    DRAFT_DECK,
    FULL_DECKS,
    FULL_SIDEBOARD,
    MOST_COMMANDERS,
    Zone,
)
from core.reporting.wording import plural

DRAFT_DECKS = range(DRAFT_DECK, DRAFT_DECK + 6)


@dataclass
class Block:
    """A run of cards, and the kind of line above it."""

    cards: list[Line]
    size: int
    zone: Zone
    under: Kind


def add_zoned(draft: Draft, items: list[Item]) -> None:
    blocks = _blocks_by_heading(items, draft)
    marked = any(card.zone for block in blocks for card in block.cards)
    headed = marked or any(block.under is not Kind.BLANK for block in blocks[1:])
    headed |= any(item.kind in (Kind.HEADING, Kind.CATEGORY) for item in items)
    if len(blocks) > 1 and not _find_commanders(blocks, draft):
        _find_sideboard(blocks, headed, draft)
    for block in blocks:
        for card in block.cards:
            draft.add(card.zone or block.zone, card.named, card.copies)
    if not draft.commanders_stated and not any(map(_heads_the_deck, items)):
        take_commanders_from_an_end(draft)


def _heads_the_deck(item: Item) -> bool:
    """Say whether a line heads the main deck or a part of it. Whoever writes those would head the commanders too."""
    return item.kind is Kind.CATEGORY or (item.kind is Kind.HEADING and item.line.zone is Zone.MAIN)


def _blocks_by_heading(items: list[Item], draft: Draft) -> list[Block]:
    blocks: list[Block] = []
    zone = outer = Zone.MAIN
    under, heading, subdivided, deck = Kind.BLANK, None, False, 0
    for item in items:
        if item.kind is Kind.HEADING:
            outer, zone, heading = zone, item.line.zone or Zone.MAIN, item.line
            subdivided = False
        elif item.kind is Kind.CATEGORY:
            # Sites that sort their headings by name put Sideboard and Maybeboard among the categories.
            subdivided |= under is Kind.HEADING
            if not (subdivided or (zone is Zone.SIDE and deck in FULL_DECKS[1:-1])):
                zone = Zone.MAIN
        elif item.kind is Kind.CARD:
            if zone is Zone.SIDE and under is Kind.BLANK and not deck and item.size >= DRAFT_DECK:
                zone = Zone.MAIN  # The sideboard came first.
            blocks.append(Block(item.cards, item.size, zone, under))
            deck += item.size if zone is Zone.MAIN else 0
            zone, under = _zone_after(item, zone, outer, heading), Kind.BLANK
            continue
        if item.kind in (Kind.HEADING, Kind.CATEGORY) or (item.kind is Kind.COMMENT and under is Kind.BLANK):
            under = item.kind
    draft.commanders_stated = any(item.kind is Kind.HEADING and item.line.zone is Zone.COMMANDER for item in items)
    return _without_overflow(blocks, draft)


def _zone_after(run: Item, zone: Zone, outer: Zone, heading: Line | None) -> Zone:
    """A commander's or companion's heading covers one run, as does a comment above lines marked "SB:"."""
    if zone is Zone.COMPANION and outer is Zone.SIDE:
        return outer
    only_a_comment = heading is not None and heading.text == "//" and run.line.zone is Zone.SIDE
    return Zone.MAIN if only_a_comment or zone in (Zone.COMMANDER, Zone.COMPANION) else zone


def _without_overflow(blocks: list[Block], draft: Draft) -> list[Block]:
    """Where the deck runs straight on from its commanders or companion, part them from it."""
    parted = []
    has_main = any(block.zone is Zone.MAIN for block in blocks)
    for block in blocks:
        too_long = block.zone is Zone.COMPANION or (block.zone is Zone.COMMANDER and not has_main)
        if too_long and block.size > MOST_COMMANDERS and len(block.cards) > 1:
            lead = 1 if block.zone is Zone.COMPANION else _commanders_on_top(block.cards, draft)
            size = sum(card.copies for card in block.cards[:lead])
            rest = Zone.SIDE if has_main and block.size <= FULL_SIDEBOARD else Zone.MAIN
            draft.remark(f"The lines under the heading for the {block.zone.value} run on into the {rest.value}")
            parted.append(Block(block.cards[:lead], size, block.zone, block.under))
            parted.append(Block(block.cards[lead:], block.size - size, rest, Kind.HEADING))
        else:
            parted.append(block)
    return parted


def _commanders_on_top(cards: list[Line], draft: Draft) -> int:
    first, second = (card.named for card in cards[:MOST_COMMANDERS])
    if first.card and not draft.names.may_command(first.name):
        return 0
    return 2 if are_pair(first.card, second.card) else 1


def _find_commanders(blocks: list[Block], draft: Draft) -> bool:
    """Commanders with no heading stand apart, below or above the rest of the hundred."""
    if draft.commanders_stated or any(card.zone is Zone.COMMANDER for block in blocks for card in block.cards):
        return False
    deck = sum(card.copies for block in blocks for card in block.cards if (card.zone or block.zone) is Zone.MAIN)
    for block in (blocks[-1], blocks[0]):
        rest = deck - block.size if block.zone is Zone.MAIN else deck
        apart = block.under is Kind.BLANK and block.size == len(block.cards) <= MOST_COMMANDERS
        if apart and rest + block.size == COMMANDER_DECK and block.zone in (Zone.MAIN, Zone.SIDE, Zone.EXTRAS):
            names = [card.named.name for card in block.cards if not card.zone]
            if names and all(map(draft.names.may_command, names)):
                block.zone = Zone.COMMANDER
                for name in names:
                    draft.remark("Read as a commander, since it stands apart", name)
                return True
    return False


def _find_sideboard(blocks: list[Block], headed: bool, draft: Draft) -> None:
    """A sideboard that only a blank line marks."""
    *rest, last = blocks
    if any(block.zone is Zone.SIDE or any(card.zone is Zone.SIDE for card in block.cards) for block in blocks):
        return
    deck = sum(block.size for block in rest if block.zone in (Zone.MAIN, Zone.COMMANDER))
    short = last.size <= FULL_SIDEBOARD
    if headed:
        unheaded = last.zone is Zone.MAIN and last.under in (Kind.BLANK, Kind.COMMENT) and not last.cards[0].zone
        singleton = any(block.zone is Zone.COMMANDER for block in rest) or deck + last.size == COMMANDER_DECK
        if not (short and unheaded and deck in FULL_DECKS[1:-1]) or singleton:
            return
    elif deck + last.size == CONSTRUCTED_DECK or (deck + last.size == COMMANDER_DECK and last.size > MOST_COMMANDERS):
        if short:
            draft.remark(f"Kept the last block in the main deck, which it brings to {deck + last.size} cards")
        return
    elif not (short or (len(rest) == 1 and deck in DRAFT_DECKS)):
        return
    last.zone = Zone.SIDE
    if headed or not short or deck not in FULL_DECKS:
        draft.remark("Read the cards after the last blank line as the sideboard", plural(last.size, "card"))
