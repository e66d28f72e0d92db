"""Keeps the scores of different charts apart.

An answer that is right under one chart may be wrong under another. So in the drills that ask about
draws, a cell is stored with the chart's twelve numbers before its name, like "553335555533/3:8".
The standard chart has no such prefix.
"""

from baccarat.game.drawing import STANDARD_CHART, Chart

_DRILLS_WITHOUT_DRAWS = ("totals", "payouts")


def stored_cell(drill: str, cell: str, chart: Chart) -> str:
    """Return the name under which a cell's score is stored."""
    if drill in _DRILLS_WITHOUT_DRAWS or chart == STANDARD_CHART:
        return cell
    return "".join(map(str, (chart.player, chart.banker, *chart.against))) + f"/{cell}"


def cell_under(chart: Chart, drill: str, stored: str) -> str | None:
    """Return the cell that has this stored name, or None if it belongs to another chart."""
    cell = stored if drill in _DRILLS_WITHOUT_DRAWS else stored.rpartition("/")[2]
    return cell if stored_cell(drill, cell, chart) == stored else None
