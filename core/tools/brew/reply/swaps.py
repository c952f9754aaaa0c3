"""List an upgrade's changes, each cut paired with its addition and a reason, and say what stopped them."""

from collections import Counter
from collections.abc import Callable, Iterator

from core.cards.search.card_index import colours_given
from core.cards.search.card_set import CardCounts, CardSet
from core.cards.search.roles import role_of
from core.errors import quoted
from core.reporting.wording import listed, plural
from core.tools.brew.model.build import Build
from core.tools.brew.model.constraints import Origin
from core.tools.brew.problem.deck_problem import DeckProblem
from core.tools.brew.reading.starting_deck import upgraded_cards
from core.tools.brew.reply.finished_deck import jobs_of
from core.tools.brew.reply.result import Swap
from core.tools.brew.reply.rule_words import subject_of
from core.tools.brew.rules.parser import built_in_reader

MANA_WORTH_NAMING = 2
WIDE_GAP = 25  # In points of score.

Pair = tuple[int | None, int | None]  # A cut and an addition, as positions in the pool.


def upgrade_swaps(deck: CardCounts, side: CardCounts, built: Build) -> list[Swap] | None:
    """Return the swaps that made this deck of the user's own, best first."""
    problem = built.problem
    if problem.upgrade is None:
        return None
    pool = problem.pool
    owned = upgraded_cards(problem.upgrade, problem.commanders)
    before = {pool.position[name]: copies for name, copies in owned.items() if name in pool.position}
    swaps = []
    for cut, added in _pairs(before, deck, problem):
        out, into = (None if at is None else pool.cards[at].name for at in (cut, added))
        gain = 0 if added is None else _last_copy(problem, added, deck) - _last_copy(problem, cut, before)
        swaps.append(Swap(out, into, round(float(gain), 1), _reason(cut, added, deck, built)))
    if problem.start and problem.start.side:
        swaps += _sideboard_swaps(problem.start.side.cards, side, problem)
    return sorted(swaps, key=lambda swap: (swap.into is None, -swap.gain))


def _last_copy(problem: DeckProblem, position: int | None, deck: CardCounts) -> float:
    """Return the score of the last copy that a deck has of a card."""
    if position is None:
        return 0
    scores = problem.copy_scores.get(position, problem.scores[[position]])
    return float(scores[: deck[position]][-1])


def _sideboard_swaps(before: CardCounts, after: CardCounts, problem: DeckProblem) -> Iterator[Swap]:
    cards = problem.pool.cards
    before = {at: copies for at, copies in before.items() if cards[at] not in problem.leaders}
    for cut, added in _pairs(before, after, problem):
        out, into = (None if at is None else cards[at].name for at in (cut, added))
        is_legal = cut is None or cut in problem.playable
        yield Swap(
            out, into, why="in the sideboard" if is_legal else "in the sideboard, where the old card is not legal"
        )


def what_stopped(swaps: list[Swap], built: Build) -> str:
    """Say which limits kept the upgrade from going further."""
    problem, limits = built.problem, []
    if sum(swap.into is not None for swap in swaps) >= problem.request.swaps:
        limits.append(f"the limit of {plural(problem.request.swaps, 'swap')}")
    if built.short_of_money and problem.wallet.budget is not None:
        limits.append(f"the budget of {problem.wallet.text(problem.wallet.budget)}")
    return f"Stopped by {listed(limits)}." if limits else "No other card would improve it within its rules."


def _pairs(before: CardCounts, after: CardCounts, problem: DeckProblem) -> Iterator[Pair]:
    """Pair an addition with a cut of its role if it can be, else a land with a land or a spell with a spell."""
    pool, scores = problem.pool, problem.scores
    cuts = sorted((Counter(before) - Counter(after)).elements(), key=scores.__getitem__)
    additions = sorted((Counter(after) - Counter(before)).elements(), key=lambda at: -scores[at])
    likenesses: list[Callable[[int], object]] = [
        lambda at: role_of(pool, at),
        lambda at: pool.cards[at].is_land,
        lambda at: None,  # Whatever is left over pairs with anything.
    ]
    for kind in likenesses:
        for added in list(additions):
            if (cut := next((at for at in cuts if kind(at) == kind(added)), None)) is not None:
                cuts.remove(cut)
                additions.remove(added)
                yield cut, added
    yield from ((None, added) for added in additions)
    yield from ((cut, None) for cut in cuts)


def _reason(cut: int | None, added: int | None, deck: CardCounts, built: Build) -> str:
    """Give the rule that called for a swap or, if none did, what the new card does and how it is better."""
    problem = built.problem
    if cut is not None and cut not in problem.playable:
        return "the old card is not legal in this deck"
    if added is None:
        return "the deck had too many cards"
    job = next(jobs_of(problem, added), "suits the commander")
    if cut is None:
        return f"{job}; the deck was a card short"
    if rule := _rule_behind(cut, added, deck, built):
        return rule
    if not problem.commanders:  # Its share of the lists says it all.
        return job
    if problem.scores[added] <= problem.scores[cut]:
        return f"{job}; makes room for the other swaps"
    new, old = problem.pool.cards[added], problem.pool.cards[cut]
    if new.is_land and old.is_land and (better := _better_land(added, cut, problem)):
        return better
    if not (new.is_land or old.is_land) and (saved := old.mana_value - new.mana_value) >= MANA_WORTH_NAMING:
        return f"{job}, for {saved:g} mana less"
    return f"{job}, played {'far ' if problem.scores[added] - problem.scores[cut] >= WIDE_GAP else ''}more often"


def _better_land(added: int, cut: int, problem: DeckProblem) -> str | None:
    ours, tapped = set(problem.colours), built_in_reader(problem.pool).cards("is:tapland")
    new, old = (len(ours.intersection(colours_given(problem.pool.cards[at]))) for at in (added, cut))
    if new > old:
        return "makes more of your colours"
    return "can enter untapped" if cut in tapped and added not in tapped else None


def _rule_behind(cut: int, added: int, deck: CardCounts, built: Build) -> str | None:
    """Name a rule that undoing this swap alone would break. A default is named only if the swap lowers the score."""
    problem, variables = built.problem, built.variables
    if not variables.among(CardSet.of([cut])).any():
        return None
    now, undone = variables.values(deck), variables.values(Counter(deck) - Counter([added]) + Counter([cut]))
    for each in built.constraints:
        if each.origin in (Origin.budget, Origin.swaps) or each.missed_by(undone) <= each.missed_by(now):
            continue
        if each.origin is not Origin.default:
            return f"for your rule {quoted(each.text)}" if each.origin is Origin.user else f"for {each.text}"
        if each.rule and problem.scores[added] <= problem.scores[cut] and (kind := subject_of(each.rule, problem)):
            return f"keeps the count of {kind} right"
    return None
