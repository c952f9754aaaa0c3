"""Write what stands above a deck's sheet: what it costs, how it wins, and whatever the player must know first."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap

from core.cards.combos import Combo
from core.cards.names import front_face
from core.errors import quoted
from core.formats.arena import WILDCARD_RARITIES, wildcards_text
from core.formats.format_rules import FORMAT_RULES
from core.reporting.report import Block, Bullets, Text
from core.reporting.wording import listed, plural
from core.tools.brew.reply.result import BrewResult, DeckDetails, FinishedDeck, LearntFrom, Swap
from core.tools.brew.reply.rule_words import WITH_A_COMBO
from core.tools.brew.rules.amounts import money

SUMMARY_CHARACTERS = 860  # Leaves room for the marks that a renderer adds.
MOST_NAMED = 6  # In any one line.
RELAXED_SHOWN = 3
LARGE_SHARE = 0.4  # Of the budget, for the commanders.
BETWEEN_NAMES = " · "  # Names have commas of their own.


def deck_name(result: BrewResult) -> str:
    return (
        result.learnt_from.archetype
        if result.learnt_from
        else " and ".join(map(front_face, result.decks[0].commanders))
    )


def headline(result: BrewResult, details: DeckDetails) -> str:
    workings = result.workings
    name, price = deck_name(result), price_of(details.deck, result)
    setting = "bracket unconfirmed" if result.bracket_warning else f"bracket {details.bracket}"
    if details.bracket is None:
        setting = f"for {FORMAT_RULES[result.format].title}"
    if details.swaps is None:
        to_buy = " to buy" if workings.owns_cards and details.deck.wildcards is None else ""
        return f"{name}: {price}{to_buy}, {setting}."
    cuts = sum(swap.into is None for swap in details.swaps)
    extra = f" and {plural(cuts, 'cut')}" if cuts else ""
    return f"{name}: {plural(len(details.swaps) - cuts, 'swap')}{extra} for {price}, {setting}."


def summary(result: BrewResult, details: DeckDetails, before: Mapping[str, int] | None) -> list[Block]:
    """Return the summary, naming as many cards in each line as still fit. `before` is a deck to compare with."""
    room = SUMMARY_CHARACTERS - len(headline(result, details))
    for most in range(MOST_NAMED, 0, -1):
        blocks = list(_lines(result, details, before, most))
        if sum(map(_length, blocks)) <= room:
            break
    return [*_relaxed(result), *blocks]


def _lines(
    result: BrewResult, details: DeckDetails, before: Mapping[str, int] | None, most: int
) -> Iterator[Text | Bullets]:
    deck = details.deck
    if details.swaps is None:
        if result.how_it_wins:
            yield Text(result.how_it_wins, "How it wins:")
        yield Text(names([front_face(name) for name in deck.key_cards[: max(most, 3)]]) or "none.", "Key cards:")
        yield from _from_lists(result.learnt_from, deck, most)
    else:
        if details.swaps:
            shown = details.swaps[: most + 1]
            rest = len(details.swaps) - len(shown)
            title = f"The best {len(shown)}, with {rest} more in the details" if rest else "Swaps, best first"
            yield Bullets([swap_line(swap, details, result) for swap in shown], title)
        if result.stopped_by and details is result.workings.decks[0]:
            yield Text(result.stopped_by)
    if deck.companion:
        yield Text(front_face(deck.companion), "Companion:")
    if deck.combos and (deck.commanders or any(reading.rule == WITH_A_COMBO for reading in result.readings)):
        yield Text(names([combo_name(combo) for combo in deck.combos], max(most // 3, 1)), "Combos:")
    broken = {each.rule for each in result.relaxed}
    if kept := [reading.words for reading in result.readings if reading.typed not in broken]:
        yield Text(names(kept, most), "Your rules:")
    if result.workings.owns_cards and details.swaps is None:
        lead = "To buy:" if deck.wildcards is None else "To craft:"
        yield Text(names(purchases(details, result), most) or "nothing.", lead)
    if deck.filler and details.swaps is None and not deck.instead:
        cause = _cause_of_filler(result, details)
        yield Text(f"{plural(len(deck.filler), 'card')} that few such decks play, as {cause}.", "Filler:")
    if before:
        yield Text(changes(before, whole(deck), most), "Changed:")
    if len(result.decks) > 1 and details is result.workings.decks[0]:
        yield Text(names([alternative_name(result, at) for at in range(1, len(result.decks))]), "Alternatives:")


def _cause_of_filler(result: BrewResult, details: DeckDetails) -> str:
    request, deck = result.workings.request, details.deck
    spent = sum(details.unit_prices.get(name, 0) for name in deck.commanders if name in deck.buy)
    if request.budget and spent >= LARGE_SHARE * 100 * float(request.budget):
        return f"{money(spent, request.currency)} of the budget goes on {listed(map(front_face, deck.commanders))}"
    return "nothing better fits"


def _from_lists(source: LearntFrom | None, deck: FinishedDeck, most: int) -> Iterator[Text]:
    if source is None:
        return
    until = f", up to {source.newest}" if source.newest else ""
    yield Text(f"{plural(source.lists, 'list')} of this deck{until}.", "Learnt from:")
    if deck.given_up:
        yield Text(names(numbered(deck.given_up), most), "Given up:")
    if deck.instead:
        yield Text(names(numbered(deck.instead), most), "Instead:")
    if source.other_decks:
        yield Text(names([each.name for each in source.other_decks]), "Other decks that fit:")


def whole(deck: FinishedDeck) -> Counter[str]:
    """Return a deck's cards over both boards."""
    return Counter(deck.cards) + Counter(deck.side)


