"""Explain which rules gave way, by how much, and why where that can be known."""

from collections.abc import Sequence

from core.cards.search.role_definitions import roles
from core.cards.search.roles import role_of
from core.errors import quoted
from core.reporting.wording import listed, plural
from core.tools.brew.model.conflicts import narrow_conflict
from core.tools.brew.model.constraints import Constraint, Origin
from core.tools.brew.model.deck_model import DeckModel
from core.tools.brew.model.variables import CardVariables
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.reply.result import RelaxedRule
from core.tools.brew.reply.rule_words import range_words, subject_of
from core.tools.brew.rules.statements import Boards, Range
from core.tools.brew.solver.program import Integers
from core.tools.brew.solver.search import may_be_feasible

TRACED_RULES = 5  # Finding a cause takes a linear programme for each other rule.
TRACED_CAUSES = 20
STAND_INS = 2
NO_FOOD = "a payoff has little to feed it"


def relaxed_rules(
    problem: DeckProblem, variables: CardVariables, constraints: Sequence[Constraint], values: Integers
) -> list[RelaxedRule]:
    """Return each of the user's rules that the deck breaks, with the reason."""
    own = [constraint for constraint in constraints if constraint.origin is not Origin.default]
    kept = [constraint for constraint in own if not constraint.missed_by(values)]
    deck = variables.deck(values)
    found: list[RelaxedRule] = []
    for constraint in own:
        if not (miss := constraint.missed_by(values)):
            continue
        traced = [each for each in kept if _may_bear_on(each, constraint)] if len(found) < TRACED_RULES else []
        if constraint.if_missed:
            if all(each.rule != constraint.text for each in found):
                found.append(
                    RelaxedRule(constraint.text, f"{constraint.if_missed[0].upper()}{constraint.if_missed[1:]}.", miss)
                )
        elif constraint.rule is None:
            why = f"The deck is {problem.wallet.text(miss)} over. {_conflict(problem, variables, constraint, traced)}"
            found.append(RelaxedRule(constraint.text, why.strip(), miss / 100))
        else:
            cause = _card_at_fault(problem, constraint.rule) or _conflict(problem, variables, constraint, traced)
            parts = [
                _amount(constraint.rule, constraint.total(values), miss),
                cause,
                _stand_ins(problem, constraint.rule, deck),
            ]
            found.append(RelaxedRule(constraint.text, " ".join(filter(None, parts)), miss))
    return found


def _may_bear_on(kept: Constraint, broken: Constraint) -> bool:
    """Tell whether a kept rule could be why another broke. Of the many barred combos, only one on its cards could."""
    return not kept.if_missed or bool(kept.weights[broken.weights > 0].any())


def defaults_note(problem: DeckProblem, constraints: Sequence[Constraint], values: Integers) -> list[str]:
    """Say where the deck is outside the defaults, if anywhere."""
    misses = []
    for each in constraints:
        if each.origin is not Origin.default or not each.missed_by(values):
            continue
        if each.rule is None or each.rule.when is not None:
            misses.append(
                each.if_missed or (f"too few {each.rule.subject}" if each.rule and each.rule.subject else NO_FOOD)
            )
        else:
            subject = subject_of(each.rule, problem) or "cards of one kind that its plan goes by"
            misses.append(f"{range_words(each.rule, subject)} (it has {each.total(values)})")
    return [f"To fit the rest, these defaults gave way: {listed(dict.fromkeys(misses), most=5)}."] if misses else []


def _amount(rule: Range, count: int, miss: int) -> str:
    if rule.spent is not None:
        return f"The deck takes {count + rule.spent}, which is {miss} too many."
    if rule.named is not None and rule.least <= 1:
        return "It stayed in." if count else "Left out."
    board = "sideboard" if rule.boards is Boards.side else "deck"
    return f"The {board} has {count}, which is {miss} too {'few' if count < rule.least else 'many'}."


