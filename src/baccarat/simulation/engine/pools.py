"""The interface of a pool of workers, and a pool of local threads.

Threads are enough to use every core, because the kernels release the GIL.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

from baccarat.errors import BaccaratError


class ClusterError(BaccaratError):
    """A cluster failed. `result` is the partial result so far, or None if there is none."""

    result: Any = None


class Pool(NamedTuple):
    """`start(work)` submits a task, and returns a function that waits for the task's result."""

    start: Callable[[Callable[[], Any]], Callable[[], Any]]
    threads: int


@contextmanager
def thread_pool(workers: int | None) -> Iterator[Pool]:
    """Yield a pool of `workers` threads, or by default one for each available core."""
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = workers or available or 1
    pool = ThreadPoolExecutor(count)
    try:
        yield Pool(lambda work: pool.submit(work).result, count)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
