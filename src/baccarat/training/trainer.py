"""The `Trainer`, which chooses a learner's next question and records their answers."""

from collections.abc import Iterable
from copy import copy
from dataclasses import asdict
from random import Random
from sqlite3 import Connection
from typing import Self

from baccarat.errors import BaccaratError, unknown, whole_number
from baccarat.game.bets import BetSource
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import Amount
from baccarat.game.shuffling import check_seed
from baccarat.game.support import require_support
from baccarat.game.table_bets import as_bet_list, named_bets, with_bets
from baccarat.i18n import _, quoted
from baccarat.presentation.data import Json, Rows, plain
from baccarat.storage import Folder
from baccarat.training.chart_scores import cell_under, stored_cell
from baccarat.training.class_list import learner_rows
from baccarat.training.drill_tables import SUPPORTED, check_offered, drills_at
from baccarat.training.exam_documents import exam_document
from baccarat.training.exam_store import save_exam
from baccarat.training.exams import Exam, new_paper
from baccarat.training.full_table import SEATS_AT_LEVEL, FullTable
from baccarat.training.heat_map import AdviceData, ProgressData, progress_data
from baccarat.training.marking import SLOW_AFTER, Verdict, mark
from baccarat.training.progress import (
    WEAKNESS_AFTER_SLOW,
    ProgressStore,
    Score,
    enrol_and_get_key,
    is_first_learners_title,
    learner_name,
    record_answer,
)
from baccarat.training.question_generator import cells_of, new_question, take_leave_pay_question
from baccarat.training.questions import (
    DRILLS,
    TAKE_LEAVE_PAY,
    Drill,
    Question,
    chart_of,
    task_question,
)
from baccarat.training.words import drill_words

TAKE_LEAVE_PAY_SHARE = 0.4  # The share of payout questions that ask "Take, leave or pay?".
MASTERED_AFTER = 3  # The full table's level rises after this many right coups.
# This share of questions goes to weak cells. It is enough to practise them, but not so much that
# the learner can guess what comes next.
WEAK_SHARE = 0.4
NEW_CELL_WEIGHT = 3  # A cell that has never been asked is this many times as likely.
ENOUGH_QUESTIONS = 10  # A drill is new to a learner until they have answered this many.


