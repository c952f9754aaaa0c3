"""A list is in flight from its arrival until it is stored. What reads a whole event waits for those lists first."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat.responder import Responder
from bot.faults import UnavailableError
from bot.store.erasure import event_subject
from bot.store.events import Event
from core.errors import InputError
from core.reporting.wording import plural
from core.requests import Source

PATIENCE_SECONDS = 120


@contextmanager
def in_flight(responder: Responder, event: Event) -> Iterator[None]:
    landed: asyncio.Future[None] = asyncio.Future()
    responder.bot.lists_in_flight[landed] = event.id
    try:
        yield
    finally:
        del responder.bot.lists_in_flight[landed]
        landed.set_result(None)


async def wait_for_lists(responder: Responder, event: Event) -> None:
    flying = [landed for landed, event_id in responder.bot.lists_in_flight.items() if event_id == event.id]
    if flying:
        responder.begin_job()
        _, unread = await asyncio.wait(flying, timeout=PATIENCE_SECONDS)
        if unread:
            raise UnavailableError(f"The bot is still reading {plural(len(unread), 'list')}. Try again in a minute.")


async def entered_lists(responder: Responder, event: Event) -> tuple[Source, ...]:
    """Return each list as a file named for its player. Players of the same name are numbered."""
    await wait_for_lists(responder, event)
    responder.subjects = frozenset([event_subject(event.id)])
    seen: Counter[str] = Counter()
    sources = []
    for entry in await responder.store.entries.all(responder.actor, event.id):
        seen[entry.name] += 1
        number = f" ({seen[entry.name]})" if seen[entry.name] > 1 else ""
        sources.append(Source.of(entry.text, f"{entry.name}{number}.txt"))
    if not sources:
        raise InputError("No lists are in yet.")
    return tuple(sources)
