"""From rule text to rules, by the grammar in grammar.lark. A mistake is quoted with its position and an example."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, reduce
from importlib.resources import files
from operator import and_, or_
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from core import limits
from core.brew.language.card_set import CardSet
from core.brew.language.catalogue import catalogue_of
from core.brew.language.definitions import roles, themes
from core.brew.language.mistakes import MistakeError, diagnose, explain
from core.brew.language.rules import DECK_CARDS, TOP_SCORE, USUAL_COST, BudgetCost, Range, Rule, ScoreEdit
from core.brew.language.terms import TermError, UnknownValueError, matching, unknown
from core.brew.language.theme_names import find_theme
from core.cards.pool import Pool, per_pool
from core.errors import InputError, quoted

MOST_COST = 1_000_000
CACHED = 1024
TYPOGRAPHY = str.maketrans("“”„‘’–—−", '"""\'\'---')
COMMENTS = ("#", "//")
BETWEEN_SEMICOLONS = re.compile(r'(?:"[^"]*"|[^;])+')
TERM_PARTS = re.compile(r"([a-z]+) ?(:|!=|<=|>=|<|>|=) ?(.*)", re.IGNORECASE)
COUNTED_NAME = re.compile(r"([0-9]+)[x+]? (.+)", re.IGNORECASE)

Node = Tree[Token]


def rule_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each rule with the number of its line, or in text of one line with its place among the semicolons."""
    lines = text.splitlines()
    one_line = len(text.strip().splitlines()) == 1
    for number, line in enumerate(lines, start=1):
        if one_line or not line.lstrip().startswith(COMMENTS):
            for place, part in enumerate(BETWEEN_SEMICOLONS.findall(line), start=1):
                if part.strip() and not part.lstrip().startswith(COMMENTS):
                    yield place if one_line else number, part.strip()


def read_rules(text: str, pool: Pool) -> list[Rule]:
    """A user's rules."""
    lines = list(rule_lines(text))
    if len(lines) > limits.RULES:
        raise InputError(f"There are {len(lines):,} rules, over the limit of {limits.RULES}.")
    rules = []
    for number, line in lines:
        try:
            rules.append(_reader(pool, strict=True).rule(line))
        except MistakeError as mistake:
            raise InputError(explain(mistake, number, _plain(line))) from None
    return rules


def built_in(pool: Pool) -> "Reader":
    """The reader for our own rules, in which a card, tag or type that this pool lacks just matches nothing."""
    return _reader(pool, strict=False)


def _reader(pool: Pool, strict: bool) -> "Reader":
    return _readers(pool)[strict]


@per_pool
def _readers(pool: Pool) -> dict[bool, "Reader"]:
    return {strict: Reader(pool, strict) for strict in (False, True)}


@cache
def _grammar() -> Lark:
    text = (files(__package__) / "grammar.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", start=["rule", "query"], propagate_positions=True)


def _plain(line: str) -> str:
    return " ".join(line.translate(TYPOGRAPHY).split())


