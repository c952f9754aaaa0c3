"""/brew builds a deck."""

from discord import Attachment, app_commands
from discord.ext import commands

from bot.chat.bot_base import BotBase, Interaction
from bot.chat.inputs import autocomplete
from bot.chat.run_command import described_by, run_command
from core.formats.format_rules import FORMAT_RULES, LIMITED
from core.requests import BrewRequest, Currency, Objective, SourceKind

FORMATS = [
    app_commands.Choice(name=rules.title, value=name.value) for name, rules in FORMAT_RULES.items() if rules != LIMITED
]


class Brew(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(
        commander=autocomplete.commanders,
        partner=autocomplete.partners,
        theme=autocomplete.themes,
        collection=autocomplete.saved(SourceKind.collection),
        upgrade=autocomplete.saved(SourceKind.deck),
        lists=autocomplete.saved(SourceKind.lists),
    )
    @app_commands.choices(format=FORMATS)
    @described_by(BrewRequest)
    async def brew(
        self,
        interaction: Interaction,
        commander: str | None = None,
        partner: str | None = None,
        budget: float | None = None,
        currency: Currency = Currency.usd,
        theme: str | None = None,
        bracket: int | None = None,
        rules: str | None = None,
        collection: str | None = None,
        collection_file: Attachment | None = None,
        alternatives: int = 1,
        upgrade: str | None = None,
        upgrade_file: Attachment | None = None,
        swaps: int = 10,
        objective: Objective = Objective.balanced,
        format: str | None = None,
        around: str | None = None,
        lists: str | None = None,
        lists_file: Attachment | None = None,
        private: bool = False,
    ) -> None:
        """Build me a deck within my budget and rules."""
        await run_command(
            interaction,
            BrewRequest,
            private=private,
            commander=commander,
            partner=partner,
            budget=budget,
            currency=currency,
            theme=theme,
            bracket=bracket,
            rules=rules,
            collection=collection,
            collection_file=collection_file,
            collection_unasked=not (collection or collection_file),
            alternatives=alternatives,
            upgrade=upgrade,
            upgrade_file=upgrade_file,
            swaps=swaps,
            objective=objective,
            format=format,
            around=around,
            lists=lists,
            lists_file=lists_file,
        )


async def setup(bot: BotBase) -> None:
    await bot.add_cog(Brew())
