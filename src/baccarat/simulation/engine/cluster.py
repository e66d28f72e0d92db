"""A Dask cluster as an executor. Dask runs a lost worker's tasks again elsewhere."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from baccarat.errors import BaccaratError, needing_extra
from baccarat.i18n import _, printable, quoted

with needing_extra("cluster"):
    from distributed import Client, KilledWorker
    from distributed.comm import get_address_host_port

PATIENCE = 4  # Seconds to wait for the scheduler, and then for a first worker.


@contextmanager
def cluster(
    address: str, workers: int | None, warm_up: Callable[[int, int], object]
) -> Iterator[tuple[Executor, int]]:
    """The executor and its threads. `workers` limits the run to that many of the cluster's."""
    try:
        get_address_host_port(address)  # A client made from a malformed address cannot be closed.
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        message = _(
            "No Dask scheduler answers at {address}. Give its address like tcp://127.0.0.1:8786.",
            address=quoted(address),
        )
        raise BaccaratError(message, address) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            message = _("The scheduler has no workers. Start one with: dask worker {address}")
            raise BaccaratError(message.format(address=printable(address)), address) from None
        try:
            threads = dict(list(client.nthreads().items())[:workers])
            anywhere = {"allow_other_workers": True, "pure": False}
            client.gather([client.submit(warm_up, 0, 1, workers=[w], **anywhere) for w in threads])
            chosen = {"workers": list(threads), **anywhere} if workers else {"pure": False}
            yield client.get_executor(**chosen), sum(threads.values())
        except (CancelledError, KilledWorker, ImportError, ConnectionError) as error:
            message = _(
                "The cluster failed: {reason}. Every worker needs this version of baccarat, "
                "with the sim extra.",
                reason=printable(repr(error)),
            )
            raise BaccaratError(message, address) from error
