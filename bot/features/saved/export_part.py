"""A worker packs one upload's worth of a user's data, so that the gateway holds only the finished zip."""

import base64
import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.chat.output.attachments import Attachments, zipped
from bot.store.personal_data import SECTIONS, ExportPosition, exported_rows
from core import limits

ZIP_ENTRY_BYTES = 300  # A file's headers and its name.


@dataclass(frozen=True)
class ExportPart:
    archive: bytes
    next: ExportPosition | None  # Where the following part starts, if there is one.


def pack_part(database: Path, user: int, start: ExportPosition, most_bytes: int) -> ExportPart:
    """Zip rows from `start` until no more fit. The first is taken whatever its size."""
    sections: dict[str, list[dict[str, Any]]] = {section.name: [] for section in SECTIONS}
    packed, unpacked, following = 0, 0, None
    for position, section, row in exported_rows(database, user, start):
        copies = 2 if section == "saved" else 1  # A saved thing is also a file of its own.
        text = _json(row)
        unpacked += copies * len(text)
        packed += copies * (len(zlib.compress(text, level=1)) + ZIP_ENTRY_BYTES)  # The zip packs tighter than this.
        if any(sections.values()) and (packed > most_bytes or unpacked > limits.EXPORT_PART_UNPACKED_BYTES):
            following = position
            break
        sections[section].append(row)
    files = Attachments()
    for saved in sections["saved"]:
        files.add(f"{saved['kind']}-{saved['name']}.txt", saved["text"].encode())
    files.add("everything.json", _json(sections))
    return ExportPart(zipped(files.files), following)


def _json(value: object) -> bytes:
    return json.dumps(value, indent=1, ensure_ascii=False, default=_file_as_json).encode()


def _file_as_json(data: bytes) -> str | dict[str, str]:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(data).decode()}
