"""The exam: a fixed mix of questions from all the drills, with a time limit and a pass mark."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from math import isclose
from os import PathLike
from random import Random
from typing import Annotated, NamedTuple

from baccarat.errors import BaccaratError
from baccarat.game.money import Amount
from baccarat.game.shuffling import check_seed
from baccarat.game.table import Table
from baccarat.i18n import _, ngettext, prose
from baccarat.outputs import HTML, write_output
from baccarat.presentation.data import Json, Rows, plain
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.training.drill_tables import check_offered
from baccarat.training.marking import Verdict, mark, verdict_sentence
from baccarat.training.question_generator import cells_of, new_question, take_leave_pay_question
from baccarat.training.questions import Question, cards_words, explanation, prompt
from baccarat.training.words import drill_words, learner_words

QUESTIONS_BY_DRILL = {
    "totals": 3,
    "player": 3,
    "banker": 5,
    "coup": 2,
    "payouts": 4,
    "errors": 2,
    "settle": 1,
}
PASS_MARK = 18
TIME_LIMIT = 480  # This is in seconds.
SETTLE_LEVEL = "2"


def _questions(table: Table, random: Random) -> list[Question]:
    check_offered("exam", table)
    questions = []
    for drill, count in QUESTIONS_BY_DRILL.items():
        cells = {SETTLE_LEVEL: 1.0} if drill == "settle" else cells_of(drill, table)
        if not cells:
            raise BaccaratError(_("No bet at this table can ever be paid."), table)
        for place, cell in enumerate(random.choices(list(cells), list(cells.values()), k=count)):
            question = new_question(drill, cell, table, random)
            if drill == "payouts" and place == 0:
                question = take_leave_pay_question(question, table, [], random)
            questions.append(question)
    return questions


class Paper(NamedTuple):
    """The parts of an exam that are fixed when it starts."""

    id: str
    started: str  # The time in UTC, for sorting exams.
    day: str  # The learner's local date.
    seed: int
    table: Table
    questions: tuple[Question, ...]
    pass_mark: int = PASS_MARK
    time_limit: int = TIME_LIMIT


def new_paper(table: Table, seed: int | None) -> Paper:
    seed = secrets.randbelow(10**6) if seed is None else check_seed(seed)
    started, day = datetime.now(UTC).isoformat(timespec="microseconds"), date.today().isoformat()
    questions = tuple(_questions(table, Random(f"exam {seed}")))
    return Paper(secrets.token_hex(16), started, day, seed, table, questions)


class Exam:
    """An exam from `Trainer.exam`. Answer `question` until it is None. Every answer is saved."""

    def __init__(
        self, paper: Paper, learner: str, save: Callable[["Exam"], object] = lambda exam: None
    ) -> None:
        self.seed, self.table, self.learner = paper.seed, paper.table, learner
        self._paper, self._save = paper, save
        self.question: Question | None = paper.questions[0]
        self.verdicts: list[Verdict] = []
        self.seconds = 0.0
        # `verdicts` has one entry for each question. `_steps` has every answer and its own time,
        # including the earlier steps of a coup and an answer that came after the time limit.
        self._steps: list[tuple[Verdict, float]] = []
        self._handed_in_after: float | None = None

    @property
    def correct(self) -> int:
        return sum(verdict.correct for verdict in self.verdicts)

    @property
    def passed(self) -> bool:
        return self.correct >= self._paper.pass_mark

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Save the block's changes. If that fails, undo them so that the caller can try again."""
        before = vars(self) | {"verdicts": list(self.verdicts), "_steps": list(self._steps)}
        try:
            yield
            self._save(self)
        except BaseException:
            vars(self).update(before)
            raise

    def answer(self, question: Question, given: Amount, seconds: float) -> Verdict:
        """Mark an answer to the open question, and move on to the next step or question.

        An answer that comes after the time limit ends the exam, and does not count.
        """
        if question is not self.question:
            raise BaccaratError(_("That question is no longer open. Take a new one."), question)
        verdict = mark(question, given, seconds)
        questions, limit = self._paper.questions, self._paper.time_limit
        with self._saving():
            self._steps.append((verdict, seconds))
            late = self.seconds + seconds > limit
            self.seconds = min(self.seconds + seconds, limit)
            if not (late or verdict.follow_up):
                self.verdicts.append(verdict)
            over = late or len(self.verdicts) == len(questions)
            self.question = None if over else verdict.follow_up or questions[len(self.verdicts)]
        return verdict

    def finish(self, seconds: float = 0) -> None:
        """Hand the exam in, `seconds` after the last answer. Unanswered questions are wrong."""
        if self.question:
            limit = self._paper.time_limit
            with self._saving():
                self._handed_in_after = float(min(max(0, seconds), limit))
                self.question, self.seconds = None, min(self.seconds + self._handed_in_after, limit)

    def to_dict(self) -> Json:
        figures = {
            key: getattr(self, key) for key in ("learner", "seed", "correct", "passed", "seconds")
        }
        paper = self._paper
        terms = {
            "asked": len(paper.questions),
            "pass_mark": paper.pass_mark,
            "time_limit": paper.time_limit,
        }
        return plain(
            figures
            | terms
            | {"day": paper.day, "table": self.table.name, "answers": self.to_rows()}
        )

    def to_rows(self) -> Rows:
        """Return a row for each answered question."""
        return [row for verdict in self.verdicts for row in verdict.to_rows()]

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write the result as a page to print."""
        write_output(path, HTML, exam_html(self))

    def __repr__(self) -> str:
        return f"<Exam: {len(self.verdicts)} answered, {self.correct} right>"

    def _repr_html_(self) -> str:
        from baccarat.training.notebook import exam_summary_html

        return exam_summary_html(self)


class ExamTermsData(TypedDict):
    asked: int
    pass_mark: int
    time_limit: Annotated[int, Field("In seconds.")]


def exam_terms() -> ExamTermsData:
    """Return the number of questions, the pass mark and the time limit of a new exam."""
    return {
        "asked": sum(QUESTIONS_BY_DRILL.values()),
        "pass_mark": PASS_MARK,
        "time_limit": TIME_LIMIT,
    }


def _ending_sentences(exam: Exam) -> list[str]:
    """Say why questions were left unanswered, if any were."""
    left = len(exam._paper.questions) - len(exam.verdicts)
    if exam.question or not left:
        return []
    if isclose(exam.seconds, exam._paper.time_limit):
        return [
            ngettext(
                "Time ran out with {count} question unanswered.",
                "Time ran out with {count} questions unanswered.",
                left,
            )
        ]
    return [
        ngettext(
            "The exam was handed in with {count} question unanswered.",
            "The exam was handed in with {count} questions unanswered.",
            left,
        )
    ]


def exam_sentence(exam: Exam) -> str:
    message = (
        _("You passed, with {correct} of {asked} right. You needed {pass_mark}.")
        if exam.passed
        else _(
            "You did not pass this time: you got {correct} of {asked} right, "
            "and needed {pass_mark}."
        )
    )
    return prose([message.format(**exam.to_dict()), *_ending_sentences(exam)])


def exam_html(exam: Exam) -> str:
    from baccarat.presentation.html import render

    mix = Counter(question.drill for question in exam._paper.questions)
    return render(
        "training/exam.html",
        exam=exam,
        sentence=exam_sentence(exam),
        mix=mix,
        drill_words=drill_words,
        learner_words=learner_words,
        cards_words=cards_words,
        prompt=prompt,
        verdict_sentence=verdict_sentence,
        explanation=explanation,
    )
