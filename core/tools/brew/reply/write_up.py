"""Write solved decks up as a result, with the notes on them."""

from collections import Counter
from collections.abc import Iterator

from core.cards.search.card_set import CardCounts
from core.decklists.decklist import Decklist
from core.decklists.export import arena_name, collection_text, for_arena, to_text
from core.decklists.sheet.contents import deck_sheet
from core.formats.brackets import HIGHEST, estimate_bracket
from core.reporting.result import Doubt
from core.reporting.wording import listed, plural
from core.requests import Format
from core.tools.brew.lists.problem import ListProblem
from core.tools.brew.model.alternatives import LEAST_DIFFERENCE
from core.tools.brew.model.basic_lands import sources
from core.tools.brew.model.build import Build
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.problem.defaults import DEFAULT_BRACKET, bracket_rules
from core.tools.brew.problem.format_profile import profile_of
from core.tools.brew.reading.typed_options import CEDH_BRACKET
from core.tools.brew.reply import from_lists
from core.tools.brew.reply.finished_deck import finish_deck
from core.tools.brew.reply.relaxed_rules import defaults_note, relaxed_rules
from core.tools.brew.reply.result import BrewResult, BrewWorkings, DeckDetails, FinishedDeck, RangeUsed
from core.tools.brew.reply.rule_words import range_words, readings, subject_of
from core.tools.brew.reply.swaps import upgrade_swaps, what_stopped
from core.tools.brew.rules.statements import Boards, ComboRule

ENGINES_NAMED = 2


def write_up(built: Build, wanted: int, notes: list[str]) -> BrewResult:
    """Return the result for the decks that were built, of which `wanted` were asked for."""
    problem, variables, best = built.problem, built.variables, built.decks[0]
    details = [_details(*each, built) for each in zip(built.decks, built.sides, built.leanings, strict=True)]
    first, values = details[0], variables.values(best, built.sides[0])
    if warning := _bracket_warning(problem, first.bracket) if first.bracket else None:
        notes.insert(0, Doubt(warning))
    if isinstance(problem, ListProblem):
        notes += from_lists.notes_on(problem, best, built.sides[0])
    if len(details) < wanted:
        notes.append(
            Doubt(f"Found only {plural(len(details), 'deck')} that differ by {LEAST_DIFFERENCE} spells or more.")
        )
    notes += [
        *_combos_note(problem, warned=warning is not None),
        *defaults_note(problem, built.constraints, values),
        *_unknown_note(problem),
        *_unpriced_note(first.deck, problem),
        *_paper_budget_note(problem),
    ]
    workings = BrewWorkings(
        request=problem.request,
        decks=details,
        deck_size=problem.format_rules.deck_size,
        pictures={card.name: card.image for card in problem.leaders if card.image},
        owns_cards=bool(problem.wallet.owned),
        rule_lines=problem.rule_lines,
        default_lines=[rule.body for rule in problem.defaults.shown],
        mull_options=profile_of(problem.format_rules).mull
        if problem.commanders
        else {"format": Format.constructed.value},
        exports=_exports(problem),
    )
    return BrewResult(
        decks=[each.deck for each in details],
        format=problem.format_rules.name,
        learnt_from=from_lists.learnt_from(problem) if isinstance(problem, ListProblem) else None,
        optimal=built.proven,
        relaxed=relaxed_rules(problem, variables, built.constraints, values),
        theme=problem.theme.name if problem.theme else None,
        how_it_wins=problem.plan.how_it_wins_with(first.deck.combos or []),
        readings=readings(problem),
        bracket=first.bracket,
        bracket_warning=warning,
        ranges=list(_ranges_used(best, problem)),
        swaps=first.swaps,
        stopped_by=None if first.swaps is None or problem.request.drop else what_stopped(first.swaps, built),
        workings=workings,
    )


