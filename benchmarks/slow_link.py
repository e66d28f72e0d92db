"""A static host that is as slow as a phone's poor connection.

The host slows itself down, so the limit applies equally to the page, its workers and every tab.
"""

import gzip
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from tests.web.servers import StaticFiles

BITS_A_SECOND = 1_600_000
ROUND_TRIP_SECONDS = 0.150
# Opening a connection takes one round trip for TCP and one for TLS.
ROUND_TRIPS_TO_CONNECT = 2
CHUNK_BYTES = 4096


@cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class SlowLink:
    """One link, which all connections share. Pass its `handler` to `hosted`.

    The file named `not_counted` is left out of `bytes_sent`.
    """

    def __init__(self, not_counted: str) -> None:
        self.bytes_sent = 0
        self._not_counted = not_counted
        self._free_at = 0.0
        self._lock = threading.Lock()
        self.handler = type("Handler", (_SlowFiles,), {"link": self})

    def carry(self, name: str, size: int) -> None:
        """Wait until this many bytes would have arrived, after those that are already waiting."""
        with self._lock:
            self.bytes_sent += 0 if name == self._not_counted else size
            self._free_at = max(self._free_at, time.monotonic()) + size * 8 / BITS_A_SECOND
            arrival = self._free_at
        time.sleep(max(0, arrival - time.monotonic()))


class _SlowFiles(StaticFiles):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    link: SlowLink

    def handle(self) -> None:
        time.sleep(ROUND_TRIPS_TO_CONNECT * ROUND_TRIP_SECONDS)
        with suppress(ConnectionError):  # The browser is closed in the middle of its downloads.
            super().handle()

    def do_GET(self) -> None:
        time.sleep(ROUND_TRIP_SECONDS)
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            self.send_error(404)
            return
        body = compressed(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(body), CHUNK_BYTES):
            self.link.carry(path.name, len(chunk := body[start : start + CHUNK_BYTES]))
            self.wfile.write(chunk)
