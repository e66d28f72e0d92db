"""`baccarat score`: keeps the score of a real table, with a line for each coup."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from baccarat.cli import exit_status, score_output
from baccarat.cli.output import ask, say, warn
from baccarat.errors import BaccaratError
from baccarat.game.table import Table
from baccarat.game.words.layout import dealing_sentences
from baccarat.i18n import N_, _, printable, prose, typed_words
from baccarat.interrupts import uninterrupted
from baccarat.scoring import Entry, Scorecard, ScoreFile
from baccarat.scoring.lines import parse_entry, parse_line
from baccarat.scoring.scorecard import MOST_COUPS, dealing_of, scorecard_at

# The words for each command, in all languages. These count as commands only when they are alone on
# a line, so that "q 5 3 4" is still four cards.
WHOLE_LINE_COMMANDS = {
    "undo": typed_words(N_("u undo")),
    "new": typed_words(N_("n new")),
    "list": typed_words(N_("list")),
    "roads": typed_words(N_("r roads")),
    "help": typed_words(N_("h ? help")),
    "quit": typed_words(N_("q quit exit")),
}
COMMANDS_WITH_ARGUMENTS = {
    "fix": typed_words(N_("fix correct")),
    "insert": typed_words(N_("insert")),
    "delete": typed_words(N_("delete remove")),
    "name": typed_words(N_("name rename")),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar=_("FILE"),
        help=_("a history to save after each line; it is continued if it exists"),
    )


def run(args: Namespace) -> int:
    with ExitStack() as stack:
        path = args.file
        if path is None:
            path = Path(stack.enter_context(TemporaryDirectory())) / "score.csv"
        session = ScoreSession(stack.enter_context(ScoreFile(path, table=args.table)), args.table)
        score_output.show_opening(session.file, args.file)
        for sentence in dealing_sentences(replace(args.table, multipliers=None)):
            say(sentence)
        with suppress(EOFError, KeyboardInterrupt):
            session.keep_score()
        session.finish()
    return exit_status.after_session(session.refused)


def parse_command(line: str) -> tuple[str | None, str]:
    """Return the command on a line and the text after it. A coup's line has the command None."""
    word, *rest = line.split(maxsplit=1)
    commands = COMMANDS_WITH_ARGUMENTS | ({} if rest else WHOLE_LINE_COMMANDS)
    command = next((name for name, words in commands.items() if word.lower() in words), None)
    return command, "".join(rest)


