"""Fit what the user asked for to Arena: its collection, its versions of cards, and caps on wildcards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec.structs import replace as with_fields

from core.cards.card import Card
from core.cards.pool import Pool, kept
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.decklists.decklist import Decklist
from core.errors import InputError, quoted
from core.formats.arena import PLAYSET, as_played, copies_to_craft, wildcards_for
from core.formats.format_rules import FORMAT_RULES, FormatRules
from core.reporting.wording import listed
from core.tools.brew.reading.wallet import Wallet
from core.tools.brew.rules.statements import Boards, Range, Rule, WildcardCap


def with_arena_collection(wallet: Wallet, pool: Pool, rules: FormatRules) -> Wallet:
    """Count as owned what Arena unlocks: a card's rebalanced version, and any number of one whose playset is owned."""
    if not rules.on_arena:
        return wallet
    owned = dict(wallet.owned)
    for name, copies in wallet.owned.items():
        if name in pool.position:
            card = as_played(pool.cards[pool.position[name]], pool, rules)
            is_unlocked = not copies_to_craft(card, PLAYSET, {card.name: copies}) and rules.most_copies(card) != 1
            owned[card.name] = max(owned.get(card.name, 0), rules.deck_size if is_unlocked else copies)
    return replace(wallet, owned=owned)


def list_as_played(decklist: Decklist, pool: Pool, rules: FormatRules) -> Decklist:
    """Return a list with the version of each card of its main deck that the format plays."""
    main = Counter[str]()
    for name, copies in decklist.main.items():
        main[as_played(pool.cards[pool.position[name]], pool, rules).name if name in pool.position else name] += copies
    return with_fields(decklist, main=dict(main))


def with_arena_rules(
    user_rules: Sequence[Rule], leaders: Sequence[Card], owned: Mapping[str, int], pool: Pool, rules: FormatRules
) -> list[Rule]:
    """Make each cap on wildcards a range, and each rule that names a card name the version that is played."""
    named = [_on_played_version(rule, pool, rules) for rule in user_rules]
    # The leaders are crafted whatever is chosen. A playset unlocks any number of a card that a rule wants many of.
    many = {
        rule.named: rule.least
        for rule in named
        if isinstance(rule, Range) and rule.named is not None and rule.least > PLAYSET
    }
    given = [*((card, 1) for card in leaders), *((pool.cards[at], copies) for at, copies in many.items())]
    spent = wildcards_for(given, owned)

    def as_range(cap: WildcardCap) -> Range:
        if not (rules.on_arena or rules.also_on_arena):
            formats = listed(each.title for each in FORMAT_RULES.values() if each.on_arena or each.also_on_arena)
            raise InputError(f"{quoted(cap.text)} cannot apply to {rules.title}. Wildcards are counted in {formats}.")
        cards = _taking(pool, cap.rarities) - _free(pool, owned, rules) - CardSet.of(many)
        return Range(
            text=cap.text,
            body=f"{f'0-{cap.most}' if cap.most else 0} {cap.subject}",
            query=cap.subject,
            subject=cap.subject,
            cards=cards,
            most=cap.most,
            cost=cap.cost,
            boards=Boards.both,
            spent=sum(spent[rarity] for rarity in cap.rarities),
        )

    return [as_range(rule) if isinstance(rule, WildcardCap) else rule for rule in named]


def _on_played_version(rule: Rule, pool: Pool, rules: FormatRules) -> Rule:
    if not isinstance(rule, Range) or rule.named is None:
        return rule
    position = pool.position[as_played(pool.cards[rule.named], pool, rules).name]
    return rule if position == rule.named else replace(rule, named=position, cards=CardSet.of([position]))


@kept
def _taking(pool: Pool, rarities: tuple[str, ...]) -> CardSet:
    return card_index(pool).where(lambda card: card.wildcard in rarities and copies_to_craft(card, 1, {}) > 0)


def _free(pool: Pool, owned: Mapping[str, int], rules: FormatRules) -> CardSet:
    """Return the owned cards of which no copy that a deck may hold takes a wildcard."""
    cards = (pool.cards[pool.position[name]] for name in owned if name in pool.position)
    return CardSet.of(
        pool.position[card.name]
        for card in cards
        if not copies_to_craft(card, rules.most_copies(card) or PLAYSET, owned)
    )
