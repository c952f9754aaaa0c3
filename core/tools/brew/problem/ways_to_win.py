"""Find a deck's combos and finishers."""

from core.cards.combos import Combo
from core.cards.search.card_set import CardCounts, CardSet
from core.tools.brew.problem.defaults import defaults_file
from core.tools.brew.reading.specification import Specification
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.vocabulary import find_kind


def combos_in(asked: Specification, deck: CardCounts) -> list[Combo]:
    """Return the combos that a deck has with its commanders and companion, as far as any are known."""
    if asked.combos is None:
        return []
    main = {asked.pool.cards[position].name: copies for position, copies in deck.items()}
    if asked.companion:
        main[asked.companion.card.name] = 1
    return asked.combos.in_deck(main, [card.name for card in asked.commanders])


def ways_to_win(asked: Specification, deck: CardCounts) -> CardSet:
    """Return the deck's finishers, and the cards of its combos."""
    pool = asked.pool
    finishers = find_kind(pool, defaults_file().ways_to_win)
    assert finishers is not None
    pieces = CardSet.of(pool.position[name] for combo in combos_in(asked, deck) for name in combo.cards)
    return (built_in_reader(pool).cards(finishers.query) | pieces) & CardSet.of(deck)
