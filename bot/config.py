"""This module reads the operator's settings from config.toml and the environment."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs
from msgspec import Meta

from core import limits
from core.cards.matching import nearest_names
from core.errors import InputError

CONFIG_FILE = "config.toml"
WorkerCount = Annotated[int, Meta(ge=1, le=64)]


class Config(msgspec.Struct, frozen=True, kw_only=True):
    """config.example.toml explains each key."""

    token: str = ""
    update_cards: bool = True
    quick_workers: WorkerCount = 1
    heavy_workers: WorkerCount = 2
    worker_memory_mb: Annotated[int, Meta(ge=256)] = 1536
    start_method: Literal["auto", "spawn"] = "auto"
    job_seconds: Annotated[float, Meta(gt=0, le=240)] = limits.JOB_SECONDS
    defer_seconds: Annotated[float, Meta(ge=0, le=2)] = 1.5
    shutdown_seconds: Annotated[float, Meta(ge=0, le=300)] = 10
    shard_count: Annotated[int, Meta(ge=1)] | None = None
    shard_ids: Annotated[list[Annotated[int, Meta(ge=0)]], Meta(min_length=1)] | None = None

    def __post_init__(self) -> None:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("shard_ids needs a shard_count above each of them")

    @property
    def is_lead_process(self) -> bool:
        """Tell whether this process does the chores that only one of several may do."""
        return self.shard_ids is None or 0 in self.shard_ids


def data_folder() -> Path:
    return Path(os.environ.get("DECKHAND_DATA") or platformdirs.user_data_dir("deckhand", appauthor=False))


def load_config(path: Path | None, data: Path) -> Config:
    """Read the file given, else config.toml here, else in the data folder. DISCORD_TOKEN outranks the file's token."""
    path = path or next((each for each in (Path(CONFIG_FILE), data / CONFIG_FILE) if each.is_file()), None)
    config = _read(path) if path else Config()
    return msgspec.structs.replace(config, token=(os.environ.get("DISCORD_TOKEN") or config.token).strip())


def _read(path: Path) -> Config:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        config = msgspec.convert(values, Config)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {str(error).replace('$.', '')}. Compare it with config.example.toml.") from None
    for key in values:
        if key not in Config.__struct_fields__:
            # The key itself is shown only when it is close to a real one: it could be a token pasted astray.
            near = nearest_names(key, Config.__struct_fields__, cutoff=50)
            if near:
                raise InputError(f"{path}: there is no setting {key}. Did you mean {near[0]}?")
            raise InputError(f"{path}: there is no setting {key[:12]}. They are {', '.join(Config.__struct_fields__)}.")
    return config
