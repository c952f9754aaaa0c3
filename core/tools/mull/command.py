"""This module sends /mull to the verdict on a typed hand, or to practice when there is a list and no hand."""

from core.context import Context
from core.reporting.report import Report
from core.requests import MullRequest
from core.tools.mull import answer as verdict
from core.tools.mull.practice import rounds
from core.tools.mull.practice.report import practice_report
from core.tools.mull.reply import hand_report
from core.tools.mull.results import MullResult


def answer(request: MullRequest, context: Context) -> MullResult | rounds.PracticeResult:
    return verdict.answer(request, context) if request.hand.strip() else rounds.next_round(request, context)


def report(request: MullRequest, result: MullResult | rounds.PracticeResult) -> Report:
    return hand_report.report(request, result) if isinstance(result, MullResult) else practice_report(request, result)
