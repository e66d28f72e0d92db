"""Drills for dealers."""

from baccarat.training.exams import Exam
from baccarat.training.marking import Verdict
from baccarat.training.progress import Score
from baccarat.training.questions import DRILLS, Question
from baccarat.training.trainer import Trainer

__all__ = ["DRILLS", "Exam", "Question", "Score", "Trainer", "Verdict"]
