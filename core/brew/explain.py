"""What gave way, by how much, and why where that can be known."""

from collections.abc import Sequence

from msgspec import Struct

from core.brew.brief import Brief
from core.brew.columns import Columns, most_copies
from core.brew.conflicts import narrowed
from core.brew.defaults import identity_of
from core.brew.language.definitions import roles
from core.brew.language.rules import Range
from core.brew.model import Limit, Model, Origin
from core.brew.roles import role_of
from core.brew.solver.program import Integers
from core.brew.solver.search import may_be_feasible
from core.errors import quoted
from core.wording import clipped, listed, plural

TRACED_RULES = 5  # Finding a cause takes a linear programme for each other rule.
TRACED_CAUSES = 20
STAND_INS = 2


class Relaxed(Struct):
    rule: str
    why: str
    by: float  # In cards, or for the budget in money.


def relaxed_rules(brief: Brief, columns: Columns, limits: Sequence[Limit], values: Integers) -> list[Relaxed]:
    own = [limit for limit in limits if limit.origin is not Origin.default]
    kept = [limit for limit in own if not limit.missed_by(values)]
    deck = columns.deck(values)
    found: list[Relaxed] = []
    for limit in own:
        if not (miss := limit.missed_by(values)):
            continue
        traced = kept if len(found) < TRACED_RULES else []
        if limit.rule is None:
            why = f"The deck is {brief.wallet.text(miss)} over. {_conflict(brief, columns, limit, traced)}"
            found.append(Relaxed(limit.text, why.strip(), miss / 100))
        else:
            cause = _card_at_fault(brief, limit.rule) or _conflict(brief, columns, limit, traced)
            parts = [_amount(limit.rule, deck, miss), cause, _stand_ins(brief, limit.rule, deck)]
            found.append(Relaxed(limit.text, " ".join(filter(None, parts)), miss))
    return found


def defaults_note(columns: Columns, limits: Sequence[Limit], values: Integers) -> list[str]:
    deck = columns.deck(values)
    missed = [each.rule for each in limits if each.origin is Origin.default and each.rule and each.missed_by(values)]
    words = [rule.body if rule.when is None else f"{rule.least}+ {rule.query} for a payoff" for rule in missed]
    each = [
        f"{clipped(text, 60)} (it has {rule.cards.count_in(deck)})" for text, rule in zip(words, missed, strict=True)
    ]
    return [f"To fit the rest, these defaults gave way: {listed(each, most=5)}."] if missed else []


def _amount(rule: Range, deck: dict[int, int], miss: int) -> str:
    count = rule.cards.count_in(deck)
    if rule.named is not None and rule.least <= 1:
        return "It stayed in." if count else "Left out."
    return f"The deck has {count}, which is {miss} too {'few' if count < rule.least else 'many'}."


def _card_at_fault(brief: Brief, rule: Range) -> str:
    if rule.named is None or not rule.least:
        return ""
    card, wallet = brief.pool.cards[rule.named], brief.wallet
    if card.commander_legality != "legal":
        return f"{card.name} is {'banned' if card.commander_legality == 'banned' else 'not legal'} in Commander."
    if not set(card.identity) <= set(identity_of(brief.commanders)):
        return f"{card.name} is outside the commander's colour identity."
    if rule.least > most_copies(card):
        return f"A deck may hold only {plural(most_copies(card), 'copy', 'copies')} of {card.name}."
    if wallet.budget is None or not wallet.to_buy(card, rule.least):
        return ""
    if wallet.each(card) is None:
        return f"{card.name} has no price, so it is not bought under a budget."
    if (cost := wallet.cost(card, rule.least)) + brief.commanders_cost > wallet.budget:
        what = f"{rule.least} {card.name} cost" if rule.least > 1 else f"{card.name} costs"
        rest = f", and the commander takes {wallet.text(brief.commanders_cost)}" * (cost <= wallet.budget)
        return f"{what} {wallet.text(cost)}; the budget is {wallet.text(wallet.budget)}{rest}."
    return ""


def _conflict(brief: Brief, columns: Columns, broken: Limit, kept: Sequence[Limit]) -> str:
    def conflicts(others: Sequence[Limit]) -> bool:
        return not may_be_feasible(Model(columns, brief.size, [broken, *others]).program)

    if conflicts([]):
        return "No legal deck for this commander meets it."
    if not conflicts(kept):
        return ""
    if len(kept) > TRACED_CAUSES:
        affordable = conflicts([limit for limit in kept if limit.origin is not Origin.budget])
        return f"It does not fit {'' if affordable else 'the budget '}with your other rules."
    causes = narrowed(columns, brief.size, kept, always=[broken])
    names = [quoted(each.text) if each.origin is Origin.user else each.text for each in causes]
    return f"It does not fit with {listed(names, most=4)}."


def _stand_ins(brief: Brief, rule: Range, deck: dict[int, int]) -> str:
    """The cheaper cards of the same role that are most like it in mana value."""
    pool, wallet = brief.pool, brief.wallet
    if rule.named is None or rule.named in deck or not (role := role_of(pool, rule.named)):
        return ""
    card = pool.cards[rule.named]
    same = [pool.cards[at] for at in sorted(deck, key=lambda at: -brief.scores[at]) if role_of(pool, at) == role]
    same = [each for each in same if wallet.budget is None or not 0 < wallet.cost(card) <= wallet.cost(each)]
    same.sort(key=lambda each: (each.is_basic, abs(each.mana_value - card.mana_value)))
    names = [f"{each.front_name} ({wallet.text(wallet.cost(each))})" for each in same[:STAND_INS]]
    return f"For {roles()[role].title.lower()} the deck has {listed(names)}." if names else ""
