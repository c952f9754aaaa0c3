"""Work out which cards one search term matches, for Scryfall's keywords and for `finds:` and `front:`."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.cards.card import BASIC_LANDS, OTHER_FORMATS, RARITIES, Card, Legality
from core.cards.leaders import can_lead
from core.cards.mana import SYMBOL
from core.cards.matching import did_you_mean
from core.cards.pool import Pool, kept
from core.cards.search.card_index import CardIndex, card_index, colour_bits
from core.cards.search.card_set import CardSet
from core.errors import quoted


class TermError(Exception):
    """A term cannot be read, and the message says why."""


class UnknownValueError(TermError):
    """No card of this pool has the type, tag or keyword ability. The arguments are those of `no_such`."""

    def __str__(self) -> str:
        return no_such(*self.args)  # Finding the nearest name is slow, and a lenient search never asks for it.


SYNONYMS = {
    "type": "t", "oracle": "o", "function": "otag", "oracletag": "otag", "keyword": "kw", "color": "c", "colour": "c",
    "identity": "id", "ci": "id", "rarity": "r", "cmc": "mv", "manavalue": "mv", "power": "pow", "toughness": "tou",
    "format": "f", "legal": "f",
}  # fmt: skip
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ":": operator.eq, "=": operator.eq, "!=": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
COLOUR_WORDS = {
    "white": "w", "blue": "u", "black": "b", "red": "r", "green": "g", "colorless": "c", "colourless": "c",
    "azorius": "wu", "dimir": "ub", "rakdos": "br", "gruul": "rg", "selesnya": "gw",
    "orzhov": "wb", "izzet": "ur", "golgari": "bg", "boros": "rw", "simic": "gu",
    "bant": "gwu", "esper": "wub", "grixis": "ubr", "jund": "brg", "naya": "rgw",
    "abzan": "wbg", "jeskai": "urw", "sultai": "bgu", "mardu": "rwb", "temur": "gur",
}  # fmt: skip
MULTICOLOURED = ("m", "multicolor", "multicolour", "multicolored", "multicoloured", "gold")
PERMANENT_TYPES = {"Artifact", "Battle", "Creature", "Enchantment", "Land", "Planeswalker"}
NUMBER = re.compile(r"-?(\d{1,7}(\.\d{0,4})?|\.\d{1,4})", re.ASCII)
FORMATS = ("commander", *OTHER_FORMATS)
FORMAT_NICKNAMES = {"edh": "commander", "pdh": "paupercommander", "duelcommander": "duel", "historicbrawl": "brawl"}
GRANTED_ABILITY = re.compile(r'"[^"]*"')
# A colon, or a keyword that stands for an activated ability and may be printed without its reminder.
ACTIVATED_ABILITY = re.compile(
    r":|(?:^|, |— )(?:Equip|Crew|Saddle|Station|Reconfigure|Fortify|Outlast|Level up|Unearth|Embalm|Eternalize"
    r"|Encore|Scavenge|Transmute|Transfigure|Reinforce|Craft|Aura swap"
    r"|(?:Commander n|N)injutsu|(?:Basic land|\w*)[Cc]ycling)\b",
    re.MULTILINE,
)


def _has_activated_ability(card: Card) -> bool:
    """Tell whether the card has one while it is in a library. Those that it gives to other cards do not count."""
    text = card.text if card.layout == "split" else card.text.partition("\n//\n")[0]
    taps_for_mana = card.mana is not None and card.is_land and bool(card.mana.colours) and not card.text
    return taps_for_mana or ACTIVATED_ABILITY.search(GRANTED_ABILITY.sub("", text)) is not None


def _repeats_a_symbol(card: Card) -> bool:
    cost = "".join(face.cost for face in card.faces) if card.layout == "split" else card.cost
    symbols = SYMBOL.findall(cost)
    return len(set(symbols)) < len(symbols)


PROPERTIES: dict[str, Callable[[Card], object]] = {
    "gamechanger": lambda card: card.game_changer,
    "commander": can_lead,
    "permanent": lambda card: PERMANENT_TYPES.intersection(card.front_type.split()),
    "spell": lambda card: not card.is_land,
    "historic": lambda card: any(kind in card.type_line for kind in ("Legendary", "Artifact", "Saga")),
    "vanilla": lambda card: "Creature" in card.type_line and not card.text,
    "dfc": lambda card: card.layout in ("transform", "modal_dfc", "meld"),
    "mdfc": lambda card: card.layout == "modal_dfc",
    "transform": lambda card: card.layout == "transform",
    "split": lambda card: card.layout == "split",
    "adventure": lambda card: card.layout == "adventure",
    "hybrid": lambda card: re.search(r"/[WUBRG]", card.cost),
    "phyrexian": lambda card: "/P" in card.cost,
    "xspell": lambda card: "{X}" in card.cost,
    "activated": _has_activated_ability,
    "repeatedsymbol": _repeats_a_symbol,
    "tapland": lambda card: card.mana and card.mana.tapped and card.plays_as_land,
    "fetchland": lambda card: card.mana and card.mana.finds and card.is_land,
}
TAGGED_PROPERTIES = {
    "shockland": "shockland", "painland": "painland", "bounceland": "bounceland", "filterland": "filterland",
    "gainland": "gainland", "triland": "triland", "manland": "creatureland", "creatureland": "creatureland",
    "frenchvanilla": "french-vanilla", "modal": "modal",
}  # fmt: skip


def match_term(index: CardIndex, key: str, comparison: str, value: str, other_keywords: Iterable[str]) -> CardSet:
    """Return the cards that one term matches. Its key and value are in lower case."""
    name = SYNONYMS.get(key, key)
    if name in COMPARED:
        return COMPARED[name](index, comparison, value)
    if name not in NAMED:
        known = [*NAMED, *COMPARED, *other_keywords]
        raise TermError(f"{quoted(key)} is not a keyword. The keywords are {', '.join(known)}.")
    if comparison not in (":", "="):
        raise TermError(f"{key} takes a colon, not {comparison}. To leave cards out, put a minus first: -t:creature.")
    return NAMED[name](index, value)


def no_such(what: str, value: str, known: Iterable[str]) -> str:
    """Say that there is no such thing, and offer the nearest that there is."""
    return f"There is no {what} {quoted(value)}. {did_you_mean(value, known)}".rstrip()


def _type(index: CardIndex, value: str) -> CardSet:
    """Match a whole word where one fits, so that t:rat finds no Pirates, and else any part of the type line."""
    lines = index.type_lines_by_word.get(value) or [line for line in index.by_type_line if value in line]
    if not lines:
        raise UnknownValueError("card type", value, index.type_lines_by_word)
    return CardSet.of(position for line in lines for position in index.by_type_line[line])


def _front_type(index: CardIndex, value: str) -> CardSet:
    """Match a type that the card has while it is in a library, where its back face or Adventure does not count."""
    return CardSet.of(_by_type_in_deck(index.pool).get(value.title(), ()))


@kept
def _by_type_in_deck(pool: Pool) -> dict[str, NDArray[np.int32]]:
    found = defaultdict(list)
    for position, card in enumerate(pool.cards):
        for word in card.types_in_deck:
            found[word].append(position)
    return {word: np.array(positions, np.int32) for word, positions in found.items()}


def _legality(wanted: tuple[Legality, ...], index: CardIndex, value: str) -> CardSet:
    word = re.sub(r"[-_ ]", "", value)
    name = FORMAT_NICKNAMES.get(word, word)
    if name not in FORMATS:
        raise TermError(no_such("format", value, FORMATS))
    if name != "commander" and not index.pool.knows_formats:
        raise TermError("This card pool can be searched only for Commander. For the rest, run: deckhand cards update")
    return _have_legality(index.pool, name, wanted)


@kept
def _have_legality(pool: Pool, game_format: str, wanted: tuple[Legality, ...]) -> CardSet:
    return card_index(pool).where(lambda card: card.legality(game_format) in wanted)


def _tag(index: CardIndex, value: str) -> CardSet:
    slug = value.replace(" ", "-")
    if not index.pool.has_tag(slug):
        raise UnknownValueError("tag", value, index.pool.tags)
    return CardSet.of(index.pool.tagged(slug))


def _keyword(index: CardIndex, value: str) -> CardSet:
    if value not in index.by_keyword:
        raise UnknownValueError("keyword ability", value, index.by_keyword)
    return CardSet.of(index.by_keyword[value])


def _property(index: CardIndex, value: str) -> CardSet:
    word = re.sub(r"[-_ ]", "", value)
    if word in TAGGED_PROPERTIES:
        return _tag(index, TAGGED_PROPERTIES[word])
    if word not in PROPERTIES:
        raise TermError(f"is: takes one of {', '.join([*PROPERTIES, *TAGGED_PROPERTIES])}; not {quoted(value)}.")
    return _have_property(index.pool, word)


@kept
def _have_property(pool: Pool, name: str) -> CardSet:
    return card_index(pool).where(PROPERTIES[name])


def _finds(index: CardIndex, value: str) -> CardSet:
    """Match the cards that put a land of that type onto the battlefield from the library; `land` is any type."""
    kind = value.title()
    if kind != "Land" and kind not in BASIC_LANDS:
        raise TermError(f"finds: takes land or the name of a basic land, not {quoted(value)}.")
    return _can_find(index.pool, kind)


@kept
def _can_find(pool: Pool, kind: str) -> CardSet:
    wanted = {"Land", *BASIC_LANDS} if kind == "Land" else {"Land", kind}
    return card_index(pool).where(lambda card: card.mana and not wanted.isdisjoint(card.mana.finds))


def _number(name: str, index: CardIndex, comparison: str, value: str) -> CardSet:
    numbers, other = index.numbers(name), SYNONYMS.get(value, value)
    if name == "mv" and value in ("even", "odd") and comparison in (":", "="):
        return CardSet.where(numbers % 2 == (value == "odd"))
    if other in ("mv", "pow", "tou"):
        others = index.numbers(other)
    elif NUMBER.fullmatch(figure := value.lstrip("$€")):
        others = np.full(1, float(figure))
    else:
        raise TermError(f"{name} is compared with a number, not {quoted(value)}.")
    return CardSet.where(COMPARISONS[comparison](numbers, others) & ~np.isnan(numbers + others))


def _rarity(index: CardIndex, comparison: str, value: str) -> CardSet:
    for rank, rarity in enumerate(RARITIES):
        if value in (rarity, rarity[0]):
            return _number("r", index, comparison, str(rank))
    raise TermError(f"A rarity is common, uncommon, rare or mythic, not {quoted(value)}.")


def _colours(name: str, colon: str, index: CardIndex, comparison: str, value: str) -> CardSet:
    """Compare colours. `colon` is what a colon means here: c:rg is at least those colours, and id:rg at most."""
    bits = index.colours(name)
    if value in MULTICOLOURED:
        return CardSet.where((np.bitwise_count(bits) > 1) != (comparison in ("!=", "<")))
    if value in tuple("012345"):
        return CardSet.where(COMPARISONS[comparison](np.bitwise_count(bits), int(value)))
    letters = COLOUR_WORDS.get(value, value).upper()
    if not set(letters) <= set("WUBRGC"):
        raise TermError(f"Colours are letters of wubrg, c for colourless, or names such as red; not {quoted(value)}.")
    wanted = colour_bits(letters if name == "produces" else letters.replace("C", ""))
    if comparison == ":":
        comparison = colon if wanted else "="
    covers, within = bits & wanted == wanted, bits | wanted == wanted
    return CardSet.where(
        {
            ">=": covers, "<=": within, "=": covers & within,
            ">": covers & ~within, "<": within & ~covers, "!=": ~(covers & within),
        }[comparison]
    )  # fmt: skip


NAMED: dict[str, Callable[[CardIndex, str], CardSet]] = {
    "t": _type,
    "o": CardIndex.with_text,
    "otag": _tag,
    "kw": _keyword,
    "is": _property,
    "not": lambda index, value: index.everything - _property(index, value),
    "name": CardIndex.with_name,
    "finds": _finds,
    "front": _front_type,
    "f": partial(_legality, (Legality.legal, Legality.restricted)),
    "banned": partial(_legality, (Legality.banned,)),
    "restricted": partial(_legality, (Legality.restricted,)),
}
COMPARED: dict[str, Callable[[CardIndex, str, str], CardSet]] = {
    "c": partial(_colours, "c", ">="),
    "id": partial(_colours, "id", "<="),
    "produces": partial(_colours, "produces", ">="),
    "r": _rarity,
    **{name: partial(_number, name) for name in ("mv", "pow", "tou", "usd", "eur", "tix")},
}
