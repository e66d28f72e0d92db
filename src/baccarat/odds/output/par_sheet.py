"""Writes a par sheet, the document that states a bet's pays and odds, as HTML or CSV."""

import csv
import io
from os import PathLike
from pathlib import Path

from baccarat.errors import BaccaratError
from baccarat.game.words.drawing import chart_sentence, drawing_sentences
from baccarat.game.words.rules import variant_sentences
from baccarat.i18n import _, quoted
from baccarat.odds.output import tables, variants
from baccarat.odds.output.data import BET_COLUMNS, LATER_COLUMNS, VARIANT_COLUMNS
from baccarat.odds.removal import with_removal
from baccarat.odds.results import BetOdds, Odds
from baccarat.outputs import HTML, PAR_SHEET, check_output, escape_formula, write_output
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
    "one_in",
    *LATER_COLUMNS,
    "decks",
)


def write_par_sheet(odds: Odds, path: str | PathLike[str]) -> None:
    ending = Path(path).suffix.lower()
    if ending not in (".html", ".htm", ".csv"):
        message = _("A par sheet's name must end in .html or .csv, not {path}.", path=quoted(path))
        raise BaccaratError(message, path)
    kind, render_sheet = (PAR_SHEET, _csv) if ending == ".csv" else (HTML, par_sheet_html)
    check_output(path, kind)
    write_output(path, kind, render_sheet(with_removal(odds)))


def _removal_chart(priced: BetOdds) -> str:
    effects = priced.removal or ()
    figures = list(map(tables.effect_words, effects))
    heights = [float(effect or 0) for effect in effects]
    return bar_chart(tables.removal_title(), tables.VALUE_LABELS, heights, figures)


def par_sheet_html(odds: Odds) -> str:
    table = odds._table
    return render(
        "odds/output/par_sheet.html",
        odds=odds,
        tables=tables,
        variants=variants,
        has_printed=any(table.printed),
        removal_chart=_removal_chart,
        rules=[
            *variant_sentences(table),
            *drawing_sentences(table.chart),
            chart_sentence(table.chart),
        ],
        version=__version__,
    )


def _csv(odds: Odds) -> str:
    rows = [
        row | {"bet": escape_formula(row["bet"]), "decks": shoe.decks}
        for shoe in (odds, *odds.compared)
        for row in shoe.to_rows()
    ]
    variant_columns = [column for column in VARIANT_COLUMNS if any(column in row for row in rows)]
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, [*_COLUMNS, *variant_columns])
    writer.writeheader()
    writer.writerows(rows)
    return sheet.getvalue()
