"""Lays out a learner's scores in one drill as a grid, the heat map, and grades each cell."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from baccarat.game.drawing import BANKER_TOTALS, THIRD_CARDS
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in
from baccarat.game.table import Table
from baccarat.i18n import _, prose
from baccarat.presentation.shapes import TypedDict
from baccarat.training.drill_tables import left_out_sentences
from baccarat.training.example_coups import chart_cell
from baccarat.training.marking import SLOW_AFTER
from baccarat.training.progress import Score
from baccarat.training.question_generator import cells_of
from baccarat.training.questions import NATURAL, PLAYERS_DRAW, TAKE_LEAVE_PAY, Drill
from baccarat.training.words import drill_words

# The lowest accuracy of each grade. Nine right in ten is good, and two in three is fair.
GOOD_ACCURACY, FAIR_ACCURACY = 0.9, 0.65


@dataclass(frozen=True, slots=True)
class HeatMap:
    """The layout of a drill's cells.

    `across` and `down` are the titles of the axes. Each row has a heading and a cell name for each
    of the `columns`.
    """

    across: str
    down: str
    columns: list[str]
    rows: list[tuple[str, list[str]]]


def heat_map(drill: str, table: Table, scores: dict[str, Score]) -> HeatMap:
    digits = list(map(str, range(10)))
    if drill == "totals":
        rows = [(str(size), [f"{size}:{total}" for total in digits]) for size in (2, 3)]
        return HeatMap(_("Total"), _("Cards"), digits, rows)
    if drill == "player":
        cells = cells_of(drill, table)
        totals = [total for total in digits if total in cells]
        rows = [(_("Player"), totals)] if totals else []
        rows += [(_("Against a natural"), [NATURAL])] if NATURAL in cells else []
        return HeatMap(_("Total"), _("Hand"), totals or [_("Right")], rows)
    if drill in ("errors", "settle"):
        names = {
            "draw": _("A wrong draw or stand"),
            "total": _("A miscalled total"),
            "tie": _("A tie taken as a loss"),
            "commission": _("A commission forgotten"),
            "pair": _("A pair missed"),
            "1": _("Level 1: two seats"),
            "2": _("Level 2: four seats, odd amounts and ties"),
            "3": _("Level 3: seven seats and side bets"),
        }
        return HeatMap(
            "", _("Case"), [_("Right")], [(names[c], [c]) for c in cells_of(drill, table)]
        )
    if drill == "payouts":
        titles = {name: load_bet(name).title for name in built_in("bets") if name in scores}
        titles |= {bet.name: bet.title for bet in table.bets.values()}
        titles[TAKE_LEAVE_PAY] = _("Take, leave or pay")
        bets = dict.fromkeys([*cells_of(drill, table), TAKE_LEAVE_PAY, *scores])
        return HeatMap("", _("Bet"), [_("Payouts")], [(titles.get(c, c), [c]) for c in bets])
    return _chart_heat_map(cells_of(drill, table))


def _chart_heat_map(cells: Collection[str]) -> HeatMap:
    """Lay `cells` out as Banker's chart, without the rows and columns that cannot occur."""
    bankers = [b for b in BANKER_TOTALS if any(chart_cell(b, t) in cells for t in THIRD_CARDS)]
    thirds = [t for t in THIRD_CARDS if any(chart_cell(b, t) in cells for b in bankers)]
    rows = [(str(banker), [chart_cell(banker, third) for third in thirds]) for banker in bankers]
    others = {NATURAL: _("Natural"), PLAYERS_DRAW: _("Player")}
    rows += [(heading, [cell]) for cell, heading in others.items() if cell in cells]
    columns = [_("none") if third is None else str(third) for third in thirds]
    return HeatMap(_("Player's third card"), _("Banker"), columns or [_("Right")], rows)


Grade = Literal["good", "fair", "poor"]


class ScoreData(TypedDict):
    asked: int
    correct: int
    accuracy: float
    seconds: float
    weak: bool
    accuracy_grade: Grade
    speed_grade: Grade


class HeatRowData(TypedDict):
    heading: str
    cells: list[str]


class HeatMapData(TypedDict):
    across: str
    down: str
    columns: list[str]
    rows: list[HeatRowData]


class DrillProgressData(TypedDict):
    drill: Drill
    title: str
    about: str
    asked: int
    correct: int
    scores: dict[str, ScoreData]
    heat_map: HeatMapData


class AdviceData(TypedDict):
    drill: Drill | Literal["exam"]
    message: str


class ProgressData(TypedDict):
    learner: str
    drills: list[DrillProgressData]
    next: AdviceData


def grade(accuracy: float) -> Grade:
    return "good" if accuracy >= GOOD_ACCURACY else "fair" if accuracy >= FAIR_ACCURACY else "poor"


def _score_data(score: Score, slow_after: float) -> ScoreData:
    return {
        "asked": score.asked,
        "correct": score.correct,
        "accuracy": score.accuracy,
        "seconds": score.seconds,
        "weak": score.weak,
        "accuracy_grade": grade(score.accuracy),
        # The speed is good if the mean time is under half of `slow_after`, and fair if it is under
        # `slow_after`.
        "speed_grade": ("good", "fair", "poor")[min(2, int(2 * score.seconds / slow_after))],
    }


def progress_data(drill: Drill, table: Table, scores: dict[str, Score]) -> DrillProgressData:
    title, about = drill_words()[drill]
    heat = heat_map(drill, table, scores)
    return {
        "drill": drill,
        "title": title,
        "about": prose([about, *left_out_sentences(drill, table)]),
        "asked": sum(score.asked for score in scores.values()),
        "correct": sum(score.correct for score in scores.values()),
        "scores": {cell: _score_data(score, SLOW_AFTER[drill]) for cell, score in scores.items()},
        "heat_map": {
            "across": heat.across,
            "down": heat.down,
            "columns": heat.columns,
            "rows": [{"heading": heading, "cells": cells} for heading, cells in heat.rows],
        },
    }
