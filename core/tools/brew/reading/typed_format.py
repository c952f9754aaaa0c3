"""Find a format that was typed after the commander's name, as in "Krenko brawl", and move it to its own option."""

import re

from core.cards.pool import Pool
from core.errors import quoted
from core.formats.format_rules import FORMAT_RULES
from core.requests import BrewRequest, GameFormat
from core.requests.options import with_changes
from core.tools.brew.reading.typed_options import with_options

SPELLINGS = {
    spelling: name
    for name, rules in FORMAT_RULES.items()
    if rules.has_commanders and not rules.has_brackets  # Many a commander's name ends in "Commander".
    for spelling in (name.value, rules.title.casefold())
} | {"historic brawl": GameFormat.brawl, "pdh": GameFormat.paupercommander}
AFTER_THE_NAME = re.compile(
    rf",? (?:for |in )?({'|'.join(sorted(SPELLINGS, key=len, reverse=True))})(?=$|[ ,])", re.IGNORECASE
)


def read_typed_format(request: BrewRequest, pool: Pool, notes: list[str]) -> BrewRequest:
    text = request.commander or ""
    if not (match := AFTER_THE_NAME.search(text)) or pool.find(text):
        return request
    notes.append(f"Read {quoted(match[1])} as the format.")
    request = with_changes(request, {"commander": text[: match.start()] + text[match.end() :]})
    return with_options(request, [("format", SPELLINGS[match[1].casefold()])])
