"""Work out the rules that a deck follows unless the user's own replace them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

import msgspec
from msgspec import Struct

from core.cards.card import BASIC_LANDS, Card
from core.cards.pool import Pool, kept, per_pool
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardCounts, CardSet
from core.cards.search.role_definitions import roles
from core.formats.brackets import allowances
from core.formats.commanders import identity_of
from core.formats.format_rules import COMMANDER, FormatRules
from core.tools.brew.problem.format_profile import profile_of, profiles_file
from core.tools.brew.problem.mana_base import LandCount, Luxury, land_rule, luxury_rules
from core.tools.brew.reading.specification import Specification
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import LARGEST_DECK, Range, Rule, bounds_text, included_cards
from core.tools.brew.rules.theme_definitions import data_text, fill_in_type

DEFAULT_BRACKET = 3
FEW = 3  # A need for no more is for particular cards, whatever the size of the deck.
BLANK = re.compile(r"(?<!\{)\{\w+\}")  # As in {tribe}. Doubled braces are those of a mana symbol.
BASIC_OF = {colour: name for name, colour in BASIC_LANDS.items()}


class ManaBase(Struct, forbid_unknown_fields=True):
    basic_score: float
    guards: list[str]
    each_colour: list[str]
    luxuries: list[Luxury] = []


class DefaultsFile(Struct, forbid_unknown_fields=True):
    ranges: list[str]
    guards: list[str]
    needs: list[str]
    clashes: list[str]
    type_need: str
    combo_pieces: list[str]
    broad_engines: list[str]
    ways_to_win: str
    lands: LandCount
    mana: list[ManaBase]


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


def default_rules(asked: Specification, likely: CardSet, tribe: str, themed: Sequence[Rule]) -> Defaults:
    """Return the defaults for a deck of the likely spells. A theme's range replaces the usual one on the same cards."""
    pool, commanders = asked.pool, asked.commanders
    file, colours, reader = defaults_file(), identity_of(commanders), built_in_reader(pool)
    mana, profile = file.mana[len(colours)], profile_of(asked.format_rules)
    lands = land_rule(file.lands, asked, likely - asked.unwanted, profile.extra_lands)
    words = {
        "ours": " or ".join(f"produces:{colour}" for colour in colours or "C"),
        "duals": " or ".join(f"produces:{one}{other}" for one, other in combinations(colours, 2)),
        "tribe": f'"{tribe}"',
    }
    lines = [line.format(**words) for line in (*file.guards, *mana.guards, *file.needs)]
    lines += [line.format(colour=colour, basic=BASIC_OF[colour]) for colour in colours for line in mana.each_colour]
    lines += file.clashes
    lines += luxury_rules(mana.luxuries, asked, words["ours"])
    lines += [" ".join(line.split()) for line in profiles_file().one_on_one] if profile.two_players else []
    guards = [*(_fixed_guards(pool).get(line) or _read_guard(pool, line) for line in lines), *_type_needs(pool)]
    if asked.bracket is None and asked.format_rules.has_brackets:
        guards += [replace(rule, most=max(rule.most, 0)) for rule in bracket_rules(pool, DEFAULT_BRACKET, commanders)]
    own = [_read_guard(pool, line) for line in profile.guards]
    guards = [*(rule for rule in guards if rule.when or all(rule.cards != each.cards for each in own)), *own]
    ranges = [*map(reader.range, (lands, *file.ranges, *profile.ranges))]
    ranges += [rule for rule in themed if isinstance(rule, Range)]
    by_cards = {rule.cards: rule for rule in ranges}
    hidden = {rule.cards for rule in guards if rule.when is None}
    return Defaults(
        [rule for rule in by_cards.values() if rule.cards not in hidden],
        [by_cards.get(rule.cards, rule) if rule.when is None else rule for rule in guards],
    )


def scaled(rules: Sequence[Range], format_rules: FormatRules) -> list[Range]:
    """Scale rules that were written for a Commander deck to a format's size. A bound that is not zero stays so."""
    share = format_rules.deck_size / COMMANDER.deck_size

    def scale(rule: Range) -> Range:
        least = max(round(share * rule.least), min(rule.least, 1))
        most = rule.most if rule.most >= LARGEST_DECK else max(round(share * rule.most), least, min(rule.most, 1))
        return rule if rule.when is not None and rule.least <= FEW else _with_bounds(rule, least, most)

    return list(rules) if share == 1 else [scale(rule) for rule in rules]


def _with_bounds(rule: Range, least: int, most: int) -> Range:
    body = f"{bounds_text(least, most)} {rule.query}"
    return replace(rule, least=least, most=most, body=body, text=body)


def _read_guard(pool: Pool, line: str) -> Range:
    """Read a rule after which, past a #, may come a player's words for its cards."""
    text, _, words = line.partition(" # ")
    return replace(built_in_reader(pool).range(text), subject=words)


@kept
def _fixed_guards(pool: Pool) -> dict[str, Range]:
    """Return by their lines the guards and needs that are the same for every deck."""
    file = defaults_file()
    lines = [line for line in (*file.guards, *file.needs) if not BLANK.search(line)]
    return {line: _read_guard(pool, line) for line in map(str.format, lines)}


@kept
def _type_needs(pool: Pool) -> list[Range]:
    """Return a need for each creature type that has payoffs."""
    kinds = [kind for kind in card_index(pool).creature_types if pool.tagged(fill_in_type("typal-{slug}", kind))]
    return [built_in_reader(pool).range(fill_in_type(defaults_file().type_need, kind)) for kind in kinds]


def bracket_rules(pool: Pool, bracket: int, commanders: Sequence[Card]) -> list[Range]:
    """Return a bracket's limits, less what the commanders use. If they use too much, `most` is below zero."""
    leading = {pool.position[card.name]: 1 for card in commanders}
    rules = []
    for allowance in allowances(bracket):
        rule = built_in_reader(pool).range(f"{bounds_text(0, allowance.most[bracket])} {allowance.query}")
        rules.append(replace(rule, most=rule.most - rule.cards.count_in(leading), allowance=allowance))
    return rules


def drop_overridden(defaults: Sequence[Range], user_ranges: Sequence[Range], pool: Pool) -> list[Range]:
    """Drop the defaults on categories that the user has a rule for, and exempt included cards from bans."""
    categories = {_category(pool, rule.cards) for rule in user_ranges if rule.when is None}
    included = included_cards(user_ranges)
    remaining = []
    for rule in defaults:
        if rule.when is None and _category(pool, rule.cards) in categories:
            continue
        counts_included_cards = rule.most != 0 or (rule.allowance and rule.allowance.is_official_list)
        remaining.append(rule if counts_included_cards else replace(rule, cards=rule.cards - included))
    return remaining


def _category(pool: Pool, cards: CardSet) -> CardSet:
    return _same_categories(pool).get(cards, cards)


@per_pool
def _same_categories(pool: Pool) -> dict[CardSet, CardSet]:
    cards = built_in_reader(pool).cards
    return {
        cards(query): cards(f"role:{name}") for name, role in roles().items() for query in role.loose if cards(query)
    }


def widen_to_fit(rule: Range, deck: CardCounts) -> Range:
    """Widen a rule just enough that the deck meets it. A need then binds only the cards that are added."""
    if not rule.missed_by(deck):
        return rule
    if rule.when is not None:
        return replace(rule, when=rule.when - CardSet.of(deck))
    count = rule.cards.count_in(deck)
    return _with_bounds(rule, min(rule.least, count), max(rule.most, count))
