from argparse import ArgumentParser, Namespace
from pathlib import Path

from baccarat.cli.options import add_json
from baccarat.cli.output import console, print_json, say
from baccarat.errors import BaccaratError, using_file
from baccarat.i18n import _
from baccarat.roads import Roads
from baccarat.views.data import roads_data
from baccarat.views.terminal import roads_picture


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "results", nargs="+", metavar=_("RESULTS|FILE"), help=_("like BBPTP, or a history file")
    )
    parser.add_argument("--svg", type=Path, metavar=_("FILE"), help=_("also draw them as SVG"))
    add_json(parser)


def run(args: Namespace) -> None:
    roads = Roads(" ".join(args.results))
    if not roads.bead_plate:
        raise BaccaratError(_("No results were given. Write them like this: BBPTP."), args.results)
    if args.svg:
        with using_file(args.svg):
            args.svg.write_text(roads.svg(), encoding="utf-8")
    if args.json:
        print_json(roads_data(roads))
    else:
        say(roads_picture(roads, console().width))
