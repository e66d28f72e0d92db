import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from time import monotonic

from rich.text import Text

from baccarat.cli.options import add_json, add_seed, integer
from baccarat.cli.output import ask, grid, print_json, say, warn
from baccarat.errors import BaccaratError, unknown, whole_number
from baccarat.game.words.names import faces, side_name
from baccarat.i18n import _, number, percent, quoted
from baccarat.training import DRILLS, Question, Score, Trainer, Verdict
from baccarat.training import words as drills
from baccarat.training.heat_map import grade, heat_map, progress_data

QUIT = ("q", "quit", "exit", "lopeta")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "drill", nargs="?", metavar=_("DRILL"), help=_("totals, player, banker, coup or payouts")
    )
    parser.add_argument(
        "--questions", type=integer, default=10, metavar="N", help=_("how many to ask (10)")
    )
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--progress", action="store_true", help=_("show the heat maps and stop"))
    action.add_argument("--reset", action="store_true", help=_("forget the named drill's progress"))
    parser.add_argument(
        "--data", metavar=_("FOLDER"), help=_("where tables and training progress are kept")
    )
    add_seed(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    count = whole_number(args.questions, "--questions", 1, 10_000)
    if args.json and not args.progress:
        raise BaccaratError(_("--json goes with --progress."))
    if args.reset and not args.drill:
        raise BaccaratError(_("Name the drill to forget, like this: baccarat train banker --reset"))
    drill = args.drill and _drill_named(args.drill)
    with Trainer(args.table, data=args.data, seed=args.seed) as trainer:
        chosen = [drill] if drill else DRILLS
        if args.reset:
            trainer.forget(drill)
            say(_("The progress of this drill is forgotten."))
        elif args.json:
            print_json({"drills": [progress_data(trainer, name) for name in chosen]})
        elif args.progress:
            for name in chosen:
                _show_progress(trainer, name)
        else:
            return Lesson(trainer).give(drill, count)
    return 0


def _drill_named(text: str) -> str:
    for place, (drill, (title, _about)) in enumerate(drills.drill_words().items(), 1):
        if text.lower() in (drill, title.lower(), str(place)):
            return drill
    raise unknown(_("Unknown drill {name}.", name=quoted(text)), text, DRILLS)


class Lesson:
    """One round of questions."""

    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self.verdicts: list[Verdict] = []
        self.refused = False

    def give(self, drill: str | None, count: int) -> int:
        with suppress(EOFError, KeyboardInterrupt):
            drill = drill or self.choose_drill()
            say(" · ".join(drills.drill_words()[drill]), style="bold")
            say(_("Type q to stop. Every answer is saved."))
            for place in range(1, count + 1):
                say("", _("Question {number} of {count}", number=place, count=count), style="bold")
                self.put(self.trainer.ask(drill))
        if drill and self.verdicts:
            summary = _(
                "{correct} of {asked} right, in {seconds} seconds on average.",
                correct=sum(verdict.correct for verdict in self.verdicts),
                asked=len(self.verdicts),
                seconds=number(sum(v.seconds for v in self.verdicts) / len(self.verdicts), 1),
            )
            say("", summary, "", style="bold")
            _show_progress(self.trainer, drill)
        # At a keyboard a slip is simply typed again; a script must be told.
        return 2 if self.refused and not sys.stdin.isatty() else 0

    def choose_drill(self) -> str:
        listed = enumerate(drills.drill_words().values(), 1)
        say(*(f"{place}  {title}: {about}" for place, (title, about) in listed))
        while True:
            typed = _read(_("Which drill?"))
            try:
                return _drill_named(typed)
            except BaccaratError as error:
                self.refuse(error)

    def put(self, question: Question) -> None:
        verdict = self.mark(question)
        while verdict.follow_up:
            verdict = self.mark(verdict.follow_up)
        self.verdicts.append(verdict)
        say(drills.verdict_sentence(verdict), style="green" if verdict.correct else "bold red")
        if not verdict.correct:
            say(*(f"  {sentence}" for sentence in drills.working(verdict.question)))

    def mark(self, question: Question) -> Verdict:
        hands = {"player": question.player, "banker": question.banker}
        if question.coup:
            say("     ".join(f"{side_name(side)}: {faces(h.cards)}" for side, h in hands.items()))
        else:
            say(faces(question.player.cards))
        labels = {choice: drills.answer_words(question, choice) for choice in question.choices}
        spellings = {label.lower(): choice for choice, label in labels.items()}
        spellings |= {drills.answer_key(choice): choice for choice in labels}
        keys = " · ".join(f"{drills.answer_key(c)} {x}" for c, x in labels.items() if c != x)
        started = monotonic()
        while True:
            typed = _read(drills.prompt(question) + (f" [{keys}]" if keys else ""))
            try:
                given = spellings.get(typed.lower(), typed)
                return self.trainer.answer(question, given, monotonic() - started)
            except BaccaratError as error:
                self.refuse(error)

    def refuse(self, error: BaccaratError) -> None:
        self.refused = True
        warn(str(error))


def _read(prompt: str) -> str:
    line = ask(f"{prompt} > ")
    if line.lower() in QUIT:
        raise EOFError
    return line


def _heat(score: Score | None) -> Text:
    if score is None:
        return Text("·", "dim")
    colour = {"good": "green", "fair": "yellow", "poor": "red"}[grade(score.accuracy)]
    figures = f"{percent(score.accuracy, 0)}\n{number(score.seconds, 1)}" + "!" * score.weak
    return Text(figures, colour)


def _show_progress(trainer: Trainer, drill: str) -> None:
    scores = trainer.scores(drill)
    say(drills.drill_words()[drill][0], style="bold")
    if not scores:
        say(_("Nothing has been asked yet."), "")
        return
    heat = heat_map(drill, trainer.table, scores)
    table = grid([heat.down, *heat.columns], [])
    table.title = heat.across
    for heading, cells in heat.rows:
        table.add_row(heading, *(_heat(scores.get(cell)) for cell in cells))
    key = _(
        "Each cell shows the share right and the mean seconds. Weak cells, marked !, come up more."
    )
    say(table, Text(key, "dim"), "")
