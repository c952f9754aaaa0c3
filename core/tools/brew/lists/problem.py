"""State the problem of building a deck from lists. It goes through the same model as a commander's."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.cards.card import Legality
from core.cards.search.card_set import CardSet
from core.tools.brew.lists.copy_scores import CopyScores, copy_scores, with_edits, with_owned_lifted
from core.tools.brew.lists.kept_core import core_to_keep
from core.tools.brew.lists.kinds import MANA, lists_file, needing
from core.tools.brew.lists.mana_ranges import kept_sources, mana_guards, mana_ranges
from core.tools.brew.lists.ranges import spell_guards, spell_ranges
from core.tools.brew.lists.substitutes import main_substitutes, side_substitutes
from core.tools.brew.lists.target_deck import TargetDeck
from core.tools.brew.problem.deck_problem import DeckProblem, apply_score_edits, upgrade_defaults
from core.tools.brew.problem.defaults import Defaults, drop_overridden, widen_to_fit
from core.tools.brew.problem.game_plan import GamePlan
from core.tools.brew.reading.specification import Specification, cards_that_are
from core.tools.brew.reading.starting_deck import StartingDeck
from core.tools.brew.rules.parser import built_in_reader
from core.tools.brew.rules.statements import LARGEST_DECK, Boards, Range, included_cards
from core.tools.brew.solver.program import Reals

AROUND_COST = 50
SUBSTITUTES = 60  # For each board, the best are scored copy by copy.
IN_THE_SIDEBOARD = 0.01  # The score of a card that is there only for a rule, or that the deck came with.


@dataclass(frozen=True, kw_only=True)
class ListProblem(DeckProblem):
    """This takes from the lists what a commander would otherwise settle: the colours, and the cards to choose among."""

    target: TargetDeck
    deck_colours: str
    candidates: CardSet
    side_places: int

    @property
    def colours(self) -> str:
        return self.deck_colours

    @property
    def playable(self) -> CardSet:
        return self.candidates

    @property
    def side_size(self) -> int:
        return max(self.side_places - sum(self.lacking_side.values()) - bool(self.companion), 0)

    @property
    def lacking(self) -> dict[str, int]:
        return super().lacking if self.start else self._affordable(self.target.profile.lacking(in_sideboard=False))

    @property
    def lacking_side(self) -> dict[str, int]:
        return super().lacking_side if self.start else self._affordable(self.target.profile.lacking(in_sideboard=True))

    def _affordable(self, cards: Mapping[str, int]) -> dict[str, int]:
        """Leave out, under a budget, what has to be bought, since a card that the pool lacks has no price."""
        return dict(cards if self.wallet.budget is None else Counter(cards) & Counter(self.wallet.owned))


def state_list_problem(asked: Specification, target: TargetDeck) -> ListProblem:
    """Score each copy by the deck's lists, and add the defaults that the user's rules leave room for."""
    pool, profile, size = asked.pool, target.profile, len(asked.pool.cards)
    user_ranges = [*_around_rules(asked, target), *_user_ranges(asked)]
    named = included_cards(user_ranges)
    colours = _colours(asked, target, named)
    held = CardSet.of([*asked.start.cards, *_side_of(asked.start).cards] if asked.start else ())

    allowed = _allowed(asked, target, named | held)
    substitutes = main_substitutes(profile, colours) * allowed.flags(size)
    candidates = (CardSet.where(substitutes > 0) | profile.both.cards | named | held) & allowed

    scored = (profile.main.cards | _best(asked, substitutes) | held) & allowed
    main = copy_scores(asked, profile.main, profile.field.main, substitutes, scored)
    side = _side_scores(asked, target, colours, allowed, user_ranges)
    scores = substitutes.copy()
    scores[list(main)] = [each[0] for each in main.values()]
    if asked.request.collection and asked.wallet.budget is None and not asked.upgrade:
        main, side = with_owned_lifted(main, asked), with_owned_lifted(side, asked)

    defaults = _defaults(asked, target, colours, candidates)
    # To include a card is no reason to play fewer of it than the core has.
    overriding = [rule for rule in user_ranges if rule.named is None or rule.most < LARGEST_DECK]
    overriding = [rule for rule in overriding if Boards.main in rule.boards]
    has_sideboard = _side_of(asked.start).size if asked.start else profile.side.positions
    return ListProblem(
        **vars(asked),
        scores=apply_score_edits(scores, asked.user_rules),
        user_ranges=user_ranges,
        defaults=Defaults(
            drop_overridden(defaults.shown, overriding, pool), drop_overridden(defaults.guards, overriding, pool)
        ),
        theme=None,
        plan=GamePlan(pool, [], "", list(target.core)),
        copy_scores=with_edits(main, asked.user_rules),
        side_scores=with_edits(side, asked.user_rules),
        target=target,
        deck_colours=colours,
        candidates=candidates | CardSet.of(side),
        side_places=_side_places(asked) if has_sideboard else 0,
    )


def _allowed(asked: Specification, target: TargetDeck, chosen: CardSet) -> CardSet:
    """Return the cards that may be played. One of unknown legality needs the word of the lists or the player."""
    pool, rules = asked.pool, asked.format_rules
    vouched_for = cards_that_are(pool, rules, Legality.unknown) & (target.profile.field.played | chosen)
    companion = CardSet.of(pool.position[card.name] for card in asked.leaders)
    legal = cards_that_are(pool, rules, Legality.legal) | vouched_for
    return legal - companion - (_needless_snow(asked, target) - chosen)


def _needless_snow(asked: Specification, target: TargetDeck) -> CardSet:
    """Return the snow basics if they would cost the player something, in a deck with no use for snow."""
    cards = built_in_reader(asked.pool).cards
    is_counting = asked.wallet.budget is not None or asked.request.collection or asked.pays_in_wildcards
    has_use = cards(lists_file().kinds.uses_snow).count_in(target.profile.usual)
    return cards("t:basic t:snow") if is_counting and not has_use else CardSet()


def _side_of(start: StartingDeck) -> StartingDeck:
    assert start.side is not None
    return start.side


def _side_places(asked: Specification) -> int:
    """Count the sideboard's places. Swaps are too few to spend on filling a short one."""
    most = asked.format_rules.sideboard_size or 0
    return min(_side_of(asked.start).size, most) if asked.start else most


