"""/mull's speed, its agreement with players, how much of Modern it plays, and how often it doubts.

    python -m tests.bench.mull [speed] [agreement] [coverage] [doubt]

The first release answers the same hands in turn with this code. Times are CPU seconds.
"""

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter

import numpy as np

from core.context import Context
from core.dispatch import solve
from core.requests import Format, MulliganRule, MullRequest, Seat, Source
from core.tools.mull.effects.effect_types import GameZone, Script
from core.tools.mull.effects.script import read_card
from core.tools.mull.engines import judge_hand
from core.tools.mull.game.hand import count_lands
from core.tools.mull.reading.situation import read_situation
from tests.bench.fields import commander_decks, hand_from, tournament_lines
from tests.bench.timing import FIRST_RELEASE, checked_out, spread, timed
from tests.shared_data import PROJECT, SHARED, full_data_folder

# This runs in either checkout, so it uses only what both have. It answers each line with its seconds.
TIMER = """
import json, pathlib, sys, time
from core.context import Context
from core.dispatch import describe, solve
from core.requests import MullRequest, Source
for line in sys.stdin:
    hand, deck, mulligans = json.loads(line)
    request = MullRequest(hand=hand, deck=Source.of(deck), mulligans=mulligans)
    start = time.process_time()
    describe(request, solve(request, Context(pathlib.Path(sys.argv[1]))))
    print(time.process_time() - start, flush=True)
"""
# Scryfall Tagger's contributors and Scryfall's keywords say which cards do these things, and the reader uses neither.
TAGS = (
    "draw",
    "impulse",
    "impulsive-draw",
    "tutor",
    "ramp",
    "mana-producer",
    "ritual",
    "cost-reducer",
    "discount-self",
)
KEYWORDS = {"Affinity", "Improvise", "Convoke", "Delve", "Evoke", "Cycling", "Landcycling", "Typecycling"}


def start_timer(checkout, data):
    return subprocess.Popen(
        [sys.executable, "-c", TIMER, str(data)],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def ask(timer, *question):
    print(json.dumps(question), file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def with_lists(timers):
    dice = random.Random(1)
    for title, lines in (("Modern", tournament_lines(41)), ("Commander", commander_decks(21))):
        questions = [(hand_from(line, dice), line.decode(), at % 2) for at, line in enumerate(lines)]
        ours, theirs = np.array([[ask(timer, *question) for timer in timers] for question in questions][1:]).T
        print(f"{title} lists: {spread(ours)}")
        median, p95 = np.percentile(ours, (50, 95)) / np.percentile(theirs, (50, 95))
        print(f"  At {FIRST_RELEASE}: {spread(theirs)}. Ours is {median:.2f} of its median, and {p95:.2f} of its p95")


def speed(data):
    with tempfile.TemporaryDirectory() as folder:
        timers = [start_timer(checkout, data) for checkout in (PROJECT, checked_out(FIRST_RELEASE, folder))]
        with_lists(timers)
        for timer in timers:
            timer.communicate()
    for format in Format:
        requests = [MullRequest(hand=f"{lands} lands", format=format) for lands in range(6)]
        first, *again = (timed(solve, request, Context(data))[0] for request in requests)
        print(f"Counts, {format}: {first:.2f} s, then {1000 * np.mean(again):.1f} ms")


def agreement(data):
    agreed = {}
    for path in sorted((SHARED / "hands").glob("*.jsonl.gz")):
        rows = agreed[path.name.partition(".")[0]] = []
        for labelled in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            request = MullRequest(
                hand="; ".join(labelled["hand"]),
                deck=Source.of("\n".join(f"{copies} {name}" for name, copies in labelled["deck"].items())),
                seat=Seat.play if labelled["on_play"] else Seat.draw,
                rule=MulliganRule(labelled["rule"]),
            )
            deck, rules, goal, hand, mulligans = read_situation(request, Context(data))
            keeps = (judge_hand(hand, goal, deck, rules, mulligans).should_keep, 2 <= count_lands(hand) <= 5)
            rows.append([keep == labelled["kept"] for keep in keeps])
    agreed["all"] = [row for rows in agreed.values() for row in rows]
    for name, rows in agreed.items():
        ours, rule = np.mean(rows, axis=0)
        print(f"Agreement on {len(rows):,} sevens, {name}: {ours:.1%}; keeping 2-5 lands {rule:.1%}")


def does_something(card):
    """Whether the simulator does more with the card than pay its printed cost. Paying life for mana counts."""
    script = read_card(card)
    has_more = vars(script) | {"plays": [], "unread": [], "needs_target": False} != vars(Script())
    plays = [play for play in script.plays if play.effects or play.discounts or play.gives_up]
    return (
        has_more or bool(plays) or "/P}" in card.cost or sum(play.source is GameZone.HAND for play in script.plays) > 1
    )


def coverage(data):
    pool, copies = Context(data).cards, Counter()
    for line in tournament_lines():
        copies.update(json.loads(line)["main"])
    tagged = {pool.cards[place] for tag in TAGS for place in pool.tagged(tag)}
    cards = Counter()
    for name, count in copies.items():
        if (card := pool.find(name)) and not card.is_land and (card in tagged or KEYWORDS & set(card.keywords)):
            cards[card] += count
    in_part = {card for card in cards if does_something(card)}
    in_full = {card for card in in_part if not read_card(card).unread}
    shares = [sum(cards[card] for card in played) / cards.total() for played in (in_full, in_part)]
    print(f"Of {cards.total():,} copies that draw, search, make mana or cost less: {shares[0]:.1%} are played with")
    print(f"  nothing that matters left out, and {shares[1]:.1%} at least in part. The most common of the others:")
    print("  " + "; ".join([f"{card.front_name} {n}" for card, n in cards.most_common() if card not in in_full][:25]))


def doubt(data):
    dice = random.Random(2)
    requests = [MullRequest(hand=hand_from(line, dice), deck=Source("", line)) for line in tournament_lines(150)]
    results = [solve(request, Context(data)) for request in requests]
    print(f"Of {len(results)} random Modern sevens, {np.mean([not each.sure for each in results]):.1%} get 'probably'")
    print(f"  and {np.mean([each.verdict == 'keep' for each in results]):.0%} are kept")
    print(f"  Plans: {dict(Counter(each.plan.name for each in results if each.plan))}")
    errors = [each.standard_error for each in results if each.close and not each.plan]
    print(f"  Standard error of a close curve verdict: median {np.median(errors):.2f}")


def main(names):
    sections = {section.__name__: section for section in (speed, agreement, coverage, doubt)}
    data = full_data_folder()
    for name in names or sections:
        sections[name](data)


if __name__ == "__main__":
    main(sys.argv[1:])
