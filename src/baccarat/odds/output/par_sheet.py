"""The par sheet, as HTML or CSV."""

import csv
import io
import re
from os import PathLike
from pathlib import Path

from baccarat.errors import BaccaratError, using_file
from baccarat.game.words.rules import drawing_sentences, draws_sentence
from baccarat.i18n import _, quoted
from baccarat.odds import BetOdds, Odds
from baccarat.odds.analysis import with_removal
from baccarat.odds.output import tables
from baccarat.odds.output.data import BET_COLUMNS
from baccarat.presentation.charts import bar_chart
from baccarat.presentation.html import render
from baccarat.version import __version__

_COLUMNS = (
    "bet",
    "when",
    "pays",
    "ways",
    "probability",
    "return",
    "break_even",
    "total_ways",
    "expected_value",
    *BET_COLUMNS,
    *(f"removal_{value}" for value in range(10)),
)


def write_par_sheet(odds: Odds, path: str | PathLike[str]) -> None:
    ending = Path(path).suffix.lower()
    if ending not in (".html", ".htm", ".csv"):
        message = _("A par sheet's name must end in .html or .csv, not {path}.", path=quoted(path))
        raise BaccaratError(message, path)
    if ending == ".csv":
        _check_replaceable(Path(path))
    whole = with_removal(odds)
    sheet = _csv(whole) if ending == ".csv" else _html(whole)
    with using_file(path):
        Path(path).write_text(sheet, encoding="utf-8", newline="")


def _check_replaceable(path: Path) -> None:
    """A history ends in .csv too, and cannot be made again."""
    with using_file(path):
        if not path.is_file():
            return
        with path.open("rb") as file:
            start = file.read(12)
    if start and not re.match(rb"\W*bet\Wwhen", start):
        message = _("{path} holds something other than a par sheet. Choose another file.")
        raise BaccaratError(message.format(path=quoted(path)), path)


def _removal_chart(priced: BetOdds) -> str:
    effects = priced.removal or ()
    figures = list(map(tables.effect_words, effects))
    heights = [float(effect or 0) for effect in effects]
    return bar_chart(tables.removal_title(), tables.VALUE_LABELS, heights, figures)


def _html(odds: Odds) -> str:
    return render(
        "odds/output/par_sheet.html",
        odds=odds,
        tables=tables,
        removal_chart=_removal_chart,
        rules=[*drawing_sentences(), draws_sentence()],
        version=__version__,
    )


def _as_text(cell: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def _csv(odds: Odds) -> str:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, _COLUMNS)
    writer.writeheader()
    writer.writerows(row | {"bet": _as_text(row["bet"])} for row in odds.to_rows())
    return sheet.getvalue()
