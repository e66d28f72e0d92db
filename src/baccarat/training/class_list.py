"""Compares all the learners of a data folder, as a summary, a table or a CSV file."""

import csv
import io

from baccarat.i18n import N_, _, ngettext, percent, prose
from baccarat.outputs import FileKind, escape_formula
from baccarat.presentation.data import Json, Rows
from baccarat.presentation.tables import FigureTable
from baccarat.training.progress import ProgressStore
from baccarat.training.questions import DRILLS
from baccarat.training.words import drill_words, learner_words

CLASS_LIST = FileKind(N_("a list of learners"), lambda start: b"totals_asked" in start[:40])


def learner_rows(progress: ProgressStore) -> Rows:
    """Return a row for each learner, with their totals in each drill and their best exam."""
    rows = []
    for name in progress.learners():
        row: Json = {"learner": name}
        for drill in DRILLS:
            scores = progress.scores(name, drill).values()
            row[f"{drill}_asked"] = sum(score.asked for score in scores)
            row[f"{drill}_correct"] = sum(score.correct for score in scores)
        exams = progress.exams(name)
        best = max(exams, key=lambda exam: exam.correct, default=None)
        figures = {
            key: best and getattr(best, key)
            for key in ("correct", "asked", "passed", "seed", "day")
        }
        rows.append(row | {"exams": len(exams)} | {f"exam_{key}": x for key, x in figures.items()})
    return rows


def class_summary(rows: Rows) -> str:
    results = [bool(row["exam_passed"]) for row in rows if row["exams"]]
    passed, failed = results.count(True), results.count(False)
    if not results:
        return _("Nobody has sat the exam yet.")
    sentences = [
        ngettext(
            "{count} learner has passed the exam.", "{count} learners have passed the exam.", passed
        )
        if passed
        else _("Nobody has passed the exam yet.")
    ]
    if failed:
        sentences.append(
            ngettext(
                "{count} learner has sat it and needs another try.",
                "{count} learners have sat it and need another try.",
                failed,
            )
        )
    return prose(sentences)


def class_grid(rows: Rows) -> FigureTable:
    def cells(row: Json) -> list[str]:
        counts = ((row[f"{drill}_correct"], row[f"{drill}_asked"]) for drill in DRILLS)
        shares = [
            f"{percent(right / asked, 0)} ({asked})" if asked else "–" for right, asked in counts
        ]
        best = (
            f"{row['exam_correct']}/{row['exam_asked']}" + " ✓" * row["exam_passed"]
            if row["exams"]
            else "–"
        )
        return [learner_words(row["learner"]), *shares, best]

    titles = [drill_words()[drill][0] for drill in DRILLS]
    return FigureTable([_("Learner"), *titles, _("Best exam")], list(map(cells, rows)))


def class_csv(rows: Rows) -> str:
    """Return the rows as CSV. It starts with a byte order mark, or Excel would garble the names."""
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, rows[0])
    writer.writeheader()
    for row in rows:
        named = row | {"learner": learner_words(row["learner"])}
        writer.writerow(
            {key: escape_formula(x) if isinstance(x, str) else x for key, x in named.items()}
        )
    return "\ufeff" + sheet.getvalue()
