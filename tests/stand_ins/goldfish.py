"""Cards with rules text and stacked games for testing the simulator, and its plainest policy as a loop of its own."""

from itertools import permutations

from core.cards.card import Card
from core.cards.mana import has_catch, in_order, mana_source, mana_value
from core.tools.mull.simulation.play.game_deck import GameDeck
from core.tools.mull.simulation.play.game_state import GameState
from core.tools.mull.simulation.play.goal_progress import GameGoal
from core.tools.mull.simulation.play.goldfish import Goldfish


def card(name, cost, type_line, text="", **facts):
    """A card as the importer would make it. Its cost is written without braces: "2 G G"."""
    cost = "".join(f"{{{symbol}}}" for symbol in cost.split())
    facts = {"colours": in_order(cost).strip("C"), "mana": mana_source(type_line, text)} | facts
    return Card(name, type_line, cost, mana_value(cost), text=text, mana_has_catch=has_catch(type_line, text), **facts)


def basic(name):
    return card(name, "", f"Basic Land — {name}")


def drop(cost):
    """A creature that does nothing."""
    return card(f"Bear {cost}", cost, "Creature — Bear")


BLANK = card("Blank", "", "Sorcery")  # It cannot be cast.


def stacked_game(hand, top=(), deep=(), turns=4, on_the_draw=False, goal=None, commanders=()):
    """Play a game whose library is `top`, then blanks, then `deep`, and return its Goldfish."""
    library = [*top, *[BLANK] * 20, *deep]
    deck = GameDeck(tuple(sorted((*hand, *library), key=lambda each: each.name)), tuple(commanders))
    deck.useful_lands = 6  # So few cards say nothing of a deck's curve.
    state = GameState(deck, [deck.card_for[each] for each in hand], [deck.card_for[each] for each in reversed(library)])
    goldfish = Goldfish(state, on_the_draw, max(turns, 4), goal and GameGoal.of(goal, deck))
    goldfish.begin()
    goldfish.cast_on = {}
    for turn in range(1, turns + 1):
        goldfish.take_turn()
        for each in state.cast:
            goldfish.cast_on.setdefault(each.printed, turn)
    return goldfish


def payable(pips, total, lands):
    """Whether each pip can be given a land of its own, with enough lands in all."""
    if total > len(lands):
        return False
    return any(
        all(pip in land for pip, land in zip(pips, given, strict=True)) for given in permutations(lands, len(pips))
    )


def cast(spells, lands):
    """The most expensive first. A spell is (mana value, pips)."""
    chosen, pips, total = [], "", 0
    for spell in sorted(spells, key=lambda spell: -spell[0]):
        if payable(pips + spell[1], total + spell[0], lands):
            chosen.append(spell)
            pips, total = pips + spell[1], total + spell[0]
    return total, chosen


def usefulness(colours, lands, spells):
    def wanted(copies, most):
        return {colour for value, pips in spells if value <= most for colour in pips if pips.count(colour) >= copies}

    worth = 0
    for colour in colours:
        if (copies := sum(colour in land for land in lands) + 1) <= 2:
            worth += 1 + 8 * (colour in wanted(copies, 99)) + 64 * (colour in wanted(copies, len(lands) + 1))
    return worth


def mana_spent(hand, draws, turns):
    """A land is (colours, tapped)."""
    hand, lands, spent = list(hand), [], 0
    for turn in range(turns):
        hand += draws[turn - turns :][:1] if turns - turn <= len(draws) else []
        spells = [card for card in hand if isinstance(card[0], int)]
        options = []
        for tapped in (True, False):
            if held := [card for card in hand if card[1] is tapped]:
                land = max(held, key=lambda card: usefulness(card[0], lands, spells))
                options.append((*cast(spells, lands + [land[0]] * (not tapped)), [land]))
        total, chosen, played = max(options or [(*cast(spells, lands), [])], key=lambda option: option[0])
        for card in chosen + played:
            hand.remove(card)
        lands += [land[0] for land in played]
        spent += total
    return spent
