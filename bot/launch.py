"""`deckhand run` finds the token, logs in, and serves until it is told to stop."""

import asyncio
import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import aiohttp
import click
import discord

from bot.app import Deckhand, describe_failure
from bot.config import Config
from bot.faults import UnavailableError, log
from core.errors import InputError

TOKEN_FILE = "token"
WHERE_FROM = "Get one with Reset Token, on your application's Bot page at https://discord.com/developers/applications"


def launch(config: Config, data: Path) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    log.setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no use for voice.
    token_file = data / TOKEN_FILE
    saved = "" if config.token or not token_file.exists() else token_file.read_text(encoding="utf-8").strip()
    typed = "" if config.token or saved else _ask_for_token()
    try:
        asyncio.run(_serve(Deckhand(config, data), config.token or saved or typed, token_file if typed else None))
    except discord.LoginFailure:
        if saved:
            token_file.unlink()  # So that the next start asks again.
        raise InputError(f"Discord refused the token. {WHERE_FROM}") from None
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        raise UnavailableError(describe_failure(error)) from None


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        raise InputError(f"There is no token: set DISCORD_TOKEN, or token in config.toml. {WHERE_FROM}")
    click.echo(f"The bot needs a token. {WHERE_FROM}")
    return str(click.prompt("Paste it here (it stays hidden)", hide_input=True)).strip()


async def _serve(bot: Deckhand, token: str, save_to: Path | None) -> None:
    if not token.isascii() or not token.isprintable():
        raise discord.LoginFailure
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with bot:
        await bot.login(token)
        if save_to:
            _save_token(token, save_to)
        click.echo(f"Logged in as {bot.user}. Invite it to a server with:\n{bot.invite_link}")
        connection, stopped = asyncio.create_task(bot.connect()), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([connection, stopped], return_when=asyncio.FIRST_COMPLETED)
            if connection.done():
                connection.result()
        finally:
            await bot.close()


def _save_token(token: str, path: Path) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(token)
    click.echo(f"The token is saved in {path}.")