def numbered(cards: Mapping[str, int]) -> list[str]:
    """Give even a single copy its count, since the deck may have other copies of the card."""
    return [f"{copies} {front_face(name)}" for name, copies in cards.items()]


def _length(block: Text | Bullets) -> int:
    if isinstance(block, Text):
        return len(block.lead) + len(block.text) + 1
    return len(block.title) + sum(len(str(item)) + 2 for item in block.items)


def _relaxed(result: BrewResult) -> list[Block]:
    items = [f"{quoted(each.rule, 80)}: {each.why}" for each in result.relaxed[:RELAXED_SHOWN]]
    if rest := result.relaxed[RELAXED_SHOWN:]:
        items.append(f"Also {listed((quoted(each.rule) for each in rest), most=5)}.")
    return [Bullets(items, "Rules that gave way")] if items else []


def names(items: Sequence[str], most: int | None = None) -> str:
    """Join names on one line, and count those past the most to show."""
    shown = items[:most]
    return BETWEEN_NAMES.join(shown) + (f" and {len(items) - len(shown)} more" if len(shown) < len(items) else "")


def price_of(deck: FinishedDeck, result: BrewResult) -> str:
    """Say what a deck costs: wildcards on Arena, and otherwise money."""
    if deck.wildcards is not None:
        return wildcards_text(deck.wildcards)
    return money(round(100 * deck.price), result.workings.request.currency)


def combo_name(combo: Combo) -> str:
    return " + ".join(map(front_face, combo.cards))


def alternative_name(result: BrewResult, at: int) -> str:
    deck = result.decks[at]
    changed = plural((Counter(deck.cards) - Counter(result.decks[0].cards)).total(), "other card")
    return f"Deck {at + 1}: {f'more {deck.leaning}' if deck.leaning else changed}, {price_of(deck, result)}"


def swap_line(swap: Swap, details: DeckDetails, result: BrewResult) -> str:
    out, into = (front_face(name or "nothing") for name in (swap.out, swap.into))
    cost = _cost_of(swap.into, 1, details, result) if swap.into and swap.into in details.deck.buy else ""
    return f"{out} → {into}{f' ({cost})' if cost else ''}: {swap.why}"


def _cost_of(name: str, copies: int, details: DeckDetails, result: BrewResult) -> str:
    if details.deck.wildcards is not None:
        return details.rarities[name]
    price = details.unit_prices.get(name)
    return money(copies * price, result.workings.request.currency) if price else ""


def purchases(details: DeckDetails, result: BrewResult) -> list[str]:
    """List the cards to buy or craft with what each costs, the scarcest or most expensive first."""
    buy, on_arena = details.deck.buy, details.deck.wildcards is not None

    def order(name: str) -> int:
        if on_arena:
            return (*WILDCARD_RARITIES, "").index(details.rarities[name])
        return -buy[name] * details.unit_prices.get(name, 0)

    costs = {name: _cost_of(name, buy[name], details, result) for name in sorted(buy, key=order)}
    pattern = "{} ({})" if on_arena else "{} {}"
    return [
        pattern.format(_counted(name, buy[name]), cost) if cost else _counted(name, buy[name])
        for name, cost in costs.items()
    ]


def changes(before: Mapping[str, int], after: Mapping[str, int], most: int | None = None) -> str:
    sides = {"In": Counter(after) - Counter(before), "Out": Counter(before) - Counter(after)}
    parts = [
        f"{word}: {names(list(starmap(_counted, cards.items())), most)}." for word, cards in sides.items() if cards
    ]
    return " ".join(parts) or "nothing."


def _counted(name: str, copies: int) -> str:
    return f"{copies} {front_face(name)}" if copies > 1 else front_face(name)
