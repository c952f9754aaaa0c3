"""This module makes the buttons and menus by which a player tells the bans and results of a match."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec

from core.reporting.report import Ask
from core.reporting.wording import listed
from core.requests.game3 import MatchStep, StepKind
from core.tools.game3.reply.phone_layout import short_name
from core.tools.game3.result import Game3Workings

MENU_CHOICES = 25


def offers(workings: Game3Workings) -> Iterator[Ask]:
    """Offer each thing that can happen next, in a menu for each kind that has several, and a way back."""
    position = workings.position

    def ask(label: str, steps: Sequence[MatchStep], menu: str = "") -> Ask:
        changes = {"steps": msgspec.to_builtins(steps), "seed": workings.seed, "previous": None}
        return Ask(label=label, menu=menu, changes=changes)

    for kind, group in groupby(position.next_steps(), key=lambda step: step.kind):
        steps, title = list(group), _title(kind, len(position.games) + 1)
        if len(steps) == 1:
            yield ask(title, [*position.steps, *steps])
            continue
        for at, step in enumerate(steps):
            menu = f"{title}…" if at < MENU_CHOICES else f"{title} (more)…"
            yield ask(describe_step(step, "I", "my"), [*position.steps, step], menu)
    if position.steps:
        yield ask("Undo", position.steps[:-1])


def _title(kind: StepKind, game: int) -> str:
    return {
        StepKind.i_banned: "I banned",
        StepKind.they_banned: "They banned",
        StepKind.won: f"I won game {game}",
        StepKind.lost: f"I lost game {game}",
    }[kind]


def describe_step(step: MatchStep, subject: str = "You", possessive: str = "your") -> str:
    """Put a ban or a result in words, such as "You banned Tron" or "Your Burn beat Tron"."""
    mine, theirs = (listed(map(short_name, decks)) for decks in (step.mine, step.theirs))
    if step.kind is StepKind.i_banned:
        return f"{subject} banned {theirs}"
    if step.kind is StepKind.they_banned:
        return f"They banned {mine}"
    if mine and theirs:
        return f"{possessive.title()} {mine} {'beat' if step.kind is StepKind.won else 'lost to'} {theirs}"
    winner = subject if step.kind is StepKind.won else "They"
    return f"{winner} won with {mine or theirs}" if mine or theirs else f"{winner} won that game"
