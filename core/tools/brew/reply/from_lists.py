"""Say what a deck that was learnt from lists owes to them, and what it had to give up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from core.cards.card import Legality
from core.cards.search.card_set import CardCounts
from core.decklists.export import json_line
from core.reporting.result import Doubt
from core.reporting.wording import listed, plural
from core.tools.brew.lists.deck_profile import MOST
from core.tools.brew.lists.kinds import job_of
from core.tools.brew.lists.problem import ListProblem
from core.tools.brew.lists.selection.choice import heaviest
from core.tools.brew.lists.selection.list_tables import RELIED_ON
from core.tools.brew.reply.result import LearntFrom, OtherDeck

FEW_LISTS = 3
CARDS_NAMED = 4
CARRIED_OF_AN_OFFER, CARRIED_OF_THE_REST, ARCHETYPES_CARRIED = 30, 3, 30
RARELY = 0.25
DATE_CHARACTERS = len("2026-01-31")


def learnt_from(problem: ListProblem) -> LearntFrom:
    target, cards = problem.target, problem.pool.cards
    return LearntFrom(
        archetype=target.profile.deck.name,
        lists=len(target.profile.deck.rows),
        of=len(target.profile.field.lists),
        newest=max(target.profile.field.lists[row].date for row in target.profile.deck.rows)[:DATE_CHARACTERS],
        core={cards[at].name: copies for at, copies in target.core.items()},
        core_price=_core_cost(problem) / 100,
        other_decks=[OtherDeck(each.deck.name, each.deck.size, each.around) for each in target.others],
    )


def _core_cost(problem: ListProblem) -> int:
    cards = problem.pool.cards
    return sum(problem.wallet.cost(cards[at], n) for at, n in problem.target.core.items() if at in problem.playable)


def departures(problem: ListProblem, main: CardCounts, side: CardCounts) -> tuple[dict[str, int], dict[str, int]]:
    """Return the usual cards that the deck lacks, and the unusual ones that it has instead.

    Spells of the main deck come first, then its lands, then the sideboard.
    """
    profile, cards = problem.target.profile, problem.pool.cards
    usual_side, rare_side = (Counter(profile.side.played_by(share)) for share in (MOST, RARELY))
    usual_side -= Counter(problem.pool.position[card.name] for card in problem.leaders)
    given_up = _by_name(problem, Counter(profile.usual) - Counter(main), usual_side - Counter(side))
    is_changed = problem.wallet.budget is not None or problem.wallet.owned or problem.user_rules or problem.start
    if not is_changed:  # The rest only made room for the lands and the curve.
        given_up = {name: n for name, n in given_up.items() if problem.pool.position[name] not in problem.playable}
    unusual = Counter(main) - Counter(profile.main.played_by(RARELY)), Counter(side) - rare_side
    instead = _by_name(problem, *unusual) if given_up else {}
    return given_up, {name: n for name, n in instead.items() if not cards[problem.pool.position[name]].is_basic}


def _by_name(problem: ListProblem, main: Mapping[int, int], side: Mapping[int, int]) -> dict[str, int]:
    cards, core = problem.pool.cards, problem.target.core
    order = sorted(main, key=lambda at: (at not in core, cards[at].is_land, -main[at], -problem.scores[at]))
    order += sorted(side, key=lambda at: -side[at])
    return {cards[at].name: main.get(at, 0) + side.get(at, 0) for at in order}


def reasons(problem: ListProblem, position: int, in_sideboard: bool = False) -> Iterator[str]:
    """Yield why a card is in one of the boards, the most telling reason first."""
    profile, card = problem.target.profile, problem.pool.cards[position]
    shares = (profile.side if in_sideboard else profile.main).shares
    if position in problem.target.core and not in_sideboard:
        yield "part of the core"
    if position in shares:
        yield f"in {max(shares[position][0], 0.01):.0%} of the {'sideboards' if in_sideboard else 'lists'}"
    elif card.is_basic:
        yield "basic land"
    else:
        job = job_of(problem.pool, position, in_sideboard)
        where = "that other decks play" if position in profile.field.played else "that none of the lists plays"
        yield f"a substitute {where}" + (f" ({job})" if job else "")


def notes_on(problem: ListProblem, main: CardCounts, side: CardCounts) -> Iterator[str]:
    """Yield the doubts and notes that come of the lists, their core and the legality of their cards."""
    profile = problem.target.profile
    if not problem.start:
        yield from _core_notes(problem, main)
    yield from _legality_notes(problem, [*main, *side])
    if profile.deck.size < FEW_LISTS:
        yield Doubt(f"Only {plural(profile.deck.size, 'list')} of this deck to learn from, so it is close to a copy.")
    lacking = profile.lacking(in_sideboard=False) | profile.lacking(in_sideboard=True)
    if not problem.start and (unbought := lacking.keys() - problem.lacking.keys() - problem.lacking_side.keys()):
        yield f"Left out, as the card pool lacks them and their prices: {listed(sorted(unbought), most=CARDS_NAMED)}."
    if not (profile.side.positions or problem.start):
        yield "These lists have no sideboards, so the deck has none."


def _core_notes(problem: ListProblem, main: CardCounts) -> Iterator[Doubt]:
    """Say why the deck is short of any legal card of its core."""
    wallet, cards = problem.wallet, problem.pool.cards
    short = [at for at in Counter(problem.target.core) - Counter(main) if at in problem.playable]
    unpriced = [at for at in short if wallet.unit_price(cards[at]) is None]
    if short and wallet.budget is not None and _core_cost(problem) > wallet.budget:
        cost, budget, name = (
            wallet.text(_core_cost(problem)),
            wallet.text(wallet.budget),
            problem.target.profile.deck.name,
        )
        yield Doubt(f"The core of {name} alone costs {cost}, over your {budget}. Without it the deck is far weaker.")
    elif unpriced and wallet.budget is not None:
        yield Doubt(f"No price is known for {_named(problem, unpriced)}, of its core, so the budget cannot buy that.")
    elif short:
        yield Doubt(f"Your rules leave it short of {_named(problem, short)}, which nearly all of its lists rely on.")


def _legality_notes(problem: ListProblem, deck: Iterable[int]) -> Iterator[str]:
    profile, cards, rules = problem.target.profile, problem.pool.cards, problem.format_rules
    relied_on = {at for at, copies in profile.usual.items() if copies >= RELIED_ON and not cards[at].is_land}
    for legality, status in ((Legality.banned, "banned"), (Legality.not_legal, "not legal")):
        if barred := [at for at in profile.both.played_by(RARELY) if rules.legality(cards[at]) is legality]:
            note = f"Replaced {_named(problem, barred)}: {status} in {rules.title}, by the card pool's data."
            is_vital = not (relied_on | problem.target.core.keys()).isdisjoint(barred)
            yield Doubt(f"{note} Its lists rely on that, so the deck may not work.") if is_vital else note
    if not problem.pool.knows_formats:
        yield Doubt(f"The card data here cannot tell what is banned in {rules.title}. Check the deck yourself.")
    elif unknown := [at for at in dict.fromkeys(deck) if rules.legality(cards[at]) is Legality.unknown]:
        yield f"Allowed, though their legality in {rules.title} is not known here: {_named(problem, unknown)}."


def _named(problem: ListProblem, positions: Iterable[int]) -> str:
    return listed((problem.pool.cards[at].front_name for at in positions), most=CARDS_NAMED)


def carried_lists(problem: ListProblem) -> str:
    """Write the lists that a follow-up needs: this deck's, some of each that is offered, and a few of the rest."""
    field = problem.target.profile.field
    groups = [problem.target.profile.deck.rows]
    groups += [heaviest(field, each.deck.rows, CARRIED_OF_AN_OFFER) for each in problem.target.others]
    archetypes = np.array(field.archetypes)
    for name, _ in Counter(field.archetypes).most_common(ARCHETYPES_CARRIED):
        groups.append(heaviest(field, np.flatnonzero(archetypes == name), CARRIED_OF_THE_REST))
    return "".join(json_line(field.lists[row], field.archetypes[row]) for row in np.unique(np.concatenate(groups)))
