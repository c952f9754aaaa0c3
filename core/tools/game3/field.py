"""This module reads the field that a player expects: whole lineups, or single decks from which lineups are drawn."""

from collections.abc import Sequence
from itertools import combinations
from math import prod

from core.errors import InputError, quoted
from core.grids import deck_names
from core.reporting.result import Doubt
from core.reporting.wording import percent, plural
from core.tools.game3.reading import EventRecords
from core.tools.game3.shares import ROUNDING_ALLOWANCE, read_shares

EVENT_FIELD = "event"  # As the field, this word stands for the event's own shares.
OTHER_WORDS = frozenset(("other", "others", "rest"))

Shares = list[tuple[str, float | None]]
Field = dict[tuple[str, ...], float]  # Each lineup or single deck that I may meet, and how likely it is.


def read_field(text: str, decks: Sequence[str], size: int, event: EventRecords | None, notes: list[str]) -> Field:
    """Read the typed lineups or decks, with shares that sum to 1. Those given no share split what is left."""
    if deck_names.key(text.strip()) == EVENT_FIELD and EVENT_FIELD not in map(deck_names.key, decks):
        return _event_field(event, decks, notes)
    example = f"For example: {decks[0]} 60, {decks[-1]} 40"
    if size > 1:
        example += f". Or, as lineups: {'+'.join(decks[:size])} 60, {'+'.join(decks[-size:])} 40"
    shares = _without_other(read_shares(text, decks, notes), decks, notes)
    entries = [(typed, deck_names.split(typed, decks, "+"), share) for typed, share in shares]
    total = sum(share or 0 for *_, share in entries)
    unshared = sum(share is None for *_, share in entries)
    if unshared and total >= 1:
        raise InputError(f"The field's shares leave nothing for the entries that have none. {example}")
    decks_each = 1 if all(len(parts) == 1 for _, parts, _ in entries) else size
    field: Field = {}
    for typed, parts, share in entries:
        found = {deck_names.find(part, decks, "the decks that they could bring", notes) for part in parts}
        if not len(found) == len(parts) == decks_each:
            wanted = "one deck" if size == 1 else f"{size} different decks"
            raise InputError(f"In the field, {quoted(typed)} is not {wanted}. {example}")
        lineup = tuple(sorted(found))
        field[lineup] = field.get(lineup, 0) + ((1 - total) / unshared if share is None else share)
    total = sum(field.values())
    if not total:
        raise InputError(f"The field gives nothing a share. {example}")
    if abs(total - 1) > ROUNDING_ALLOWANCE:
        notes.append(Doubt(f"The field adds up to {total * 100:g}%, so it was scaled to 100%."))
    field = _scaled(field)
    if decks_each < size and len(field) < size:
        raise InputError(f"Lineups of {size} cannot be drawn from a field of {plural(len(field), 'deck')}. {example}")
    return field


def _without_other(shares: Shares, decks: Sequence[str], notes: list[str]) -> Shares:
    """Leave out the Other that published shares end with, unless the grid has it, and give the rest its room."""
    others = OTHER_WORDS.difference(map(deck_names.key, decks))
    room = sum(share or 0 for name, share in shares if deck_names.key(name) in others)
    if not 0 < room < 1:
        return shares
    notes.append(Doubt(f"The grid has no Other, so that {percent(room)} of the field is left out."))
    return [(name, share and share / (1 - room)) for name, share in shares if deck_names.key(name) not in others]


def _event_field(event: EventRecords | None, decks: Sequence[str], notes: list[str]) -> Field:
    if event is None:
        raise InputError(f"Only an event file has a field of its own. Give shares, such as: {decks[0]} 60")
    field: Field = {(deck,): event.shares[deck] for deck in decks}
    if (left_out := 1 - sum(field.values())) > ROUNDING_ALLOWANCE:
        notes.append(f"The field leaves out the {percent(left_out)} of the event that played other decks.")
    return _scaled(field)


def draw_lineups(decks: Field, size: int) -> Field:
    """Return each lineup's chance when its decks are drawn by their shares, and one with a repeat is drawn again."""
    return _scaled({sum(drawn, ()): prod(decks[deck] for deck in drawn) for drawn in combinations(decks, size)})


def _scaled(field: Field) -> Field:
    total = sum(field.values())
    return {lineup: share / total for lineup, share in field.items() if share}
