"""Read a request's names, files and rules into what the user asked for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec.structs import asdict

from core.cards.card import COLOUR_NAMES, Card, Legality
from core.cards.combos import Combos
from core.cards.pool import Pool, kept
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.read import read_list
from core.errors import InputError, UnclearError
from core.formats.commanders import identity_of
from core.formats.companions import companions
from core.formats.format_rules import FormatRules
from core.requests import BrewRequest
from core.tools.brew.reading.commander_names import find_leaders, with_colours_chosen
from core.tools.brew.reading.commander_text import names_in, read_commander_text
from core.tools.brew.reading.companion import DeckCompanion, read_companion
from core.tools.brew.reading.format_checks import check_boards, check_format
from core.tools.brew.reading.starting_deck import StartingDeck, cards_to_drop, rule_out_dropped, upgraded_cards
from core.tools.brew.reading.typed_options import read_theme, read_typed_options
from core.tools.brew.reading.wallet import Wallet, read_wallet
from core.tools.brew.reading.wildcards import list_as_played, with_arena_collection, with_arena_rules
from core.tools.brew.rules.parser import built_in_reader, read_rules, rule_lines
from core.tools.brew.rules.statements import Boards, BudgetCost, Range, Rule
from core.tools.brew.rules.theme_definitions import Theme


@dataclass(frozen=True)
class Specification:
    """This holds what the user asked for, before any card is scored or any default is added."""

    request: BrewRequest  # With whatever was typed beside the commander's name moved to its own option.
    pool: Pool
    format_rules: FormatRules
    commanders: list[Card]
    companion: DeckCompanion | None
    combos: Combos | None  # None if the operator has no file of them.
    wallet: Wallet
    user_rules: list[Rule]
    rule_lines: list[str]  # The user's own, with any cards just dropped ruled out.
    budget_rule: BudgetCost | None
    bracket: int | None
    asked_theme: Theme | None
    start: StartingDeck | None
    upgrade: Decklist | None

    @property
    def size(self) -> int:
        """This counts the cards to choose."""
        return self.format_rules.deck_size - len(self.commanders) - sum(self.lacking.values())

    @property
    def side_size(self) -> int:
        """This counts the sideboard's cards to choose."""
        return 0

    @property
    def lacking(self) -> dict[str, int]:
        """This holds the cards that are in the deck although the pool does not have them."""
        return self.start.unknown if self.start else {}

    @property
    def lacking_side(self) -> dict[str, int]:
        return self.start.side.unknown if self.start and self.start.side else {}

    @property
    def colours(self) -> str:
        return identity_of(self.commanders)

    @property
    def leaders(self) -> list[Card]:
        """This lists the commanders and any companion."""
        return [*self.commanders, self.companion.card] if self.companion else self.commanders

    @property
    def commanders_cost(self) -> int:
        """This adds up what the commanders and any companion cost."""
        return sum(map(self.wallet.cost, self.leaders))

    @property
    def playable(self) -> CardSet:
        """This holds the legal cards within the commanders' identity, without the commanders and the companion."""
        pool = self.pool
        within = built_in_reader(pool).cards(f"id<={self.colours or 'c'}")
        within &= cards_that_are(pool, self.format_rules, Legality.legal)
        return within - CardSet.of(pool.position[card.name] for card in self.leaders)

    @property
    def unwanted(self) -> CardSet:
        """This holds the cards that the user's rules or the companion rule out."""
        cards = self.companion.barred if self.companion else CardSet()
        for rule in self.user_rules:
            if isinstance(rule, Range) and rule.most == 0 and rule.when is None and Boards.main in rule.boards:
                cards |= rule.cards
        return cards

    @property
    def pays_in_wildcards(self) -> bool:
        """Tell whether the deck is for Arena, by its format or by a cap on wildcards."""
        caps = (rule for rule in self.user_rules if isinstance(rule, Range) and rule.spent is not None)
        return self.format_rules.on_arena or any(caps)


@kept
def cards_that_are(pool: Pool, format_rules: FormatRules, legality: Legality) -> CardSet:
    return card_index(pool).where(lambda card: format_rules.legality(card) is legality)


