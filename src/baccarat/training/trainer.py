"""Asking, marking and remembering."""

import re
from dataclasses import asdict, dataclass, replace
from random import Random
from typing import Self

from baccarat.errors import BaccaratError, choice, unknown
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import Amount, parse_amount
from baccarat.game.shuffling import check_seed
from baccarat.i18n import _, quoted
from baccarat.presentation.data import Json, Rows, plain
from baccarat.storage import Folder
from baccarat.training.progress import Progress, Score
from baccarat.training.questions import (
    DRILLS,
    NATURAL,
    PLAYERS_DRAW,
    Question,
    cells_of,
    question_on,
    showing,
)

# Seconds past which a right answer still leaves its cell weak.
SLOW_AFTER = {"totals": 4, "player": 4, "banker": 6, "coup": 15, "payouts": 20}
LONGEST_ANSWER = 60  # Seconds. A learner who walks away does not spoil a cell's mean.
WEAK_SHARE = 0.4  # Of the questions: enough to mend a weak cell, and too few to be guessed.
UNASKED = 3  # How much likelier a cell is until it has been asked once.


@dataclass(frozen=True, slots=True)
class Verdict:
    """A marked answer. Until a whole coup is called or miscalled, `follow_up` carries it on."""

    question: Question
    given: str
    correct: bool
    seconds: float
    follow_up: Question | None

    def to_dict(self) -> Json:
        """What the API answers with."""
        from baccarat.training.words import verdict_data

        return plain(verdict_data(self))

    def to_rows(self) -> Rows:
        asked = {key: getattr(self.question, key) for key in ("drill", "cell", "solution")}
        return [asked | {"given": self.given, "correct": self.correct, "seconds": self.seconds}]


class Trainer:
    """Drills at one table, with the progress kept in `data`, by default the user's data folder."""

    def __init__(
        self, table: TableSource = "standard", *, data: Folder = None, seed: int | None = None
    ) -> None:
        self.table = load_table(table)
        self._random = Random(None if seed is None else check_seed(seed))
        self._progress = Progress(data)
        self._last_cell = ""

    def ask(self, drill: str) -> Question:
        scores, cells = self.scores(drill), cells_of(drill, self.table)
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
                cell: share * (1 if cell in scores else UNASKED) for cell, share in cells.items()
            }
        [self._last_cell] = [cell] = self._random.choices(list(weights), list(weights.values()))
        return question_on(drill, cell, self.table, self._random)

    def answer(self, question: Question, given: Amount, seconds: float) -> Verdict:
        """Mark and record an answer. One that cannot be read is an error, and is not counted."""
        if not seconds >= 0:
            raise BaccaratError(_("{name} cannot be {value}.", name="seconds", value=seconds))
        if question.choices:
            read = choice(str(given), _("The answer"), question.choices)
        elif re.fullmatch(r"0([.,]00?)?", str(given).strip()):
            read = "0.00"
        else:
            read = str(parse_amount(given))
        drill, cell, correct = question.drill, question.cell, read == question.solution
        spent = min(question._seconds + seconds, LONGEST_ANSWER)
        if correct and drill == "coup" and (coup := question.coup) and coup.next:
            follow_up = showing(drill, cell, question._cards, len(coup.cards) + 1, spent)
            return Verdict(question, read, True, spent, follow_up)
        opening = len(question.player.cards + question.banker.cards) == 4 and cell != NATURAL
        if opening and not correct and "card-player" in (read, question.solution):
            question = replace(question, cell=(cell := PLAYERS_DRAW))
        self._progress.record(drill, cell, correct, spent, spent > SLOW_AFTER[drill])
        return Verdict(question, read, correct, spent, None)

    def scores(self, drill: str) -> dict[str, Score]:
        """The cells that have been asked."""
        return self._progress.scores(_known(drill))

    def forget(self, drill: str) -> None:
        """Start a drill's progress again."""
        self._progress.forget(_known(drill))

    def to_dict(self) -> Json:
        """What `baccarat train --progress --json` prints."""
        from baccarat.training.heat_map import progress_data

        return plain({"drills": [progress_data(self, drill) for drill in DRILLS]})

    def to_rows(self) -> Rows:
        """A row for each cell that has been asked."""
        return [
            {"drill": drill, "cell": cell, **asdict(score), "accuracy": score.accuracy}
            for drill in DRILLS
            for cell, score in self.scores(drill).items()
        ]

    def close(self) -> None:
        self._progress.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _known(drill: str) -> str:
    if drill not in DRILLS:
        raise unknown(_("Unknown drill {name}.", name=quoted(drill)), drill, DRILLS)
    return drill
