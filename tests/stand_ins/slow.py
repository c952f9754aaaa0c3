"""Work that takes long or goes wrong, for workers to run."""

import os
import random
import signal
import time


def square_grid(decks, seed=0):
    rng, names = random.Random(seed), [f"Deck{chr(ord('A') + at)}" for at in range(decks)]
    rows = [" ".join([name, *(str(rng.randint(30, 70)) for _ in names)]) for name in names]
    return "; ".join([" ".join(names), *rows])


SLOW_LINEUP = {"grid": square_grid(17), "format": "conquest", "size": 4, "bans": 1}


def sleep(seconds):
    time.sleep(seconds)
    return seconds


def take_memory(megabytes):
    return len(bytearray(megabytes << 20))


def spin(cpu_seconds):
    """Keep the processor busy, and return the id of the process that did so."""
    end = time.process_time() + cpu_seconds
    while time.process_time() < end:
        pass
    return os.getpid()


def crash():
    os._exit(1)


def die_of(signal_name):
    signal.raise_signal(signal.Signals[signal_name])


class UnpicklableError(Exception):
    def __init__(self, secret, other):
        super().__init__(secret)


def raise_bug(secret):
    raise UnpicklableError(secret, None)