class Trainer:
    """Asks one learner the drills, under one table's rules.

    Progress is kept in the folder `data`, by default the user's data folder. With `bets`, the
    payouts drill asks only about those bets. The same `seed` and progress give the same questions.
    """

    def __init__(
        self,
        table: TableSource = "standard",
        *,
        data: Folder = None,
        seed: int | None = None,
        learner: str = "",
        bets: Iterable[BetSource] = (),
    ) -> None:
        self.table, self.learner = load_table(table), learner_name(learner)
        bets = list(as_bet_list(bets))
        chosen = named_bets(bets, self.table).values()
        require_support(self.table.printed, chosen, SUPPORTED)
        self._chosen_bets = [bet.name for bet in chosen]
        self.table = with_bets(self.table, bets)
        seed = None if seed is None else check_seed(seed)
        self._random = Random(seed)
        self._progress = ProgressStore(data)
        if is_first_learners_title(self.learner):
            self.learner = self._progress.find_learner(self.learner) or ""
        self._last_cell = ""
        # "Take, leave or pay?" has its own random numbers, so that asking it does not change the
        # coups that a seed gives.
        self._action_random = Random(None if seed is None else f"aside {seed}")
        # The bets whose question became "Take, leave or pay?". Their cells are no longer new,
        # although the answer is scored on another cell.
        self._seen_cells: set[str] = set()
        self._full_table = FullTable(self.table, self._random)

    def as_learner(self, name: str) -> "Trainer":
        """Return a trainer for another learner. It shares this one's database connection.

        Closing either trainer closes both.
        """
        other = copy(self)
        other.learner = learner_name(name)
        other._seen_cells = set()
        other._full_table = FullTable(self.table, self._random)
        return other

    def _level(self) -> int:
        """Return the lowest level of the full table not yet mastered, or else the highest."""
        scores = self.scores("settle")
        learning = (
            n
            for n in SEATS_AT_LEVEL
            if str(n) not in scores or scores[str(n)].correct < MASTERED_AFTER
        )
        return next(learning, max(SEATS_AT_LEVEL))

    def _cells(self, drill: str) -> dict[str, float]:
        """Return the cells that this trainer would ask in `drill`, with their weights."""
        cells = cells_of(drill, self.table)
        if drill == "settle":
            level = self._level()
            return {cell: share for cell, share in cells.items() if int(cell) >= level}
        if drill == "payouts" and self._chosen_bets:
            return {cell: share for cell, share in cells.items() if cell in self._chosen_bets}
        return cells

    def ask(self, drill: str, level: int | None = None) -> Question:
        """Return the next question of `drill`, favouring the learner's weak and new cells.

        `level`, from 1 to 3, applies to the drill "settle". By default it rises with the learner's
        skill.
        """
        check_offered(drill, self.table)
        if drill == "settle":
            level = (
                self._level()
                if level is None
                else whole_number(level, "level", 1, len(SEATS_AT_LEVEL))
            )
            return task_question(drill, str(level), self._full_table.deal(level))
        scores, cells = self.scores(drill), self._cells(drill)
        if not cells:
            raise BaccaratError(_("No bet at this table can ever be paid."), self.table)
        weak = {
            cell: score.weakness
            for cell, score in scores.items()
            if score.weak and cell in cells and cell != self._last_cell
        }
        if weak and self._random.random() < WEAK_SHARE:
            weights = weak
        else:
            weights = {
                cell: share * (1 if cell in scores or cell in self._seen_cells else NEW_CELL_WEIGHT)
                for cell, share in cells.items()
            }
        [cell] = self._random.choices(list(weights), list(weights.values()))
        self._last_cell = cell
        question = new_question(drill, cell, self.table, self._random)
        if drill == "payouts" and self._action_random.random() < TAKE_LEAVE_PAY_SHARE:
            self._seen_cells.add(cell)
            return take_leave_pay_question(
                question, self.table, self._chosen_bets, self._action_random
            )
        return question

    def exam(self, seed: int | None = None) -> Exam:
        """Start an exam. The same seed and table give everyone the same questions."""
        exam = Exam(new_paper(self.table, seed), self.learner, self._save_exam)
        self._save_exam(exam)
        return exam

    def _save_exam(self, exam: Exam) -> None:
        with self._progress.transaction() as sql:
            save_exam(sql, enrol_and_get_key(sql, exam.learner), exam_document(exam))

    def enrol(self) -> None:
        """Add the learner to the data folder now. Otherwise their first answer adds them."""
        self._progress.enrol(self.learner)

    def learners(self) -> Rows:
        """Return a row of totals for each learner in the data folder."""
        return learner_rows(self._progress)

    def answer(self, question: Question, given: Amount, seconds: float) -> Verdict:
        """Mark and record an answer. An unreadable one raises an error, and is not counted."""
        verdict = mark(question, given, seconds)
        if verdict.follow_up:
            self._full_table.shoe.follow(verdict.follow_up._task)
        else:
            with self._progress.transaction() as sql:
                record_verdict(sql, enrol_and_get_key(sql, self.learner), verdict)
        return verdict

    def scores(self, drill: str) -> dict[str, Score]:
        """Return the learner's score on each cell that they have answered, under this chart."""
        stored = self._progress.scores(self.learner, _check_drill(drill))
        cells = {name: cell_under(self.table.chart, drill, name) for name in stored}
        return {cell: stored[name] for name, cell in cells.items() if cell is not None}

    def forget(self, drill: str) -> None:
        """Delete the learner's progress in one drill. That under other charts is kept."""
        cells = [stored_cell(drill, cell, self.table.chart) for cell in self.scores(drill)]
        self._progress.forget(self.learner, drill, cells)

    def forget_learner(self) -> None:
        """Forget this learner, with all their progress and exams."""
        self._progress.forget_learner(self.learner)

    def to_dict(self) -> Json:
        """Return what `baccarat train --progress --json` prints."""
        return plain(course_data(self, DRILLS))

    def to_rows(self) -> Rows:
        """Return a row for each cell that the learner has answered."""
        return [
            {"drill": drill, "cell": cell, **asdict(score), "accuracy": score.accuracy}
            for drill in DRILLS
            for cell, score in self.scores(drill).items()
        ]

    def __repr__(self) -> str:
        return f"<Trainer of {self.learner!r} at the table {self.table.name}>"

    def _repr_html_(self) -> str:
        from baccarat.training.notebook import trainer_html

        return trainer_html(self)

    def close(self) -> None:
        self._progress.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def record_verdict(sql: Connection, learner_key: str, verdict: Verdict) -> None:
    """Add a verdict to the scores. A question of several steps counts once, at its last step."""
    if not verdict.follow_up:
        drill, spent = verdict.question.drill, verdict.seconds
        cell = stored_cell(drill, verdict.question.cell, chart_of(verdict.question))
        slow = spent > SLOW_AFTER[drill]
        record_answer(sql, learner_key, drill, cell, verdict.correct, spent, slow)


def _check_drill(drill: str) -> str:
    if drill not in DRILLS:
        raise unknown(_("Unknown drill {name}.", name=quoted(drill)), drill, DRILLS)
    return drill


def advice(trainer: Trainer) -> AdviceData:
    """Say what to practise next: the first drill that is new or has a recent miss, or the exam."""
    offered = drills_at(trainer.table)
    drills = [drill for drill in DRILLS if drill in offered]
    for drill in drills:
        scores, title = trainer.scores(drill), drill_words()[drill][0]
        if sum(score.asked for score in scores.values()) < ENOUGH_QUESTIONS:
            return {
                "drill": drill,
                "message": _("Practise next: {drill}, which is still new to you.", drill=title),
            }
        # Ignore misses on another table's bets and on lower levels. They are not asked again, so
        # the learner could never clear them.
        askable = {*trainer._cells(drill), TAKE_LEAVE_PAY}
        if any(scores[cell].weakness > WEAKNESS_AFTER_SLOW for cell in askable & scores.keys()):
            return {
                "drill": drill,
                "message": _("Practise next: {drill}, where you have missed lately.", drill=title),
            }
    if "exam" not in offered:
        return {"drill": drills[-1], "message": _("Every drill at this table is going well.")}
    return {"drill": "exam", "message": _("Every drill is going well. Sit the exam next.")}


def course_data(trainer: Trainer, drills: Iterable[Drill]) -> ProgressData:
    """Return the learner's progress in `drills`, and the advice on what to practise next."""
    progress = [progress_data(drill, trainer.table, trainer.scores(drill)) for drill in drills]
    return {"learner": trainer.learner, "drills": progress, "next": advice(trainer)}
