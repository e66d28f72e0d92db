"""Prints text, tables and JSON, and reads lines of input.

Rich's markup is turned off, so that brackets in a user's text are printed as they are.
"""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.console import Console, RenderableType

from baccarat.errors import BaccaratError
from baccarat.i18n import _, number, printable

if TYPE_CHECKING:
    from rich.table import Table


LONGEST_LINE = 10_000


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with status 1.


def console(*, stderr: bool = False) -> Console:
    on_screen = (sys.stderr if stderr else sys.stdout).isatty()
    return _Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        # Use a large width in a pipe, so that sentences are not wrapped.
        width=None if on_screen else 1000,
    )


def say(*lines: RenderableType, style: str | None = None) -> None:
    out = console()
    for line in lines or ("",):
        out.print(line, style=style)


def warn(message: str) -> None:
    console(stderr=True).print(message, style="yellow")


def ask(prompt: str) -> str:
    """Prompt for a line. If the input is piped, echo the line so that the output reads the same."""
    if sys.stdin.isatty():
        return input(prompt).strip()
    print(prompt, end="", flush=True)
    if not (line := sys.stdin.readline(LONGEST_LINE + 1)):
        raise EOFError
    if len(line) > LONGEST_LINE:
        raise BaccaratError(_("A line is over {most} characters long.", most=number(LONGEST_LINE)))
    say(printable(line.strip()))
    return line.strip()


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


def grid(headings: Sequence[str], rows: Iterable[Sequence[str]], *, words: int = 1) -> "Table":
    """Build a table. The first `words` columns are text, aligned left, and the rest align right."""
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="left" if index < words else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table
