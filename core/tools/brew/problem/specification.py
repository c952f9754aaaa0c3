"""Read a request's names, files and rules into what the user asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict

from core.cards.card import COLOUR_NAMES, Card
from core.cards.combos import Combos
from core.cards.pool import Pool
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
from core.tools.brew.problem.commander_names import find_leaders, with_colours_chosen
from core.tools.brew.problem.commander_text import names_in, read_commander_text
from core.tools.brew.problem.companion import DeckCompanion, read_companion
from core.tools.brew.problem.starting_deck import StartingDeck, cards_to_drop, rule_out_dropped, upgraded_cards
from core.tools.brew.problem.themes import read_theme
from core.tools.brew.problem.typed_options import read_typed_options
from core.tools.brew.problem.wallet import Wallet, read_wallet
from core.tools.brew.rules.parser import built_in_reader, read_rules, rule_lines
from core.tools.brew.rules.statements import BudgetCost, Range, Rule
from core.tools.brew.rules.theme_definitions import Theme


@dataclass(frozen=True)
class Specification:
    """Holds what the user asked for, before any card is scored or any default is added."""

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
        """Counts the cards to choose."""
        unknown = sum(self.start.unknown.values()) if self.start else 0
        return self.format_rules.deck_size - len(self.commanders) - unknown

    @property
    def leaders(self) -> list[Card]:
        """Lists the commanders and any companion."""
        return [*self.commanders, self.companion.card] if self.companion else self.commanders

    @property
    def commanders_cost(self) -> int:
        """Adds up what the commanders and any companion cost."""
        return sum(map(self.wallet.cost, self.leaders))

    @property
    def playable(self) -> CardSet:
        """Holds the legal cards within the commanders' identity, without the commanders and the companion."""
        pool = self.pool
        within = built_in_reader(pool).cards(f"id<={identity_of(self.commanders) or 'c'}") & card_index(pool).legal
        return within - CardSet.of(pool.position[card.name] for card in self.leaders)

    @property
    def unwanted(self) -> CardSet:
        """Holds the cards that the user's rules or the companion rule out."""
        cards = self.companion.barred if self.companion else CardSet()
        for rule in self.user_rules:
            if isinstance(rule, Range) and rule.most == 0 and rule.when is None:
                cards |= rule.cards
        return cards


def read_specification(request: BrewRequest, format_rules: FormatRules, context: Context) -> Specification:
    """Read everything that the request holds, and note whatever had to be assumed."""
    pool, notes = context.cards, context.notes
    as_typed, request = request, read_commander_text(read_typed_options(request, notes), pool, notes)
    upgrade = read_list(request.upgrade, pool, notes) if request.upgrade else None
    text, dropped = request.rules or "", []
    if request.drop and request.previous:
        dropped = cards_to_drop(request.drop, request.previous, pool)
        text = rule_out_dropped(text, dropped, request.previous, pool)
    rules = [rule for rule in read_rules(text, pool) if rule.text not in request.shown_defaults]
    try:
        commanders, companion = _leaders(request, pool, upgrade, rules, notes)
    except UnclearError as error:  # Each choice keeps whatever else was typed beside the name.
        moved = changed_options(as_typed, request)
        raise UnclearError(str(error), {label: moved | names for label, names in error.choices.items()}) from None
    budget_rule = next((rule for rule in reversed(rules) if isinstance(rule, BudgetCost)), None)
    if budget_rule and request.budget is None:
        notes.append(f"There is no budget for the rule '{budget_rule.text}' to apply to.")
    return Specification(
        request=request,
        pool=pool,
        format_rules=format_rules,
        commanders=commanders,
        companion=read_companion(companion, commanders, pool, format_rules) if companion else None,
        combos=context.combos,
        asked_theme=read_theme(pool, request.theme.strip()) if request.theme else None,
        wallet=read_wallet(request, pool, notes, upgrade),
        user_rules=rules,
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
    request: BrewRequest, pool: Pool, upgrade: Decklist | None, rules: Sequence[Rule], notes: list[str]
) -> tuple[list[Card], Card | None]:
    """Return the commanders and the companion that were typed, or else those of the deck to upgrade."""
    typed = names_in(request, pool)
    if upgrade and not request.commander:
        typed = list(dict.fromkeys([*upgrade.commanders, *typed]))
        if not upgrade.commanders:
            raise InputError("That list names no commander. Give the commander too, or put it under: Commander")
    found, companion = find_leaders(pool, typed, notes)
    if not 1 <= len(found) <= 2:
        raise InputError(f"A deck has one or two commanders, not {len(found)}. Try: Krenko, Mob Boss")
    if upgrade and not companion and upgrade.companion in companions():
        companion = pool.find(upgrade.companion)
    if upgrade and len(found) == 1 and len(upgrade.commanders) == 2 and found[0].name in upgrade.commanders:
        found, _ = find_leaders(pool, upgrade.commanders, notes)
    includes = [rule.named for rule in rules if isinstance(rule, Range) and rule.least]
    wanted = [pool.cards[position] for position in includes if position is not None]
    wanted += [card for name in (upgrade.main if upgrade else ()) if (card := pool.find(name))]
    commanders = with_colours_chosen(found, "".join(card.identity for card in wanted))
    notes += [
        f"{card.name} was made {COLOUR_NAMES[card.identity]}. For another colour, include a card of that colour."
        for card in commanders
        if card not in found
    ]
    return commanders, companion


def _starting_deck(
    request: BrewRequest, pool: Pool, upgrade: Decklist | None, commanders: Sequence[Card], dropped: Sequence[str]
) -> StartingDeck | None:
    if dropped:
        return StartingDeck.of(pool, request.previous or {}, len(dropped), dropped)
    return StartingDeck.of(pool, upgraded_cards(upgrade, commanders), request.swaps) if upgrade else None
