"""What the benchmarks share."""

import time

import numpy as np


def timed(work, *arguments):
    """CPU seconds, and what it returned."""
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def spread(seconds):
    return f"median {np.median(seconds):.2f} s, p95 {np.percentile(seconds, 95):.2f} s, most {max(seconds):.2f} s"
