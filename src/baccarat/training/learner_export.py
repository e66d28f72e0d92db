"""Exports learners with their answers and exams, and validates and merges imported ones."""

from collections import Counter
from collections.abc import Collection
from sqlite3 import Connection
from typing import Any, NamedTuple

from baccarat.errors import BaccaratError
from baccarat.game.files.documents import parse_name
from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.storage import typed_rows
from baccarat.training.answers import (
    LoggedAnswer,
    Totals,
    add_answers,
    from_old_totals,
    read_answers,
    totals_of,
)
from baccarat.training.exam_store import export_exams, merge_exams
from baccarat.training.marking import longest_answer
from baccarat.training.progress import (
    WEAKNESS_AFTER_MISS,
    WEAKNESS_AFTER_SLOW,
    enrol_and_get_key,
    learner_name,
)
from baccarat.training.questions import DRILLS

# The most answers that one cell's old totals may claim. `answers` explains old totals.
MOST_OLD_ANSWERS = 1_000_000
_YEAR_3000 = 32_503_680_000_000  # In milliseconds since 1970. A later answer is refused.


class LearnerRecord(NamedTuple):
    name: str
    answers: list[LoggedAnswer]
    exams: Any  # Not validated yet: `merge_exams` does that.


def export_learners(sql: Connection, names: Collection[str] | None) -> list[Json]:
    """Return the learners with these names, or all of them for None."""
    wanted = None if names is None else {name.casefold() for name in names}
    learners = []
    for key, name in sql.execute("SELECT key, name FROM learners ORDER BY key").fetchall():
        if wanted is None or key in wanted:
            answers = read_answers(sql, key)
            progress = {"results": totals_of(answers), "answers": answers}
            learners.append({"name": name, **progress, "exams": export_exams(sql, key)})
    return learners


def _is_possible(answer: LoggedAnswer) -> bool:
    """Return whether this program could have logged an imported row."""
    if answer.time == 0:
        totals = Totals(answer.drill, answer.cell, *answer[4:])
        fits = answer == from_old_totals(totals) and 0 <= answer.weakness <= WEAKNESS_AFTER_MISS
    else:
        weaknesses = (0, WEAKNESS_AFTER_SLOW) if answer.correct else (WEAKNESS_AFTER_MISS,)
        named = len(answer.id) == 16 and not answer.id.strip("0123456789abcdef")
        fits = named and answer.asked == 1 and answer.weakness in weaknesses
    return (
        fits
        and answer.drill in DRILLS
        and 0 <= answer.time < _YEAR_3000
        and 1 <= answer.asked <= MOST_OLD_ANSWERS
        and 0 <= answer.correct <= answer.asked
        and 0 <= answer.milliseconds <= answer.asked * longest_answer(answer.drill) * 1000
    )


def parse_learner(document: Json, version: int) -> LearnerRecord:
    """Validate a learner in an export of the given format version. Version 1 has only totals."""
    rows = typed_rows(document["results"], [str, str, int, int, int, float])
    results = sorted(map(Totals._make, rows))
    if version == 1:
        answers = list(map(from_old_totals, results))
    else:
        rows = typed_rows(document["answers"], [str, str, int, str, int, int, int, float])
        answers = list(map(LoggedAnswer._make, rows))
    for number, answer in enumerate(answers, 1):
        if not _is_possible(answer):
            message = _("Row {number} of the answers is not one that a drill could give.")
            raise BaccaratError(message.format(number=number), answer)
    if len({answer[:4] for answer in answers}) < len(answers) or results != totals_of(answers):
        raise BaccaratError(_("The scores are not the sum of the answers."))
    if any(parse_name(totals.cell, "cell") != totals.cell for totals in results):
        raise ValueError(results)
    return LearnerRecord(learner_name(document["name"]), answers, document["exams"])


def _old_totals(answers: Collection[LoggedAnswer]) -> Counter[tuple[str, str]]:
    """Count, by drill and cell, the answers that come from old totals."""
    asked: Counter[tuple[str, str]] = Counter()
    for answer in answers:
        if answer.time == 0:
            asked[answer.drill, answer.cell] += answer.asked
    return asked


def merge_learner(sql: Connection, learner: LearnerRecord) -> tuple[Counter[str], Counter[str]]:
    """Add the answers and exams that are not stored yet. Return counts of the outcomes of each."""
    key = enrol_and_get_key(sql, learner.name)
    here = {answer[:4]: answer for answer in read_answers(sql, key)}
    if any(here.get(answer[:4], answer) != answer for answer in learner.answers):
        raise BaccaratError(_("An answer differs from the same answer in this data folder."))
    new = [answer for answer in learner.answers if answer[:4] not in here]
    if new:
        add_answers(sql, key, new)
    added = sum(answer.asked for answer in new)
    answers = Counter(
        added=added,
        already_here=sum(answer.asked for answer in learner.answers) - added,
        # If both devices have old totals for a cell, one may include the other's answers. There is
        # no way to tell, so report how many may have been counted twice.
        perhaps_twice=(_old_totals(new) & _old_totals(here.values())).total(),
    )
    return answers, merge_exams(sql, key, learner.exams)
