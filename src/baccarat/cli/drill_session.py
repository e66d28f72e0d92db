"""Asks the questions of a drill or an exam in the terminal, and prints the learner's progress."""

from argparse import Namespace
from contextlib import suppress
from decimal import Decimal
from time import monotonic

from rich.text import Text

from baccarat.cli import exit_status
from baccarat.cli.bet_entry import COMMAND_WORDS
from baccarat.cli.output import ask, grid, say, warn
from baccarat.errors import BaccaratError, unknown
from baccarat.i18n import _, labelled, money, number, percent, prose, quoted
from baccarat.training import DRILLS, Question, Score, Trainer, Verdict
from baccarat.training.drill_tables import check_offered, drills_at, left_out_sentences
from baccarat.training.exams import Exam, exam_sentence
from baccarat.training.heat_map import grade, heat_map
from baccarat.training.marking import verdict_sentence
from baccarat.training.questions import answer_key, answer_words, cards_words, explanation, prompt
from baccarat.training.trainer import advice
from baccarat.training.words import drill_words


def drill_named(text: str) -> str:
    """Return the drill, or "exam", that `text` gives by name, title or number in the menu."""
    if text.lower() in ("exam", _("Exam").lower(), str(len(DRILLS) + 1)):
        return "exam"
    for place, (drill, (title, _about)) in enumerate(drill_words().items(), 1):
        if text.lower() in (drill, title.lower(), str(place)):
            return drill
    raise unknown(_("Unknown drill {name}.", name=quoted(text)), text, [*DRILLS, "exam"])


class DrillSession:
    """One run of `baccarat train`: a series of questions from one drill, or an exam."""

    def __init__(self, trainer: Trainer, args: Namespace) -> None:
        self.trainer, self.args = trainer, args
        self.verdicts: list[Verdict] = []
        self.refused = False

    def run(self, drill: str | None, count: int) -> int:
        """Ask `count` questions of `drill`, or of one from the menu. Return the exit status."""
        with suppress(EOFError, KeyboardInterrupt):
            drill = drill or self.choose_drill()
            check_offered(drill, self.trainer.table)
            for sentence in left_out_sentences(drill, self.trainer.table):
                say(sentence)
            if drill == "exam":
                return self.run_exam()
            say(" · ".join(drill_words()[drill]), style="bold")
            say(_("Type q to stop. Every answer is saved."))
            for place in range(1, count + 1):
                say("", _("Question {number} of {count}", number=place, count=count), style="bold")
                self.ask_question(self.trainer.ask(drill, self.args.level))
        if drill and self.verdicts:
            score = _(
                "You got {correct} of {asked} right.",
                correct=sum(verdict.correct for verdict in self.verdicts),
                asked=len(self.verdicts),
            )
            seconds = number(sum(v.seconds for v in self.verdicts) / len(self.verdicts), 1)
            pace = _("A question took you {seconds} seconds on average.", seconds=seconds)
            say("", prose([score, pace]), "", style="bold")
            show_progress(self.trainer, drill)
            say(advice(self.trainer)["message"])
        return self.status()

    def status(self) -> int:
        return exit_status.after_session(self.refused)

    def run_exam(self) -> int:
        exam = self.trainer.exam(self.args.seed)
        terms = exam.to_dict()
        say(
            _(
                "{asked} questions in {time_limit} seconds. The pass mark is {pass_mark}, "
                "and the seed {seed}."
            ).format(**terms)
        )
        with suppress(EOFError, KeyboardInterrupt):
            while exam.question:
                place = _(
                    "Question {number} of {count}",
                    number=len(exam.verdicts) + 1,
                    count=terms["asked"],
                )
                left = _("{seconds} s", seconds=number(terms["time_limit"] - exam.seconds, 0))
                say("", f"{place} · {left}", style="bold")
                self.read_answer(exam.question, exam)
        exam.finish()
        for place_number, verdict in enumerate(exam.verdicts, 1):
            if not verdict.correct:
                say("", f"{place_number}. {verdict_sentence(verdict)}", style="red")
                say(*(f"  {sentence}" for sentence in explanation(verdict.question)))
        say("", exam_sentence(exam), style="bold")
        if self.args.report:
            exam.write_report(self.args.report)
        return self.status()

    def choose_drill(self) -> str:
        listed = enumerate([*drill_words().values(), (_("Exam"), _("A timed mix of them all."))], 1)
        offered = drills_at(self.trainer.table)
        for drill, (place, (title, about)) in zip([*DRILLS, "exam"], listed, strict=True):
            if drill in offered:
                say(f"{place}  {labelled(title, about)}")
        say(advice(self.trainer)["message"])
        while True:
            typed = _read(_("Which drill?"))
            try:
                return drill_named(typed)
            except BaccaratError as error:
                self.refuse(error)

    def ask_question(self, question: Question) -> None:
        """Ask a question and its follow-up steps, and print the verdict."""
        verdict = self.read_answer(question, self.trainer)
        while verdict.follow_up:
            verdict = self.read_answer(verdict.follow_up, self.trainer)
        self.verdicts.append(verdict)
        say(verdict_sentence(verdict), style="green" if verdict.correct else "bold red")
        if not verdict.correct:
            say(*(f"  {sentence}" for sentence in explanation(verdict.question)))

    def read_answer(self, question: Question, marker: Trainer | Exam) -> Verdict:
        """Show one step of a question, and prompt until `marker` accepts the answer as readable."""
        if question.player.cards:
            say(cards_words(question))
        if not (question.choices and question.player.cards) or "done" in question.choices:
            _show_seats(question)
        labels = {choice: answer_words(question, choice) for choice in question.choices}
        spellings = {label.lower(): choice for choice, label in labels.items()}
        spellings |= {answer_key(choice): choice for choice in labels}
        keys = " · ".join(f"{answer_key(c)} {x}" for c, x in labels.items() if c != x)
        if question.drill == "errors":
            say(*(f"  {answer_key(c)}  {label}" for c, label in labels.items()))
            keys = ""
        elif "done" in labels:
            keys = _("-N take stake N · +N pay it · 0 all is settled")
        started = monotonic()
        while True:
            typed = _read(prompt(question) + (f" [{keys}]" if keys else ""))
            try:
                given = spellings.get(typed.lower(), typed)
                return marker.answer(question, given, monotonic() - started)
            except BaccaratError as error:
                self.refuse(error)

    def refuse(self, error: BaccaratError) -> None:
        self.refused = True
        warn(str(error))


