"""Runs a simulation's tasks on a Dask cluster.

If a worker is lost, Dask itself runs that worker's tasks again on another.
"""

import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any

from baccarat.compiled import source_checksum
from baccarat.errors import BaccaratError, detailed, needing_extra
from baccarat.i18n import _, printable, quoted
from baccarat.simulation.engine.pools import ClusterError, Pool

with needing_extra("cluster"):
    from distributed import Client, KilledWorker, Security
    from distributed.comm import get_address_host_port

CONNECT_TIMEOUT = 4  # Seconds to wait for the scheduler, and then for a first worker.
NO_WORKER_TIMEOUT = 20  # Seconds to wait with no worker, which is long enough to restart one.


def _remote_task() -> Callable[[str, bytes], bytes | None]:
    """Return the function that a worker runs. It returns None if the worker's code differs.

    It is a nested function so that Dask sends its code instead of its name. The scheduler can then
    unpickle it without having baccarat installed.
    """

    def run(checksum: str, work: bytes) -> bytes | None:
        try:
            from baccarat.compiled import source_checksum
        except ImportError:
            return None
        return pickle.dumps(pickle.loads(work)()) if source_checksum() == checksum else None

    return run


def _result(client: Client, future: Any) -> Any:
    """Wait for a task's result, and give up if the scheduler or all the workers have gone."""
    no_workers_since = None
    while True:
        try:
            answer = future.result(timeout=1)
            break
        except TimeoutError:
            if client.status != "running":
                raise ConnectionError from None
            no_workers_since = None if client.nthreads() else no_workers_since or time.monotonic()
            if no_workers_since and time.monotonic() - no_workers_since > NO_WORKER_TIMEOUT:
                raise ClusterError(_("The cluster has no worker left.")) from None
    if answer is None:
        message = _(
            "A worker does not run the same code as this computer. Install this very version of "
            "baccarat, with the sim extra, on every worker, and restart them."
        )
        raise ClusterError(message)
    return pickle.loads(answer)


@contextmanager
def _as_cluster_errors(client: Client) -> Iterator[None]:
    """Turn Dask's exceptions into a `ClusterError` that says what happened."""
    try:
        yield
    except KilledWorker as error:
        raise ClusterError(_("Workers keep dying. They may be out of memory.")) from error
    except BaccaratError:
        raise
    except Exception as error:  # What Dask raises depends on what it was doing at the time.
        if client.status != "running" or isinstance(error, OSError | CancelledError):
            raise ClusterError(_("The Dask scheduler stopped answering.")) from error
        raise ClusterError(detailed(_("The cluster failed."), repr(error))) from error


def _check_tls_settings(address: str) -> None:
    """Raise if the address is encrypted and Dask's configuration has no usable certificates.

    Dask's client would fail with a `TypeError`, and then hang for seconds while it is closed.
    """
    if not address.startswith(("tls://", "wss://")):
        return
    message = _(
        "The address {address} needs TLS certificates. In Dask's configuration, set ca-file, "
        "client.cert and client.key under distributed.comm.tls.",
        address=quoted(address),
    )
    try:
        context = Security().get_connection_args("client")["ssl_context"]
    except (OSError, ValueError) as error:
        raise BaccaratError(detailed(message, error), address) from error
    if context is None:
        raise BaccaratError(message, address)


@contextmanager
def cluster(address: str, workers: int | None, warm_up: Callable[[], object]) -> Iterator[Pool]:
    """Connect to the scheduler at `address`, and yield its workers as a pool.

    `workers` limits the run to that many of them. Each first runs `warm_up`, which compiles the
    kernels.
    """
    _check_tls_settings(address)
    try:
        get_address_host_port(address)  # A client made from a malformed address cannot be closed.
        client = Client(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        message = _(
            "No Dask scheduler answers at {address}. Give its address like tcp://127.0.0.1:8786.",
            address=quoted(address),
        )
        raise BaccaratError(message, address) from error

    def start(among: list[str] | None, work: Callable[[], object]) -> Callable[[], Any]:
        # Every task carries the checksum, since a worker may join at any time.
        where = {"workers": among, "allow_other_workers": True} if among else {}
        with _as_cluster_errors(client):
            future = client.submit(
                _remote_task(), source_checksum(), pickle.dumps(work), pure=False, **where
            )
        return _as_cluster_errors(client)(partial(_result, client, future))

    with client:
        with _as_cluster_errors(client):
            try:
                client.wait_for_workers(1, timeout=CONNECT_TIMEOUT)
            except TimeoutError:
                message = _("The scheduler has no workers. Start one with: dask worker {address}")
                raise BaccaratError(message.format(address=printable(address)), address) from None
            threads = dict(list(client.nthreads().items())[:workers])
        for finish in [start([worker], warm_up) for worker in threads]:
            finish()
        yield Pool(partial(start, list(threads) if workers else None), sum(threads.values()))
