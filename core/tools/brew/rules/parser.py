"""Read rule text into rules, by the grammar in grammar.lark."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from core import limits
from core.cards.pool import Pool, per_pool
from core.cards.search.card_set import CardSet
from core.cards.search.query import QUERY_GRAMMAR, CardSearch, QueryError, error_offset, plain_typography
from core.cards.search.terms import TermError, no_such
from core.errors import InputError, quoted
from core.formats.arena import WILDCARD_RARITIES
from core.tools.brew.rules.mistakes import EXAMPLE, describe_mistake, diagnose
from core.tools.brew.rules.plain_words import Translation, translate
from core.tools.brew.rules.sideboard_words import IN_THE_SIDEBOARD, on_the_sideboard
from core.tools.brew.rules.statements import (
    DEFAULT_COST,
    LARGEST_DECK,
    TOP_SCORE,
    BudgetCost,
    ComboRule,
    Nudge,
    Range,
    Rule,
    ScoreEdit,
    WildcardCap,
)
from core.tools.brew.rules.theme_definitions import find_theme, themes

MOST_COST = 1_000_000
COMMENTS = ("#", "//")
BETWEEN_SEMICOLONS = re.compile(r'(?:"[^"]*"|[^;])+')
COUNTED_NAME = re.compile(r"([0-9]+)[x+]? (.+)", re.IGNORECASE)

Node = Tree[Token]


def rule_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each rule with its line number or, in text of one line, with its place among the semicolons."""
    lines = text.splitlines()
    one_line = len(text.strip().splitlines()) == 1
    for number, line in enumerate(lines, start=1):
        if one_line or not line.lstrip().startswith(COMMENTS):
            for place, part in enumerate(BETWEEN_SEMICOLONS.findall(line), start=1):
                if part.strip() and not part.lstrip().startswith(COMMENTS):
                    yield place if one_line else number, part.strip()


def read_rules(text: str, pool: Pool) -> list[Rule]:
    """Read a user's rules. A mistake is refused with its position and an example."""
    lines = list(rule_lines(text))
    if len(lines) > limits.RULES:
        raise InputError(f"There are {len(lines):,} rules, over the limit of {limits.RULES}.")
    rules = []
    for number, line in lines:
        bare = IN_THE_SIDEBOARD.sub("", line)
        rules += [rule if bare == line else on_the_sideboard(rule, line) for rule in _read_line(bare, number, pool)]
        if len(rules) > limits.RULES:
            raise InputError(f"There are more rules than the limit of {limits.RULES}.")
    return rules


def _read_line(line: str, number: int, pool: Pool) -> list[Rule]:
    try:
        return [_strict_reader(pool).rule(line)]
    except QueryError as mistake:
        translations = translate(typed := plain_typography(line), pool)
        if not translations or translations[0].rule == typed:
            raise InputError(describe_mistake(mistake, number, typed)) from None
        return [_translated_rule(translation, number, pool) for translation in translations]


def _translated_rule(translation: Translation, number: int, pool: Pool) -> Rule:
    """Return the rule that plain words became, under the words as they were typed."""
    try:
        rule = replace(_strict_reader(pool).rule(translation.rule), text=translation.typed)
    except QueryError as mistake:
        raise InputError(f"Rule on line {number}, {quoted(translation.typed, 80)}: {mistake} {EXAMPLE}") from None
    return replace(rule, subject=translation.subject) if isinstance(rule, Range | Nudge) else rule


@per_pool
def built_in_reader(pool: Pool) -> "RuleReader":
    """Return the reader for Deckhand's own rules, in which whatever this pool lacks just matches nothing."""
    return RuleReader(pool, strict=False)


@per_pool
def _strict_reader(pool: Pool) -> "RuleReader":
    return RuleReader(pool, strict=True)


