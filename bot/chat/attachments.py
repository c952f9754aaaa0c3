"""Fitting a reply's files within what Discord lets one message carry."""

import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field

MOST_FILES = 10
NAME_CHARACTERS = 80


@dataclass
class Attachments:
    """Files by names that are unique, and safe in an attachment:// link."""

    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, name: str, data: bytes) -> str:
        stem, _, extension = re.sub(r"[^A-Za-z0-9.]+", "-", name)[-NAME_CHARACTERS:].rpartition(".")
        stem, extension = (
            (stem.strip(".-") or "file", extension.strip("-") or "txt") if stem else (extension or "file", "txt")
        )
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
        """Zip all but the pictures if there is too much. Returns the names of any that still had to be left out."""
        if self.size <= most_bytes and len(self.files) <= MOST_FILES:
            return []
        kept = set(pictures)
        packed = {name: self.files.pop(name) for name in list(self.files) if name not in kept}
        left_out: list[str] = []
        while packed and self.size + len(archive := zipped(packed)) > most_bytes:
            left_out.append(max(packed, key=lambda name: len(zipped({name: packed[name]}))))
            del packed[left_out[-1]]
        if packed:
            self.add("files.zip", archive)
        return left_out


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()
