"""How the learner has done on each cell, kept in the data folder."""

from dataclasses import dataclass

from baccarat.storage import Database, Folder, Migrations

_VERSION_1 = (
    """CREATE TABLE scores (
    drill TEXT NOT NULL,
    cell TEXT NOT NULL,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    weakness REAL NOT NULL,
    PRIMARY KEY (drill, cell)
) WITHOUT ROWID""",
)
MIGRATIONS: Migrations = [_VERSION_1]
# A miss sets a cell's weakness to 1 and a right answer halves it, so three in a row clear it.
MISSED, SLOW, WEAK = 1.0, 0.25, 0.2


@dataclass(frozen=True, slots=True)
class Score:
    """The record of one cell. `seconds` is the mean time to answer."""

    asked: int
    correct: int
    seconds: float
    weakness: float

    @property
    def accuracy(self) -> float:
        return self.correct / self.asked

    @property
    def weak(self) -> bool:
        """Whether it was missed or slow lately, and so is asked more often."""
        return self.weakness > WEAK


class Progress:
    def __init__(self, data: Folder) -> None:
        self._database = Database(data, "training.sqlite3", MIGRATIONS)
        self.close = self._database.close

    def scores(self, drill: str) -> dict[str, Score]:
        query = """SELECT cell, asked, correct, milliseconds / 1000.0 / asked, weakness
            FROM scores WHERE drill = ?"""
        with self._database.transaction() as sql:
            return {cell: Score(*figures) for cell, *figures in sql.execute(query, (drill,))}

    def record(self, drill: str, cell: str, correct: bool, seconds: float, slow: bool) -> None:
        weakness = SLOW * slow if correct else MISSED
        with self._database.transaction() as sql:
            sql.execute(
                """INSERT INTO scores VALUES (?, ?, 1, ?, ?, ?)
                ON CONFLICT (drill, cell) DO UPDATE SET
                    asked = asked + 1,
                    correct = correct + excluded.correct,
                    milliseconds = milliseconds + excluded.milliseconds,
                    weakness = max(weakness / 2, excluded.weakness)""",
                (drill, cell, correct, round(seconds * 1000), weakness),
            )

    def forget(self, drill: str) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM scores WHERE drill = ?", (drill,))
