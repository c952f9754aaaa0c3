"""Write solved decks up as a result, with the notes on them."""

from collections.abc import Sequence

from core.cards.search.card_set import CardCounts
from core.decklists.decklist import Decklist
from core.decklists.export import arena_name, collection_text, for_arena, to_text
from core.formats.commanders import identity_of
from core.reporting.wording import listed, plural
from core.tools.brew.model.constraints import Constraint
from core.tools.brew.model.variables import CardVariables, playable
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.problem.defaults import DEFAULT_BRACKET, bracket_rules
from core.tools.brew.reply.finished_deck import finish_deck
from core.tools.brew.reply.relaxed_rules import defaults_note, relaxed_rules
from core.tools.brew.reply.result import BrewResult, DeckDetails, FinishedDeck, RangeUsed, Workings
from core.tools.brew.reply.swaps import swaps_from_upgrade


def write_up(
    decks: Sequence[CardCounts],
    proven: bool,
    problem: DeckProblem,
    variables: CardVariables,
    constraints: Sequence[Constraint],
    notes: list[str],
) -> BrewResult:
    """Return the result for these decks, of which the first is the best."""
    details = [_details(deck, problem) for deck in decks]
    best, values = decks[0], variables.values(decks[0])
    bracket = _bracket_of(best, problem)
    warning = _bracket_warning(problem, bracket)
    if warning:
        notes.insert(0, warning)
    notes += [
        *defaults_note(variables, constraints, values),
        *_unknown_note(problem),
        *_unpriced_note(details[0].deck, problem),
    ]
    notes.append("Combos are not detected, so check the deck against your bracket's rules on them.")
    ranges = [
        rule for rule in (*problem.defaults.shown, *problem.user_ranges) if rule.named is None and rule.when is None
    ]
    workings = Workings(
        request=problem.request,
        decks=details,
        deck_size=problem.format_rules.deck_size,
        colours=identity_of(problem.commanders),
        owns_cards=bool(problem.wallet.owned),
        theme_asked=problem.asked_theme is not None,
        rule_lines=problem.rule_lines,
        default_lines=[rule.body for rule in problem.defaults.shown],
        exports=_exports(problem),
    )
    return BrewResult(
        decks=[each.deck for each in details],
        optimal=proven,
        relaxed=relaxed_rules(problem, variables, constraints, values),
        theme=problem.theme.name if problem.theme else None,
        bracket=bracket,
        bracket_warning=warning,
        ranges=[RangeUsed(rule.body, rule.cards.count_in(best)) for rule in ranges],
        swaps=details[0].swaps,
        workings=workings,
    )


def _details(counts: CardCounts, problem: DeckProblem) -> DeckDetails:
    pool, deck = problem.pool, finish_deck(counts, problem)
    cards = {card.name: card for card in (*problem.commanders, *(pool.cards[position] for position in counts))}
    prices = {name: problem.wallet.unit_price(card) for name, card in cards.items()}
    decklist = Decklist(main=deck.cards, commanders=deck.commanders)
    return DeckDetails(
        deck=deck,
        cards=cards,
        unit_prices={name: price for name, price in prices.items() if price is not None},
        swaps=swaps_from_upgrade(counts, problem),
        export=to_text(for_arena(decklist, pool)),
        shopping_list="".join(f"{copies} {arena_name(name, pool)}\n" for name, copies in deck.buy.items()),
    )


def _bracket_of(deck: CardCounts, problem: DeckProblem) -> int:
    """Return the bracket that was asked for, else the default, or the next one if the deck goes beyond the default."""
    if problem.bracket:
        return problem.bracket
    rules = bracket_rules(problem.pool, DEFAULT_BRACKET, problem.commanders)
    return DEFAULT_BRACKET + 1 if any(rule.missed_by(deck) for rule in rules) else DEFAULT_BRACKET


def _bracket_warning(problem: DeckProblem, bracket: int) -> str | None:
    """Say which of the bracket's rules could not be checked, if the pool lacks a tag that one needs."""
    rules = bracket_rules(problem.pool, bracket, problem.commanders)
    kinds = [rule.allowance.kind for rule in rules if rule.allowance and rule.allowance.needs_tags and not rule.cards]
    if not kinds:
        return None
    return (
        f"Bracket {bracket} could not be checked: the card pool has no tag for "
        f"{listed(kinds, 'or')}, so look through the deck for such cards yourself."
    )


def _unknown_note(problem: DeckProblem) -> list[str]:
    if not (problem.start and problem.start.unknown):
        return []
    count, names = sum(problem.start.unknown.values()), listed(problem.start.unknown, most=3)
    return [f"{plural(count, 'card')} that the card pool lacks stayed in, unjudged: {names}."]


def _unpriced_note(deck: FinishedDeck, problem: DeckProblem) -> list[str]:
    names = [name for name in deck.buy if (card := problem.pool.find(name)) and problem.wallet.unit_price(card) is None]
    return [f"The price leaves out cards that have none: {listed(names, most=3)}."] if names else []


def _exports(problem: DeckProblem) -> dict[str, str]:
    """Return the uploads as text for follow-ups, with a collection cut down to the cards that this deck could use."""
    texts = {}
    if problem.upgrade:
        texts["upgrade"] = to_text(problem.upgrade)
    if problem.request.collection:
        usable = {problem.pool.cards[at].name for at in playable(problem).positions()}
        usable |= {card.name for card in problem.commanders}
        in_deck = problem.upgrade.cards() if problem.upgrade else {}
        spare = {name: n - in_deck.get(name, 0) for name, n in problem.wallet.owned.items()}
        owned = {name: n for name, n in spare.items() if n > 0 and name in usable}
        texts["collection"] = collection_text(owned or {name: n for name, n in spare.items() if n > 0})
    return texts
