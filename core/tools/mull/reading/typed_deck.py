"""This module reads the deck option, which is counts such as 17/40, a decklist, or left out."""

import re
from collections import Counter
from collections.abc import Sequence

from core import limits
from core.cards.card import Card
from core.context import Context
from core.errors import InputError
from core.formats.format_rules import COMMANDER, CONSTRUCTED, LIMITED
from core.reporting.wording import listed, plural
from core.requests import Format, MullGuideRequest, Source
from core.tools.mull.game.deck import PlayerDeck, generic_spell

TYPICAL_DECKS = {
    Format.limited: PlayerDeck(Format.limited, lands=17, size=LIMITED.deck_size),
    Format.constructed: PlayerDeck(Format.constructed, lands=24, size=CONSTRUCTED.deck_size),
    Format.commander: PlayerDeck(Format.commander, lands=37, size=COMMANDER.deck_size - 1),  # Less the commander.
}
SMALLEST_DECK = 15  # A hand, a scry, and six turns of draws.
LARGEST_LIMITED_DECK = 50
SMALLEST_COMMANDER_DECK = 90
UNKNOWN_CARD_COST = 3
MAX_UNKNOWN_SHARE = 1 / 3
UNKNOWN_CARDS_SHOWN = 3
COMMANDER_STAPLES = ("Sol Ring", "Command Tower", "Arcane Signet")
PLAINLY_CONSTRUCTED = 5  # Two rare spells score 4, and a Limited hand may well hold those.
STAPLE_RANK = 1_500
STAPLE_DOLLARS = 0.5

DECK_COUNTS = re.compile(
    r"(?P<lands>\d{1,9})(?: ?lands?)?"
    r"(?:(?: ?[/,:;\\-] ?| (?:out of |of |in |and )?)(?P<rest>\d{1,9})(?:(?P<spells> ?spells?)| ?cards?)?)?",
    re.IGNORECASE,
)


def read_deck(request: MullGuideRequest, context: Context) -> PlayerDeck:
    """Return the request's deck, or its format's typical one, and note whatever was assumed."""
    if request.deck is None:
        deck = TYPICAL_DECKS[request.format or Format.limited]
        context.notes.append(f"Assumed a {deck.format.title()} deck with {deck.lands} lands in {deck.size} cards.")
        return deck
    opening = request.deck.data[:100].decode(errors="replace")
    if counts := DECK_COUNTS.fullmatch(" ".join(opening.split())):
        deck = _deck_from_counts(counts, request.format, context)
    else:
        deck = _deck_from_list(request.deck, request.format, context)
    if deck.format is Format.commander and deck.size == COMMANDER.deck_size:
        context.notes.append(
            f"All {deck.size} cards were taken to be in the library. "
            "Leave the commander out, or list it under Commander."
        )
    return deck


def _deck_from_counts(counts: re.Match[str], format: Format | None, context: Context) -> PlayerDeck:
    lands = int(counts["lands"])
    if counts["spells"]:
        size = lands + int(counts["rest"])
    elif counts["rest"]:
        size = int(counts["rest"])
    else:
        format = format or min(TYPICAL_DECKS, key=lambda each: abs(TYPICAL_DECKS[each].lands - lands))
        size = TYPICAL_DECKS[format].size
        context.notes.append(f"Assumed a {format.title()} deck of {size} cards. For another size, write {lands}/CARDS.")
    if lands > size:
        raise InputError(f"A deck of {size:,} cards cannot hold {lands:,} lands. Write lands, then cards, as in 17/40.")
    _check_size(size)
    return PlayerDeck(format or _format_for_size(size), lands, size)


def _deck_from_list(source: Source, format: Format | None, context: Context) -> PlayerDeck:
    from core.decklists.read import read_list  # Slow to load, and a deck of counts never needs it.
    from core.decklists.unknown import suggestions, with_suggestion

    pool = context.cards
    decklist = read_list(source, pool, context.notes)
    size = sum(decklist.main.values())
    _check_size(size)
    if len(decklist.commanders) > COMMANDER.most_commanders:
        raise InputError(f"That list has {len(decklist.commanders)} commanders. Put a line that says Deck below them.")
    unknown = [name for name in decklist.unknown if name in decklist.main or name in decklist.commanders]
    if unknown:
        suggested = suggestions(unknown[:UNKNOWN_CARDS_SHOWN], pool)
        names = listed((with_suggestion(name, suggested) for name in unknown), most=UNKNOWN_CARDS_SHOWN)
        if sum(decklist.main.get(name, 0) for name in unknown) > MAX_UNKNOWN_SHARE * size:
            raise InputError(f"Too much of this list is not in the card pool: {names}. Mend it, or give counts: 17/40.")
        context.notes.append(f"Not in the card pool, so counted as spells that cost {UNKNOWN_CARD_COST}: {names}.")

    def card_called(name: str) -> Card:
        return pool.find(name) or generic_spell(UNKNOWN_CARD_COST, name)

    cards = tuple(card_called(name) for name in sorted(decklist.main) for _ in range(decklist.main[name]))
    return PlayerDeck(
        format=format or _format_for_size(size),
        lands=sum(card.plays_as_land for card in cards),
        size=size,
        cards=cards,
        commanders=tuple(map(card_called, decklist.commanders)),
        sideboard=decklist.side,
    )


def format_of_cards(cards: Sequence[Card]) -> Format | None:
    """Return the format that a hand's named cards plainly come from, or None if they could be a Limited hand."""
    copies = Counter(card for card in cards if not card.is_basic)
    is_singleton = all(count == 1 for count in copies.values())
    if is_singleton and any(card.name in COMMANDER_STAPLES or "your commander" in card.text for card in copies):
        return Format.commander
    signs = sum(_signs_of_constructed(card, count) for card, count in copies.items())
    return Format.constructed if signs >= PLAINLY_CONSTRUCTED else None


def _signs_of_constructed(card: Card, copies: int) -> int:
    """Score how hard these copies would be to open in boosters: rares, above all lands, then staples and repeats."""
    if (card.rarities or card.rarity)[:1] in ("r", "m", "s"):
        return copies * (3 if card.is_land else 2) + copies - 1
    is_staple = (card.rank or STAPLE_RANK) < STAPLE_RANK or (card.usd or 0) >= STAPLE_DOLLARS
    return copies * is_staple + max(0, copies - 2)


def _check_size(size: int) -> None:
    if not SMALLEST_DECK <= size <= limits.MULLIGAN_DECK_CARDS:
        raise InputError(
            f"That deck has {plural(size, 'card')}, and it must have {SMALLEST_DECK} to {limits.MULLIGAN_DECK_CARDS}. "
            "Give the whole list, or its lands and cards, as in 17/40."
        )


def _format_for_size(size: int) -> Format:
    if size <= LARGEST_LIMITED_DECK:
        return Format.limited
    return Format.commander if size >= SMALLEST_COMMANDER_DECK else Format.constructed
