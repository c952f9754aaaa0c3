"""The tests' fork server imports this, so that each test's new workers start with the starter cards indexed."""

from bot.workers import jobs
from core.requests.examples import BREW, DEDUP, MULL

jobs.suggestions(None)
for example in (MULL, DEDUP, BREW):
    jobs.warm(example.request, None)
