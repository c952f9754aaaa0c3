"""A Context holds everything that a tool may use besides its Request."""

import time
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random, SystemRandom

from core import limits
from core.cards.combos import COMBOS_FILE, Combos, open_combos
from core.cards.pool import POOL_FILE, Pool, open_pool
from core.cards.starter import starter_pool
from core.progress import Progress, no_progress


@dataclass
class Context:
    """These are one job's surroundings. With no data folder there are only the starter cards."""

    data: Path | None = None
    deadline: float = field(default_factory=lambda: time.monotonic() + limits.SOLVER_SECONDS)
    random: Random = field(default_factory=SystemRandom)
    progress: Progress = no_progress
    notes: list[str] = field(default_factory=list)  # What was assumed or corrected; it becomes the Result's notes.

    @cached_property
    def cards(self) -> Pool:
        """Return the imported pool, which is read again only when its file has changed, or else the starter pool."""
        return (open_pool(self.data / POOL_FILE) if self.data else None) or starter_pool()

    @cached_property
    def combos(self) -> Combos | None:
        """Return Commander Spellbook's combos, or None if they have not been imported."""
        return open_combos(self.data / COMBOS_FILE) if self.data else None

    @property
    def pool_age_days(self) -> int:
        """Return how long ago the pool was imported, or 0 if it never was."""
        if self.data is None or self.cards.starter:
            return 0
        return int((time.time() - (self.data / POOL_FILE).stat().st_mtime) // 86_400)

    @property
    def used_starter(self) -> bool:
        return "cards" in vars(self) and self.cards.starter

    @property
    def seconds_left(self) -> float:
        """Return how long solvers may still run before they give their best."""
        return max(0.0, self.deadline - time.monotonic())
