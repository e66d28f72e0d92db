"""Asks the user which reading is right when a hand history can be read in several ways.

It then offers to save the answer as a mapping: a TOML file of settings for reading such files.
"""

import shlex
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from os.path import exists, expanduser, isfile
from pathlib import Path
from typing import Any, TypeVar

from baccarat.cli.history_options import reading_options
from baccarat.cli.output import ask, console, say, warn
from baccarat.errors import BaccaratError
from baccarat.history.ambiguity import Ambiguity
from baccarat.history.cells.words import read_flag, tidy
from baccarat.history.settings import MAPPING, Settings, save_mapping, settings_from
from baccarat.i18n import N_, _, any_of, printable, prose, quoted, typed_words
from baccarat.outputs import check_output

Result = TypeVar("Result")


def read_with_prompts(
    args: Namespace, file: str | None, read: Callable[[dict[str, Any]], Result]
) -> Result:
    """Call `read` with the reading options. On `Ambiguity`, ask the user and call it again.

    The exception is passed on if there is no terminal to ask at, or if the input is a pipe, which
    cannot be read a second time.
    """
    options, answered = reading_options(args), None
    while True:
        try:
            result = read(options)
        except Ambiguity as question:
            if not (question.answers and _can_ask(args, file)):
                raise
            earlier, answer = settings_from(**options), _choose(question)
            # An answer about columns covers all of them, and may name a column differently from the
            # earlier options. So it replaces those columns instead of being merged with them.
            answered = (replace(earlier, columns={}) if answer.columns else earlier) | answer
            options = {"mapping": answered.document()}
        else:
            if answered and not args.save_mapping:
                _offer_to_save(answered, Path(str(file)))
            return result


def _can_ask(args: Namespace, file: str | None) -> bool:
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not getattr(args, "json", False)
    return at_terminal and file not in (None, "-") and isfile(str(file))  # noqa: PTH113


def _read_line(prompt: str) -> str | None:
    """Prompt for a line, and return None on Ctrl-D.

    The terminal stays on the prompt's line after Ctrl-D or Ctrl-C, so this prints the newline.
    """
    try:
        return ask(f"{prompt} ")
    except EOFError:
        say()
        return None
    except KeyboardInterrupt:
        say()
        raise


def _choose(question: Ambiguity) -> Settings:
    """List the possible readings, and return the settings of the one that the user picks."""
    from rich.table import Column, Table

    say(question._reason, style="bold")
    if question._preview:
        say("", *question._preview.lines(console().width))
    choices, listing = dict[str, Settings](), Table.grid(Column(), Column(overflow="fold"))
    for number, (settings, description) in enumerate(question._offers, 1):
        choices[str(number)] = settings
        listing.add_row(f"{number}. ", description or printable(settings.options(), 5000))
    say("", listing, "")
    prompt = _("Type the number of the right reading, or q if none is right:")
    while (typed := _read_line(prompt)) is not None:
        word = tidy(typed).removesuffix(".")
        if word in choices:
            say()
            return choices[word]
        if word in typed_words(N_("q quit exit")):
            break
        warn(_("Choose from {names}.", names=any_of(choices)))
    hint = _("Say what a column holds, like --column {role}=NAME.", role=question._role)
    raise BaccaratError(prose([_("No reading was chosen."), hint]))


def _ask_yes_or_no(question: str) -> bool:
    """Ask a yes-or-no question. Enter and Ctrl-D mean no."""
    while (answer := read_flag(_read_line(f"{question} " + _("(y/N)")) or "")) is None:
        warn(_("Answer yes or no."))
    return answer


def _offer_to_save(settings: Settings, history: Path) -> None:
    """Offer to save `settings` as a mapping.

    A failed save only warns and asks again, so that the user still gets the command's result.
    """
    suggested = str(history.with_suffix(".mapping.toml"))
    while _ask_yes_or_no(_("Save this reading as a mapping, for other files of its kind?")):
        typed = _read_line(_("File name (Enter for {path}):", path=printable(suggested)))
        if typed is None:
            break
        path = expanduser(typed) or suggested  # noqa: PTH111 (Path raises for an unknown user)
        try:
            check_output(path, MAPPING)
            message = _("{path} already exists. Replace it?", path=quoted(path))
            if exists(path) and not _ask_yes_or_no(message):  # noqa: PTH110
                continue
            save_mapping(settings.document(), path)
        except BaccaratError as error:
            warn(str(error))
        else:
            option = f"--mapping {printable(shlex.quote(path))}"
            say(_("Saved. Next time, add {option}", option=option))
            break
    say()
