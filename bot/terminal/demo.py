"""The demo prints one real answer from each tool, on the starter cards."""

import click

from bot.terminal.render import print_report
from core.context import Context
from core.dispatch import describe, solve
from core.requests.examples import DEMO


def show_demo() -> None:
    for example in DEMO:
        click.secho(f"{example.slash_command}\n", fg="cyan")
        print_report(describe(example.request, solve(example.request, Context())))
        click.echo(f"\n{'-' * 60}\n")
    click.echo("Each also works here in the terminal: see deckhand --help. To start the bot: deckhand run")
