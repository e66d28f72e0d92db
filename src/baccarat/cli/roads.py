"""`baccarat roads`: draws the five roads (scoreboards) for typed results or a history file."""

from argparse import ArgumentParser, Namespace
from os.path import exists
from pathlib import Path

from baccarat.cli.history_options import (
    add_reading_options,
    history_source,
    reading_options,
    report_reading,
)
from baccarat.cli.options import add_json
from baccarat.cli.output import console, print_json, say, warn
from baccarat.errors import BaccaratError
from baccarat.game.drawing import Side
from baccarat.i18n import _, number, printable, prose
from baccarat.outputs import SVG, write_output
from baccarat.roads import Roads
from baccarat.roads.pairs import UnclearResults, check_pair_letters, marked_letters
from baccarat.roads.results import MOST_RESULTS, WINNER_WORDS, Result
from baccarat.roads.terminal import roads_picture


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "results", nargs="+", metavar=_("RESULTS|FILE"), help=_("like BBPTP, or a history file")
    )
    parser.add_argument(
        "--shoe", metavar=_("NAME"), help=_("a shoe's name or position; by default the latest")
    )
    add_reading_options(parser)
    parser.add_argument("--svg", type=Path, metavar=_("FILE"), help=_("also draw them as SVG"))
    add_json(parser)


def run(args: Namespace) -> None:
    roads = _from_arguments(args) or _from_file(args)
    if not roads.bead_plate:
        raise BaccaratError(_("No results were given. Write them like this: BBPTP."), args.results)
    if args.svg:
        write_output(args.svg, SVG, roads.svg())
    if args.json:
        print_json(roads.to_dict())
    else:
        say(roads_picture(roads, console().width))


def _from_arguments(args: Namespace) -> Roads | None:
    """Return the roads of the results on the command line, or None if it names a file."""
    text = " ".join(args.results)
    # `Path.exists` would raise for a long string of results, because it is too long for a file
    # name.
    if len(args.results) == 1 and (text == "-" or exists(text)):  # noqa: PTH110
        return None
    if len(args.results) == 1 and _looks_like_a_file(text):
        return None  # It is then reported as a missing file.
    if args.codes:
        return Roads(_decode_results(text, args))
    try:
        return Roads(text)
    except UnclearResults:
        raise
    except BaccaratError as error:
        if error.given == text and len(text) > MOST_RESULTS:
            raise
        hint = _("Say what other letters mean, like --codes D=T.")
        raise BaccaratError(prose([str(error), hint]), error.given) from None


def _looks_like_a_file(text: str) -> bool:
    """Return whether text ends like "evening.csv". In "BP.BB" the dot marks a pair instead."""
    extension = Path(text).suffix[1:].lower()
    return extension.isalnum() and not marked_letters(extension, WINNER_WORDS)


def _decode_results(text: str, args: Namespace) -> list[Result | str]:
    """Return the results in text that uses the letters or words of `--codes`."""
    from baccarat.history.cells.words import VOID, pairs_of_entry, read_winner, tidy
    from baccarat.history.formats.lists import split_results
    from baccarat.history.settings import settings_from

    codes = settings_from(**reading_options(args)).codes
    sides = {code: Side(meaning) for code, meaning in codes.items() if isinstance(meaning, Side)}
    check_pair_letters(text, WINNER_WORDS | sides)
    results: list[Result | str] = []
    for entry in split_results(tidy(text), codes):
        player_pair, banker_pair = pairs_of_entry(entry)
        if (player_pair or banker_pair) and (winner := read_winner(entry, codes)):
            results.append(Result(winner, bool(player_pair), bool(banker_pair)))
        elif codes.get(entry) != VOID:
            results.append(codes.get(entry, entry))
    return results


def _from_file(args: Namespace) -> Roads:
    from baccarat.cli.history_prompts import read_with_prompts
    from baccarat.history.settings import settings_from
    from baccarat.history.shoe_roads import choose_shoe

    source, name = history_source(args.results[0])
    roads, shoe, reading = read_with_prompts(
        args,
        args.results[0],
        lambda options: choose_shoe(source, name, args.shoe, args.table, settings_from(**options)),
    )
    report_reading(reading, args)
    if (count := reading.shoes.count) > 1:
        message = _("This is shoe {name}. The file has {count}; choose another with --shoe.")
        warn(message.format(name=printable(shoe), count=number(count)))
    return roads
