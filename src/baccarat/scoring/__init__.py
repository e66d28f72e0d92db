"""Keeping the score of a real table. A scorecard records the past and predicts nothing.

A *scorecard* holds one shoe. An *entry* is what it records about one coup: either the result, or
the cards. A *misdeal* is a coup whose cards were not drawn as the rules require.
"""

from baccarat.scoring.entries import Entry
from baccarat.scoring.histories import history_text, read_scorecards
from baccarat.scoring.score_file import ScoreFile
from baccarat.scoring.scorecard import Scorecard

__all__ = ["Entry", "ScoreFile", "Scorecard", "history_text", "read_scorecards"]
