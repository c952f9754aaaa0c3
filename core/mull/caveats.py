"""What the model cannot see, and how far it has been tested."""

from core.mull.goals import ChanceGoal, Goal


def caveats(goal: Goal, real_cards: bool) -> list[str]:
    if isinstance(goal, ChanceGoal):
        return ["This goal only counts cards. It cannot see their text, costs or colours, or the opponent."]
    unseen = (
        "card quality, the opponent, combos, cantrips, tutors, cost reductions, alternative costs, rituals or "
        "conditions on lands. If you mulligan for a card, give a list and a goal such as 'Sol Ring by turn 2'."
        if real_cards
        else "your spells' costs, colours, ramp, card quality or the opponent. Real cards give a closer look."
    )
    return [
        f"The model cannot see {unseen}",
        "The curve goal was chosen to match 17Lands' Limited games, and is untested on other data or formats.",
    ]
