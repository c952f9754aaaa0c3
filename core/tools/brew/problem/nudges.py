"""Turn "more removal" into a range, given the deck that would be built without it."""

from dataclasses import replace

from core.cards.search.card_set import CardCounts
from core.tools.brew.reading.specification import Specification
from core.tools.brew.rules.statements import LARGEST_DECK, Nudge, Range, Rule, bounds_text
from core.tools.brew.rules.vocabulary import vocabulary

STEP_SHARE = 0.25  # Of the count.
LEAST_STEP = 3


def has_nudges(asked: Specification) -> bool:
    return any(isinstance(rule, Nudge) for rule in asked.user_rules)


def with_nudges_settled(asked: Specification, deck: CardCounts) -> Specification:
    """Return the specification with each nudge replaced by a range, one step from what this deck has."""
    rules: list[Rule] = [_settled(rule, deck) if isinstance(rule, Nudge) else rule for rule in asked.user_rules]
    return replace(asked, user_rules=rules)


def _settled(nudge: Nudge, deck: CardCounts) -> Range:
    count, kind = nudge.cards.count_in(deck), vocabulary().by_query.get(nudge.query)
    step = nudge.by or (kind and kind.step) or max(LEAST_STEP, round(STEP_SHARE * count))
    least, most = (min(count + step, LARGEST_DECK), LARGEST_DECK) if nudge.more else (0, max(count - step, 0))
    if nudge.by:  # "2 fewer lands" means just that many.
        least = most = least if nudge.more else most
    return Range(
        text=nudge.text,
        body=f"{bounds_text(least, most)} {nudge.query}",
        query=nudge.query,
        cards=nudge.cards,
        least=least,
        most=most,
        cost=nudge.cost,
        subject=nudge.subject,
        before=count,
    )
