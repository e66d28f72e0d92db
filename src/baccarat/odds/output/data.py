"""Exact odds as JSON data."""

from fractions import Fraction
from typing import Any

from baccarat.game.output.data import payline_data
from baccarat.game.words.bets import line_words
from baccarat.odds.results import BetOdds, Odds
from baccarat.presentation.data import Rows

BET_COLUMNS = ("house_edge", "house_edge_resolved", "hit_rate", "standard_deviation")
LATER_COLUMNS = ("return_to_player", "variance", "largest_pay", "largest_liability")


def _share(value: Fraction | None) -> float | None:
    return None if value is None else float(value)


def bet_data(priced: BetOdds) -> dict[str, Any]:
    data = {
        "title": priced.bet.title,
        "expected_value": str(priced.expected_value),
        "house_edge": float(priced.house_edge),
        "house_edge_resolved": _share(priced.house_edge_resolved),
        "hit_rate": float(priced.hit_rate),
        "standard_deviation": priced.standard_deviation,
        "return_to_player": float(priced.return_to_player),
        "variance": float(priced.variance),
        "largest_pay": str(priced.largest_pay),
        "largest_liability": str(priced.largest_liability),
        "total_ways": str(priced.total_ways),
        "lines": [
            {
                **payline_data(line.line),
                "ways": str(line.ways),
                "probability": float(line.probability),
                "return": float(line.contribution),
                "break_even": None if line.break_even is None else str(line.break_even),
                "one_in": _share(line.one_in),
            }
            for line in priced.lines
        ],
    }
    return data | ({"removal": list(map(_share, priced.removal))} if priced.removal else {})


def odds_data(odds: Odds) -> dict[str, Any]:
    data: dict[str, Any] = {
        "decks": odds.decks,
        "counts": list(odds.counts),
        "total_ways": str(odds.total_ways),
        "outcomes": {
            side: {"ways": str(odds.ways[side]), "probability": float(chance)}
            for side, chance in odds.probabilities.items()
        },
        "bets": {name: bet_data(priced) for name, priced in odds.bets.items()},
        "unpriced": dict(odds.unpriced),
    }
    for name, priced in odds.bets.items() if odds.target_edge is not None else ():
        for number, line in enumerate(data["bets"][name]["lines"][:-1], 1):
            pay = priced.pay_for(number, odds.target_edge or 0)
            line["target_pay"] = None if pay is None else str(pay)
    return data | ({"compared": list(map(odds_data, odds.compared))} if odds.compared else {})


def line_rows(name: str, priced: BetOdds) -> Rows:
    """One row a payline, with its bet's figures repeated, so that they filter and pivot."""
    bet = bet_data(priced)
    figures = {"total_ways": priced.total_ways, "expected_value": float(priced.expected_value)}
    figures |= {key: bet[key] for key in BET_COLUMNS}
    figures |= {key: bet[key] for key in LATER_COLUMNS} | {"largest_pay": float(priced.largest_pay)}
    figures |= {f"removal_{value}": effect for value, effect in enumerate(bet.get("removal", ()))}
    return [
        {
            "bet": name,
            "when": line_words(line.line),
            "pays": float(line.pays),
            "ways": line.ways,
            "probability": float(line.probability),
            "return": float(line.contribution),
            "break_even": _share(line.break_even),
            "one_in": _share(line.one_in),
            **figures,
        }
        for line in priced.lines
    ]