def _card_at_fault(problem: DeckProblem, rule: Range) -> str:
    """Say what about an included card kept it out, or nothing if the card itself is not the cause."""
    if rule.spent and rule.spent > rule.most:
        return f"The commander and any cards that you included take {rule.spent} alone."
    if rule.named is None or not rule.least:
        return ""
    card, wallet = problem.pool.cards[rule.named], problem.wallet
    if (legality := problem.format_rules.legality(card)) in ("banned", "not_legal"):
        status = "banned" if legality == "banned" else "not legal"
        return f"{card.name} is {status} in {problem.format_rules.title}."
    if legality == "unknown" and rule.named not in problem.playable:
        return f"The card pool does not know whether {card.name} is legal in {problem.format_rules.title}."
    if problem.commanders and not set(card.identity) <= set(problem.colours):
        return f"{card.name} is outside the commander's colour identity."
    if (companion := problem.companion) and rule.named in companion.barred:
        return f"{companion.card.front_name} asks for {companion.condition}."
    most = problem.format_rules.most_copies(card)
    if most is not None and rule.least > most:
        return f"A deck may hold only {plural(most, 'copy', 'copies')} of {card.name}."
    if wallet.budget is None or not wallet.to_buy(card, rule.least):
        return ""
    if wallet.unit_price(card) is None:
        return f"{card.name} has no price, so it is not bought under a budget."
    if (cost := wallet.cost(card, rule.least)) + problem.commanders_cost > wallet.budget:
        what = f"{rule.least} {card.name} cost" if rule.least > 1 else f"{card.name} costs"
        leader = "commander" if problem.commanders else "companion"
        rest = f", and the {leader} takes {wallet.text(problem.commanders_cost)}" if cost <= wallet.budget else ""
        return f"{what} {wallet.text(cost)}; the budget is {wallet.text(wallet.budget)}{rest}."
    return ""


def _conflict(problem: DeckProblem, variables: CardVariables, broken: Constraint, kept: Sequence[Constraint]) -> str:
    """Name the kept rules that a broken one conflicts with, or nothing if that cannot be told quickly."""

    def conflicts(others: Sequence[Constraint]) -> bool:
        return not may_be_feasible(DeckModel(variables, problem.size, [broken, *others]).program)

    if conflicts([]):
        return f"No legal deck {'for this commander' if problem.commanders else 'in its colours'} meets it."
    if not conflicts(kept):
        return ""
    if len(kept) > TRACED_CAUSES:
        affordable = conflicts([constraint for constraint in kept if constraint.origin is not Origin.budget])
        return f"It does not fit {'' if affordable else 'the budget '}with your other rules."
    causes = narrow_conflict(variables, problem.size, kept, always=[broken])
    names = dict.fromkeys(quoted(each.text) if each.origin is Origin.user else each.text for each in causes)
    return f"It does not fit with {listed(names, most=4)}."


def _stand_ins(problem: DeckProblem, rule: Range, deck: dict[int, int]) -> str:
    """Name the deck's cheaper cards of the same role that are most like the missing card in mana value."""
    pool, wallet = problem.pool, problem.wallet
    if rule.named is None or not rule.least or rule.named in deck or not problem.commanders:
        return ""
    if not (role := role_of(pool, rule.named)):
        return ""
    card = pool.cards[rule.named]
    same = [pool.cards[at] for at in sorted(deck, key=lambda at: -problem.scores[at]) if role_of(pool, at) == role]
    same = [each for each in same if wallet.budget is None or not 0 < wallet.cost(card) <= wallet.cost(each)]
    same.sort(key=lambda each: (each.is_basic, abs(each.mana_value - card.mana_value)))
    names = [f"{each.front_name} ({wallet.text(wallet.cost(each))})" for each in same[:STAND_INS]]
    return f"For {roles()[role].title.lower()} the deck has {listed(names)}." if names else ""