@cache
def _rule_parser() -> Lark:
    grammar = (files(__package__) / "grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar + QUERY_GRAMMAR, parser="lalr", start="rule", propagate_positions=True)


class RuleReader(CardSearch):
    """This card search also reads whole rules, and knows the keyword `theme:`."""

    def __init__(self, pool: Pool, strict: bool) -> None:
        super().__init__(pool, strict)
        self.own_keywords["theme"] = self._theme
        self.rule = lru_cache(self.cache_size)(self._rule)

    def range(self, line: str) -> Range:
        rule = self.rule(line)
        assert isinstance(rule, Range)
        return rule

    def _parse(self, line: str) -> Any:
        try:
            return _rule_parser().parse(line)
        except UnexpectedInput as error:
            raise diagnose(line, error_offset(error, line), self.pool) from None

    def _rule(self, text: str) -> Rule:
        line = plain_typography(text)
        statement, firmness = self._parse(line).children
        cost = _cost(firmness)
        if statement.data == "budget":
            if firmness is None:
                raise QueryError("Say what going over the budget costs. The amount goes in the budget option.", 0)
            return BudgetCost(text=text, cost=cost)
        if statement.data == "score":
            if firmness is not None:
                raise QueryError("A score cannot be broken, so it takes no cost or must.", firmness.meta.start_pos)
            return self._score(text, *statement.children)
        if statement.data == "combos":
            if (bounds := _bounds(statement.children[0])) not in ((0, 0), (1, LARGEST_DECK)):
                raise QueryError("Combos cannot be counted. Write 0 combos, or 1+ combos.", 0)
            return ComboRule(text=text, wanted=bounds[0] > 0, cost=cost)
        if statement.data == "wildcards":
            return _wildcard_cap(text, cost, *statement.children)
        if statement.data == "nudge":
            direction, count, subject = statement.children
            query, more = line[subject.meta.start_pos : subject.meta.end_pos], direction.lower() == "more"
            by = _bounds(count)[0] if count else None
            return Nudge(text=text, query=query, cards=self.evaluate(subject), more=more, by=by, cost=cost)
        body = line[: statement.meta.end_pos]
        return replace(self._range(line, statement), text=text, body=body, cost=cost)

    def _range(self, line: str, statement: Any) -> Range:
        *before, subject = statement.children
        if isinstance(subject, Token):
            position, copies = (
                self._counted_card(subject) if statement.data == "include" else (self.position_of(subject), 0)
            )
            name, most = self.pool.cards[position].name, LARGEST_DECK if copies else 0
            cards = CardSet.of([position])
            return Range(text="", body="", query=name, cards=cards, least=copies, most=most, named=position)
        least, most = _bounds(before[-1]) if before else (0, 0)
        when = self.evaluate(before[0]) if statement.data == "need" else None
        if when is not None and least == most:
            most = LARGEST_DECK
        query = line[subject.meta.start_pos : subject.meta.end_pos]
        return Range(text="", body="", query=query, cards=self.evaluate(subject), least=least, most=most, when=when)

    def _score(self, text: str, subject: Token | Node, assign: Token, amount: Token) -> ScoreEdit:
        cards = CardSet.of([self.position_of(subject)]) if isinstance(subject, Token) else self.evaluate(subject)
        if not 0 <= (number := float(amount)) <= TOP_SCORE:
            raise QueryError(f"Scores run from 0 to {TOP_SCORE}.", amount.start_pos)
        times, plus = {"=": (0, number), "+=": (1, number), "-=": (1, -number), "*=": (number, 0)}[assign]
        return ScoreEdit(text=text, cards=cards, times=times, plus=plus)

    def _counted_card(self, name: Token) -> tuple[int, int]:
        counted = COUNTED_NAME.fullmatch(name)
        if counted is None or self.pool.find(name):
            return self.position_of(name), 1
        if not 1 <= float(counted[1]) <= LARGEST_DECK:
            raise QueryError(f"Include from 1 to {LARGEST_DECK} copies.", name.start_pos)
        return self.position_of(name.update(value=counted[2])), int(float(counted[1]))

    def _theme(self, name: str) -> CardSet:
        theme = find_theme(self.pool, name)
        if theme is None:
            raise TermError(no_such("theme", name, themes()))
        return built_in_reader(self.pool).cards(theme.cards)


def _wildcard_cap(text: str, cost: int | None, count: Token, subject: Token) -> WildcardCap:
    """Read a cap. A single number is the most to spend, since nobody wants to spend more than they must."""
    least, most = _bounds(count)
    if least not in (0, most):
        raise QueryError("Wildcards take only an upper limit, as in: 0-5 rare wildcards", count.start_pos)
    words = subject.lower().split()
    rarities = tuple(rarity for rarity in WILDCARD_RARITIES if rarity in words) or WILDCARD_RARITIES
    return WildcardCap(text=text, subject=" ".join(words), rarities=rarities, most=most, cost=cost)


def _bounds(count: Token) -> tuple[int, int]:
    numbers = [float(digits) for digits in re.findall("[0-9]+", count)]
    if max(numbers) > LARGEST_DECK:
        raise QueryError(f"A deck has only {LARGEST_DECK} cards.", count.start_pos)
    if numbers[0] > numbers[-1]:
        raise QueryError("Put the smaller number first.", count.start_pos)
    return int(numbers[0]), LARGEST_DECK if "+" in count else int(numbers[-1])


def _cost(firmness: Any) -> int | None:
    if firmness is None:
        return DEFAULT_COST
    [word] = firmness.children
    if word.type == "MUST":
        return None
    if not (0 <= (cost := float(word)) <= MOST_COST and cost.is_integer()):
        raise QueryError(f"A cost is a whole number from 0 to {MOST_COST:,}.", word.start_pos)
    return int(cost)
