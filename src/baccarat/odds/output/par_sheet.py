"""The par sheet, as HTML or CSV."""

import csv
import io
import re
from os import PathLike
from pathlib import Path
from typing import Any

from baccarat.errors import BaccaratError, using_file
from baccarat.game.words.rules import drawing_sentences, draws_sentence
from baccarat.i18n import _, quoted
from baccarat.odds import BetOdds, Odds
from baccarat.odds.analysis import with_removal
from baccarat.odds.output import tables
from baccarat.odds.output.data import odds_data
from baccarat.presentation.charts import bar_chart
from baccarat.presentation.html import render
from baccarat.version import __version__

_BET_COLUMNS = ("house_edge", "house_edge_resolved", "hit_rate", "standard_deviation")
_LINE_COLUMNS = ("ways", "probability", "return")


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
    """One row a payline, with its bet's figures repeated, so that it filters and pivots."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(
        [
            "bet",
            "when",
            "pays",
            *_LINE_COLUMNS,
            "break_even",
            "total_ways",
            "expected_value",
            *_BET_COLUMNS,
            *(f"removal_{value}" for value in range(10)),
        ]
    )
    bets: dict[str, Any] = odds_data(odds)["bets"]
    for name, bet in bets.items():
        priced = odds.bets[name]
        for line, exact in zip(bet["lines"], priced.lines, strict=True):
            writer.writerow(
                [
                    _as_text(name),
                    line["description"],
                    float(exact.pays),
                    *(line[column] for column in _LINE_COLUMNS),
                    None if exact.break_even is None else float(exact.break_even),
                    bet["total_ways"],
                    float(priced.expected_value),
                    *(bet[column] for column in _BET_COLUMNS),
                    *bet["removal"],
                ]
            )
    return sheet.getvalue()