def _user_ranges(asked: Specification) -> Iterator[Range]:
    """Yield the user's ranges. A ban, or a cap on one card, holds for the sideboard too."""
    for rule in asked.user_rules:
        if isinstance(rule, Range):
            if rule.least and rule.when is None and len(rule.cards) == 1:  # To count a card is to include it.
                rule = replace(rule, named=rule.cards.positions()[0])
            is_ban = rule.when is None and (rule.most == 0 or (not rule.least and len(rule.cards) == 1))
            yield replace(rule, boards=Boards.both) if is_ban and rule.boards is Boards.main else rule


def _around_rules(asked: Specification, target: TargetDeck) -> Iterator[Range]:
    """Yield a rule for the copies of each card to build around, which may give way. Skip any since ruled out."""
    for at, copies in target.around.cards.items():
        if at not in asked.unwanted:
            name, boards = asked.pool.cards[at].name, Boards.main if at in target.core else Boards.both
            text = f"around {copies} {name}" if copies else f"around {name}"
            rule = Range(text=text, body=text, query=name, cards=CardSet.of([at]), least=copies or 1, named=at)
            yield replace(rule, cost=AROUND_COST, boards=boards)


def _colours(asked: Specification, target: TargetDeck, named: CardSet) -> str:
    """Return the lists' colours, and those of any card that the player adds and that no such list plays."""
    added = named - target.profile.both.cards
    colours = [each for each in MANA if each in target.profile.colours or needing(asked.pool, each) & added]
    return "".join(colours)


def _best(asked: Specification, scores: Reals) -> CardSet:
    """Return the best scored cards, and the best of those that are owned, are cheap, or help with a rule."""
    prices = asked.wallet.prices(asked.pool)
    tiers = [scores, scores * (prices == 0)]
    if asked.wallet.budget is not None:
        tiers.append(scores * (prices <= asked.wallet.budget / asked.format_rules.deck_size))
        tiers.append(scores / (1 + np.nan_to_num(prices, nan=np.inf)))
    for rule in asked.user_rules:
        if isinstance(rule, Range) and rule.named is None:
            tiers.append(scores * (rule.cards.flags(len(scores)) == bool(rule.least)))
    best = CardSet()
    for tier in tiers:
        played = np.flatnonzero(tier)
        best |= CardSet.of(played[np.argsort(-tier[played], kind="stable")[:SUBSTITUTES]].tolist())
    return best


def _side_scores(
    asked: Specification, target: TargetDeck, colours: str, allowed: CardSet, rules: list[Range]
) -> CopyScores:
    profile = target.profile
    substitutes = side_substitutes(profile, colours) * allowed.flags(len(asked.pool.cards))
    wanted = [rule.named for rule in rules if rule.named is not None and rule.least and Boards.side in rule.boards]
    wanted += _side_of(asked.start).cards if asked.start else ()
    substitutes[wanted] = np.maximum(substitutes[wanted], IN_THE_SIDEBOARD)
    cards = (profile.side.cards | _best(asked, substitutes) | CardSet.of(wanted)) & allowed
    scores = copy_scores(asked, profile.side, profile.field.side, substitutes, cards)
    return {at: each[each > 0] for at, each in scores.items()}


def _defaults(asked: Specification, target: TargetDeck, colours: str, candidates: CardSet) -> Defaults:
    """Return the lists' ranges. A deck that the player starts from need only get no further from them."""
    pool, profile = asked.pool, target.profile
    shown = [*mana_ranges(profile, colours), *spell_ranges(profile)]
    guards = [
        *spell_guards(profile, core_to_keep(asked, target, candidates)),
        *mana_guards(profile, colours, candidates),
    ]
    if asked.start is None:
        return Defaults(shown, guards)
    side = _side_of(asked.start)
    held, side_before = CardSet.of([*asked.start.cards, *side.cards]), Counter(side.cards) + Counter(side.dropped)
    plain = [rule for rule in guards if rule.when is None]
    main = upgrade_defaults(
        Defaults(shown, [each for each in plain if each.boards is Boards.main]), asked.start, pool, []
    )
    needs = [replace(rule, when=rule.when - held) for rule in guards if rule.when is not None]
    in_side = [widen_to_fit(rule, side_before) for rule in plain if rule.boards is Boards.side]
    return Defaults(main.shown, [*main.guards, *in_side, *needs, *kept_sources(profile, asked.start.cards)])
