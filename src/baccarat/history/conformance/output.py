"""Write test vectors, the cases for testing another engine, as untranslated JSON data and CSV."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from baccarat.game.cards import write_cards
from baccarat.game.money import rounding_document
from baccarat.game.multipliers import write_multipliers
from baccarat.game.output.data import hand_data
from baccarat.game.table import Table
from baccarat.history.conformance.vector import Vector
from baccarat.i18n import _, number
from baccarat.presentation.data import Rows
from baccarat.presentation.notebook import MOST_ROWS, notebook_html
from baccarat.presentation.tables import FigureTable

VERSION = 1


def _multipliers(case: Vector) -> dict[str, str]:
    """Return the field for the multipliers, which only a table with multipliers has."""
    drawn = case.coup.multipliers
    return {} if drawn is None else {"multipliers": write_multipliers(drawn)}


def vectors_data(cases: Sequence[Vector], table: Table) -> dict[str, Any]:
    return {
        "version": VERSION,
        "table": table.name,
        "rounding": rounding_document(table.rounding),
        "cases": [
            {
                "case": number,
                "cards": [str(card) for card in case.coup.cards],
                "player": hand_data(case.coup.player),
                "banker": hand_data(case.coup.banker),
                "winner": case.coup.winner,
                "natural": case.coup.natural,
                **_multipliers(case),
                "bets": [
                    {
                        "bet": s.bet.name,
                        "stake": str(s.stake),
                        "status": s.status,
                        "net": str(s.net),
                    }
                    for s in case.settlements
                ],
                "covers": list(case.covers),
            }
            for number, case in enumerate(cases, 1)
        ],
    }


def vector_rows(cases: Sequence[Vector]) -> Rows:
    return [
        {"case": number, "cards": write_cards(case.coup.cards)}
        | case.coup.to_rows()[0]
        | _multipliers(case)
        | {
            f"{fact}_{settled.bet.name}": value
            for settled in case.settlements
            for fact, value in (
                ("bet", settled.stake),
                ("status", settled.status),
                ("net", settled.net),
            )
        }
        | {"covers": "; ".join(case.covers)}
        for number, case in enumerate(cases, 1)
    ]


def vectors_csv(cases: Sequence[Vector]) -> str:
    rows, text = vector_rows(cases), io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(row | {"natural": str(row["natural"]).lower()} for row in rows)
    return text.getvalue()


def vectors_html(cases: Sequence[Vector], table: Table) -> str:
    """Return the first cases for a notebook, under the names of the CSV's columns."""
    columns = ["case", "cards", "winner", "covers"]
    rows = [[str(row[key]) for key in columns] for row in vector_rows(cases[:MOST_ROWS])]
    note = _(
        "These are the first {shown} of {count} cases.", shown=len(rows), count=number(len(cases))
    )
    return notebook_html(_("Table: {name}", name=table.title), FigureTable(columns, rows), note)
