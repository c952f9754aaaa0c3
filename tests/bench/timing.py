"""What the benchmarks share."""

import io
import subprocess
import tarfile
import time

import numpy as np

from tests.shared_data import PROJECT

FIRST_RELEASE = "2427c19"


def timed(work, *arguments):
    """CPU seconds, and what it returned."""
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def spread(seconds):
    return f"median {np.median(seconds):.2f} s, p95 {np.percentile(seconds, 95):.2f} s, most {max(seconds):.2f} s"


def checked_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=PROJECT, stdout=subprocess.PIPE, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = lambda member, _: member  # It is the project's own.
        files.extractall(folder)
    return folder
