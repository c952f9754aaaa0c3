"""Check a deck against a format's rules. What the pool cannot tell is unchecked, and never taken for legal."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from core.cards.card import COLOUR_NAMES, COLOURS, Card, Legality
from core.cards.leaders import is_background
from core.cards.mana import in_order
from core.cards.names import front_face
from core.cards.pool import Pool, per_pool
from core.formats.commanders import CHOOSES_A_COLOUR, can_pair, identity_of, is_leader_type, leader_legality
from core.formats.companions import companions
from core.formats.format_rules import FormatRules
from core.reporting.wording import listed, plural

CARDS_NAMED = 4  # In one problem's sentence. Its `cards` has them all.


class ProblemKind(StrEnum):
    commander = "commander"
    size = "size"
    banned = "banned"
    not_legal = "not_legal"
    identity = "identity"
    copies = "copies"
    sideboard = "sideboard"
    companion = "companion"


class Problem(Struct, frozen=True):
    """A Problem is one way in which a deck breaks the rules. Its two phrases have no full stop."""

    kind: ProblemKind
    cards: Sequence[str]
    fault: str  # "Mana Crypt is banned"
    remedy: str  # "Replace it"


class Verdict(Struct, frozen=True):
    problems: list[Problem]
    unchecked: list[str]  # Cards that the pool lacks, or of which it does not know enough.

    @property
    def legal(self) -> bool | None:
        """This is None when no problem was found but some card could not be checked."""
        if self.problems:
            return False
        return None if self.unchecked else True


def check_deck(
    pool: Pool,
    rules: FormatRules,
    main: Mapping[str, int],
    side: Mapping[str, int] | None = None,
    commanders: Sequence[str] = (),
    companion: str = "",
) -> Verdict:
    """Check a deck whose cards go by the pool's names. A commander is not also in `main`; a companion may be in `side`.

    A format with commanders has no sideboard, so there the cards in `side` are no part of the deck. In any other
    format, commanders count as cards of the main deck.
    """
    check = DeckCheck(pool, rules, main, side or {}, commanders, companion)
    problems = [
        *check.command_zone(),
        *check.size(),
        *check.card_legality(),
        *check.colour_identity(),
        *check.copies(),
        *check.sideboard(),
        *check.companion_condition(),
    ]
    return Verdict(problems, list(dict.fromkeys(check.unchecked)))


def deck_identity(commanders: Sequence[Card], cards: Sequence[Card]) -> str:
    """Return the commanders' colour identity. One that chooses its colour takes whichever suits the cards best."""
    printed = identity_of(commanders)
    choices = sum(CHOOSES_A_COLOUR in card.text for card in commanders)
    options = (in_order(printed + "".join(chosen)) for chosen in combinations(COLOURS, min(choices, len(COLOURS))))
    return min(options, key=lambda identity: (len(_outside(identity, cards)), len(identity)))


class Allowed(NamedTuple):
    card: Card
    legality: Legality
    copies: int | None


class AllowedByName(dict[str, Allowed]):
    """This works out what a format allows of a card when first asked, since an event's lists repeat their cards."""

    def __init__(self, pool: Pool, rules: FormatRules) -> None:
        self._pool, self._rules = pool, rules

    def __missing__(self, name: str) -> Allowed:
        card = self._pool.cards[self._pool.position[name]]
        self[name] = Allowed(card, self._rules.legality(card), self._rules.most_copies(card))
        return self[name]


_allowed = per_pool(AllowedByName)


