"""A finished deck, with each card's place in it and the reason that it is there."""

from collections.abc import Iterator

from msgspec import Struct

from core.brew.brief import Brief
from core.brew.language.card_set import Deck
from core.brew.language.definitions import roles
from core.brew.language.parser import built_in
from core.brew.roles import role_of
from core.cards.card import Card

STAPLE_RANK = 300


class BuiltDeck(Struct):
    commanders: list[str]
    cards: dict[str, int]  # The best scored first.
    score: float
    price: float
    buy: dict[str, int]
    game_changers: list[str]
    roles: dict[str, list[str]]  # Each card once, under its heading.
    why: dict[str, str]


def build(deck: Deck, brief: Brief) -> BuiltDeck:
    pool, wallet = brief.pool, brief.wallet
    order = sorted(deck, key=lambda at: (pool.cards[at].is_basic, -brief.scores[at], at))
    held = [(card, 1) for card in brief.commanders] + [(pool.cards[at], deck[at]) for at in order]
    unknown = brief.start.unknown if brief.start else {}
    headings: dict[str, list[str]] = {title: [] for title in _titles(brief)}
    for at in order:
        headings[_heading(brief, at)].append(pool.cards[at].name)
    headings["Other spells"] += unknown
    return BuiltDeck(
        commanders=[card.name for card in brief.commanders],
        cards={pool.cards[at].name: deck[at] for at in order} | unknown,
        score=round(float(sum(brief.scores[at] * copies for at, copies in deck.items())), 1),
        price=sum(wallet.cost(card, copies) for card, copies in held) / 100,
        buy={card.name: wanted for card, copies in held if (wanted := wallet.to_buy(card, copies))},
        game_changers=[card.name for card, _ in held if card.game_changer],
        roles={title: names for title, names in headings.items() if names},
        why={pool.cards[at].name: "; ".join(_reasons(brief, at)) for at in order},
    )


def theme_title(brief: Brief) -> str:
    name = brief.theme.name if brief.theme else ""
    return f"{name} cards" if brief.theme and brief.theme.creature_type else name.capitalize()


def _titles(brief: Brief) -> list[str]:
    jobs = [role.title for name, role in roles().items() if name != "land"]
    return [theme_title(brief), "Other creatures", "Other spells", *jobs, roles()["land"].title]


def _in_theme(brief: Brief, position: int) -> bool:
    return brief.theme is not None and position in built_in(brief.pool).cards(brief.theme.cards)


def _heading(brief: Brief, position: int) -> str:
    if role := role_of(brief.pool, position):
        return roles()[role].title
    if _in_theme(brief, position):
        return theme_title(brief)
    return "Other creatures" if "Creature" in brief.pool.cards[position].front_type else "Other spells"


def _reasons(brief: Brief, position: int) -> Iterator[str]:
    card = brief.pool.cards[position]
    if card.is_basic:
        yield "basic land"
        return
    if any(rule.named == position and rule.least for rule in brief.users):
        yield "you included it"
    if role := role_of(brief.pool, position):
        yield roles()[role].title.lower().removesuffix("s")
    if brief.theme and _in_theme(brief, position):
        yield f"{brief.theme.name} theme"
    if ties := [word for word in _named_types(card) if any(word in each.text for each in brief.commanders)]:
        yield f"your commander names its type ({ties[0].lower()})"
    elif shared := [word for word in card.keywords if any(word.lower() in e.text.lower() for e in brief.commanders)]:
        yield f"shares {shared[0].lower()} with your commander"
    elif (card.rank or STAPLE_RANK) < STAPLE_RANK:
        yield "a staple"
    yield f"score {brief.scores[position]:.0f}"


def _named_types(card: Card) -> list[str]:
    """Its types as rules text would write them, but for those that nearly every text has."""
    kinds, _, subtypes = card.front_type.partition(" — ")
    return [*subtypes.split(), *(kind.lower() for kind in kinds.split() if kind not in ("Creature", "Land"))]
