"""This module writes a Report's parts as Discord Markdown, in which no user's text is live."""

import re
from urllib.parse import quote

from core.reporting.report import Bullets, Code, Link, Table, Text
from core.reporting.tables import block_lines
from core.reporting.wording import printable

ZERO_WIDTH = "\u200b"
MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//|[\w+-]+:)")
LINE_MARKUP = re.compile(r"^( *)([#>+-])", re.MULTILINE)
NUMBERED_LINE = re.compile(r"^( *\d+)(\.)(?= )", re.MULTILINE)


def escape(text: str) -> str:
    """Make text show as typed. discord.py's own escaping leaves mentions, timestamps and links live."""
    text = MARKUP.sub(r"\\\g<0>", printable(text)).replace("@", f"@{ZERO_WIDTH}")
    text = LINE_MARKUP.sub(r"\1\\\2", text)
    return NUMBERED_LINE.sub(r"\1\\\2", text)


def one_line(text: str) -> str:
    return escape(" ".join(text.split()))


def heading(text: str) -> str:
    return f"### {one_line(text)}" if text.strip() else ""


def bold(text: str) -> str:
    return f"**{one_line(text)}**" if text.strip() else ""


def note(text: str) -> str:
    return f"-# {one_line(text)}"


def _list_item(item: str | Link) -> str:
    if isinstance(item, Link):
        return f"[{one_line(item.text)}](<{quote(item.url, safe=':/')}>)"
    return one_line(item)


def markdown(block: Text | Bullets | Code | Table) -> str:
    if isinstance(block, Text):
        moment = f"<t:{block.moment}:F> (<t:{block.moment}:R>)" if block.moment else ""
        text = " ".join(filter(None, [bold(block.lead), escape(block.text), moment]))
        return f"||{text}||" if block.spoiler else text
    if isinstance(block, Bullets):
        body = "\n".join(f"- {_list_item(item)}" for item in block.items)
    else:
        fixed = "\n".join(block_lines(block)).replace("`", f"`{ZERO_WIDTH}").replace("@", f"@{ZERO_WIDTH}")
        body = f"```\n{fixed}\n```"
    return "\n".join(filter(None, [bold(block.title), body]))
