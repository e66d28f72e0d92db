"""Drills for dealers."""

from baccarat.training.progress import Score
from baccarat.training.questions import DRILLS, Question
from baccarat.training.trainer import Trainer, Verdict

__all__ = ["DRILLS", "Question", "Score", "Trainer", "Verdict"]
