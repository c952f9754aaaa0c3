"""This module sends users everything that is stored about them, in as many uploads as it takes."""

from bot.chat.output.controls import Button
from bot.chat.responder import Responder
from bot.chat.routes import route, serves
from bot.features.saved.export_part import ExportPart, pack_part
from bot.store.personal_data import ExportPosition
from core import limits
from core.reporting.report import File, Report, Text

HEADLINE = "Everything that the bot stores about you"
ABOUT = Text("Each saved thing is a text file that the bot reads back, and everything.json has the rest.")


@serves("saved-export")
async def send_export(responder: Responder, number: int = 1, section: int = 0, rowid: int = 0) -> None:
    """Send a few parts, each packed once the last has gone. If more remain, the last has a button for them."""
    size, upload_bytes = await responder.store.personal_data.size(responder.actor), responder.interaction.filesize_limit
    user, part_bytes = responder.actor.user, min(upload_bytes, limits.EXPORT_PART_BYTES)
    start, sent = ExportPosition(section, rowid), 0
    while True:
        responder.begin_job()
        part = await responder.bot.workers.run(
            user, size, pack_part, responder.store.database.path, user, start, part_bytes
        )
        *earlier, last = _reports(part, number, upload_bytes)
        sent += len(earlier) + 1
        for report in earlier:
            await responder.send_another(report)
        if part.next is None or sent >= limits.EXPORT_MESSAGES:
            more = [Button("Send the next parts", route("saved-export", number + 1, *part.next))] if part.next else []
            await responder.send_another(last, more)
            return
        await responder.send_another(last)
        number, start = number + 1, part.next


def _reports(part: ExportPart, number: int, upload_bytes: int) -> list[Report]:
    """Make one message of a part, or several if a single row has made it too large for an upload."""
    if number == 1 and part.next is None:
        headline, name = f"{HEADLINE}.", "deckhand.zip"
    else:
        ending = "More follows." if part.next else "This is the last."
        headline, name = f"{HEADLINE}: part {number}. {ending}", f"deckhand-{number}.zip"
    if len(part.archive) <= upload_bytes:
        return [Report(headline, [ABOUT], files=[File(name, part.archive)])]
    pieces = [part.archive[at : at + upload_bytes] for at in range(0, len(part.archive), upload_bytes)]
    advice = Text(f"This part comes in {len(pieces)} pieces. Join them in order, or open the first with 7-Zip.")
    return [
        Report(headline, [ABOUT, advice], files=[File(f"{name}.{at:03}", piece)])
        for at, piece in enumerate(pieces, start=1)
    ]