class ScoreSession:
    """The prompt loop of one scorecard."""

    def __init__(self, file: ScoreFile, table: Table) -> None:
        self.file, self.table = file, table
        self.before_changes: list[Scorecard] = []  # The shoe as it was before each change to it.
        self.refused = False  # Whether any line was refused, which decides the exit status.

    def keep_score(self) -> None:
        if sys.stdin.isatty():
            # Importing readline gives `input` line editing. Not every platform has it.
            with suppress(ImportError):
                import readline  # noqa: F401
        while True:
            coup = len(self.file.scorecard.entries) + 1
            line = ask(_("Shoe {shoe}, coup {coup} > ", shoe=self.file.shoe, coup=coup))
            try:
                if line and not self.handle_line(line):
                    return
            except BaccaratError as error:
                self.refused = True
                warn(prose([str(error), _("Type ? for help.")]))

    def handle_line(self, line: str) -> bool:
        """Carry out one line, and return whether to go on."""
        scorecard = self.file.scorecard
        command, rest = parse_command(line)
        # "q" quits and "Q" is a queen. In the middle of a coup, "q" could be meant either way.
        if scorecard.pending and line == "q":
            raise BaccaratError(_("Type Q for a queen, or quit to leave."), line)
        if command is None or line == "Q":
            self.enter(line)
            return True
        match command:
            case "undo":
                self.undo()
            case "new":
                self.new_shoe()
            case "fix" | "insert" | "delete":
                self.correct(command, rest)
            case "name" if rest:
                self.change(replace(scorecard, name=rest))
                self.report(_("The shoe is now called {name}.", name=printable(rest)))
            case "name":
                raise BaccaratError(_("Give the name too, like name Friday."), line)
            case "list":
                score_output.show_coups(scorecard)
            case "roads":
                score_output.show_roads(scorecard)
            case "help":
                score_output.show_help()
        return command != "quit"

    def change(self, changed: Scorecard) -> None:
        before = self.file.scorecard
        with uninterrupted():
            self.file.save(changed)
        self.before_changes.append(before)

    def report(self, *sentences: str) -> None:
        score_output.show_change(self.file.scorecard, sentences, self.table)

    def enter(self, line: str) -> None:
        """Record a whole coup, or the next cards of one."""
        scorecard, remarks = self.file.scorecard, []
        if scorecard.pending and _is_another_coup(line, scorecard):
            scorecard = replace(scorecard, pending=())
            remarks.append(_("This takes the place of the unfinished coup."))
        if len(scorecard.entries) == MOST_COUPS:
            scorecard = scorecard_at(self.table)
            scorecard.enter(line)  # A mistyped line raises here, before the shoe is ended.
            self.new_shoe()
        self.change(scorecard.enter(line))
        if self.file.scorecard.pending:
            score_output.show_turn(self.file.scorecard)
        else:
            self.report(*remarks, *score_output.last_coup_sentences(self.file.scorecard))

    def correct(self, command: str, arguments: str) -> None:
        """Carry out a line like "fix 12 b", "insert 12 b" or "delete 12"."""
        scorecard = self.file.scorecard
        first, _space, coup_line = " ".join(arguments.split()).partition(" ")
        is_number = first.isdecimal() and len(first) <= len(str(MOST_COUPS))
        # "fix" and "insert" need a coup after the number, and "delete" must not have one.
        if not is_number or bool(coup_line) == (command == "delete"):
            message = _("Write it like this: fix 12 b, insert 12 b or delete 12.")
            raise BaccaratError(message, arguments)
        number = int(first)
        if command == "delete":
            self.change(scorecard.remove(number))
            self.report(_("Coup {number} was deleted.", number=number))
        else:
            edit = scorecard.correct if command == "fix" else scorecard.insert
            self.change(edit(number, coup_line))
            self.report(score_output.coup_words(self.file.scorecard, number))

    def undo(self) -> None:
        """Take back the last change to this shoe, or else its last coup.

        If the shoe has neither, go back to the shoe before it.
        """
        scorecard = self.file.scorecard
        if not (self.before_changes or scorecard.entries):
            try:
                self.file.previous_shoe()
            except BaccaratError:
                raise BaccaratError(_("There is nothing to undo.")) from None
            self.report(_("Shoe {number} goes on.", number=self.file.shoe))
            return
        with uninterrupted():
            self.file.save(self.before_changes[-1] if self.before_changes else scorecard.undo())
        del self.before_changes[-1:]
        if self.file.scorecard.pending:
            score_output.show_turn(self.file.scorecard)
        else:
            self.report(_("That was taken back."))

    def new_shoe(self) -> None:
        if self.file.scorecard.pending:
            message = _("A coup is in progress. Enter the rest of its cards, or undo them.")
            raise BaccaratError(message)
        self.file.new_shoe()
        self.before_changes.clear()
        say(_("Shoe {number} starts.", number=self.file.shoe), style="bold")

    def finish(self) -> None:
        scorecard = self.file.scorecard
        say()
        # At a terminal the roads were drawn after each change.
        if scorecard.entries and not sys.stdout.isatty():
            score_output.show_roads(scorecard)
        if scorecard.pending:
            warn(_("The last coup was not finished, so it is not recorded."))


def _is_another_coup(line: str, scorecard: Scorecard) -> bool:
    """Return whether a line gives a whole coup, and not more cards for the one in progress."""
    dealing = dealing_of(scorecard)
    try:
        entry = parse_entry(line, dealing)
    except BaccaratError:
        return False
    # T and J are results, but in the middle of a coup they are a ten and a jack.
    return bool(entry.player_cards) or isinstance(
        parse_line(line, dealing, scorecard.pending), Entry
    )
