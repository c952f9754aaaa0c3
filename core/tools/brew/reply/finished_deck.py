"""Name a solved deck's cards, and give each its heading and the reason that it is there."""

from collections.abc import Iterator

from core.cards.card import Card
from core.cards.search.card_set import CardCounts
from core.cards.search.role_definitions import roles
from core.cards.search.roles import role_of
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.reply.result import FinishedDeck
from core.tools.brew.rules.parser import built_in_reader

STAPLE_RANK = 300


def finish_deck(deck: CardCounts, problem: DeckProblem) -> FinishedDeck:
    pool, wallet = problem.pool, problem.wallet
    order = sorted(deck, key=lambda at: (pool.cards[at].is_basic, -problem.scores[at], at))
    held = [(card, 1) for card in problem.commanders] + [(pool.cards[at], deck[at]) for at in order]
    unknown = problem.start.unknown if problem.start else {}
    headings: dict[str, list[str]] = {title: [] for title in _titles(problem)}
    for at in order:
        headings[_heading(problem, at)].append(pool.cards[at].name)
    headings["Other spells"] += unknown
    return FinishedDeck(
        commanders=[card.name for card in problem.commanders],
        cards={pool.cards[at].name: deck[at] for at in order} | unknown,
        score=round(float(sum(problem.scores[at] * copies for at, copies in deck.items())), 1),
        price=sum(wallet.cost(card, copies) for card, copies in held) / 100,
        buy={card.name: wanted for card, copies in held if (wanted := wallet.to_buy(card, copies))},
        game_changers=[card.name for card, _ in held if card.game_changer],
        roles={title: names for title, names in headings.items() if names},
        why={pool.cards[at].name: "; ".join(_reasons(problem, at)) for at in order},
    )


def theme_title(problem: DeckProblem) -> str:
    name = problem.theme.name if problem.theme else ""
    return f"{name} cards" if problem.theme and problem.theme.creature_type else name.capitalize()


def _titles(problem: DeckProblem) -> list[str]:
    jobs = [role.title for name, role in roles().items() if name != "land"]
    return [theme_title(problem), "Other creatures", "Other spells", *jobs, roles()["land"].title]


def _in_theme(problem: DeckProblem, position: int) -> bool:
    return problem.theme is not None and position in built_in_reader(problem.pool).cards(problem.theme.cards)


def _heading(problem: DeckProblem, position: int) -> str:
    if role := role_of(problem.pool, position):
        return roles()[role].title
    if _in_theme(problem, position):
        return theme_title(problem)
    return "Other creatures" if "Creature" in problem.pool.cards[position].front_type else "Other spells"


def _reasons(problem: DeckProblem, position: int) -> Iterator[str]:
    card = problem.pool.cards[position]
    if card.is_basic:
        yield "basic land"
        return
    if any(rule.named == position and rule.least for rule in problem.user_ranges):
        yield "you included it"
    if role := role_of(problem.pool, position):
        yield roles()[role].title.lower().removesuffix("s")
    if problem.theme and _in_theme(problem, position):
        yield f"{problem.theme.name} theme"
    if ties := [word for word in _named_types(card) if any(word in each.text for each in problem.commanders)]:
        yield f"your commander names its type ({ties[0].lower()})"
    elif shared := [word for word in card.keywords if any(word.lower() in e.text.lower() for e in problem.commanders)]:
        yield f"shares {shared[0].lower()} with your commander"
    elif (card.rank or STAPLE_RANK) < STAPLE_RANK:
        yield "a staple"
    yield f"score {problem.scores[position]:.0f}"


def _named_types(card: Card) -> list[str]:
    """Return a card's types as rules text would write them, without those that nearly every text has."""
    kinds, _, subtypes = card.front_type.partition(" — ")
    return [*subtypes.split(), *(kind.lower() for kind in kinds.split() if kind not in ("Creature", "Land"))]
