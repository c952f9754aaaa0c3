"""An opening hand, and the stage of the mulligans at which it was dealt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.cards.card import Card
from core.cards.mana import SYMBOL, mana_value
from core.errors import InputError
from core.mull.costs import printed_cost
from core.mull.deck import Deck
from core.mull.rules import FULL_HAND, Rules, Stage
from core.wording import plural


@dataclass(frozen=True)
class Held:
    """A card in hand, as far as the player described it: by name, by cost, or only as a land or a spell."""

    label: str
    is_land: bool
    card: Card | None = None  # For a cost, a made-up spell with that cost.
    named: bool = False

    @classmethod
    def of(cls, card: Card) -> "Held":
        return cls(card.name, card.plays_as_land, card, named=True)

    def fits(self, card: Card) -> bool:
        if self.named or card.plays_as_land != self.is_land:
            return card == self.card
        if self.card is None:
            return True
        if self.label.isdecimal():
            return mana_value(printed_cost(card)) == self.card.mana_value
        return sorted(SYMBOL.findall(printed_cost(card))) == sorted(SYMBOL.findall(self.card.cost))

    @property
    def vagueness(self) -> int:
        """Whatever fits a description also fits a vaguer one, if they overlap at all."""
        return 0 if self.named else 3 if self.card is None else 2 if self.label.isdecimal() else 1


LAND, SPELL = Held("land", True), Held("spell", False)
Hand = Sequence[Held]


def lands_in(hand: Iterable[Held]) -> int:
    return sum(held.is_land for held in hand)


def without(hand: Hand, bottom: Hand) -> list[Held]:
    return list((Counter(hand) - Counter(bottom)).elements())


def mulligans_taken(size: int, stated: int, rules: Rules) -> int:
    """A short hand implies the mulligans; if they are stated too, the two must agree."""
    stage = stage_after(stated, rules)
    if size in (stage.dealt, stage.kept):
        return stated
    if not stated:
        return next(taken for taken, each in enumerate(rules.stages) if each.kept == size)
    sizes = f"{stage.dealt} cards, or {stage.kept} after bottoming" if stage.bottomed else plural(stage.dealt, "card")
    free = " The free mulligan counts as one." * rules.commander
    raise InputError(f"After {plural(stated, 'mulligan')} a hand has {sizes}, and this one has {size}.{free}")


def stage_after(mulligans: int, rules: Rules) -> Stage:
    if mulligans >= len(rules.stages):
        raise InputError(f"After {mulligans} mulligans no cards are left. The most is {len(rules.stages) - 1}.")
    return rules.stages[mulligans]


def check_size(size: int) -> None:
    if not 1 <= size <= FULL_HAND:
        raise InputError(f"That is {plural(size, 'card')}, and an opening hand has 1 to 7. Try: 2 lands 5 spells")


def check_in_deck(hand: Hand, deck: Deck) -> None:
    lands = lands_in(hand)
    for noun, held, there in (("land", lands, deck.lands), ("spell", len(hand) - lands, deck.size - deck.lands)):
        if held > there:
            raise InputError(f"The hand has {plural(held, noun)}, but the whole deck has only {there}.")
    left = list(deck.cards)
    for each, copies in sorted(Counter(hand).items(), key=lambda item: item[0].vagueness) if left else ():
        fitting = [card for card in left if each.fits(card)]
        if len(fitting) < copies:
            raise InputError(_too_many(each, copies, len(fitting), deck))
        for card in fitting[:copies]:
            left.remove(card)


def _too_many(held: Held, copies: int, there: int, deck: Deck) -> str:
    if held.card in deck.commanders:
        return f"{held.label} is the commander, which is never dealt. Leave it out of the hand."
    if held.named:
        return f"The hand has {copies} {held.label}, but the list has only {there}."
    return f"The hand has {plural(copies, 'spell')} costing {held.label}, but the list has {there or 'none'} to fit."
