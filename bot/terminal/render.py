"""This module prints a Report as terminal text, in which no markup or control character is live."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress as Bars
from rich.progress import TaskID
from rich.text import Text as Styled

from core.progress import Progress
from core.reporting.report import Block, Bullets, CardImage, Chart, Code, Report, Table, Text
from core.reporting.tables import block_lines
from core.reporting.wording import printable

READING_WIDTH = 100


def print_report(report: Report) -> None:
    console = Console(highlight=False)
    console.width = min(console.width, READING_WIDTH)
    console.print(_styled(report.headline, "bold"))
    previous: Block | None = None
    for block in report.body:
        if isinstance(block, Chart | CardImage):
            continue
        if not (isinstance(block, Text) and isinstance(previous, Text | None)):
            console.print()
        _print_block(console, block)
        previous = block
    if report.notes:
        console.print()
    for note in report.notes:
        console.print(_styled(note, "dim"))


def _print_block(console: Console, block: Text | Bullets | Code | Table) -> None:
    if isinstance(block, Text):
        console.print(Styled(" ").join(part for part in (_styled(block.lead, "bold"), _styled(block.text)) if part))
        return
    if block.title:
        console.print(_styled(block.title, "bold"))
    console.print(Styled("\n".join(block_lines(block))), soft_wrap=not isinstance(block, Bullets))


def _styled(text: str, style: str = "") -> Styled:
    return Styled(printable(text), style)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Show a bar for each task on standard error for as long as the block runs, if that is a real terminal."""
    console = Console(stderr=True)
    bars = Bars(console=console, transient=True, disable=not console.is_terminal)
    tasks: dict[str, TaskID] = {}

    def progress(task: str, done: int, total: int) -> None:
        if task not in tasks:
            tasks[task] = bars.add_task(printable(task).replace("[", r"\["))
        bars.update(tasks[task], completed=done, total=total or None)

    with bars:
        yield progress
