"""List a deck's combos, and those that it nearly has, each linked to its page at Commander Spellbook."""

from collections.abc import Iterable, Sequence

from core.cards.combos import CREDIT, Combo, NearCombo
from core.cards.names import front_face
from core.reporting.report import Bullets, Link
from core.reporting.wording import listed, plural
from core.tools.deck.result import CheckedList

MOST_IN_DETAILS = 6


def summary_lists(deck: CheckedList, most: int) -> list[Bullets]:
    """Return up to `most` of the deck's combos, and fill the places that are left with combos that it nearly has."""
    combos, near = deck.combos or [], deck.near_combos or []
    shown = combos[: most - 1] if near and most > 1 else combos[:most]
    lists = [
        Bullets([_link(combo, 1) for combo in shown], _title(combos, shown)),
        Bullets(
            [_near_link(each) for each in near[: most - len(shown)]],
            "One card short of a combo" if shown else f"One card short of a combo on {CREDIT}",
        ),
    ]
    return [each for each in lists if each.items]


def detail_lists(deck: CheckedList) -> list[Bullets]:
    combos = deck.combos or []
    shown = combos[:MOST_IN_DETAILS]
    possible = (deck.possible_combos or [])[: MOST_IN_DETAILS // 2]
    lists = [
        Bullets([_with_setup(_link(combo, 2), combo) for combo in shown], _title(combos, shown)),
        Bullets([_link(combo, 1) for combo in possible], "Combos if the deck also has the kind of card in brackets"),
        Bullets(
            [_near_link(each) for each in deck.near_combos or ()],
            f"The most played on {CREDIT} that are one card away",
        ),
    ]
    return [each for each in lists if each.items]


def every_combo_text(combos: Iterable[Combo]) -> str:
    links = (_with_setup(_link(combo, len(combo.produces)), combo) for combo in combos)
    return f"Combos from {CREDIT}\n\n" + "".join(f"{link.text}\n{link.url}\n\n" for link in links)


def _title(combos: Sequence[Combo], shown: Sequence[Combo]) -> str:
    title = f"{plural(len(combos), 'combo')} on {CREDIT}"
    return f"{title}, including" if len(shown) < len(combos) else title


def _link(combo: Combo, results: int) -> Link:
    cards = " + ".join([*map(front_face, combo.cards), *(f"({kind})" for kind in combo.requires)])
    return Link(cards + _outcome(combo, results), combo.url)


def _with_setup(link: Link, combo: Combo) -> Link:
    return Link(f"{link.text} (needs setting up)", link.url) if combo.needs_setup else link


def _near_link(near: NearCombo) -> Link:
    missing, combo = near.missing, near.combo
    held = " + ".join(front_face(card) for card in combo.cards if card != missing)
    return Link(f"Add {front_face(missing)} to {held}{_outcome(combo, 1)}", combo.url)


def _outcome(combo: Combo, most: int) -> str:
    results = listed(result[0].lower() + result[1:] for result in combo.produces[:most])
    return f": {results}" if results else ""
