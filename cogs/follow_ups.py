"""The buttons, menus and forms under every tool's answers."""

from discord.ext import commands

from bot.chat import follow_ups
from bot.chat.controls import chosen, serves
from bot.chat.host import Host, Interaction
from bot.chat.reply import replying


class FollowUps(commands.Cog):
    @serves("follow")
    async def press(self, interaction: Interaction, reply_id: str, index: str) -> None:
        async with replying(interaction) as reply:
            await follow_ups.press(reply, reply_id, int(chosen(interaction) or index))

    @serves("form")
    async def submit(self, interaction: Interaction, reply_id: str, index: str) -> None:
        async with replying(interaction) as reply:
            await follow_ups.submit(reply, reply_id, int(index))


async def setup(bot: Host) -> None:
    await bot.add_cog(FollowUps())
