"""The policy of the simulator as a plain loop, one game at a time, for decks whose lands make one mana."""

from itertools import permutations


def payable(pips, total, lands):
    """Whether each pip can be given a land of its own, with enough lands in all."""
    if total > len(lands):
        return False
    return any(
        all(pip in land for pip, land in zip(pips, given, strict=True)) for given in permutations(lands, len(pips))
    )


def cast(spells, lands):
    """Dearest first. A spell is (mana value, pips)."""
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
