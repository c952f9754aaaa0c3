"""/pick"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.controls import Submitted, modal, route, serves
from bot.chat.host import Host, Interaction
from bot.chat.posts import pick_post, show_pick
from bot.chat.reply import Place, replying
from core.errors import InputError
from core.report import Field

DECK = Field("deck", "The deck that you will play", hint="It cannot be changed afterwards.", required=True)


class BlindPick(commands.Cog):
    @app_commands.command()
    @app_commands.describe(opponent="Who you are playing")
    async def pick(self, interaction: Interaction, opponent: discord.User) -> None:
        """Each of two players locks in a deck, and both are revealed together."""
        async with replying(interaction, Place.public) as reply:
            if opponent.bot:
                raise InputError("A bot cannot pick a deck. Name your opponent.")
            players = (interaction.user.display_name, opponent.id, opponent.display_name)
            await reply.send(*pick_post(await reply.store.picks.start(reply.actor, *players)))

    @serves("pick")
    async def ask_for_deck(self, interaction: Interaction, pick_id: str) -> None:
        async with replying(interaction, Place.same_message) as reply:
            pick = await reply.store.picks.get(reply.actor, int(pick_id))
            if pick.over:
                await show_pick(reply, pick.id)
                return
            pick.check_can_lock(reply.actor)
            await reply.open(modal("Lock in a deck", route("pick-lock", pick.id), [DECK]))

    @serves("pick-lock")
    async def lock_in(self, interaction: Interaction, pick_id: str) -> None:
        async with replying(interaction, Place.same_message) as reply:
            await reply.store.picks.lock_in(reply.actor, int(pick_id), Submitted.of(interaction).text(DECK.name))
            await show_pick(reply, int(pick_id))


async def setup(bot: Host) -> None:
    await bot.add_cog(BlindPick())
