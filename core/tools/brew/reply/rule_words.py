"""Say a rule in a player's words."""

from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.reply.result import RuleReading
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import LARGEST_DECK, Boards, ComboRule, Range
from core.tools.brew.rules.vocabulary import name_of

WITH_A_COMBO = "1+ combos"


def subject_of(rule: Range, problem: DeckProblem) -> str | None:
    """Return a player's name for a rule's cards, if they have one."""
    if rule.allowance:
        return rule.allowance.kind
    if rule.named is not None:
        return problem.pool.cards[rule.named].front_name
    if rule.query.startswith("!") and len(rule.cards) == 1:
        return problem.pool.cards[rule.cards.positions()[0]].front_name
    cards = built_in_reader(problem.pool).cards
    engines = (each.name for each in problem.plan.engines if cards(each.cards) == rule.cards)
    if rule.query.startswith("theme:") and not rule.subject and (engine := next(engines, None)):
        return f"cards for the {engine} plan"
    return rule.subject or name_of(rule.query)


def range_words(rule: Range, subject: str) -> str:
    """Return a phrase such as "38 lands", "at least 10 ramp" or "no tutors"."""
    if rule.spent is not None and rule.most == 1:
        subject = subject.removesuffix("s")
    if rule.boards is Boards.side:
        subject += " in the sideboard"
    if rule.most == 0:
        return f"no {subject}"
    if rule.most >= LARGEST_DECK:
        return f"with {subject}" if rule.named is not None and rule.least == 1 else f"at least {rule.least} {subject}"
    if rule.least == 0:
        return f"at most {rule.most} {subject}"
    return f"{rule.least} {subject}" if rule.least == rule.most else f"{rule.least} to {rule.most} {subject}"


def readings(problem: DeckProblem) -> list[RuleReading]:
    """Return what each of the user's ranges and rules on combos was taken to mean. A query stays as it was typed."""
    found = []
    for rule in problem.user_rules:
        if isinstance(rule, ComboRule):
            line, words = (WITH_A_COMBO, "with a combo") if rule.wanted else ("0 combos", "no combos")
            found.append(RuleReading(rule.text, line, words))
        elif isinstance(rule, Range):
            subject = subject_of(rule, problem) if rule.when is None else None
            words = range_words(rule, subject) if subject else rule.body
            before = (
                "" if rule.before is None else f" ({'up' if rule.least > rule.before else 'down'} from {rule.before})"
            )
            found.append(RuleReading(rule.text, rule.body, words + before))
    return found
