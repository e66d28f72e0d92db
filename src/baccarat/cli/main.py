"""The entry point: chooses the language, runs a subcommand, and turns errors into messages."""

import argparse
import atexit
import gc
import io
import locale
import os
import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn, TextIO

from baccarat.cli import exit_status
from baccarat.cli.help_layout import HelpLayout
from baccarat.errors import BaccaratError, detailed, problem_words, unknown
from baccarat.game.files.locating import built_in
from baccarat.game.files.tables import load_table
from baccarat.i18n import LANGUAGES, N_, _, language_of, printable, quoted
from baccarat.languages import language
from baccarat.version import __version__

# Each command is a module of this package with `configure(parser)` and `run(args)`. `run` returns
# the exit status, or None for 0. Only the chosen command is imported, to keep start-up fast.
COMMANDS = {
    "play": N_("Play at a table in the terminal, with every draw explained."),
    "serve": N_("Open the table in the browser."),
    "deal": N_("Explain a coup, from your own cards or a fresh shoe."),
    "total": N_("Add up a hand."),
    "rules": N_("Show the drawing rules, the shortcut and the table's pays."),
    "roads": N_("Draw the five roads for some results or a history file."),
    "score": N_("Keep the score of a real table, a line for each coup."),
    "train": N_("Practise a dealer's totals, draws and payouts."),
    "odds": N_("Price bets exactly, on any shoe."),
    "risk": N_("Work out what a number of coups can win or lose."),
    "streaks": N_("Work out how unusual a run of wins is."),
    "simulate": N_("Deal many shoes and compare the results with the exact values."),
    "system": N_("Try a betting system over many trips."),
    "count": N_("Measure what counting cards would gain on a bet."),
    "audit": N_("Check a hand history from any table."),
    "convert": N_("Write any hand history as plain CSV."),
    "vectors": N_("Write test cases for another baccarat engine."),
    "verify": N_("Check a finished shoe against its commitment."),
}
# These are the messages of argparse that users see. Listing them puts them in our catalogues.
ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("not allowed with argument %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)
# Python's default is 700, or 2,000 from version 3.13. Importing Numba creates about 100,000.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_LARGEST_REUSED_BLOCK = 2**24  # Bytes. The arrays of the exact odds are a few megabytes each.


class Parser(argparse.ArgumentParser):
    """An argument parser that raises `BaccaratError` for bad arguments instead of exiting."""

    def error(self, message: str) -> NoReturn:
        template = _("{problem}. See {command} --help.")
        raise BaccaratError(template.format(problem=printable(message, 500), command=self.prog))


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. docs/terminal.md lists the statuses."""
    words = _attach_negatives(sys.argv[1:] if argv is None else argv)
    if argv is None:  # This is the whole process, and not a call from another program.
        _collect_garbage_less_often()
        _reuse_freed_memory()
    _prepare_streams()
    # Make argparse use our translations. It would use gettext's language for the whole process, but
    # ours is chosen on each call.
    vars(argparse)["_"] = _
    with language(_language_in(words)):
        try:
            try:
                return _run(words)
            finally:
                sys.stdout.flush()
        except BaccaratError as error:
            return _fail(exit_status.BAD_INPUT, str(error))
        except KeyboardInterrupt:
            return exit_status.INTERRUPTED
        except OSError as error:
            _silence(sys.stdout)
            if isinstance(error, BrokenPipeError):
                _silence(sys.stderr)
                return exit_status.PIPE_CLOSED
            return _fail(
                exit_status.BAD_INPUT,
                _("Input or output failed: {reason}.", reason=problem_words(error)),
            )
        # An uncaught exception would exit with status 1, which here means that a check found
        # faults.
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            detail = f"{printable(repr(error))}, {Path(where.filename).name}:{where.lineno}"
            return _fail(
                exit_status.INTERNAL_ERROR, detailed(_("The program itself failed."), detail)
            )


def _collect_garbage_less_often() -> None:
    """Keep Python from searching the imported modules again and again for unreachable cycles.

    With Python's own settings, that takes a fifth of the time of a short command.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Skip the last search, since the process is ending anyway.


def _reuse_freed_memory() -> None:
    """Make Linux's C library keep the memory of freed arrays, instead of asking for it again.

    It keeps blocks up to the size of the largest that has been freed so far (see M_MMAP_THRESHOLD
    in `man mallopt`). This block is never written to, so it takes no memory itself.
    """
    bytes(_LARGEST_REUSED_BLOCK)


def _prepare_streams() -> None:
    """Make sure that the standard streams exist, and that no character can make them fail."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The program was started with this stream closed.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            # On Windows, redirected output would get a code page that lacks the suit symbols.
            redirected = mode == "w" and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if redirected else None, errors="replace")


def _silence(stream: TextIO) -> None:
    """Redirect a failed stream to the null device, or Python's flush at exit would fail again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _fail(status: int, message: str) -> int:
    try:
        print(_("Error: {message}", message=message), file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)
    return status


def _attach_negatives(words: Sequence[str]) -> list[str]:
    """Rewrite `--tags -1,0,2` as `--tags=-1,0,2`, or argparse would read the value as an option."""
    attached: list[str] = []
    for word in words:
        if attached and re.fullmatch(r"--[a-z-]+", attached[-1]) and re.match(r"-\.?\d", word):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


def _language_in(words: Sequence[str]) -> str:
    """Return the language that `--lang` names, or else the system's language.

    This runs before argparse does, because the help and the parser's errors are translated too.
    """
    # No argument can contain NUL, so joining with it finds both `--lang fi` and `--lang=fi`.
    asked = [code.lower() for code in re.findall(r"(?:^|\0)--lang[=\0](\w+)", "\0".join(words))]
    if asked and asked[-1] in LANGUAGES:
        return str(asked[-1])
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return language_of(setting)


def _run(words: Sequence[str]) -> int:
    name = words[0] if words else "--help"
    if name == "--version":
        print("baccarat", __version__)
        return 0
    if name in ("--help", "-h", "help") or (name.startswith("--lang") and len(words) <= 2):
        print(_overview())
        return 0
    if name.startswith("-"):
        raise BaccaratError(_("Options follow the command, like this: baccarat deal --lang fi"))
    if name not in COMMANDS:
        raise unknown(_("Unknown command {name}.", name=quoted(name)), name, COMMANDS)

    args = parser_of(name).parse_intermixed_args(words[1:])
    args.table = load_table(args.table)
    return import_module(f"baccarat.cli.{name}").run(args) or 0


def parser_of(name: str) -> Parser:
    """Return the parser of one command, with the options that all commands share."""
    # Abbreviated options are refused, because adding an option could make one ambiguous.
    parser = Parser(
        f"baccarat {name}",
        description=_(COMMANDS[name]),
        allow_abbrev=False,
        formatter_class=HelpLayout,
    )
    import_module(f"baccarat.cli.{name}").configure(parser)
    parser.add_argument(
        "--table",
        default="standard",
        metavar=_("NAME|FILE"),
        help=_(
            "a TOML file, or one of {names}; the default is standard",
            names=", ".join(built_in("tables")),
        ),
    )
    parser.add_argument(
        "--lang", type=str.lower, choices=LANGUAGES, help=_("by default from the locale")
    )
    # `parse_intermixed_args` would remove "usage: " by cutting off seven characters, which is wrong
    # in other languages. It does not do so if the usage is already set.
    parser.usage = parser.format_usage().removeprefix(_("usage: "))
    return parser


def _overview() -> str:
    return "\n".join(
        [
            _("Baccarat (punto banco), exact and explained. Play money only."),
            "",
            *(f"  baccarat {name:<9} {_(about)}" for name, about in COMMANDS.items()),
            "",
            _(
                "Add --help to a command for its options, and --lang {codes} for a language.",
                codes="|".join(LANGUAGES),
            ),
        ]
    )
