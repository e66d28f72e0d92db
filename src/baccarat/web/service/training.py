"""The learners and their progress, which `baccarat train` shares through the data folder."""

from typing import Annotated

from baccarat.game.files.bet_drafts import Name
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.training.class_list import class_csv, class_grid, class_summary
from baccarat.training.heat_map import ProgressData
from baccarat.training.progress import learner_name
from baccarat.training.questions import DRILLS, Drill
from baccarat.training.trainer import course_data
from baccarat.web.app_state import AppState
from baccarat.web.service.arguments import Learner


def get_progress(
    app_state: AppState, table: str | None = None, learner: Learner = ""
) -> ProgressData:
    """Return each drill's accuracy and speed, by cell, under the chart and bets of `table`."""
    return course_data(app_state.trainer(table, learner), DRILLS)


def reset_progress(
    app_state: AppState, drill: Drill, learner: Learner = "", table: str | None = None
) -> None:
    """Forget a drill's progress under the chart of `table`."""
    app_state.trainer(table, learner).forget(drill)


def forget_learner(app_state: AppState, learner: Learner) -> None:
    """Forget a learner, with all their progress and exams."""
    app_state.trainer(None, learner).forget_learner()


class LearnersData(TypedDict):
    learners: Annotated[
        list[dict[str, bool | int | str | None]], Field("One row for each learner, as in `csv`.")
    ]
    summary: Annotated[str, Field("The learners' exam results, in words.")]
    csv: str
    headings: list[str]
    rows: Annotated[list[list[str]], Field("The rows of `learners`, formatted for display.")]


def list_learners(app_state: AppState) -> LearnersData:
    """Return every learner's figures, side by side."""
    rows = app_state.trainer(None).learners()
    grid = class_grid(rows)
    return {
        "learners": rows,
        "summary": class_summary(rows),
        "csv": class_csv(rows),
        "headings": grid.headings,
        "rows": grid.rows,
    }


class AddedLearnerData(LearnersData):
    namesake: Annotated[
        str | None, Field("The learner who already had this name, in which case nobody was added.")
    ]


def add_learner(app_state: AppState, name: Name) -> AddedLearnerData:
    """Add a learner, unless there is one of that name."""
    with app_state.training_lock:
        namesake = app_state.progress.find_learner(learner_name(name))
        if namesake is None:
            app_state.trainer(None, name).enrol()
    return {**list_learners(app_state), "namesake": namesake}
