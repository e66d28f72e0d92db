"""A learner's progress, an exam and a marked answer, as a notebook shows them."""

from collections.abc import Iterable

from baccarat.i18n import _, number
from baccarat.presentation.notebook import notebook_html
from baccarat.presentation.tables import FigureTable
from baccarat.training.exams import Exam, exam_sentence
from baccarat.training.marking import Verdict, verdict_sentence
from baccarat.training.questions import DRILLS
from baccarat.training.trainer import Trainer, advice
from baccarat.training.words import drill_words, learner_words


def _drills_grid(answers: Iterable[tuple[str, int, int]]) -> FigureTable:
    """Add up (drill, asked, correct) triples, into a row for each drill that was asked."""
    totals: dict[str, tuple[int, int]] = {}
    for drill, asked, correct in answers:
        before = totals.get(drill, (0, 0))
        totals[drill] = before[0] + asked, before[1] + correct
    rows = [[drill_words()[drill][0], *map(number, sums)] for drill, sums in totals.items()]
    return FigureTable([_("Drill"), _("Questions"), _("Right")], rows)


def _verdicts_grid(verdicts: Iterable[Verdict]) -> FigureTable:
    return _drills_grid((one.question.drill, 1, one.correct) for one in verdicts)


def verdict_html(verdict: Verdict) -> str:
    return notebook_html(verdict_sentence(verdict), _verdicts_grid([verdict]))


def exam_summary_html(exam: Exam) -> str:
    result = "" if exam.question else exam_sentence(exam)
    return notebook_html(learner_words(exam.learner), result, _verdicts_grid(exam.verdicts))


def trainer_html(trainer: Trainer) -> str:
    scores = ((drill, score) for drill in DRILLS for score in trainer.scores(drill).values())
    grid = _drills_grid((drill, score.asked, score.correct) for drill, score in scores)
    return notebook_html(learner_words(trainer.learner), grid, advice(trainer)["message"])
