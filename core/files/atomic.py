"""This module writes and watches files in the data folder, which other processes may be reading."""

import os
import tempfile
from pathlib import Path

PARTIAL_PREFIX = "partial-"


def replace_file(path: Path, data: bytes) -> None:
    """Write a whole file by atomic rename, so that a crash or a full disk leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=PARTIAL_PREFIX, dir=path.parent) as folder:
        partial = Path(folder, path.name)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


def file_version(path: Path | str) -> tuple[int, int, int] | None:
    """Return a value that changes whenever the file does, or None if there is no file."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
