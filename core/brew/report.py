"""A deck as a player reads it: what it costs, what gave way, the list by role, and the ranges that it met."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from core.brew import follow_ups
from core.brew.answer import BrewResult, SuggestionsResult, swaps_from_upgrade
from core.brew.brief import Brief
from core.brew.built import BuiltDeck
from core.brew.chart import deck_chart
from core.brew.defaults import identity_of
from core.brew.language.definitions import roles
from core.brew.swaps import Swap
from core.cards.card import Card
from core.cards.names import front_face
from core.decklists.colours import colours_name
from core.files import write_csv
from core.report import Ask, Block, Bullets, CardImage, File, FollowUp, Report, Show, Table, Text
from core.requests import BrewRequest
from core.wording import clipped, listed, plural

DEAREST = 3
RELAXED_SHOWN = 5
RANGES_SHOWN = 14
SWAPS_SHOWN = 15
CHANGES_SHOWN = 12
CATEGORY_WIDTH = 19
KEYWORDS = re.compile(r" or kw:changeling|^is:spell | is:spell|\b(?:t|otag|kw|role|theme):(?:repeatable-)?")
CATEGORIES = {
    "t:creature": "Creatures",
    "is:spell mv<=2": "Costing 2 or less",
    "is:spell mv>=6": "Costing 6 or more",
}


def report(request: BrewRequest, result: BrewResult | SuggestionsResult) -> Report:
    if isinstance(result, SuggestionsResult):
        return _suggestions(result)
    brief, deck = result.workings, result.decks[0]
    blocks: list[Block] = [Text(_summary(result)), *_relaxed(result)]
    if result.bracket_warning:
        blocks.insert(0, Text(result.bracket_warning))
    if request.previous:
        blocks.append(Text(_changes(request.previous, deck.cards), "Changed:"))
    blocks += _contents(deck, brief, result.swaps)
    others = [f"Deck {at}: {_against(each, deck, brief)}" for at, each in enumerate(result.decks[1:], start=2)]
    blocks += [*([Bullets(others, "Alternatives")] if others else []), _ranges(result), *_pictures(deck, brief)]
    offers: list[FollowUp] = [*follow_ups.editing(request, result, deck)]
    offers += [_alternative(request, result, number) for number in range(2, len(result.decks) + 1)]
    offers += follow_ups.reasons(deck)
    exports = follow_ups.exports(request, result)
    notes = [note for note in result.notes if note != result.bracket_warning]
    return Report(_headline(deck, brief, result.swaps), blocks, notes, _files(deck, brief), offers, exports)


def _front(name: str | None) -> str:
    return clipped(front_face(name or "nothing"), 40)


def _held(deck: BuiltDeck, brief: Brief) -> list[tuple[Card, int]]:
    return [(card, copies) for name, copies in deck.cards.items() if (card := brief.pool.find(name))]


def _price(deck: BuiltDeck, brief: Brief) -> str:
    return brief.wallet.text(round(100 * deck.price))


def _headline(deck: BuiltDeck, brief: Brief, swaps: list[Swap] | None) -> str:
    names = " and ".join(map(_front, deck.commanders))
    if swaps is not None:
        cuts = sum(swap.into is None for swap in swaps)
        extra = f", and {plural(cuts, 'cut')} to make 100" * bool(cuts)
        return f"{names}: {plural(len(swaps) - cuts, 'swap')} for {_price(deck, brief)}{extra}."
    return f"{names}: 100 cards for {_price(deck, brief)}{' more' * bool(brief.wallet.owned)}."


def _summary(result: BrewResult) -> str:
    brief, deck = result.workings, result.decks[0]
    theme = f"Theme: {result.theme}{'' if brief.theme_asked else ', going by the commander'}." if result.theme else ""
    changers = plural(len(deck.game_changers), "Game Changer")
    held = (
        f"{changers}: {listed(map(_front, deck.game_changers), most=8)}" if deck.game_changers else "no Game Changers"
    )
    proof = "Proven the best score" if result.optimal else "The best score found in time, but unproven,"
    bracket = "Bracket unconfirmed" if result.bracket_warning else f"Bracket {result.bracket}"
    return f"{theme or 'No theme.'} {bracket}, with {held}. {proof} under these rules."


def _relaxed(result: BrewResult) -> list[Block]:
    items = [f"{clipped(each.rule, 80)}: {each.why}" for each in result.relaxed[:RELAXED_SHOWN]]
    if rest := result.relaxed[RELAXED_SHOWN:]:
        items.append(f"Also {listed((clipped(each.rule, 40) for each in rest), most=5)}.")
    return [Bullets(items, "Rules that gave way")] if items else []


def _contents(deck: BuiltDeck, brief: Brief, swaps: list[Swap] | None) -> list[Block]:
    """The swaps of an upgrade, or else the whole list."""
    wallet = brief.wallet
    costs = {name: wallet.cost(card, deck.cards.get(name, 1)) for name in deck.buy if (card := brief.pool.find(name))}
    if swaps is not None:
        items = [
            f"{_front(swap.out)} → {_front(swap.into)}"
            + (f" ({wallet.text(costs[swap.into])})" if swap.into in costs else "")
            for swap in swaps[:SWAPS_SHOWN]
        ]
        items += [f"and {len(swaps) - len(items)} more, in the files"] * (len(swaps) > len(items))
        return [Bullets(items, "Swaps, best first")] if items else [Text("No swap improves it within these limits.")]
    blocks: list[Block] = []
    for title, names in deck.roles.items():
        cards = [f"{deck.cards[name]} " * (deck.cards[name] > 1) + _front(name) for name in names]
        blocks.append(Text(" · ".join(cards), f"{title} ({sum(deck.cards[name] for name in names)}):"))
    dearest = [f"{_front(name)} {wallet.text(cost)}" for name, cost in Counter(costs).most_common(DEAREST) if cost]
    return blocks + ([Text(" · ".join(dearest), "Dearest:")] if dearest else [])


def _changes(before: Mapping[str, int], after: Mapping[str, int]) -> str:
    sides = {"In": Counter(after) - Counter(before), "Out": Counter(before) - Counter(after)}
    parts = []
    for word, cards in sides.items():
        names = [f"{copies} " * (copies > 1) + _front(name) for name, copies in cards.items()]
        more = f" and {len(names) - CHANGES_SHOWN} more" * (len(names) > CHANGES_SHOWN)
        parts += [f"{word}: {' · '.join(names[:CHANGES_SHOWN])}{more}."] * bool(names)
    return " ".join(parts) or "nothing."


def _against(deck: BuiltDeck, first: BuiltDeck, brief: Brief) -> str:
    behind = max(0, 1 - deck.score / first.score) if first.score else 0
    return f"{_price(deck, brief)}, {behind:.1%} lower score. {_changes(first.cards, deck.cards)}"


def _alternative(request: BrewRequest, result: BrewResult, number: int) -> Show:
    brief, deck = result.workings, result.decks[number - 1]
    swaps = swaps_from_upgrade({brief.pool.position[card.name]: n for card, n in _held(deck, brief)}, brief)
    blocks = [Text(_against(deck, result.decks[0], brief), "Against the first:"), *_contents(deck, brief, swaps)]
    blocks.append(Text(f"{listed(map(_front, deck.game_changers)) or 'None'}.", "Game Changers:"))
    offers = follow_ups.editing(request, result, deck)
    shown = Report(_headline(deck, brief, swaps), blocks, files=_files(deck, brief), follow_ups=offers)
    return Show(label=f"Deck {number}: {_price(deck, brief)}", menu="Choose an alternative", report=shown)


def _ranges(result: BrewResult) -> Table:
    titles = CATEGORIES | {f"role:{name}": role.title for name, role in roles().items()}
    rows = []
    for each in result.ranges[:RANGES_SHOWN]:
        bounds, _, query = each.rule.replace("exclude", "0", 1).partition(" ")
        title = titles.get(query) or KEYWORDS.sub("", query).capitalize() or query
        rows.append([clipped(title, CATEGORY_WIDTH), clipped(bounds, 7), str(each.count)])
    return Table(["Category", "Range", "Has"], rows)


def _pictures(deck: BuiltDeck, brief: Brief) -> list[Block]:
    images = [CardImage(card.image, card.name) for card in brief.commanders if card.image]
    return [*images, deck_chart(_held(deck, brief), identity_of(brief.commanders) or "C")]


def _files(deck: BuiltDeck, brief: Brief) -> list[File]:
    files = [File("deck.txt", follow_ups.deck_text(deck).encode(), "export")]
    if brief.wallet.owned and deck.buy:
        files.append(File("buy.txt", "".join(f"{n} {name}\n" for name, n in deck.buy.items()).encode()))
    return [*files, File("cards.csv", write_csv(_rows(deck, brief)), "csv")]


def _rows(deck: BuiltDeck, brief: Brief) -> Iterator[list[object]]:
    yield ["Count", "Name", "Role", "To buy", f"Price ({brief.wallet.currency})", "Why"]
    for title, names in {"Commander": deck.commanders, **deck.roles}.items():
        for name in names:
            each = brief.wallet.each(card) if (card := brief.pool.find(name)) else None
            price = "" if each is None else each / 100
            yield [deck.cards.get(name, 1), name, title, deck.buy.get(name, 0), price, deck.why.get(name, "")]


def _suggestions(result: SuggestionsResult) -> Report:
    cards, wallet = result.workings.cards, result.workings.wallet
    items = [
        f"{card.front_name}: {colours_name(card.identity)}"
        + f", {wallet.text(wallet.cost(card))}" * bool(wallet.cost(card))
        for card in cards
    ]
    asks = [Ask(label=card.front_name, changes={"commander": card.name}) for card in cards]
    return Report(f"Choose a commander for the {result.theme} theme.", [Bullets(items)], result.notes, follow_ups=asks)
