"""This module fits a reply's files within what Discord lets one message carry."""

import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

MOST_FILES = 10
NAME_CHARACTERS = 80


@dataclass
class Attachments:
    """This holds files under names that are unique, and safe in an attachment:// link."""

    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, name: str, data: bytes) -> str:
        """Add a file, and return the name that it was given."""
        safe = PurePosixPath(re.sub(r"[^A-Za-z0-9.]+", "-", name)[-NAME_CHARACTERS:])
        stem, extension = safe.stem.strip(".-") or "file", safe.suffix.strip(".-") or "txt"
        name = f"{stem}.{extension}"
        while name in self.files:
            name = f"{stem}-{len(self.files)}.{extension}"
            stem += "-"
        self.files[name] = data
        return name

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values()))

    def fit(self, most_bytes: int, pictures: Iterable[str]) -> list[str]:
        """Zip all but the pictures if there is too much, and return the names of any that still do not fit."""
        if self.size <= most_bytes and len(self.files) <= MOST_FILES:
            return []
        kept = set(pictures)
        packed = {name: self.files.pop(name) for name in list(self.files) if name not in kept}
        left_out: list[str] = []
        while packed and self.size + len(archive := zipped(packed)) > most_bytes:
            largest = max(packed, key=lambda name: len(zipped({name: packed[name]})))
            left_out.append(largest)
            del packed[largest]
        if packed:
            self.add("files.zip", archive)
        return left_out


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()
