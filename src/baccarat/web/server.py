"""Runs the server on the loopback interface, and opens the page in the browser."""

import errno
import re
import socket
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress

from baccarat.errors import BaccaratError, problem_words, whole_number
from baccarat.game.files.tables import TableSource, load_table
from baccarat.i18n import _, current_language, quoted
from baccarat.languages import language
from baccarat.storage import Folder

# A busy port is an error, and no other is tried. A browser stores its table tokens separately for
# each port, so on another port the user's tables would seem to be gone.
DEFAULT_PORT = 8989


def serve(
    *,
    port: int = DEFAULT_PORT,
    data: Folder = None,
    table: TableSource = "standard",
    lang: str | None = None,
    browser: bool = True,
    allow_origins: Iterable[str] = (),
    on_ready: Callable[[str], object] | None = None,
) -> None:
    """Serve the page and the API on 127.0.0.1 until Ctrl-C.

    `table` is offered first, beside the built-in ones. `on_ready` is given the page's address.
    """
    # These are slow to import, and `baccarat.web.verify` does not need them.
    import webbrowser

    import uvicorn

    from baccarat.web.app import create_app
    from baccarat.web.app_state import AppState
    from baccarat.web.limits import LONGEST_ADDRESS

    origins, first = list(map(_origin, allow_origins)), load_table(table)
    with (
        language(lang or current_language.get()),
        _listen(whole_number(port, "port", 0, 65535)) as listener,
        closing(AppState(data, first)) as app_state,
        suppress(KeyboardInterrupt),
    ):
        config = uvicorn.Config(
            create_app(app_state, origins),
            log_level="warning",
            access_log=False,
            lifespan="off",
            http="h11",
            h11_max_incomplete_event_size=LONGEST_ADDRESS,
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        if on_ready:
            on_ready(address)
        if browser:
            page = address + (f"?lang={lang}" if lang else "")
            # Use a thread, because with some browsers `open` blocks until they are closed.
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        # Run the server in its own thread, because in a notebook the main thread already has an
        # event loop.
        server = uvicorn.Server(config)
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(server.run, [listener])
            try:
                while not wait([running], timeout=0.2).done:
                    pass  # On Windows, Ctrl-C cannot interrupt a wait without a timeout.
                running.result()
            finally:
                server.should_exit = True


def _origin(given: str) -> str:
    """Validate an `--allow-origin` value, and return it as a browser would send it."""
    origin = given.lower().removesuffix("/")
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", origin):
        message = _("{text} is not an origin. Write it like http://localhost:5173.")
        raise BaccaratError(message.format(text=quoted(given)), given)
    return origin


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port {port} is in use. If the table is already running, open "
                "http://127.0.0.1:{port}/. If not, choose another port with --port."
            )
        else:
            message = _("Cannot listen on port {port}: {reason}. Choose another with --port.")
        raise BaccaratError(message.format(port=port, reason=problem_words(error)), port) from error
    # Accepted connections inherit this option. Without it, each response waits about 40 ms for a
    # TCP acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
