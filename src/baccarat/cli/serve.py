"""`baccarat serve`: starts the local server, and opens its page in the browser."""

import signal
from argparse import ArgumentParser, Namespace

from baccarat.cli.options import integer
from baccarat.cli.output import say
from baccarat.i18n import _
from baccarat.web.server import DEFAULT_PORT, serve


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=integer,
        default=DEFAULT_PORT,
        metavar="N",
        help=_("{port} by default; 0 takes any free port", port=DEFAULT_PORT),
    )
    parser.add_argument(
        "--data", metavar=_("FOLDER"), help=_("where tables and training progress are kept")
    )
    parser.add_argument("--no-browser", action="store_true", help=_("do not open the page"))
    parser.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="URL",
        help=_("let your own front end at this origin call the API; may be repeated"),
    )


def run(args: Namespace) -> None:
    def announce(address: str) -> None:
        say(_("The table is open at {address}", address=address), style="bold")
        say(_("Play money only. Ctrl-C stops the server, and your tables are kept."))

    # Shut down cleanly on SIGTERM too, by handling it like Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    serve(
        port=args.port,
        data=args.data,
        table=args.table,
        lang=args.lang,
        browser=not args.no_browser,
        allow_origins=args.allow_origin,
        on_ready=announce,
    )
