"""This module reads a user's names for archetypes, a rule a line.

"Burn: Lightning Bolt, Lava Spike" names every list that holds those cards.
"Energy = Boros Energy + Mardu Energy" renames archetypes, and merges them.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from core import limits
from core.cards.matching import Fit, did_you_mean, fitting_names
from core.cards.names import name_key
from core.cards.pool import Pool
from core.decklists.decklist import Decklist, one_line
from core.errors import InputError, LimitError, quoted
from core.files.text import decode_text, split_lines
from core.metagame.names.known import card_key
from core.reporting.result import Doubt
from core.reporting.wording import listed
from core.requests import Source
from core.requests.lists import EXAMPLE_NAMES

RULE = re.compile(r"([^:=]+)([:=])(.+)")
MOST_PARTS = 4  # Commas part a card's name into no more pieces than this.
MOST_KEY_CARDS = 20


class NameRule(NamedTuple):
    """A rule gives its name to the lists that hold all its cards or, if it has none, to the archetypes in `old`."""

    name: str
    cards: tuple[str, ...] = ()
    old: str = ""  # As typed, since an archetype's own name may hold a comma or a plus.
    typed: bool = True  # A server's saved rule may be for another format, so it is no fault if it fits nothing.

    def __str__(self) -> str:
        return f"{self.name}: {', '.join(self.cards)}" if self.cards else f"{self.name} = {self.old}"

    def renames(self, archetype: str) -> bool:
        """Tell whether the archetype is among the old names."""
        name = re.escape(name_key(archetype.replace(",", "+")))
        return bool(self.old and re.search(rf"(?:^|\+) ?{name} ?(?:\+|$)", name_key(self.old.replace(",", "+"))))


def read_rules(
    typed: str | None, saved: Source | None, lists: Sequence[Decklist], pool: Pool, notes: list[str]
) -> list[NameRule]:
    """Return the typed rules, then the saved ones. Cards have the spelling that they have in the lists."""
    lines = [(line, True) for line in _lines(typed or "")]
    lines += [(line, False) for line in _lines(decode_text(saved))] if saved else []
    if not lines:
        return []
    played = {card_key(name): name for name in set().union(*(each.cards() for each in lists))}
    rules: dict[str, NameRule] = {}
    for line, is_typed in lines:
        rule = _read_rule(line, played, pool, notes if is_typed else None)
        rules.setdefault(str(rule), rule._replace(typed=is_typed))
    if len(rules) > limits.NAME_RULES:
        raise _too_many_rules()
    return list(rules.values())


def typed_rules_text(rules: Sequence[NameRule]) -> str:
    """Write all the rules so that they read back the same, or nothing if the server has them all already."""
    if not any(rule.typed for rule in rules):
        return ""
    return "# Names for archetypes\n" + "".join(f"{rule}\n" for rule in rules)


def names_by_cards(lists: Sequence[Decklist], rules: Sequence[NameRule], notes: list[str]) -> dict[int, str]:
    """Return the name of each list that a rule fits. Sideboards count for a card that no main deck plays."""
    wanted = {card for rule in rules for card in rule.cards}
    if not wanted:
        return {}
    in_deck: dict[str, set[int]] = {card: set() for card in wanted}
    in_side: dict[str, set[int]] = {card: set() for card in wanted}
    for number, each in enumerate(lists):
        for card in wanted.intersection([*each.main, *each.commanders]):
            in_deck[card].add(number)
        for card in wanted.intersection(each.side):
            in_side[card].add(number)

    names: dict[int, str] = {}
    for rule in rules:
        if not rule.cards:
            continue
        holders = set.intersection(*(in_deck[card] or in_side[card] for card in rule.cards))
        if rule.typed and not holders:
            notes.append(Doubt(f"No list holds {listed(rule.cards, most=4)}, so none is named {rule.name}."))
        elif rule.typed and holders <= names.keys():
            notes.append(f"Every list that fits {rule.name} fits an earlier name.")
        names = dict.fromkeys(holders, rule.name) | names
    return names


def new_names(archetypes: Collection[str], rules: Sequence[NameRule], notes: list[str]) -> dict[str, str]:
    """Return the new name of each archetype that a rule renames."""
    renamed: dict[str, str] = {}
    for rule in rules:
        if not rule.old:
            continue
        found = [name for name in archetypes if rule.renames(name)]
        renamed = dict.fromkeys(found, rule.name) | renamed
        parts = [part.strip() for part in re.split("[,+]", rule.old)]
        missing = [part for part in parts if not any(name_key(part) in name_key(name) for name in found)]
        if rule.typed and missing:
            hint = did_you_mean(missing[0], archetypes)
            notes.append(Doubt(f"No archetype is called {quoted(missing[0])}, so it was not renamed. {hint}".strip()))
    return renamed


def _lines(text: str) -> list[str]:
    lines = [line.strip(" \t;") for line in split_lines(text)]
    lines = [line for line in lines if line and not line.startswith("#")]
    if len(lines) > limits.NAME_RULES:
        raise _too_many_rules()
    return lines


def _too_many_rules() -> LimitError:
    return LimitError(f"That is more than the limit of {limits.NAME_RULES} names, typed and saved together.")


def _read_rule(line: str, played: Mapping[str, str], pool: Pool, notes: list[str] | None) -> NameRule:
    """Read one line. A saved one comes with no `notes`, and its cards are taken as they stand."""
    parts = RULE.fullmatch(one_line(line, 1_000))
    if not parts or not parts[1].strip() or not parts[3].strip(" ,+"):
        raise InputError(
            f"{quoted(line)} is not a name with its cards. Write, for example: {EXAMPLE_NAMES}. "
            "To rename or merge: Energy = Boros Energy + Mardu Energy"
        )
    name, rest = one_line(parts[1], limits.NAME_CHARACTERS), parts[3].strip()
    pieces = [piece.strip() for piece in re.split(r",| \+ ", rest) if piece.strip()]
    if parts[2] == "=":
        return NameRule(name, old=rest)
    if len(pieces) > MOST_KEY_CARDS:
        raise LimitError(f"{quoted(name)} has more than the limit of {MOST_KEY_CARDS} cards. Two or three will do.")
    cards = []
    while pieces:
        # "Ragavan, Nimble Pilferer" is one card, so the longest run of pieces that names one comes first.
        for count in range(min(MOST_PARTS, len(pieces)), 0, -1):
            if card := _exact_card(", ".join(pieces[:count]), played, pool):
                break
        cards.append(card or (pieces[0] if notes is None else _meant_card(pieces[0], name, played, pool, notes)))
        del pieces[:count]
    return NameRule(name, tuple(dict.fromkeys(cards)))


def _exact_card(written: str, played: Mapping[str, str], pool: Pool) -> str:
    card = pool.find(written)
    return card.name if card else played.get(card_key(written), "")


def _meant_card(written: str, rule_name: str, played: Mapping[str, str], pool: Pool, notes: list[str]) -> str:
    """Return the one card in the lists that a short or misspelt name fits."""
    fitting = sorted(fitting_names(written, played.values(), Fit.typo))
    if len(fitting) == 1:
        notes.append(f"Read {quoted(written)} as {fitting[0]}.")
        return fitting[0]
    if fitting:
        raise InputError(f"{quoted(written)} could be {listed(fitting, 'or', most=4)}. Give the card's whole name.")
    if pool.starter:
        return written
    hint = did_you_mean(written, played.values()) or f"To rename an archetype, write: {rule_name} = {written}"
    raise InputError(f"{quoted(written)}, in the name {quoted(rule_name)}, is not a card. {hint}")
