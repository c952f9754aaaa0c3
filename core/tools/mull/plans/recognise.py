"""This module finds the plan of a list among those in plans.toml."""

from functools import cache
from importlib.resources import files

import msgspec

from core.cards.card import Card
from core.requests import Format
from core.tools.mull.game.deck import PlayerDeck
from core.tools.mull.game.goals import PlanGoal
from core.tools.mull.plans.goal_language import GoalReader, copies_in, what_and_when


class Plan(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The fields are explained at the top of plans.toml."""

    name: str
    when: str
    goal: str
    aim: str
    fair: float
    unless: str = ""
    payoff: str = ""


@cache
def known_plans() -> list[Plan]:
    text = files(__package__).joinpath("plans.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[Plan]])["plan"]


def plan_of(deck: PlayerDeck) -> PlanGoal | None:
    """Return the first plan that fits a Constructed list, with the cards that the list lacks left out of its goal."""
    if not deck.has_list or deck.format is not Format.constructed:
        return None
    by_name: dict[str, list[Card]] = {card.front_name: [card] for card in deck.cards}
    reader = GoalReader(deck, by_name.get, lambda name: by_name.get(name, []))

    def list_has(what: str) -> bool:
        return all(copies_in(deck, each) >= each.count for each in map(reader.requirement, what.split(" + ")))

    for plan in known_plans():
        what, turn = what_and_when(plan.goal)
        if list_has(plan.when) and list_has(what) and not (plan.unless and list_has(plan.unless)):
            requirements = tuple(map(reader.requirement, what.split(" + ")))
            payoff = reader.requirement(plan.payoff) if plan.payoff else None
            return PlanGoal(requirements, turn, plan.name, plan.aim, plan.fair, payoff)
    return None
