"""Say what a deck that was learnt from lists owes to them, and what it had to give up."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from core.cards.card import Legality
from core.cards.search.card_set import CardCounts
from core.decklists.export import json_line
from core.reporting.result import Doubt
from core.reporting.wording import listed, plural
from core.tools.brew.lists.choice import heaviest
from core.tools.brew.lists.kinds import job_of
from core.tools.brew.lists.problem import ListProblem
from core.tools.brew.lists.study import MOST
from core.tools.brew.reply.result import LearntFrom, OtherDeck

FEW_LISTS = 3
CARDS_NAMED = 4
CARRIED_OF_AN_OFFER, CARRIED_OF_THE_REST, ARCHETYPES_CARRIED = 30, 3, 30
RARELY = 0.25


def learnt_from(problem: ListProblem) -> LearntFrom:
    aim, cards = problem.aim, problem.pool.cards
    return LearntFrom(
        archetype=aim.study.deck.name,
        lists=aim.study.deck.size,
        of=len(aim.study.field.lists),
        core={cards[at].name: copies for at, copies in aim.core.items()},
        core_price=_core_cost(problem) / 100,
        other_decks=[OtherDeck(each.deck.name, each.deck.size, each.around) for each in aim.others],
    )


def _core_cost(problem: ListProblem) -> int:
    cards = problem.pool.cards
    return sum(problem.wallet.cost(cards[at], n) for at, n in problem.aim.core.items() if at in problem.playable)


def departures(problem: ListProblem, main: CardCounts, side: CardCounts) -> tuple[dict[str, int], dict[str, int]]:
    """Return the usual cards that the deck lacks, and the unusual ones that it has instead.

    Spells of the main deck come first, then its lands, then the sideboard.
    """
    study, cards = problem.aim.study, problem.pool.cards
    usual_side, rare_side = (Counter(study.side.played_by(share)) for share in (MOST, RARELY))
    usual_side -= Counter(problem.pool.position[card.name] for card in problem.leaders)
    given_up = _by_name(problem, Counter(study.usual) - Counter(main), usual_side - Counter(side))
    is_changed = problem.wallet.budget is not None or problem.wallet.owned or problem.user_rules or problem.start
    if not is_changed:  # The rest only made room for the lands and the curve.
        given_up = {name: n for name, n in given_up.items() if problem.pool.position[name] not in problem.playable}
    unusual = Counter(main) - Counter(study.main.played_by(RARELY)), Counter(side) - rare_side
    instead = _by_name(problem, *unusual) if given_up else {}
    return given_up, {name: n for name, n in instead.items() if not cards[problem.pool.position[name]].is_basic}


def _by_name(problem: ListProblem, main: Mapping[int, int], side: Mapping[int, int]) -> dict[str, int]:
    cards, core = problem.pool.cards, problem.aim.core
    order = sorted(main, key=lambda at: (at not in core, cards[at].is_land, -main[at], -problem.scores[at]))
    order += sorted(side, key=lambda at: -side[at])
    return {cards[at].name: main.get(at, 0) + side.get(at, 0) for at in order}


def reasons(problem: ListProblem, position: int, in_sideboard: bool = False) -> Iterator[str]:
    """Yield why a card is in one of the boards, the most telling reason first."""
    study, card = problem.aim.study, problem.pool.cards[position]
    shares = (study.side if in_sideboard else study.main).shares
    if position in problem.aim.core and not in_sideboard:
        yield "part of the core"
    if position in shares:
        yield f"in {max(shares[position][0], 0.01):.0%} of the {'sideboards' if in_sideboard else 'lists'}"
    elif card.is_basic:
        yield "basic land"
    else:
        job = job_of(problem.pool, position, in_sideboard)
        where = "from other decks' lists" if position in study.field.played else "in none of the lists"
        yield f"stands in{f' as one of the {job}' if job else ''}, {where}"


def notes_on(problem: ListProblem, main: CardCounts, side: CardCounts) -> Iterator[str]:
    """Yield the doubts and notes that come of the lists, their core and the legality of their cards."""
    study, wallet, cards, rules = problem.aim.study, problem.wallet, problem.pool.cards, problem.format_rules
    name, short = study.deck.name, Counter(problem.aim.core) - Counter(main)

    def named(positions: list[int]) -> str:
        return listed((cards[at].front_name for at in positions), most=CARDS_NAMED)

    if wallet.budget is not None and short and not problem.start:
        cost, budget = wallet.text(_core_cost(problem)), wallet.text(wallet.budget)
        if _core_cost(problem) > wallet.budget:
            yield Doubt(
                f"The core of {name} alone costs {cost}, over your {budget}. Without it the deck is far weaker."
            )
        elif unpriced := [at for at in short if at in problem.playable and wallet.unit_price(cards[at]) is None]:
            yield Doubt(f"No price is known for {named(unpriced)}, of the deck's core, so the budget cannot buy that.")
    for legality, status in ((Legality.banned, "banned"), (Legality.not_legal, "not legal")):
        if barred := [at for at in study.both.played_by(RARELY) if rules.legality(cards[at]) is legality]:
            note = f"Replaced, being {status} in {rules.title}: {named(barred)}."
            yield Doubt(f"{note} That was its core, so the deck may not work.") if short.keys() & barred else note
    if study.deck.size < FEW_LISTS:
        yield Doubt(f"Only {plural(study.deck.size, 'list')} of this deck to learn from, so it is close to a copy.")
    if unknown := [at for at in {**main, **side} if rules.legality(cards[at]) is Legality.unknown]:
        yield f"Allowed, though the card pool does not know their legality in {rules.title}: {named(unknown)}."
    lacking = study.lacking(in_sideboard=False) | study.lacking(in_sideboard=True)
    if not problem.start and (unbought := lacking.keys() - problem.lacking.keys() - problem.lacking_side.keys()):
        yield f"Left out, as the card pool lacks them and their prices: {listed(sorted(unbought), most=CARDS_NAMED)}."
    if not (study.side.positions or problem.start):
        yield "These lists have no sideboards, so the deck has none."


def carried_lists(problem: ListProblem) -> str:
    """Write the lists that a follow-up needs: this deck's, some of each that is offered, and a few of the rest."""
    field = problem.aim.study.field
    groups = [problem.aim.study.deck.rows]
    groups += [heaviest(field, each.deck.rows, CARRIED_OF_AN_OFFER) for each in problem.aim.others]
    archetypes = np.array(field.archetypes)
    for name, _ in Counter(field.archetypes).most_common(ARCHETYPES_CARRIED):
        groups.append(heaviest(field, np.flatnonzero(archetypes == name), CARRIED_OF_THE_REST))
    return "".join(json_line(field.lists[row], field.archetypes[row]) for row in np.unique(np.concatenate(groups)))