class Reader:
    """Reads rules and queries against one pool, remembering the recent ones."""

    def __init__(self, pool: Pool, strict: bool) -> None:
        self.pool, self.catalogue, self.strict = pool, catalogue_of(pool), strict
        remember = lru_cache(CACHED // 8 if strict else CACHED)
        self.rule = remember(self._rule)
        self.cards = remember(self._cards)
        self._matching = remember(self._match)

    def range(self, line: str) -> Range:
        rule = self.rule(line)
        assert isinstance(rule, Range)
        return rule

    def _cards(self, query: str) -> CardSet:
        return self._evaluate(self._parse(_plain(query), "query"))

    def _parse(self, line: str, start: str) -> Any:
        try:
            return _grammar().parse(line, start)
        except UnexpectedInput as error:
            at_end = isinstance(token := getattr(error, "token", None), Token) and token.type == "$END"
            raise diagnose(line, len(line) if at_end else error.pos_in_stream or 0, self.pool) from None

    def _rule(self, text: str) -> Rule:
        line = _plain(text)
        statement, firmness = self._parse(line, "rule").children
        cost = _cost(firmness)
        if statement.data == "budget":
            if firmness is None:
                raise MistakeError("Say what going over the budget costs. The amount goes in the budget option.", 0)
            return BudgetCost(text=text, cost=cost)
        if statement.data == "score":
            if firmness is not None:
                raise MistakeError("A score cannot be broken, so it takes no cost or must.", firmness.meta.start_pos)
            return self._score(text, *statement.children)
        body = line[: statement.meta.end_pos]
        return replace(self._range(line, statement), text=text, body=body, cost=cost)

    def _range(self, line: str, statement: Any) -> Range:
        *before, subject = statement.children
        if isinstance(subject, Token):
            position, copies = self._counted_card(subject) if statement.data == "include" else (self._card(subject), 0)
            name, most = self.pool.cards[position].name, DECK_CARDS if copies else 0
            cards = CardSet.of([position])
            return Range(text="", body="", query=name, cards=cards, least=copies, most=most, named=position)
        least, most = _bounds(before[-1]) if before else (0, 0)
        when = self._evaluate(before[0]) if statement.data == "need" else None
        if when is not None and least == most:
            most = DECK_CARDS
        query = line[subject.meta.start_pos : subject.meta.end_pos]
        return Range(text="", body="", query=query, cards=self._evaluate(subject), least=least, most=most, when=when)

    def _score(self, text: str, subject: Token | Node, assign: Token, amount: Token) -> ScoreEdit:
        cards = CardSet.of([self._card(subject)]) if isinstance(subject, Token) else self._evaluate(subject)
        if not 0 <= (number := float(amount)) <= TOP_SCORE:
            raise MistakeError(f"Scores run from 0 to {TOP_SCORE}.", amount.start_pos)
        times, plus = {"=": (0, number), "+=": (1, number), "-=": (1, -number), "*=": (number, 0)}[assign]
        return ScoreEdit(text=text, cards=cards, times=times, plus=plus)

    def _counted_card(self, name: Token) -> tuple[int, int]:
        counted = COUNTED_NAME.fullmatch(name)
        if counted is None or self.pool.find(name):
            return self._card(name), 1
        if not 1 <= float(counted[1]) <= DECK_CARDS:
            raise MistakeError(f"Include from 1 to {DECK_CARDS} copies.", name.start_pos)
        return self._card(name.update(value=counted[2])), int(float(counted[1]))

    def _card(self, name: Token) -> int:
        card = self.pool.find(str(name)) or self.pool.find(name.strip('"'))
        if card is None:
            near = self.pool.suggest(name[: limits.NAME_CHARACTERS * 3])
            advice = f"Did you mean {near.name}?" if near else "Give one card's whole name."
            raise MistakeError(f"There is no card {quoted(name)}{self._in_starter}. {advice}", name.start_pos)
        return self.pool.position[card.name]

    @property
    def _in_starter(self) -> str:
        return " among the built-in cards (for every card, run: deckhand cards update)" if self.pool.starter else ""

    def _evaluate(self, node: Any, depth: int = 0) -> CardSet:
        if depth > limits.RULE_NESTING:
            raise MistakeError(f"Nesting is over the limit of {limits.RULE_NESTING} deep.", node.meta.start_pos)
        first = node.children[0]
        match node.data:
            case "query":
                return reduce(or_, (self._evaluate(child, depth) for child in node.children))
            case "all":
                return reduce(and_, (self._evaluate(each, depth + (each.data == "query")) for each in node.children))
            case "negation":
                return self.catalogue.everything - self._evaluate(first, depth + 1)
            case "exact" if not (self.strict or self.pool.find(first[1:].strip('"'))):
                return CardSet()
            case "exact":
                return CardSet.of([self._card(first.update(value=first[1:]))])
            case "quoted":
                return self._term(first.update(value=f"name:{first}"))
        return self._term(first)

    def _term(self, term: Token) -> CardSet:
        parts = TERM_PARTS.fullmatch(term)
        assert parts is not None
        try:
            return self._matching(parts[1].lower(), parts[2], parts[3].strip('"').lower())
        except TermError as error:
            raise MistakeError(str(error), term.start_pos) from None

    def _match(self, key: str, comparison: str, value: str) -> CardSet:
        if not value.strip():
            raise TermError("The quotation marks hold nothing.")
        if key == "o" and value.startswith("/"):
            raise TermError('Regular expressions are not read. Put plain words in quotation marks: o:"draw a card".')
        if key in ("role", "theme") and comparison in (":", "="):
            return self._role(value) if key == "role" else self._theme(value)
        try:
            return matching(self.catalogue, key, comparison, value)
        except UnknownValueError:
            if self.strict and not self.pool.starter:
                raise
            return CardSet()

    def _role(self, name: str) -> CardSet:
        if name not in roles():
            raise TermError(f"{unknown('role', name, roles())} The roles are {', '.join(roles())}.")
        tag = f"role:{name}"  # The starter pool has no rules text, and states its roles as tags.
        return built_in(self.pool).cards(f"otag:{tag}" if tag in self.pool.tags else roles()[name].cards)

    def _theme(self, name: str) -> CardSet:
        theme = find_theme(self.pool, name)
        if theme is None:
            raise TermError(unknown("theme", name, themes()))
        return built_in(self.pool).cards(theme.cards)


def _bounds(count: Token) -> tuple[int, int]:
    numbers = [float(digits) for digits in re.findall("[0-9]+", count)]
    if max(numbers) > DECK_CARDS:
        raise MistakeError(f"A deck has only {DECK_CARDS} cards.", count.start_pos)
    if numbers[0] > numbers[-1]:
        raise MistakeError("Put the smaller number first.", count.start_pos)
    return int(numbers[0]), DECK_CARDS if "+" in count else int(numbers[-1])


def _cost(firmness: Any) -> int | None:
    if firmness is None:
        return USUAL_COST
    [word] = firmness.children
    if word.type == "MUST":
        return None
    if not (0 <= (cost := float(word)) <= MOST_COST and cost.is_integer()):
        raise MistakeError(f"A cost is a whole number from 0 to {MOST_COST:,}.", word.start_pos)
    return int(cost)
