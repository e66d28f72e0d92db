"""Drills and an exam for baccarat dealers. `Trainer` is the place to start.

A drill is one kind of question, such as "Does Banker draw?". A cell is one case within a drill,
such as one square of Banker's drawing chart, and each learner has a score for each cell. A question
may have several steps, as when the learner calls a whole coup card by card. A verdict is the result
of marking one answer. See docs/training.md.
"""

from baccarat.training.exams import Exam
from baccarat.training.marking import Verdict
from baccarat.training.progress import Score
from baccarat.training.questions import DRILLS, Question
from baccarat.training.trainer import Trainer

__all__ = ["DRILLS", "Exam", "Question", "Score", "Trainer", "Verdict"]
