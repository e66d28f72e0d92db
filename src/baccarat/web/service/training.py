"""The learners and their progress. It is the data folder's, and `baccarat train` shares it."""

from baccarat.presentation.data import Json
from baccarat.training.classes import class_csv, class_grid
from baccarat.web.house import House


def get_progress(house: House, table: str | None = None, learner: str = "") -> Json:
    return house.trainer(table, learner).to_dict()


def reset_progress(house: House, drill: str, learner: str = "") -> None:
    house.trainer(None, learner).forget(drill)


def forget_learner(house: House, learner: str) -> None:
    house.trainer(None, learner).forget_learner()


def list_learners(house: House) -> Json:
    rows = house.trainer(None).learners()
    return {"learners": rows, "csv": class_csv(rows), **class_grid(rows)._asdict()}


def add_learner(house: House, name: str) -> Json:
    house.trainer(None, name).enrol()
    return list_learners(house)
