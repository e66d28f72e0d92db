"""Conformance cases as JSON data and as CSV. Neither is translated."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from baccarat.game.cards import write_cards
from baccarat.game.money import rounding_document
from baccarat.game.output.data import hand_data
from baccarat.game.table import Table
from baccarat.history.conformance import Vector

VERSION = 1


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


def vectors_csv(cases: Sequence[Vector]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    names = [settled.bet.name for settled in cases[0].settlements]
    writer.writerow(
        [
            "case",
            "cards",
            "player_cards",
            "banker_cards",
            "player_total",
            "banker_total",
            "winner",
            "natural",
            *(f"{fact}_{name}" for name in names for fact in ("bet", "status", "net")),
            "covers",
        ]
    )
    for number, case in enumerate(cases, 1):
        coup = case.coup
        writer.writerow(
            [
                number,
                *map(write_cards, (coup.cards, coup.player.cards, coup.banker.cards)),
                coup.player.total,
                coup.banker.total,
                coup.winner,
                str(coup.natural).lower(),
                *(fact for s in case.settlements for fact in (s.stake, s.status, s.net)),
                "; ".join(case.covers),
            ]
        )
    return text.getvalue()