def _show_seats(question: Question) -> None:
    """Print each seat's unsettled stakes and the commission that it owes, at the full table."""
    for seat in question.to_dict()["seats"]:
        down = (s for s in seat["stacks"] if s["state"] == "down")
        parts = [f"[{s['number']}] {s['title']} {money(Decimal(s['stake']))}" for s in down]
        parts += [_("owes {amount}", amount=money(owed))] if (owed := Decimal(seat["box"])) else []
        if parts:
            say("  " + _("Seat {seat}: {sentence}", seat=seat["seat"], sentence=" · ".join(parts)))


def _read(prompt: str) -> str:
    """Read a line. Typing "quit" raises `EOFError`, so that it acts like Ctrl-D."""
    line = ask(f"{prompt} > ")
    if line.lower() in COMMAND_WORDS["quit"]:
        raise EOFError
    return line


def _heat_map_cell(score: Score | None) -> Text:
    if score is None:
        return Text("·", "dim")
    colour = {"good": "green", "fair": "yellow", "poor": "red"}[grade(score.accuracy)]
    figures = f"{percent(score.accuracy, 0)}\n{number(score.seconds, 1)}" + "!" * score.weak
    return Text(figures, colour)


def show_progress(trainer: Trainer, drill: str) -> None:
    scores = trainer.scores(drill)
    say(drill_words()[drill][0], style="bold")
    if not scores:
        say(_("Nothing has been asked yet."), "")
        return
    heat = heat_map(drill, trainer.table, scores)
    table = grid([heat.down, *heat.columns], [])
    table.title = heat.across
    for heading, cells in heat.rows:
        table.add_row(heading, *(_heat_map_cell(scores.get(cell)) for cell in cells))
    key = _(
        "Each cell shows the share right and the mean seconds. Weak cells, marked !, come up more."
    )
    say(table, Text(key, "dim"), "")
