"""Starting, importing, a brew beside the first release's, and refusing too much: python -m tests.bench.start"""

import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from core import limits
from core.files.derived_files import DERIVED_FOLDER
from tests.bench.timing import FIRST_RELEASE, checked_out
from tests.shared_data import CARDS, COMBOS, PROJECT, TAGS

BREWS = [
    ["Krenko, Mob Boss"],
    ["Meren of Clan Nel Toth", "--budget", "100"],
    ["Talrand, Sky Summoner", "--budget", "50"],
    ["Edgar Markov"],
    ["Lathril, Blade of the Elves", "--budget", "200"],
]


class Time(NamedTuple):
    wall: float
    processor: float

    def __str__(self):
        return f"{self.wall:.2f} s ({self.processor:.2f} s of processor)"


class Terminal(NamedTuple):
    code: Path
    data: Path

    def run(self, *arguments, exit_code=0):
        """Time one command, with its bytecode cached as an installed program's is."""
        variables = {"PYTHONPATH": str(self.code), "DECKHAND_DATA": str(self.data), "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-P", "-c", "from bot.cli import main; main()", *arguments]
        start, used = time.monotonic(), sum(os.times()[2:4])
        ran = subprocess.run(command, env=os.environ | variables, capture_output=True)
        assert ran.returncode == exit_code, ran.stderr
        return Time(time.monotonic() - start, sum(os.times()[2:4]) - used)


def middle(times):
    return Time(*map(median, zip(*times, strict=True)))


def brews_side_by_side(now, then):
    for terminal in (now, then):
        terminal.run("brew", "Giada, Font of Hope")  # Compiles the bytecode.
    pairs = [(now.run("brew", *brew), then.run("brew", *brew)) for brew in BREWS]
    ours, theirs = map(middle, zip(*pairs, strict=True))
    print(f"A brew, median of {len(BREWS)} commanders: {ours}; at {FIRST_RELEASE}: {theirs}")
    shares = middle([Time(new.wall / old.wall, new.processor / old.processor) for new, old in pairs])
    print(f"  As a share of that: {shares.wall:.2f} ({shares.processor:.2f} of processor; target: 0.33)")
    derived = [path.stat().st_size for path in (now.data / DERIVED_FOLDER).glob("*/*")]
    print(f"  Kept beside the pool: {len(derived)} files, {sum(derived) / 1e6:.0f} MB")
    shutil.rmtree(now.data / DERIVED_FOLDER)
    print(f"  The first brew after an upgrade, with nothing kept: {now.run('brew', *BREWS[0])}")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        now = Terminal(PROJECT, folder / "data")
        then = Terminal(checked_out(FIRST_RELEASE, folder / "old"), folder / "old-data")
        ours, theirs = (min(terminal.run("--help") for _ in range(5)) for terminal in (now, then))
        print(f"--help: {ours}; at {FIRST_RELEASE}: {theirs}")
        importing = ("cards", "import", CARDS, "--tags", TAGS)
        print(f"Importing cards, tags and combos, and indexing: {now.run(*importing, '--combos', COMBOS)}")
        print(f"  Cards and tags at {FIRST_RELEASE}: {then.run(*importing)}")
        brews_side_by_side(now, then)
        large, bomb = folder / "large.txt", folder / "bomb.gz"
        large.write_bytes(b"1 Opt\n" * (limits.FILE_BYTES // 5))
        bomb.write_bytes(gzip.compress(b"1 Opt\n" * (limits.UNPACKED_BYTES // 5)))
        for title, path in (("a file", large), ("an archive", bomb)):
            print(f"Refusing {title} past its limit: {now.run('dedup', path, exit_code=2)}")


if __name__ == "__main__":
    main()
