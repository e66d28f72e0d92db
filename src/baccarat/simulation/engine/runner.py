"""Runs a simulation in chunks, on threads or on a Dask cluster.

A *unit* of work is one shoe or one trip, and a *chunk* is a fixed number of units. A *task* is the
chunks that a worker is given at one time.

A chunk's random streams depend only on the seed and on the chunk's number, and the results are
merged in the order of those numbers. So the figures do not depend on which worker ran which chunk.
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
# Tasks are this many times longer on a cluster, where scheduling one takes milliseconds.
CLUSTER_BATCH = 16
# A short run is cut into at least this many tasks for each worker, so that they share it evenly.
_TASKS_PER_WORKER = 8
# Only this many tasks for each worker are submitted at once, so memory does not grow with the run.
_QUEUED_PER_WORKER = 3

ProgressCallback: TypeAlias = Callable[[int, int], object]
Part = TypeVar("Part", covariant=True)
Result = TypeVar("Result")


class Job(Protocol[Part]):
    """A simulation that can be run one chunk at a time. It must be picklable."""

    @property
    def chunk_size(self) -> int:
        """Return the number of shoes or trips in a chunk. Changing it changes what a seed deals."""

    @property
    def chunks_per_task(self) -> int:
        """Return the number of chunks in a task, chosen to take a few hundredths of a second."""

    def run(self, chunk: int, units: int) -> Part:
        """Simulate the first `units` shoes or trips of chunk number `chunk`."""


class RunStatus(NamedTuple):
    seconds: float
    partial: bool


def seed_or_new(seed: int | None) -> int:
    # A new seed is below 2**53, so that no JSON reader rounds it.
    return secrets.randbits(53) if seed is None else check_seed(seed)


def _task(job: Job[Part], units: int, first: int, stop: int) -> list[Part]:
    """Run the chunks from `first` up to `stop`, of a job that has `units` in all."""
    return [job.run(n, min(job.chunk_size, units - n * job.chunk_size)) for n in range(first, stop)]


class Runner:
    """Runs jobs with the user's choice of workers.

    It validates that choice when it is created, so that a bad one fails before anything is
    compiled.
    """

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
            job.run(0, 1)  # Compile the kernels now, so that this is not timed.
            return thread_pool(self._workers)
        from baccarat.simulation.engine.cluster import cluster

        return cluster(self._scheduler, self._workers, partial(job.run, 0, 1))

    def run(self, job: Job[Part], units: int, merge: Callable[[int, int, Part], None]) -> RunStatus:
        """Run `units` of the job, and call `merge(chunk, units, part)` for each chunk in order.

        Ctrl-C or a cluster's failure ends the run between two merges, and the run is then partial.
        If nothing has been merged yet, the exception is raised instead.
        """
        chunks = -(-units // job.chunk_size)  # Divide, rounding up.
        merged, merging_began = 0, False
        waiting: deque[Callable[[], list[Part]]] = deque()
        with self._pool(job) as (start, workers):
            per_task = job.chunks_per_task * (CLUSTER_BATCH if self._scheduler else 1)
            per_task = max(1, min(per_task, chunks // (_TASKS_PER_WORKER * workers)))
            tasks = (
                start(partial(_task, job, units, first, min(first + per_task, chunks)))
                for first in range(0, chunks, per_task)
            )
            started = time.perf_counter()
            try:
                waiting.extend(islice(tasks, _QUEUED_PER_WORKER * workers))
                while waiting:
                    wait_for_oldest = waiting.popleft()
                    parts = wait_for_oldest()
                    waiting.extend(islice(tasks, 1))
                    for part in parts:
                        with uninterrupted():
                            merging_began = True
                            merge(
                                merged, min(job.chunk_size, units - merged * job.chunk_size), part
                            )
                            merged += 1
                        if self._progress:
                            self._progress(min(merged * job.chunk_size, units), units)
            except KeyboardInterrupt:
                if not merging_began:
                    raise
            except ClusterError as error:
                if not merging_began:
                    raise
                self.failure = error
            return RunStatus(time.perf_counter() - started, merged < chunks)

    def deliver(self, result: Result) -> Result:
        """Return `result`. If the cluster failed, raise its error with the result attached."""
        if self.failure:
            self.failure.result = result
            raise self.failure
        return result
