"""The tests' fork server imports this, so that each test's new workers start with the starter cards indexed."""

from bot.workers import jobs
from core import limits
from core.requests.examples import BREW, DEDUP, MULL

jobs.suggestions(None)
for example in (MULL, DEDUP, BREW):
    jobs.report(example.request, None, limits.JOB_SECONDS)
