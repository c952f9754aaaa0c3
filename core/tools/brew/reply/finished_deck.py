"""Name a solved deck's cards, and give each its heading and the reason that it is there."""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.cards.combos import Combo
from core.cards.names import front_face
from core.cards.search.card_set import CardCounts
from core.cards.search.role_definitions import roles
from core.cards.search.roles import role_of
from core.formats.arena import wildcards_for
from core.reporting.wording import listed
from core.tools.brew.lists.problem import ListProblem
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.problem.ways_to_win import combos_in
from core.tools.brew.reply import from_lists
from core.tools.brew.reply.result import FinishedDeck
from core.tools.brew.rules.theme_definitions import Theme

STAPLE_RANK = 300
KEY_CARDS = 5
FILLER_SCORE = 2


def finish_deck(deck: CardCounts, side: CardCounts, problem: DeckProblem, leaning: str) -> FinishedDeck:
    pool, wallet = problem.pool, problem.wallet
    order = sorted(deck, key=lambda at: (pool.cards[at].is_basic, -problem.scores[at], at))
    everything = Counter({at: deck[at] for at in order}) + Counter(side)
    held = [(card, 1) for card in problem.leaders] + [(pool.cards[at], copies) for at, copies in everything.items()]
    combos = sorted(combos_in(problem, deck), key=lambda combo: (not combo.is_pair, len(combo.cards)))
    unknown = problem.lacking
    headings: dict[str, list[str]] = {title: [] for title in _titles(problem)}
    for at in order:
        headings[_heading(problem, at)].append(pool.cards[at].name)
    headings["Other spells"] += unknown
    finished = FinishedDeck(
        commanders=[card.name for card in problem.commanders],
        cards={pool.cards[at].name: deck[at] for at in order} | unknown,
        score=round(sum(_score(problem, at, copies) for at, copies in deck.items()), 1),
        price=sum(wallet.cost(card, copies) for card, copies in held) / 100,
        buy={card.name: wanted for card, copies in held if (wanted := wallet.to_buy(card, copies))},
        game_changers=[card.name for card, _ in held if card.game_changer],
        roles={title: names for title, names in headings.items() if names},
        why={pool.cards[at].name: _why(problem, at, combos) for at in order},
        companion=problem.companion.card.name if problem.companion else None,
        combos=None if problem.combos is None else combos,
        key_cards=[pool.cards[at].name for at in _key_cards(deck, problem)],
        filler=[pool.cards[at].name for at in _filler(deck, problem, combos)],
        leaning=leaning,
        wildcards=wildcards_for(held, wallet.owned) if problem.pays_in_wildcards else None,
    )
    if isinstance(problem, ListProblem):
        finished.side = {card.name: 1 for card in problem.leaders} | {pool.cards[at].name: n for at, n in side.items()}
        finished.side |= problem.lacking_side
        finished.why_side = {pool.cards[at].name: "; ".join(from_lists.reasons(problem, at, True)) for at in side}
        finished.given_up, finished.instead = from_lists.departures(problem, deck, side)
    return finished


def _score(problem: DeckProblem, position: int, copies: int) -> float:
    if position in problem.copy_scores:
        return float(problem.copy_scores[position][:copies].sum())
    return float(problem.scores[position] * copies)


def _engine_title(engine: Theme) -> str:
    if engine.name.capitalize() == roles()["land"].title:
        return "Cards that work with lands"
    return f"{engine.name} cards" if engine.creature_type else engine.name.capitalize()


def _titles(problem: DeckProblem) -> list[str]:
    jobs = [role.title for name, role in roles().items() if name != "land"]
    return [
        *map(_engine_title, problem.plan.engines),
        "Creatures",
        "Other creatures",
        "Other spells",
        *jobs,
        roles()["land"].title,
    ]


def _heading(problem: DeckProblem, position: int) -> str:
    card = problem.pool.cards[position]
    if isinstance(problem, ListProblem):  # The roles are those of a commander's deck.
        return (
            roles()["land"].title if card.is_land else "Creatures" if "Creature" in card.front_type else "Other spells"
        )
    if role := role_of(problem.pool, position):
        return roles()[role].title
    if engine := problem.plan.engine_of(position):
        return _engine_title(engine)
    return "Other creatures" if "Creature" in card.front_type else "Other spells"


def _key_cards(deck: CardCounts, problem: DeckProblem) -> list[int]:
    """Return the plan's key cards that the deck has, then its best scored cards that are there for no common role."""
    best = sorted((at for at in deck if not role_of(problem.pool, at)), key=lambda at: -problem.scores[at])
    if isinstance(problem, ListProblem):
        spells = (at for at in deck if not problem.pool.cards[at].is_land)
        best = sorted(spells, key=lambda at: -_score(problem, at, deck[at]))
    planned = [at for at in problem.plan.key_cards if at in deck and not problem.pool.cards[at].is_land]
    return list(dict.fromkeys([*planned, *best]))[:KEY_CARDS]


def _filler(deck: CardCounts, problem: DeckProblem, combos: Sequence[Combo]) -> list[int]:
    chosen = {rule.named for rule in problem.user_ranges}
    chosen |= {problem.pool.position[name] for combo in combos if combo.is_pair for name in combo.cards}
    weak = [at for at in deck if problem.scores[at] < FILLER_SCORE and not problem.pool.cards[at].is_land]
    return [at for at in weak if at not in chosen]


def jobs_of(problem: DeckProblem, position: int) -> Iterator[str]:
    """Yield what a card does for the deck, the most telling first."""
    card = problem.pool.cards[position]
    if any(rule.named == position and rule.least for rule in problem.user_ranges):
        yield "you included it"
    if isinstance(problem, ListProblem):
        yield from from_lists.reasons(problem, position)
        return
    if reason := problem.plan.reason(position):
        yield reason
    if role := role_of(problem.pool, position):
        yield "basic land" if card.is_basic else roles()[role].title.lower().removesuffix("s")
    if (card.rank or STAPLE_RANK) < STAPLE_RANK and not card.is_basic:
        yield "a staple"


def _why(problem: DeckProblem, position: int, combos: Sequence[Combo]) -> str:
    card, reasons = problem.pool.cards[position], list(jobs_of(problem, position))
    if combo := next((each for each in combos if card.name in each.cards and len(set(each.cards)) > 1), None):
        reasons.append(f"combo with {listed(front_face(name) for name in combo.cards if name != card.name)}")
    return "; ".join(
        reasons if card.is_basic or not problem.commanders else [*reasons, f"score {problem.scores[position]:.0f}"]
    )
