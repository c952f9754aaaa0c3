"""Lists and grids from where Discord users keep them: pasted, uploaded or saved."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import discord

from bot.chat.reply import DELIVERY_ERRORS, Reply
from bot.faults import UnavailableError
from bot.store.saved import NO_COLLECTION, SERVER_MARK
from core import limits
from core.errors import InputError, quoted
from core.requests import Kind, Request, Source
from core.requests.game3 import EXAMPLE_GRID
from core.requests.options import documents, options

Uploads = discord.Attachment | Sequence[discord.Attachment] | None
COUNTED_LINE = re.compile(r"^ *\d+x? +\S", re.MULTILINE)


@asynccontextmanager
async def gathered(reply: Reply, kind: type[Request], given: dict[str, Any]) -> AsyncIterator[dict[str, Any]]:
    """A command's options as its Request's fields: each text and upload option that was given becomes Sources."""
    fields = dict(given)
    uploads = {name: _checked(fields.pop(document.upload, None)) for name, document in documents(kind).items()}
    with reply.bot.workers.room_for(sum(upload.size for each in uploads.values() for upload in each)):
        for name, document in documents(kind).items():
            if name not in fields and not uploads[name]:
                continue
            sources = [
                *await _typed(reply, document.kind, fields.get(name)),
                *[await _fetched(u) for u in uploads[name]],
            ]
            if len(sources) > 1 and not options(kind)[name].many:
                raise InputError(f"Give the {name} as text or as a file, not both.")
            fields[name] = sources if options(kind)[name].many else next(iter(sources), None)
        yield fields


def _checked(given: Uploads) -> Sequence[discord.Attachment]:
    uploads = [given] if isinstance(given, discord.Attachment) else given or []
    for upload in uploads:
        if upload.size > limits.FILE_BYTES:
            raise InputError(
                f"{quoted(upload.filename)} is over the limit of {limits.FILE_BYTES // limits.MIB} MiB for a file."
            )
    return uploads


async def _fetched(upload: discord.Attachment) -> Source:
    try:
        return Source(upload.filename, await upload.read())
    except DELIVERY_ERRORS:
        raise UnavailableError(
            f"Discord would not hand over {quoted(upload.filename)}. Please upload it again."
        ) from None


async def _typed(reply: Reply, kind: Kind, text: str | Source | None) -> list[Source]:
    if isinstance(text, Source):
        return [text]
    if not text or not text.strip() or (kind == Kind.collection and text.strip().lower() == NO_COLLECTION):
        return []
    if len(text) <= limits.NAME_CHARACTERS + len(SERVER_MARK):
        usable = [Kind.grid] if kind == Kind.grid else [Kind.deck, Kind.collection]
        if thing := await reply.store.saved.find(reply.actor, text, *usable):
            return [Source.of(await reply.store.saved.text(reply.actor, thing), thing.name)]
        if thing := await reply.store.saved.find(reply.actor, text):
            raise InputError(f"{quoted(thing.name)} is a saved {thing.kind}, and this needs a {kind}.")
        if not any(character.isdigit() or character in ";\n/" for character in text):
            example = EXAMPLE_GRID if kind == Kind.grid else "4 Lightning Bolt; 20 Mountain"
            raise InputError(
                f"Nothing is saved as {quoted(text)}: see /saved list. Or type the {kind}, such as: {example}"
            )
    return [Source.of(text)]


def posted_in(message: discord.Message) -> tuple[Source | None, list[discord.Attachment]]:
    """A message's text and files, with those of anything that it forwards.

    Beside a file, text with no counted line is a remark ("here is mine"), and is left out.
    """
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    text = "\n\n".join(part.content for part in parts if part.content)
    uploads = [upload for part in parts for upload in part.attachments]
    is_list = text and (not uploads or COUNTED_LINE.search(text))
    return Source.of(text) if is_list else None, uploads
