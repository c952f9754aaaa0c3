"""This module loads lists and grids from wherever Discord users keep them: pasted, uploaded or saved."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import discord

from bot.chat.responder import DELIVERY_ERRORS, Responder
from bot.faults import UnavailableError
from bot.store.saved import NO_DEFAULT, NOUNS, SERVER_MARK
from core import limits
from core.errors import InputError, quoted
from core.requests import Request, Source, SourceKind
from core.requests.game3 import EXAMPLE_GRID
from core.requests.lists import EXAMPLE_LIST
from core.requests.options import options_of, source_options

COUNTED_LINE = re.compile(r"^ *\d+x? +\S", re.MULTILINE)
SIGN_OF_TYPED_DATA = re.compile(r"[\d;:\n/]")
CARD_KINDS = (SourceKind.deck, SourceKind.collection, SourceKind.lists)  # One reader reads them all.
EXAMPLES = {SourceKind.grid: EXAMPLE_GRID} | dict.fromkeys(CARD_KINDS, EXAMPLE_LIST)


class Upload(NamedTuple):
    """This is a file that came through a form, described as discord.py describes one that came with a command."""

    filename: str
    size: int
    url: str


Uploads = discord.Attachment | Sequence[discord.Attachment | Upload] | None


@asynccontextmanager
async def load_inputs(
    responder: Responder, request_type: type[Request], given: dict[str, Any]
) -> AsyncIterator[dict[str, Any]]:
    """Turn a command's options into its Request's fields, in which each list or grid has become Sources.

    The uploads count against the bot's memory for as long as the block runs.
    """
    fields, sources = dict(given), source_options(request_type)
    uploads = {name: _within_limit(fields.pop(source.upload, None)) for name, source in sources.items()}
    with responder.bot.workers.room_for(sum(upload.size for each in uploads.values() for upload in each)):
        for name, source in sources.items():
            if name not in fields and not uploads[name]:
                continue
            loaded = await _typed_or_saved(responder, source.kind, fields.get(name))
            loaded += [await _download(responder, upload) for upload in uploads[name]]
            if options_of(request_type)[name].takes_many:
                fields[name] = loaded
            elif len(loaded) > 1:
                raise InputError(f"Give the {name} as text or as a file, not both.")
            else:
                fields[name] = loaded[0] if loaded else None
        yield fields


def _within_limit(given: Uploads) -> Sequence[discord.Attachment | Upload]:
    uploads = [given] if isinstance(given, discord.Attachment) else given or []
    for upload in uploads:
        if upload.size > limits.FILE_BYTES:
            raise InputError(
                f"{quoted(upload.filename)} is over the limit of {limits.FILE_BYTES // limits.MIB} MiB for a file."
            )
    return uploads


async def _download(responder: Responder, upload: discord.Attachment | Upload) -> Source:
    try:
        return Source(upload.filename, await responder.bot.http.get_from_cdn(upload.url))
    except DELIVERY_ERRORS:
        raise UnavailableError(
            f"Discord would not hand over {quoted(upload.filename)}. Please upload it again."
        ) from None


async def _typed_or_saved(responder: Responder, kind: SourceKind, text: str | Source | None) -> list[Source]:
    """Return the saved item that the text names, or else the text itself, or nothing if it is blank."""
    if isinstance(text, Source):
        return [text]
    if not text or text.strip().lower() in ("", NO_DEFAULT):
        return []
    if len(text) > limits.NAME_CHARACTERS + len(SERVER_MARK):
        return [Source.of(text)]
    saved, actor = responder.store.saved, responder.actor
    usable = CARD_KINDS if kind in CARD_KINDS else [kind]
    if item := await saved.find(actor, text, *usable):
        return [Source.of(await saved.text(actor, item), item.name)]
    if item := await saved.find(actor, text):
        raise InputError(f"{quoted(item.name)} is a saved {NOUNS[item.kind]}, and this needs a {NOUNS[kind]}.")
    if not SIGN_OF_TYPED_DATA.search(text):
        example = f", such as: {EXAMPLES[kind]}" if kind in EXAMPLES else "."
        raise InputError(f"Nothing is saved as {quoted(text)}: see /saved list. Or type the {kind}{example}")
    return [Source.of(text)]


def posted_in(message: discord.Message) -> tuple[Source | None, list[discord.Attachment]]:
    """Return a message's text and files, with those of anything that it forwards.

    Beside a file, text with no counted line is a remark ("here is mine"), and is left out.
    """
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    text = "\n\n".join(part.content for part in parts if part.content)
    uploads = [upload for part in parts for upload in part.attachments]
    is_list = text and (not uploads or COUNTED_LINE.search(text))
    return Source.of(text) if is_list else None, uploads
