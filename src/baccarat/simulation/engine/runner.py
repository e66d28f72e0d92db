"""Running a job in chunks, on threads or a Dask cluster.

A chunk's random streams depend only on the seed and its number, and results are merged in that
order. So the figures do not depend on who ran which chunk.
"""

import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from baccarat.errors import whole_number
from baccarat.game.shuffling import check_seed
from baccarat.interrupts import uninterrupted
from baccarat.simulation.engine.pools import ClusterError, Pool, thread_pool

MOST_WORKERS = 1024
MOST_UNITS = 10**13
CLUSTER_BATCH = 16  # A task on a cluster costs milliseconds to schedule, so it must be longer.

ProgressCallback: TypeAlias = Callable[[int, int], object]
Part = TypeVar("Part", covariant=True)
Result = TypeVar("Result")


class Job(Protocol[Part]):
    @property
    def chunk(self) -> int:
        """Shoes or trips in a chunk. Changing it changes what a seed deals."""

    @property
    def batch(self) -> int:
        """Chunks in a task, for a few hundredths of a second's work."""

    def run(self, chunk: int, units: int) -> Part: ...


class RunStatus(NamedTuple):
    seconds: float
    partial: bool


def seed_or_new(seed: int | None) -> int:
    # Below 2**53, so that any JSON reader keeps it whole.
    return secrets.randbits(53) if seed is None else check_seed(seed)


def _task(job: Job[Part], units: int, first: int, stop: int) -> list[Part]:
    return [job.run(n, min(job.chunk, units - n * job.chunk)) for n in range(first, stop)]


class Runner:
    """Checks the options at once, so that a bad one is refused before anything is compiled."""

    def __init__(
        self, workers: int | None, scheduler: str | None, progress: ProgressCallback | None
    ):
        self._workers = (
            None if workers is None else whole_number(workers, "workers", 1, MOST_WORKERS)
        )
        self._scheduler, self._progress = scheduler, progress
        self.failure: ClusterError | None = None

    def _pool(self, job: Job[object]) -> AbstractContextManager[Pool]:
        if self._scheduler is None:
            job.run(0, 1)  # Compile outside the timing.
            return thread_pool(self._workers)
        from baccarat.simulation.engine.cluster import cluster

        return cluster(self._scheduler, self._workers, partial(job.run, 0, 1))

    def run(self, job: Job[Part], units: int, merge: Callable[[int, int, Part], None]) -> RunStatus:
        """Call `merge(chunk, units, part)` in order. Ctrl-C stops it between two calls."""
        chunks, merged, begun = -(-units // job.chunk), 0, False
        waiting: deque[Callable[[], list[Part]]] = deque()
        with self._pool(job) as (start, workers):
            batch = job.batch * (CLUSTER_BATCH if self._scheduler else 1)
            batch = max(1, min(batch, chunks // (8 * workers)))
            tasks = (
                start(partial(_task, job, units, first, min(first + batch, chunks)))
                for first in range(0, chunks, batch)
            )
            started = time.perf_counter()
            try:
                # A short queue keeps memory flat, however long the run.
                waiting.extend(islice(tasks, 3 * workers))
                while waiting:
                    parts = waiting.popleft()()
                    waiting.extend(islice(tasks, 1))
                    for part in parts:
                        with uninterrupted():
                            begun = True
                            merge(merged, min(job.chunk, units - merged * job.chunk), part)
                            merged += 1
                        if self._progress:
                            self._progress(min(merged * job.chunk, units), units)
            except KeyboardInterrupt:
                if not begun:
                    raise
            except ClusterError as error:
                if not begun:
                    raise
                self.failure = error
            return RunStatus(time.perf_counter() - started, merged < chunks)

    def deliver(self, result: Result) -> Result:
        if self.failure:
            self.failure.result = result
            raise self.failure
        return result