def read_specification(request: BrewRequest, format_rules: FormatRules, context: Context) -> Specification:
    """Read everything that the request holds, and note whatever had to be assumed."""
    pool, notes = context.cards, context.notes
    as_typed, request = request, read_commander_text(read_typed_options(request, notes), pool, notes, format_rules)
    check_format(request, format_rules, pool)
    upgrade = list_as_played(read_list(request.upgrade, pool, notes), pool, format_rules) if request.upgrade else None
    text, dropped = request.rules or "", []
    if request.drop and request.previous:
        previous = Counter(request.previous) + Counter(request.previous_side)
        dropped = cards_to_drop(request.drop, previous, pool)
        text = rule_out_dropped(text, dropped, previous, pool)
    rules = [rule for rule in read_rules(text, pool) if rule.text not in request.shown_defaults]
    check_boards(rules, format_rules)
    try:
        commanders, companion = (
            _leaders(request, format_rules, pool, upgrade, rules, notes) if format_rules.has_commanders else ([], None)
        )
    except UnclearError as error:  # Each choice keeps whatever else was typed beside the name.
        moved = changed_options(as_typed, request)
        raise UnclearError(str(error), {label: moved | names for label, names in error.choices.items()}) from None
    budget_rule = next((rule for rule in reversed(rules) if isinstance(rule, BudgetCost)), None)
    if budget_rule and request.budget is None:
        notes.append(f"There is no budget for the rule '{budget_rule.text}' to apply to.")
    wallet = with_arena_collection(read_wallet(request, pool, notes, upgrade), pool, format_rules)
    leaders = [*commanders, companion] if companion else commanders
    return Specification(
        request=request,
        pool=pool,
        format_rules=format_rules,
        commanders=commanders,
        companion=read_companion(companion, commanders, pool, format_rules) if companion else None,
        combos=context.combos,
        asked_theme=read_theme(pool, request.theme.strip()) if request.theme else None,
        wallet=wallet,
        user_rules=with_arena_rules(rules, leaders, wallet.owned, pool, format_rules),
        rule_lines=[line for _, line in rule_lines(text) if line not in request.shown_defaults],
        budget_rule=budget_rule,
        bracket=request.bracket,
        start=_starting_deck(request, pool, upgrade, commanders, dropped),
        upgrade=upgrade,
    )


def changed_options(before: BrewRequest, after: BrewRequest) -> dict[str, Any]:
    """Return the fields in which the second request differs, with its values."""
    return {name: value for name, value in asdict(after).items() if value != getattr(before, name)}


def _leaders(
    request: BrewRequest,
    format_rules: FormatRules,
    pool: Pool,
    upgrade: Decklist | None,
    rules: Sequence[Rule],
    notes: list[str],
) -> tuple[list[Card], Card | None]:
    """Return the commanders and the companion that were typed, or else those of the deck to upgrade."""
    typed = names_in(request, pool)
    if upgrade and not request.commander:
        typed = list(dict.fromkeys([*upgrade.commanders, *typed]))
        if not upgrade.commanders:
            raise InputError("That list names no commander. Give the commander too, or put it under: Commander")
    found, companion = find_leaders(pool, typed, notes, format_rules)
    if not 1 <= len(found) <= 2:
        raise InputError(f"A deck has one or two commanders, not {len(found)}. Try: Krenko, Mob Boss")
    if upgrade and not companion and upgrade.companion in companions():
        companion = pool.find(upgrade.companion)
    if upgrade and len(found) == 1 and len(upgrade.commanders) == 2 and found[0].name in upgrade.commanders:
        found, _ = find_leaders(pool, upgrade.commanders, notes, format_rules)
    includes = [rule.named for rule in rules if isinstance(rule, Range) and rule.least]
    wanted = [pool.cards[position] for position in includes if position is not None]
    wanted += [card for name in (upgrade.main if upgrade else ()) if (card := pool.find(name))]
    commanders = with_colours_chosen(found, "".join(card.identity for card in wanted))
    notes += [
        f"{card.name} was made {COLOUR_NAMES[card.identity]}. For another colour, give a rule such as: add Island"
        for card in commanders
        if card not in found
    ]
    return commanders, companion


def _starting_deck(
    request: BrewRequest, pool: Pool, upgrade: Decklist | None, commanders: Sequence[Card], dropped: Sequence[str]
) -> StartingDeck | None:
    """Return the deck to start from, if any. A card that is in both boards is dropped from the main deck first."""
    if dropped:
        from_main = Counter(dropped) & Counter(request.previous)
        start = StartingDeck.of(pool, request.previous or {}, len(dropped), list(from_main.elements()))
        side = StartingDeck.of(pool, request.previous_side or {}, 0, list((Counter(dropped) - from_main).elements()))
    elif upgrade:
        start = StartingDeck.of(pool, upgraded_cards(upgrade, commanders), request.swaps)
        side = StartingDeck.of(pool, upgrade.side, 0)
    else:
        return None
    return start if commanders else replace(start, side=side)
