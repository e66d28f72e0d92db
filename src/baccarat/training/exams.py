"""A fixed, timed mix of the drills."""

import secrets
from collections.abc import Callable
from datetime import date
from os import PathLike
from random import Random

from baccarat.errors import BaccaratError
from baccarat.game.money import Amount
from baccarat.game.shuffling import check_seed
from baccarat.game.table import Table
from baccarat.i18n import _
from baccarat.outputs import HTML, write_output
from baccarat.presentation.data import Json, Rows, plain
from baccarat.training.marking import Verdict, mark
from baccarat.training.progress import Sitting
from baccarat.training.questions import Question, action_on, cells_of, question_on

MIX = {"totals": 3, "player": 3, "banker": 5, "coup": 2, "payouts": 4, "errors": 2, "settle": 1}
PASS_MARK = 18
SECONDS = 480
SETTLE_LEVEL = "2"


def _questions(table: Table, random: Random) -> list[Question]:
    questions = []
    for drill, count in MIX.items():
        cells = {SETTLE_LEVEL: 1.0} if drill == "settle" else cells_of(drill, table)
        if not cells:
            raise BaccaratError(_("No bet at this table can ever be paid."), table)
        for place, cell in enumerate(random.choices(list(cells), list(cells.values()), k=count)):
            question = question_on(drill, cell, table, random)
            questions.append(
                action_on(question, table, [], random)
                if (drill, place) == ("payouts", 0)
                else question
            )
    return questions


class Exam:
    """Made by `Trainer.exam`. Answer `question` until it is None. The result is then recorded."""

    def __init__(
        self, table: Table, seed: int | None, learner: str, record: Callable[[Sitting], object]
    ) -> None:
        self.seed = secrets.randbelow(10**6) if seed is None else check_seed(seed)
        self.table, self.learner, self._record = table, learner, record
        self._questions = _questions(table, Random(f"exam {self.seed}"))
        self.question: Question | None = self._questions[0]
        self.verdicts: list[Verdict] = []
        self.seconds, self._day = 0.0, date.today().isoformat()

    @property
    def correct(self) -> int:
        return sum(verdict.correct for verdict in self.verdicts)

    @property
    def passed(self) -> bool:
        return self.correct >= PASS_MARK

    def answer(self, question: Question, given: Amount, seconds: float) -> Verdict:
        """An answer that comes after the time is up ends the exam, and does not count."""
        if question is not self.question:
            raise BaccaratError(_("That question is no longer open. Take a new one."), question)
        verdict = mark(question, given, seconds)
        self.seconds += seconds
        if self.seconds <= SECONDS and not verdict.follow_up:
            self.verdicts.append(verdict)
        if self.seconds > SECONDS or len(self.verdicts) == len(self._questions):
            self.finish()
        else:
            self.question = verdict.follow_up or self._questions[len(self.verdicts)]
        return verdict

    def finish(self, seconds: float = 0) -> None:
        """Stop, `seconds` after the last answer. What is unanswered is wrong."""
        if self.question:
            self.question, self.seconds = None, min(self.seconds + seconds, SECONDS)
            self._record(
                Sitting(self._day, str(self.seed), self.correct, len(self._questions), self.passed)
            )

    def to_dict(self) -> Json:
        figures = {
            key: getattr(self, key) for key in ("learner", "seed", "correct", "passed", "seconds")
        }
        terms = {"asked": len(self._questions), "pass_mark": PASS_MARK, "time_limit": SECONDS}
        return plain(
            figures
            | terms
            | {"day": self._day, "table": self.table.name, "answers": self.to_rows()}
        )

    def to_rows(self) -> Rows:
        """A row an answer."""
        return [row for verdict in self.verdicts for row in verdict.to_rows()]

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write the result as a page to print."""
        write_output(path, HTML, exam_html(self))


def exam_sentence(exam: Exam) -> str:
    message = (
        _("Passed: {correct} of {asked} right. The pass mark is {pass_mark}.")
        if exam.passed
        else _("Not passed: {correct} of {asked} right. The pass mark is {pass_mark}.")
    )
    return message.format(**exam.to_dict())


def exam_html(exam: Exam) -> str:
    from baccarat.presentation.html import render
    from baccarat.training import words

    return render(
        "training/exam.html", exam=exam, sentence=exam_sentence(exam), mix=MIX, words=words
    )
