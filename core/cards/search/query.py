"""Find the cards that a query in Scryfall's syntax matches."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, reduce
from importlib.resources import files
from operator import or_
from typing import Any

from lark import Lark, Token, UnexpectedInput

from core import limits
from core.cards.pool import Pool, kept, per_pool
from core.cards.search.card_index import card_index
from core.cards.search.card_set import CardSet
from core.cards.search.role_definitions import roles
from core.cards.search.terms import TermError, UnknownValueError, match_term, no_such
from core.errors import quoted

QUERY_GRAMMAR = (files(__package__) / "grammar.lark").read_text(encoding="utf-8")
CACHED = 1024
TYPOGRAPHY = str.maketrans("“”„‘’–—−", '"""\'\'---')
TERM_PARTS = re.compile(r"([a-z]+) ?(:|!=|<=|>=|<|>|=) ?(.*)", re.IGNORECASE)


class QueryError(Exception):
    """A query, or a line that holds one, cannot be read. `offset` is where in the text the fault is."""

    def __init__(self, problem: str, offset: int | None) -> None:
        super().__init__(problem)
        self.offset = offset or 0


@per_pool
def lenient_search(pool: Pool) -> "CardSearch":
    """Return the search for Deckhand's own queries, in which whatever this pool lacks just matches nothing."""
    return CardSearch(pool, strict=False)


@cache
def _query_parser() -> Lark:
    return Lark(QUERY_GRAMMAR, parser="lalr", start="query", propagate_positions=True)


def parse_query(query: str) -> Any:
    """Parse one of Deckhand's own queries, so that `CardSearch.evaluate` can run it against several pools."""
    return _query_parser().parse(plain_typography(query))


def plain_typography(line: str) -> str:
    """Straighten quotation marks and dashes, and collapse spaces."""
    return " ".join(line.translate(TYPOGRAPHY).split())


def error_offset(error: UnexpectedInput, line: str) -> int:
    """Return where in the line the parser stopped."""
    token = getattr(error, "token", None)
    if isinstance(token, Token) and token.type == "$END":
        return len(line)
    return error.pos_in_stream or 0


class CardSearch:
    """Answers queries against one pool, and remembers the recent ones.

    A strict search refuses a card, tag or type that the pool lacks. A tool can add to `own_keywords`.
    """

    def __init__(self, pool: Pool, strict: bool) -> None:
        self.pool, self.index, self.strict = pool, card_index(pool), strict
        self.own_keywords: dict[str, Callable[[str], CardSet]] = {"role": self._role}
        self.cache_size = CACHED // 8 if strict else CACHED
        self.cards = lru_cache(self.cache_size)(self._cards)
        self._cached_match = lru_cache(self.cache_size)(self._match)

    def _cards(self, query: str) -> CardSet:
        line = plain_typography(query)
        try:
            return self.evaluate(_query_parser().parse(line))
        except UnexpectedInput as error:
            problem = "This cannot be read here. Terms look like t:creature or mv<=2."
            raise QueryError(problem, error_offset(error, line)) from None

    def position_of(self, name: Token) -> int:
        """Return where a named card stands in the pool, or refuse the name with a suggestion."""
        card = self.pool.find(str(name)) or self.pool.find(name.strip('"'))
        if card is None:
            near = self.pool.suggest(name[: limits.NAME_CHARACTERS * 3])
            advice = f"Did you mean {near.name}?" if near else "Give one card's whole name."
            raise QueryError(f"There is no card {quoted(name)}{self._in_starter}. {advice}", name.start_pos)
        return self.pool.position[card.name]

    @property
    def _in_starter(self) -> str:
        return " among the built-in cards (for every card, run: deckhand cards update)" if self.pool.starter else ""

    def evaluate(self, node: Any, depth: int = 0) -> CardSet:
        """Return the cards that a parsed query matches."""
        if depth > limits.RULE_NESTING:
            raise QueryError(f"Nesting is over the limit of {limits.RULE_NESTING} deep.", node.meta.start_pos)
        first = node.children[0]
        match node.data:
            case "query":
                return reduce(or_, (self.evaluate(child, depth) for child in node.children))
            case "all":
                return self._matching_all(node.children, depth)
            case "negation":
                return self.index.everything - self.evaluate(first, depth + 1)
            case "exact" if not (self.strict or self.pool.find(first[1:].strip('"'))):
                return CardSet()
            case "exact":
                return CardSet.of([self.position_of(first.update(value=first[1:]))])
            case "quoted":
                return self._term(first.update(value=f"name:{first}"))
        return self._term(first)

    def _matching_all(self, nodes: list[Any], depth: int) -> CardSet:
        cards = self.index.everything
        for node in nodes:
            cards &= self.evaluate(node, depth + (node.data == "query"))
            if not (cards or self.strict):  # A strict search reads on, to refuse any mistake in the rest.
                break
        return cards

    def _term(self, term: Token) -> CardSet:
        parts = TERM_PARTS.fullmatch(term)
        assert parts is not None
        try:
            return self._cached_match(parts[1].lower(), parts[2], parts[3].strip('"').lower())
        except TermError as error:
            raise QueryError(str(error), term.start_pos) from None

    def _match(self, key: str, comparison: str, value: str) -> CardSet:
        if not value.strip():
            raise TermError("The quotation marks hold nothing.")
        if key == "o" and value.startswith("/"):
            raise TermError('Regular expressions are not read. Put plain words in quotation marks: o:"draw a card".')
        if key in self.own_keywords and comparison in (":", "="):
            return self.own_keywords[key](value)
        try:
            return match_term(self.index, key, comparison, value, self.own_keywords)
        except UnknownValueError:
            if self.strict and not self.pool.starter:
                raise
            return CardSet()

    def _role(self, name: str) -> CardSet:
        if name not in roles():
            raise TermError(f"{no_such('role', name, roles())} The roles are {', '.join(roles())}.")
        return _cards_in_role(self.pool, name)


@kept
def _cards_in_role(pool: Pool, name: str) -> CardSet:
    tag = f"role:{name}"  # The starter pool has no rules text, and states its roles as tags.
    return lenient_search(pool).cards(f"otag:{tag}" if tag in pool.tags else roles()[name].cards)
