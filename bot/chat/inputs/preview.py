"""This module reads one list or grid that is to be kept, and shows the user how it was read."""

from msgspec.structs import replace

from bot.chat.inputs.sources import Uploads, load_inputs
from bot.chat.responder import Responder
from core.errors import InputError
from core.reporting.report import Report, Save, Text
from core.requests import DeckRequest, GameFormat, GridRequest, Request, Source, SourceKind
from core.requests.options import build_request, main_option


async def read_one(
    responder: Responder,
    kind: SourceKind,
    text: str | Source | None,
    uploads: Uploads,
    game_format: GameFormat | None = None,
) -> tuple[Report, Save]:
    """Return the summary of how the list or grid was read, and the text to keep for it."""
    request_type: type[Request] = GridRequest if kind == SourceKind.grid else DeckRequest
    options = {main_option(request_type).name: text, "file": uploads, "format": game_format}
    async with load_inputs(responder, request_type, options) as fields:
        request = build_request(request_type, fields)
        if request.blank:
            raise InputError(f"Paste the {kind} or upload it as a file.")
        report = await responder.run_job(request)
    for follow_up in report.follow_ups:
        if isinstance(follow_up, Save):
            return replace(report, details=(), files=(), follow_ups=()), replace(follow_up, kind=kind)
    raise InputError("That holds several lists. Give one at a time; /deck shows how it was read.")


def under_heading(heading: Report, report: Report) -> Report:
    """Put a Report below the headline and text of another."""
    blocks = [*heading.blocks, Text("", report.headline), *report.body]
    return Report(heading.headline, blocks, report.notes, report.files)