def _details(counts: CardCounts, side: CardCounts, leaning: str, built: Build) -> DeckDetails:
    problem = built.problem
    pool, deck = problem.pool, finish_deck(counts, side, problem, leaning)
    held = [(pool.cards[position], copies) for position, copies in counts.items()]
    cards = [*problem.leaders, *(pool.cards[at] for at in (*counts, *side))]
    prices = {card.name: problem.wallet.unit_price(card) for card in cards}
    decklist = Decklist(
        main=deck.cards,
        commanders=deck.commanders,
        companion=deck.companion or "",
        side=deck.side or ({deck.companion: 1} if deck.companion else {}),
        unknown=list(problem.lacking | problem.lacking_side),
    )
    bracket = problem.bracket
    if bracket is None and problem.format_rules.has_brackets:
        bracket = max(DEFAULT_BRACKET, estimate_bracket(pool, decklist.cards(), deck.combos).bracket)
    facts = [] if problem.format_rules.has_brackets else [problem.format_rules.title]
    subtitle = ", ".join([*facts, *([leaning] if leaning else problem.plan.engine_names[:ENGINES_NAMED])])
    return DeckDetails(
        deck=deck,
        sheet=deck_sheet(
            decklist,
            pool,
            title=problem.target.profile.deck.name if isinstance(problem, ListProblem) else "",
            subtitle=subtitle[:1].upper() + subtitle[1:],
            currency=problem.wallet.currency,
            to_buy=deck.buy,
            wildcards=deck.wildcards,
        ),
        bracket=bracket,
        sources=sources(held, problem.colours),
        unit_prices={name: price for name, price in prices.items() if price is not None},
        rarities={} if deck.wildcards is None else {card.name: card.wildcard for card in cards},
        swaps=upgrade_swaps(counts, side, built),
        export=to_text(for_arena(decklist, pool)),
        shopping_list="".join(f"{copies} {arena_name(name, pool)}\n" for name, copies in deck.buy.items()),
    )


def _ranges_used(deck: CardCounts, problem: DeckProblem) -> Iterator[RangeUsed]:
    for rule in (*problem.defaults.shown, *problem.user_ranges):
        if rule.named is None and rule.when is None and rule.spent is None and Boards.main in rule.boards:
            subject = subject_of(rule, problem) or (rule.query if rule in problem.user_ranges else None)
            yield RangeUsed(rule.body, rule.cards.count_in(deck), range_words(rule, subject) if subject else "")


def _bracket_warning(problem: DeckProblem, bracket: int) -> str | None:
    """Say which of the bracket's rules could not be checked, for want of a tag or, if it was asked for, of combos."""
    rules = bracket_rules(problem.pool, bracket, problem.commanders)
    kinds = [rule.allowance.kind for rule in rules if rule.allowance and rule.allowance.needs_tags and not rule.cards]
    if problem.combos is None and problem.bracket and problem.bracket < HIGHEST:
        kinds.append("combos")
    if not kinds:
        return None
    return (
        f"Bracket {bracket} could not be checked for {listed(kinds, 'or')}, which the card data lacks. "
        "Look through the deck yourself."
    )


def _combos_note(problem: DeckProblem, warned: bool) -> list[str]:
    """Say that no combos are known. It is a doubt if a rule or the bracket asks about them."""
    if problem.combos is not None:
        return []
    if problem.bracket == CEDH_BRACKET or any(isinstance(rule, ComboRule) for rule in problem.user_rules):
        return [Doubt("The card data lacks combos, so whether this deck has one could not be checked.")]
    return (
        []
        if warned or not problem.format_rules.has_brackets
        else ["Combos could not be checked, as the card data lacks them."]
    )


def _unknown_note(problem: DeckProblem) -> list[str]:
    if not (lacking := Counter(problem.lacking) + Counter(problem.lacking_side)):
        return []
    count, names = lacking.total(), listed(lacking, most=3)
    return [f"{plural(count, 'card')} that the card pool lacks stayed in, unjudged: {names}."]


def _unpriced_note(deck: FinishedDeck, problem: DeckProblem) -> list[str]:
    if deck.wildcards is not None:
        return []
    names = [name for name in deck.buy if (card := problem.pool.find(name)) and problem.wallet.unit_price(card) is None]
    return [f"The price leaves out cards that have none: {listed(names, most=3)}."] if names else []


def _paper_budget_note(problem: DeckProblem) -> list[str]:
    if not (problem.pays_in_wildcards and problem.wallet.budget):
        return []
    advice = "To limit wildcards instead, add a rule such as: at most 8 rare wildcards"
    return [Doubt(f"The budget went by shop prices, which Arena does not use. {advice}")]


def _exports(problem: DeckProblem) -> dict[str, str]:
    """Return the uploads as text for follow-ups, with a collection cut down to the cards that this deck could use."""
    texts = {"lists": from_lists.carried_lists(problem)} if isinstance(problem, ListProblem) else {}
    if problem.upgrade:
        texts["upgrade"] = to_text(problem.upgrade)
    if problem.request.collection:
        usable = {problem.pool.cards[at].name for at in problem.playable.positions()}
        usable |= {card.name for card in problem.leaders}
        if isinstance(problem, ListProblem):  # Another deck of these lists is one press away.
            usable |= {problem.pool.cards[at].name for at in problem.target.profile.field.played.positions()}
        in_deck = problem.upgrade.cards() if problem.upgrade else {}
        spare = {name: n - in_deck.get(name, 0) for name, n in problem.wallet.owned.items()}
        owned = {name: n for name, n in spare.items() if n > 0 and name in usable}
        texts["collection"] = collection_text(owned or {name: n for name, n in spare.items() if n > 0})
    return texts
