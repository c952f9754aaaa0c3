"""Settle which deck to build from the lists, by what it is to be built around and by the player's means."""

from dataclasses import dataclass, replace
from functools import partial

from msgspec.structs import replace as with_fields

from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.context import Context
from core.errors import InputError
from core.formats.companions import companions
from core.formats.format_rules import FormatRules
from core.requests import BrewRequest
from core.tools.brew.lists.deck_profile import DeckProfile
from core.tools.brew.lists.selection.around import Around, read_around
from core.tools.brew.lists.selection.choice import Deck, choose_deck, fitting_rows, nearest_rows, telling_card
from core.tools.brew.lists.selection.list_tables import ListTables, read_field
from core.tools.brew.reading.companion import DeckCompanion
from core.tools.brew.reading.specification import Specification, read_specification
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import included_cards
from core.tools.brew.solver.program import Integers

NO_LISTS = (
    "A sixty-card deck is learnt from tournament lists, and none were given. Put an event's file or some decklists in "
    "the lists option: mtgo.com/decklists and melee.gg publish them. In a server, /meta can save its lists for all."
)
COMPANIONS_SHARE = 0.1  # Of a budget, at most.
LEAST_OWNED = 0.3  # With no budget, owning less of a deck than this is no reason to choose it.
WITHOUT_ITS_CORE = 0.02
MEANS_POWER = 3  # A deck that the player can half afford needs eight times the lists of one within reach.


@dataclass(frozen=True)
class PassedOverDeck:
    deck: Deck
    around: str  # What to build around to get it.


@dataclass(frozen=True)
class TargetDeck:
    around: Around
    profile: DeckProfile
    core: dict[int, int]  # The cards that it is built around, and then the lists' own core.
    others: list[PassedOverDeck]


def read_target(request: BrewRequest, rules: FormatRules | None, context: Context) -> tuple[Specification, TargetDeck]:
    """Read the lists and the request, and choose the deck. With no format given, it is that of the lists."""
    if not request.lists:
        raise InputError(NO_LISTS)
    field, notes = read_field(request.lists, rules, context), context.notes
    notes += field.notes
    # Whatever names a deck in a format with commanders names it here too.
    typed = "; ".join(filter(None, (request.around, request.commander, request.partner, request.theme)))
    request = with_fields(request, format=field.rules.name, around=typed, commander=None, partner=None, theme=None)
    asked, around = read_specification(request, field.rules, context), read_around(typed, field, notes)
    _check_affordable(asked, around)
    rows = fitting_rows(field, around, notes)
    if asked.start and not typed:
        rows = nearest_rows(field, rows, asked.start.cards)
    choice = choose_deck(field, rows, partial(_merit, asked, field))
    profile = DeckProfile(field, choice.chosen)
    others = [PassedOverDeck(deck, _address(field, around, deck, choice.chosen, rows)) for deck in choice.others]
    others = [each for each in others if each.around and not asked.start]
    if not typed and not asked.upgrade:  # An Edit then stays with this deck.
        asked = replace(
            asked, request=with_fields(asked.request, around=field.archetype_of(choice.chosen.rows) or None)
        )
    target = TargetDeck(around, profile, _core(profile, around), others)
    return _with_companion(asked, target), target


def _check_affordable(asked: Specification, around: Around) -> None:
    wallet, is_firm = asked.wallet, not asked.budget_rule or asked.budget_rule.cost is None
    for card in (asked.pool.cards[at] for at in around.cards):
        if wallet.budget is not None and is_firm and wallet.cost(card) > wallet.budget:
            raise InputError(
                f"One {card.front_name} alone would cost {wallet.text(wallet.cost(card))}, over the budget of "
                f"{wallet.text(wallet.budget)}. Raise the budget or, if you own it, list it in your collection."
            )


def _merit(asked: Specification, field: ListTables, deck: Deck) -> float:
    """Weigh a deck by its lists, by how much of it the rules allow, and by how much the player owns or can buy."""
    wallet, cards = asked.wallet, asked.pool.cards
    if asked.start or not (wallet.budget is not None or wallet.owned or asked.unwanted):
        return deck.weight
    profile = DeckProfile(field, deck)
    usual = profile.usual
    allowed = 1 - asked.unwanted.count_in(usual) / max(sum(usual.values()), 1)
    worth = sum(copies * (wallet.unit_price(cards[at]) or 0) for at, copies in usual.items()) or 1
    owned = worth - sum(wallet.cost(cards[at], copies) for at, copies in usual.items())
    means = max(owned / worth, LEAST_OWNED) if wallet.budget is None else min((owned + wallet.budget + 1) / worth, 1)
    core_cost = sum(wallet.cost(cards[at], copies) for at, copies in profile.core.items())
    keeps_core = wallet.budget is None or core_cost <= wallet.budget
    return deck.weight * (means * allowed) ** MEANS_POWER * (1 if keeps_core else WITHOUT_ITS_CORE)


def _core(profile: DeckProfile, around: Around) -> dict[int, int]:
    """Put the cards that were asked for at the head of the core, as many of each as the lists play."""
    core = {}
    for at, copies in around.cards.items():
        card, cards = profile.field.pool.cards[at], CardSet.of([at])
        if at in profile.main.cards:
            core[at] = copies or profile.main.quantile(cards, 0.5, profile.main.counts(cards) > 0)
        elif at not in profile.side.cards:
            core[at] = copies or profile.field.rules.most_copies(card) or 1
    return core | {at: copies for at, copies in profile.core.items() if at not in core}


def _address(field: ListTables, around: Around, deck: Deck, chosen: Deck, rows: Integers) -> str:
    """Return what to build around to get another of the decks that fit, or nothing if no words pick it out."""
    archetype, cards = field.archetype_of(deck.rows), list(around.cards)
    if archetype in ("", field.archetype_of(chosen.rows)):
        if (telling := telling_card(field, deck, rows)) is None:
            return ""
        cards.append(telling)
    return "; ".join(filter(None, (archetype, *(field.pool.cards[at].name for at in cards))))


def _with_companion(asked: Specification, target: TargetDeck) -> Specification:
    """Take on the lists' companion, unless the player's own deck, rules or budget are against it."""
    pool, rules, wallet, at = asked.pool, asked.format_rules, asked.wallet, target.profile.companion
    if at is None or at in asked.unwanted or rules.legality(card := pool.cards[at]) not in ("legal", "unknown"):
        return asked
    companion = companions()[card.name]
    allowed = [built_in_reader(pool).cards(query) for query in companion.allows] or [card_index(pool).everything]
    barred = card_index(pool).everything - max(allowed, key=lambda cards: cards.count_in(target.profile.usual))
    wanted = included_cards(asked.user_rules)
    wanted |= CardSet.of(target.core) | CardSet.of(asked.start.cards if asked.start else ())
    if start := asked.start:
        is_taken = start.side and at in start.side.cards and start.size >= rules.deck_size + companion.extra_cards
    else:
        priced = wallet.unit_price(card) is not None or not wallet.to_buy(card)
        is_taken = wallet.budget is None or (priced and wallet.cost(card) <= COMPANIONS_SHARE * wallet.budget)
    if not is_taken or wanted & (barred | CardSet.of([at])):
        return asked
    return replace(
        asked,
        companion=DeckCompanion(card, companion.condition, barred),
        format_rules=replace(rules, deck_size=rules.deck_size + companion.extra_cards),
    )
