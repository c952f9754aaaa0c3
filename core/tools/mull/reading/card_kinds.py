"""This module reads a kind of card, such as "fetches" or "ramp", as the cards of the list that it could be."""

from collections import Counter
from collections.abc import Sequence

from core.cards.card import COLOURS, Card, ManaSource
from core.cards.mana import mana_value
from core.cards.names import name_key
from core.errors import InputError, quoted
from core.reporting.result import Doubt
from core.reporting.wording import listed, plural
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.hand import LAND, SPELL, Hand, HandCard, KnownBy, named_cards
from core.tools.mull.reading.card_names import CardNames
from core.tools.mull.reading.slang import CountedKind, kind_called

CARDS_SHOWN = 4
OTHER_SPELL = "other spell"


def read_kind(typed: str, names: CardNames) -> HandCard | None:
    """Return one card of the kind that the words name, or None if they name no kind or are better read as a name."""
    kind = kind_called(typed)
    if kind is None:
        return None
    return _kind_in_list(typed, kind, names) if names.deck.has_list else _kind_without_list(typed, kind, names)


def spell_besides(counted: Sequence[HandCard], deck: PlayerDeck) -> HandCard:
    """Describe a spell that is none of those counted, since a hand with "1 ramp" has no second."""
    others = [card for card in deck.cards if not card.plays_as_land and not any(h.could_be(card) for h in counted)]
    if not counted or not others:
        return SPELL
    return HandCard(OTHER_SPELL, False, KnownBy.KIND, fits=frozenset(card.name for card in others))


def settle_kinds(hand: Hand, deck: PlayerDeck, notes: list[str]) -> list[HandCard]:
    """Name each card of a kind that leaves little or no choice, and say what the others could be."""
    unnamed = list((Counter(deck.cards) - Counter(named_cards(hand))).elements())
    described = [held for held in hand if KnownBy.NAME < held.known_by < KnownBy.LAND_OR_SPELL]
    matched = _match(described, unnamed)
    settled = list(hand)
    for kind in dict.fromkeys(held for held in described if held.known_by is KnownBy.KIND):
        candidates = [card for card in unnamed if kind.could_be(card)]
        taken = [unnamed[place] for place, index in matched.items() if described[index] == kind]
        if len(taken) < hand.count(kind):
            wanted = plural(hand.count(kind), kind.label)
            raise InputError(f"The hand has {wanted}, but beside its other cards the list has only {len(taken)}.")
        has_choice = len(set(candidates)) > 1 and len(candidates) > len(taken)
        rivals = sum(any(map(held.could_be, candidates)) for held in described)
        if has_choice and len(candidates) >= rivals:
            if kind.label != OTHER_SPELL:
                could_be = listed((card.front_name for card, _ in Counter(candidates).most_common()), "or", CARDS_SHOWN)
                notes.append(f"Each {kind.label} could be {could_be}. The answer is the average over those.")
            continue
        for card in taken:
            settled[settled.index(kind)] = HandCard.of(card)
        note = f"Took {plural(len(taken), kind.label)} as {listed(dict.fromkeys(card.front_name for card in taken))}."
        notes.append(Doubt(f"{note} If that is wrong, type the names.") if has_choice else note)
    return settled


def _match(described: Sequence[HandCard], cards: Sequence[Card]) -> dict[int, int]:
    """Give as many descriptions as can be a card each, by augmenting paths. Map each card's place to its taker's."""
    takers: dict[int, int] = {}

    def seat(index: int, tried: set[int]) -> bool:
        for place, card in enumerate(cards):
            if place not in tried and described[index].could_be(card):
                tried.add(place)
                if place not in takers or seat(takers[place], tried):
                    takers[place] = index
                    return True
        return False

    for index in range(len(described)):
        seat(index, set())
    return takers


def _kind_in_list(typed: str, kind: CountedKind, names: CardNames) -> HandCard | None:
    from core.cards.search.query import lenient_search  # Slow to load, and most hands never need it.

    found, position = lenient_search(names.pool).cards(kind.cards), names.pool.position
    cards = (card for card in names.deck.cards if card.plays_as_land == kind.is_land and card.name in position)
    fits = frozenset(card.name for card in cards if position[card.name] in found)
    namesake = names.find_unambiguous(typed)
    if namesake and not fits:
        return None
    if namesake and names.called_in_main_deck(typed) == [namesake]:
        is_whole_name = names.find_exact(typed) == namesake
        if is_whole_name or not typed.casefold().endswith("s"):
            is_beyond_doubt = name_key(typed) == name_key(namesake.name) and not kind.is_land
            if fits - {namesake.name} and not is_beyond_doubt:
                names.notes.append(_read_as_a_name(typed, namesake, kind))
            return None
    if not fits and names.find_exact(typed):  # The refusal should name that card.
        return None
    if not fits:
        raise InputError(f"No card in the list is known as {quoted(typed)}. Type the card's name instead.")
    return HandCard(kind.noun, kind.is_land, KnownBy.KIND, fits=fits)


def _kind_without_list(typed: str, kind: CountedKind, names: CardNames) -> HandCard | None:
    namesake = names.find_exact(typed)
    if namesake and not namesake.faces:  # "Burn" is not half of Turn // Burn.
        if name_key(typed) != name_key(namesake.name):
            names.notes.append(_read_as_a_name(typed, namesake, kind))
        return None
    plain = kind.stand_in
    if plain is None:
        held = LAND if kind.is_land else SPELL
        names.notes.append(f"With no list, each {kind.noun} counts as any other {held.label}.")
        return held
    cost = mana_value(plain.cost)
    does = f"costs {cost} and {'taps for any colour' if plain.makes_mana else 'draws a card'}"
    names.notes.append(f"With no list, each {kind.noun} {'makes any colour' if kind.is_land else does}.")
    mana = ManaSource(COLOURS, tapped=plain.tapped) if plain.makes_mana else None
    return HandCard.of(Card(kind.noun, plain.type_line, plain.cost, cost, text=plain.text, mana=mana))


def _read_as_a_name(typed: str, card: Card, kind: CountedKind) -> Doubt:
    other_way = kind.noun if " " in kind.noun else f"{kind.noun} card"
    return Doubt(f"Read {quoted(typed)} as the card {card.front_name}. For any {kind.noun}, type {quoted(other_way)}.")
