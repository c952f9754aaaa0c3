"""Starting up, importing cards, and refusing too much, in wall time: python -m tests.bench.start"""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from core import limits
from core.cards.pool import POOL_FILE, open_pool
from tests.bench.timing import timed
from tests.shared_data import CARDS, TAGS

DECKHAND = Path(sys.executable).with_name("deckhand")


def command(folder, *arguments, code=0):
    start = time.monotonic()
    ran = subprocess.run([DECKHAND, *arguments], env=os.environ | {"DECKHAND_DATA": folder}, capture_output=True)
    assert ran.returncode == code, ran.stderr
    return time.monotonic() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        print(f"--help: {min(command(folder, '--help') for _ in range(5)):.2f} s")
        print(f"Importing the pool: {command(folder, 'cards', 'import', CARDS, '--tags', TAGS):.1f} s")
        print(f"Opening it: {timed(open_pool, Path(folder, POOL_FILE))[0]:.2f} s")
        print(f"A brew in the terminal, from cold: {command(folder, 'brew', 'Krenko, Mob Boss'):.1f} s")
        large, bomb = Path(folder, "large.txt"), Path(folder, "bomb.gz")
        large.write_bytes(b"1 Opt\n" * (limits.FILE_BYTES // 5))
        bomb.write_bytes(gzip.compress(b"1 Opt\n" * (limits.UNPACKED_BYTES // 5)))
        for title, path in (("a file", large), ("an archive", bomb)):
            print(f"Refusing {title} past its limit: {command(folder, 'dedup', path, code=2):.1f} s")


if __name__ == "__main__":
    main()
