"""Study one deck's lists: its usual cards, its colours, its core, and the cards that only appear together."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.cards.matching import name_words
from core.cards.search.card_index import colours_given
from core.cards.search.card_set import CardSet
from core.decklists.colours import deck_colours
from core.decklists.decklist import Decklist
from core.formats.companions import companions
from core.tools.brew.lists.kinds import job_of, jobs, lists_file, needing
from core.tools.brew.lists.selection.choice import Deck
from core.tools.brew.lists.selection.list_tables import ListTables
from core.tools.brew.lists.tally import Tally
from core.tools.brew.rules.parser import built_in_reader

MOST = 0.5
NEARLY_ALL = 0.85
STAPLE_FROM = 4  # Archetypes.
IN_NUMBERS = 3  # Copies.
USUAL_JOB = 2  # Copies.
FEW_MAKERS = 2
SHORT_WORD = 3  # Letters.
TOGETHER = 0.9
LEAST_TOGETHER = 3  # Lists.


@dataclass(frozen=True)
class DeckProfile:
    field: ListTables
    deck: Deck

    @cached_property
    def main(self) -> Tally:
        return Tally.of(self.field.main, self.deck.rows, self.field.weights)

    @cached_property
    def side(self) -> Tally:
        return Tally.of(self.field.side, self.deck.rows, self.field.weights)

    @cached_property
    def both(self) -> Tally:
        return Tally.of(self.field.both, self.deck.rows, self.field.weights)

    @cached_property
    def usual(self) -> dict[int, int]:
        """This holds the copies that most of the main decks have."""
        return self.main.played_by(MOST)

    @cached_property
    def colours(self) -> str:
        """This names the main deck's colours, with C for a deck whose spells ask for colourless mana.

        A colour that it can hardly make, such as that of a creature which it only reanimates, is not one of them.
        """
        pool = self.field.pool
        colourless = "C" if needing(pool, "C").count_in(self.usual) >= IN_NUMBERS else ""
        of_spells = deck_colours((pool.cards[at], copies) for at, copies in self.usual.items())
        makers = {each: built_in_reader(pool).cards(f"produces:{each} -is:fetchland") for each in of_spells}
        made = "".join(each for each in of_spells if self.main.quantile(makers[each], MOST) >= FEW_MAKERS)
        return (made or of_spells) + colourless

    @cached_property
    def namesakes(self) -> set[int]:
        """This holds the usual spells that the deck is named after, as Amulet Titan is after two."""
        cards, words = self.field.pool.cards, {word for word in name_words(self.deck.name) if len(word) > SHORT_WORD}
        spells = (at for at, copies in self.usual.items() if copies >= IN_NUMBERS and not cards[at].is_land)
        return {at for at in spells if words.intersection(name_words(cards[at].front_name))}

    @cached_property
    def jobs(self) -> dict[str, CardSet]:
        """This holds the jobs that the deck has cards for.

        One card that ramps or draws in passing does not make a job.
        """
        usual, interchangeable = CardSet.of(self.usual), lists_file().kinds.interchangeable
        return {
            name: job
            for name, job in jobs(self.field.pool).items()
            if self.main.quantile(job, MOST) >= USUAL_JOB and (name in interchangeable or len(job & usual) > 1)
        }

    @cached_property
    def core(self) -> dict[int, int]:
        """This holds what makes the deck itself, the most telling card first.

        Nearly every list plays these copies. They are not the format's staples, nor cards that others could stand in
        for, such as removal and the lands that only fix colours.
        """
        pool, spread = self.field.pool, self.field.spread
        core = {}
        for at, copies in self.main.played_by(NEARLY_ALL).items():
            card = pool.cards[at]
            if card.is_land:
                fixes = card.mana and (card.mana.finds or (len(colours_given(card)) > 1 and card.mana.amount == 1))
                belongs = copies >= IN_NUMBERS and not (card.is_basic or fixes)
            else:
                is_own = copies >= IN_NUMBERS or spread[at] <= 1
                belongs = is_own and job_of(pool, at) not in lists_file().kinds.interchangeable
            if belongs and (spread[at] < STAPLE_FROM or at in self.namesakes):
                core[at] = copies

        def telling(at: int) -> tuple[float, ...]:
            card = pool.cards[at]
            is_minor = at not in self.namesakes, core[at] < IN_NUMBERS, card.plays_as_land
            return *is_minor, spread[at], card.rarity == "common", -core[at]

        return {at: core[at] for at in sorted(core, key=telling)}

    @cached_property
    def packages(self) -> list[list[int]]:
        """This lists the groups of cards of which a list has all or none, here and in the whole field."""
        from scipy.sparse.csgraph import connected_components  # Slow to import, and a Commander brew does without it.

        held = self.both.copies > 0
        counts = held.sum(axis=0)
        optional = np.flatnonzero((counts >= LEAST_TOGETHER) & (counts < NEARLY_ALL * len(held)))
        positions = np.array(self.both.positions)[optional]
        everywhere = (self.field.both[:, positions] > 0).astype(np.int32)
        here = held[:, optional].astype(np.int32)
        linked = np.ones((len(optional),) * 2, bool)
        for together in (here.T @ here, (everywhere.T @ everywhere).toarray()):
            alone = together.diagonal()
            linked &= together >= TOGETHER * np.maximum.outer(alone, alone)
        labels = connected_components(linked)[1]
        return [positions[labels == label].tolist() for label in np.flatnonzero(np.bincount(labels) > 1)]

    def lacking(self, in_sideboard: bool) -> dict[str, int]:
        """Return the copies that most lists play of cards that the pool does not have."""
        shares: dict[tuple[str, int], float] = {}
        for decklist, weight in zip(self._lists, self.main.weights, strict=True):
            board = decklist.side if in_sideboard else decklist.main
            for copy in ((name, number) for name in decklist.unknown for number in range(board.get(name, 0))):
                shares[copy] = shares.get(copy, 0) + weight
        return dict(Counter(name for (name, _), share in shares.items() if share >= MOST))

    @cached_property
    def companion(self) -> int | None:
        """This names the card that most lists have in the sideboard, and whose condition they meet."""
        pool, size = self.field.pool, np.median([each.size for each in self._lists])
        usual = {pool.cards[at].name: copies for at, copies in self.usual.items()}
        for at in self.side.played_by(MOST):
            found = companions().get(pool.cards[at].name)
            if found is None or found.one_copy_of or size < self.field.rules.deck_size + found.extra_cards - 1:
                continue
            if not found.broken_by(usual, pool):
                return at
        return None

    @property
    def _lists(self) -> list[Decklist]:
        return [self.field.lists[row] for row in self.deck.rows]
