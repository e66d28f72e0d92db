"""The learners and their progress. It is the data folder's, and `baccarat train` shares it."""

from baccarat.presentation.data import Json
from baccarat.training.classes import class_csv, class_grid, class_summary
from baccarat.training.progress import learner_name
from baccarat.web.app_state import AppState


def get_progress(app_state: AppState, table: str | None = None, learner: str = "") -> Json:
    return app_state.trainer(table, learner).to_dict()


def reset_progress(app_state: AppState, drill: str, learner: str = "") -> None:
    app_state.trainer(None, learner).forget(drill)


def forget_learner(app_state: AppState, learner: str) -> None:
    app_state.trainer(None, learner).forget_learner()


def list_learners(app_state: AppState) -> Json:
    rows = app_state.trainer(None).learners()
    return {
        "learners": rows,
        "summary": class_summary(rows),
        "csv": class_csv(rows),
        **class_grid(rows)._asdict(),
    }


def add_learner(app_state: AppState, name: str) -> Json:
    with app_state.training_lock:
        namesake = app_state.progress.namesake(learner_name(name))
        if namesake is None:
            app_state.trainer(None, name).enrol()
    return list_learners(app_state) | {"namesake": namesake}