class DeckCheck:
    """Each rule has one method, which yields its problems and adds to `unchecked` what it cannot tell."""

    def __init__(
        self,
        pool: Pool,
        rules: FormatRules,
        main: Mapping[str, int],
        side: Mapping[str, int],
        commanders: Sequence[str],
        companion: str,
    ) -> None:
        self.pool, self.rules, self.companion = pool, rules, companion
        self.commanders = commanders if rules.has_commanders else ()
        self.starting = Counter(main)
        self.starting.update(commanders)
        self.side = Counter(None if rules.has_commanders else side)
        if companion:
            self.side.setdefault(companion, 1)
        self.counts = self.starting.copy()
        self.counts.update(self.side)
        self.allowed = _allowed(pool, rules)
        self.cards = {name: self.allowed[name].card for name in self.counts if name in pool.position}
        self.unchecked = [name for name in self.counts if name not in self.cards]
        self.leaders = [self.cards[name] for name in self.commanders if name in self.cards]

    def command_zone(self) -> Iterator[Problem]:
        kind, names = ProblemKind.commander, self.commanders
        if self.rules.has_commanders and not names:
            yield Problem(kind, [], "No commander", "Put it under a line that says Commander")
        elif len(names) > self.rules.most_commanders:
            yield Problem(kind, names, f"{_named_are(names)} too many commanders", "Keep one, or two partners")
        elif unfit := [problem for card in self.leaders for problem in self._leader(card)]:
            yield from unfit
        elif len(names) == 1 and self.leaders and is_background(self.leaders[0]) and not self.leaders[0].power:
            yield Problem(
                kind, names, f"{_named(names)} cannot lead alone", "Add a commander that chooses a Background"
            )
        elif len(self.leaders) == 2 and not can_pair(*self.leaders):
            if self._lacks_text(*self.leaders):
                self.unchecked += names
            else:
                yield Problem(kind, names, f"{_named(names)} cannot lead together", "Keep one as the commander")

    def _leader(self, card: Card) -> Iterator[Problem]:
        fits = is_leader_type(card, self.rules)
        if fits is None or (not fits and "Planeswalker" in card.front_type and self._lacks_text(card)):
            self.unchecked.append(card.name)
        elif not fits:
            fault = f"{card.front_name} cannot be a commander"
            yield Problem(ProblemKind.commander, [card.name], fault, f"Choose {self.rules.leaders.value}")
        elif leader_legality(card, self.rules) is Legality.restricted:
            fault = f"{card.front_name} is banned as a commander"
            yield Problem(ProblemKind.commander, [card.name], fault, "Choose another; it may stay in the deck")

    def size(self) -> Iterator[Problem]:
        size, wanted = self.starting.total(), self.rules.deck_size
        if size < wanted:
            yield Problem(ProblemKind.size, [], f"Only {plural(size, 'card')}", f"Add {wanted - size} to make {wanted}")
        elif size > wanted and self.rules.has_commanders:
            yield Problem(ProblemKind.size, [], plural(size, "card"), f"Cut {size - wanted:,} to make {wanted}")

    def card_legality(self) -> Iterator[Problem]:
        found = defaultdict(list)
        for name in self.cards:
            legality = self.allowed[name].legality
            if name in self.commanders:
                legality = leader_legality(self.cards[name], self.rules)
            if legality != "legal":
                found[legality].append(name)
        self.unchecked += found[Legality.unknown]
        if names := found[Legality.banned]:
            yield Problem(ProblemKind.banned, names, f"{_named_are(names)} banned", _replace(names))
        if names := found[Legality.not_legal]:
            yield Problem(
                ProblemKind.not_legal, names, f"{_named_are(names)} not legal in {self.rules.title}", _replace(names)
            )

    def colour_identity(self) -> Iterator[Problem]:
        if not self.leaders or len(self.leaders) < len(self.commanders):
            return
        cards = list(self.cards.values())
        identity = deck_identity(self.leaders, cards)
        outside = _outside(identity, cards)
        if not identity and self.rules.basics_for_colourless:
            basics = [card for card in outside if card.is_basic]
            kept = max(basics, key=lambda card: self.counts[card.name], default=None)
            outside = [card for card in outside if not (kept and card.is_basic and card.identity == kept.identity)]
        if names := [card.name for card in outside]:
            colours = listed(COLOUR_NAMES[colour] for colour in identity or "C")
            fault = f"{_named_are(names)} outside the commander's colours"
            yield Problem(ProblemKind.identity, names, fault, f"{_replace(names)}; the deck is {colours}")

    def copies(self) -> Iterator[Problem]:
        over = {name: most for name in self.cards if (most := self.allowed[name].copies) and self.counts[name] > most}
        if not over:
            return
        counted = listed((f"{front_face(name)} ({self.counts[name]:,})" for name in over), most=CARDS_NAMED)
        limits = set(over.values())
        remedy = (
            f"Keep {min(limits)}" if len(limits) == 1 else f"Keep {listed(map(str, over.values()), most=CARDS_NAMED)}"
        )
        if len(over) > len(limits) == 1:
            remedy += " of each"
        if any(name in self.side for name in over):
            remedy += ", counting the companion" if self.rules.has_commanders else ", counting the sideboard"
        yield Problem(ProblemKind.copies, list(over), f"Too many copies of {counted}", remedy)

    def sideboard(self) -> Iterator[Problem]:
        size, most = self.side.total(), self.rules.sideboard_size
        if most and size > most:
            yield Problem(
                ProblemKind.sideboard, [], f"{size:,} cards in the sideboard", f"Cut {size - most:,} to make {most}"
            )

    def companion_condition(self) -> Iterator[Problem]:
        if self.companion not in self.cards:
            return
        kind, name, short_name = ProblemKind.companion, self.companion, self.companion.partition(",")[0]
        companion = companions().get(name)
        if companion is None and "Companion" not in self.cards[name].keywords:
            yield Problem(kind, [name], f"{front_face(name)} is not a companion", "Take it from under Companion")
        elif companion is None or (companion.needs_text and self.pool.starter):
            self.unchecked.append(name)
        elif name in self.rules.banned_companions:
            yield Problem(kind, [name], f"{short_name} is banned as a companion", "Play it in the deck instead")
        elif companion.extra_cards and self.rules.has_commanders:
            yield Problem(
                kind, [name], f"{short_name} needs a larger deck than is allowed", "Play it in the deck instead"
            )
        elif companion.extra_cards:
            wanted = self.rules.deck_size + companion.extra_cards
            if (short := wanted - self.starting.total()) > 0:
                yield Problem(kind, [name], f"{short_name} needs {wanted} cards", f"Add {short}, or drop the companion")
        elif names := companion.broken_by(
            {each: n for each, n in self.starting.items() if each in self.cards}, self.pool
        ):
            remedy = f"{_replace(names)}; {short_name} asks for {companion.condition}"
            yield Problem(kind, names, f"{_named_are(names)} against {short_name}'s condition", remedy)

    def _lacks_text(self, *cards: Card) -> bool:
        """Tell whether some card's abilities are unknown, as those of most starter cards are."""
        return self.pool.starter and not all(card.text for card in cards)


def _outside(identity: str, cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if not set(card.identity) <= set(identity)]


def _named(names: Sequence[str]) -> str:
    return listed(map(front_face, names), most=CARDS_NAMED)


def _named_are(names: Sequence[str]) -> str:
    return f"{_named(names)} {'is' if len(names) == 1 else 'are'}"


def _replace(names: Sequence[str]) -> str:
    return "Replace it" if len(names) == 1 else "Replace them"
