"""The rules that a deck follows unless the user's own replace them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import msgspec
from msgspec import Struct

from core.brew.language.card_set import CardSet, Deck
from core.brew.language.catalogue import catalogue_of
from core.brew.language.definitions import data_text, for_type, roles
from core.brew.language.parser import built_in
from core.brew.language.rules import Range, Rule, span
from core.cards.card import BASIC_LANDS, Card
from core.cards.mana import in_order
from core.cards.pool import Pool, per_pool

DEFAULT_BRACKET = 3
BASIC_OF = {colour: name for name, colour in BASIC_LANDS.items()}


class Lands(Struct, forbid_unknown_fields=True):
    up_to: int
    rule: str


class ManaBase(Struct, forbid_unknown_fields=True):
    basic_score: float
    guards: list[str]
    each_colour: list[str]


class DefaultsFile(Struct, forbid_unknown_fields=True):
    ranges: list[str]
    guards: list[str]
    needs: list[str]
    type_need: str
    lands: list[Lands]
    mana: list[ManaBase]
    brackets: dict[int, list[str]]


@cache
def defaults_file() -> DefaultsFile:
    return msgspec.toml.decode(data_text("defaults.toml"), type=DefaultsFile)


@dataclass(frozen=True)
class Defaults:
    shown: list[Range]  # In the reply and the editor.
    guards: list[Range]

    @property
    def all(self) -> list[Range]:
        return self.shown + self.guards


def identity_of(commanders: Iterable[Card]) -> str:
    return in_order("".join(card.identity for card in commanders))


def usual_defaults(
    pool: Pool, commanders: Sequence[Card], tribe: str, themed: Sequence[Rule], with_bracket: bool
) -> Defaults:
    """A theme's range replaces the usual one on the same cards."""
    file, colours, reader = defaults_file(), identity_of(commanders), built_in(pool)
    mana = file.mana[len(colours)]
    lands = next(row.rule for row in file.lands if max(card.mana_value for card in commanders) <= row.up_to)
    words = {
        "ours": " or ".join(f"produces:{colour}" for colour in colours or "C"),
        "duals": " or ".join(f"produces:{one}{other}" for one, other in combinations(colours, 2)),
        "tribe": f'"{tribe}"',
    }
    lines = [line.format(**words) for line in (*file.guards, *mana.guards, *file.needs)]
    lines += [line.format(colour=colour, basic=BASIC_OF[colour]) for colour in colours for line in mana.each_colour]
    guards = [*(_described(pool, line) for line in lines), *_type_needs(pool)]
    if with_bracket:
        guards += [replace(rule, most=max(rule.most, 0)) for rule in bracket_rules(pool, DEFAULT_BRACKET, commanders)]
    ranges = [*map(reader.range, (lands, *file.ranges)), *(rule for rule in themed if isinstance(rule, Range))]
    by_cards = {rule.cards: rule for rule in ranges}
    hidden = {rule.cards for rule in guards if rule.when is None}
    return Defaults(
        [rule for rule in by_cards.values() if rule.cards not in hidden],
        [by_cards.get(rule.cards, rule) if rule.when is None else rule for rule in guards],
    )


def _described(pool: Pool, line: str) -> Range:
    text, _, words = line.partition(" # ")
    rule = built_in(pool).range(text)
    return replace(rule, body=words or rule.body)


@per_pool
def _type_needs(pool: Pool) -> list[Range]:
    kinds = [kind for kind in catalogue_of(pool).creature_types if pool.tagged(for_type("typal-{slug}", kind))]
    return [built_in(pool).range(for_type(defaults_file().type_need, kind)) for kind in kinds]


def bracket_rules(pool: Pool, bracket: int, commanders: Sequence[Card]) -> list[Range]:
    """Commanders use up the allowance. If they overdraw it, `most` is below zero."""
    leading = {pool.position[card.name]: 1 for card in commanders}
    rules = map(built_in(pool).range, defaults_file().brackets[bracket])
    return [replace(rule, most=rule.most - rule.cards.count_in(leading)) for rule in rules]


def yielding_to(defaults: Sequence[Range], users: Sequence[Range], pool: Pool) -> list[Range]:
    """Without those on a category that the user has a rule for, and banning no card that the user includes."""
    categories = {_category(pool, rule.cards) for rule in users if rule.when is None}
    included = CardSet.of(rule.named for rule in users if rule.named is not None and rule.least)
    return [
        replace(rule, cards=rule.cards - included) if rule.most == 0 and "gamechanger" not in rule.query else rule
        for rule in defaults
        if rule.when is not None or _category(pool, rule.cards) not in categories
    ]


def _category(pool: Pool, cards: CardSet) -> CardSet:
    return _same_categories(pool).get(cards, cards)


@per_pool
def _same_categories(pool: Pool) -> dict[CardSet, CardSet]:
    cards = built_in(pool).cards
    return {
        cards(query): cards(f"role:{name}") for name, role in roles().items() for query in role.loose if cards(query)
    }


def admitting(rule: Range, deck: Deck) -> Range:
    """Widened so that a deck meets it. A need then binds only the cards that are added."""
    if not rule.missed_by(deck):
        return rule
    if rule.when is not None:
        return replace(rule, when=rule.when - CardSet.of(deck))
    count = rule.cards.count_in(deck)
    least, most = min(rule.least, count), max(rule.most, count)
    body = f"{span(least, most)} {rule.query}"
    return replace(rule, least=least, most=most, body=body, text=body)
