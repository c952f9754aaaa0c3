"""This module reads a field of decks for the tools that compare them, within the limits on their size."""

from collections.abc import Sequence
from itertools import accumulate

from core import limits
from core.context import Context
from core.decklists.read import FoundLists, read_lists
from core.errors import InputError, LimitError, quoted
from core.requests import Source


def read_decks(sources: Sequence[Source], context: Context) -> FoundLists:
    """Read every list in the sources, and skip any that is too large to be a deck."""
    found = read_lists(sources, context.cards, context.notes, context.progress)
    sizes = [each.size + each.side_size for each in found.lists]
    is_deck = [size <= limits.DEDUP_LIST_CARDS for size in sizes]
    for number, (each, size) in enumerate(zip(found.lists, sizes, strict=True), start=1):
        if size > limits.DEDUP_LIST_CARDS:
            fault = f"It has {size:,} cards, and the limit for one deck is {limits.DEDUP_LIST_CARDS:,}."
            found.skipped.append(f"{quoted(each.name or f'List {number}')}: {fault}")
    if not any(is_deck):
        raise InputError(f"{found.skipped[-1]} Put a line that says Deck above each list.")
    total = sum(size for size in sizes if size <= limits.DEDUP_LIST_CARDS)
    if total > limits.DEDUP_CARDS:
        raise LimitError(f"These lists hold {total:,} cards, and the limit is {limits.DEDUP_CARDS:,}. Send fewer.")
    decks_before = [0, *accumulate(is_deck)]
    files = [(file, range(decks_before[numbers.start], decks_before[numbers.stop])) for file, numbers in found.files]
    return FoundLists([each for each, fits in zip(found.lists, is_deck, strict=True) if fits], found.skipped, files)
