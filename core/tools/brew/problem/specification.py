"""Read a request's names, files and rules into what the user asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.cards.card import COLOUR_NAMES, Card
from core.cards.pool import Pool
from core.context import Context
from core.decklists.decklist import Decklist
from core.decklists.read import read_list
from core.errors import InputError
from core.formats.format_rules import FormatRules
from core.requests import BrewRequest
from core.tools.brew.problem.commander_names import find_commanders, with_colours_chosen
from core.tools.brew.problem.commander_text import read_commander_text
from core.tools.brew.problem.starting_deck import StartingDeck, cards_to_drop, rule_out_dropped, upgraded_cards
from core.tools.brew.problem.themes import read_theme
from core.tools.brew.problem.wallet import Wallet, read_wallet
from core.tools.brew.rules.parser import read_rules, rule_lines
from core.tools.brew.rules.statements import BudgetCost, Range, Rule
from core.tools.brew.rules.theme_definitions import Theme


@dataclass(frozen=True)
class Specification:
    """Holds what the user asked for, before any card is scored or any default is added."""

    request: BrewRequest  # With whatever was typed beside the commander's name moved to its own option.
    pool: Pool
    format_rules: FormatRules
    commanders: list[Card]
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
    def commanders_cost(self) -> int:
        return sum(map(self.wallet.cost, self.commanders))


def read_specification(request: BrewRequest, format_rules: FormatRules, context: Context) -> Specification:
    """Read everything that the request holds, and note whatever had to be assumed."""
    pool, notes = context.cards, context.notes
    request = read_commander_text(request, pool, notes)
    upgrade = read_list(request.upgrade, pool, notes) if request.upgrade else None
    text, dropped = request.rules or "", []
    if request.drop and request.previous:
        dropped = cards_to_drop(request.drop, request.previous, pool)
        text = rule_out_dropped(text, dropped, request.previous, pool)
    rules = [rule for rule in read_rules(text, pool) if rule.text not in request.shown_defaults]
    commanders = _commanders(request, pool, upgrade, rules, notes)
    budget_rule = next((rule for rule in reversed(rules) if isinstance(rule, BudgetCost)), None)
    if budget_rule and request.budget is None:
        notes.append(f"There is no budget for the rule '{budget_rule.text}' to apply to.")
    return Specification(
        request=request,
        pool=pool,
        format_rules=format_rules,
        commanders=commanders,
        asked_theme=read_theme(pool, request.theme.strip()) if request.theme else None,
        wallet=read_wallet(request, pool, notes, upgrade),
        user_rules=rules,
        rule_lines=[line for _, line in rule_lines(text) if line not in request.shown_defaults],
        budget_rule=budget_rule,
        bracket=request.bracket,
        start=_starting_deck(request, pool, upgrade, commanders, dropped),
        upgrade=upgrade,
    )


def _commanders(
    request: BrewRequest, pool: Pool, upgrade: Decklist | None, rules: Sequence[Rule], notes: list[str]
) -> list[Card]:
    """Return the commanders that were typed, or else those of the deck to upgrade."""
    typed = [name.strip() for name in (request.commander, request.partner) if name and name.strip()]
    if upgrade and not request.commander:
        typed = list(dict.fromkeys([*upgrade.commanders, *typed]))
        if not upgrade.commanders:
            raise InputError("That list names no commander. Give the commander too, or put it under: Commander")
    if not 1 <= len(typed) <= 2:
        raise InputError(f"A deck has one or two commanders, not {len(typed)}. Try: Krenko, Mob Boss")
    found = find_commanders(pool, typed, notes)
    if upgrade and len(found) == 1 and len(upgrade.commanders) == 2 and found[0].name in upgrade.commanders:
        found = find_commanders(pool, upgrade.commanders, notes)
    includes = [rule.named for rule in rules if isinstance(rule, Range) and rule.least]
    wanted = [pool.cards[position] for position in includes if position is not None]
    wanted += [card for name in (upgrade.main if upgrade else ()) if (card := pool.find(name))]
    commanders = with_colours_chosen(found, "".join(card.identity for card in wanted))
    notes += [
        f"{card.name} was made {COLOUR_NAMES[card.identity]}. For another colour, include a card of that colour."
        for card in commanders
        if card not in found
    ]
    return commanders


def _starting_deck(
    request: BrewRequest, pool: Pool, upgrade: Decklist | None, commanders: Sequence[Card], dropped: Sequence[str]
) -> StartingDeck | None:
    if dropped:
        return StartingDeck.of(pool, request.previous or {}, len(dropped), dropped)
    return StartingDeck.of(pool, upgraded_cards(upgrade, commanders), request.swaps) if upgrade else None
