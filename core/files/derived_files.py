"""What is slow to work out from the card pool is kept in a folder beside it, one file a value.

The folder is named after checksums of the pool and of every file in `core`, so other cards, code or data never find
it. It is only a shortcut: a value that is missing, damaged or cannot be written is worked out again.
"""

import hashlib
import logging
import mmap
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from core.files.atomic import file_version, replace_file
from core.files.packing import pack, unpack

DERIVED_FOLDER = "derived"
FOLDER_PATTERN = "[0-9a-f]" * 16
CORE = Path(__file__).parents[1]

T = TypeVar("T")
log = logging.getLogger(__name__)


def _code_versions() -> dict[str, object]:
    """Return the version of each file of code or data. Every command pays for this, and pathlib takes twice as long."""
    folders = ((folder, names) for folder, _, names in os.walk(CORE) if not folder.endswith("__pycache__"))
    return {(path := f"{folder}/{name}"): file_version(path) for folder, names in folders for name in names}


RUNNING_CODE = _code_versions()


def _runs_the_code_on_disk() -> bool:
    """Tell whether no upgrade has replaced a file since this process started."""
    return _code_versions() == RUNNING_CODE


@cache
def _code_checksum() -> int | None:
    """Return the checksum of the code that is running, or None if that is no longer there to be read."""
    checksum = 0
    with suppress(FileNotFoundError):
        for path in map(Path, sorted(RUNNING_CODE)):
            checksum = zlib.crc32(path.name.encode() + path.read_bytes(), checksum)
    return checksum if _runs_the_code_on_disk() else None


class DerivedFiles:
    """These are the values that this code derives from one pool file. Those of the pool in use replace the rest."""

    def __init__(self, data: Path, pool_file: bytes, *, in_use: bool = True) -> None:
        self._parent = data / DERIVED_FOLDER
        self._pool_checksum = zlib.crc32(pool_file)
        self._in_use = in_use

    def value(self, name: str, arguments: object, kind: Any, derive: Callable[[], T], pool: object) -> T:
        """Return the value of type `kind` that a function has for some arguments, deriving it if it is not on disk."""
        if _code_checksum() is None:
            return derive()
        digest = hashlib.sha256(msgspec.json.encode([name, arguments], order="deterministic")).hexdigest()
        path = self._folder / f"{name.rpartition('.')[2]}-{digest[:16]}"
        with suppress(OSError, ValueError):
            return unpack(_mapped(path), kind, pool)  # type: ignore[no-any-return]
        value = derive()
        try:
            if _runs_the_code_on_disk():
                if self._in_use:
                    self.remove_others()
                replace_file(path, pack(value, pool))
                value = unpack(_mapped(path), kind, pool)  # Mapped, its arrays are shared with the other workers.
        except OSError as error:
            log.debug("%s was not kept: %s", name, error)
        return value

    def remove_others(self) -> None:
        """Remove what was derived from other cards or code. Whoever still reads those files has them mapped."""
        for folder in self._parent.glob(FOLDER_PATTERN):
            if folder != self._folder:
                shutil.rmtree(folder, ignore_errors=True)

    @property
    def _folder(self) -> Path:
        return self._parent / f"{self._pool_checksum:08x}{_code_checksum() or 0:08x}"


def _mapped(path: Path) -> memoryview:
    with path.open("rb") as file:
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
