"""Renders exact odds as JSON data and as rows for a spreadsheet.

Ways and exact fractions are strings in JSON, because a JSON number could lose their digits.
"""

from fractions import Fraction
from typing import Annotated, Literal

from baccarat.game.drawing import Side
from baccarat.game.output.data import AmountText, PaylineData, WinnerName, payline_data
from baccarat.game.words.bets import line_words
from baccarat.odds.results import BetOdds, Odds
from baccarat.presentation.data import Json, Rows
from baccarat.presentation.shapes import Field, TypedDict

BET_COLUMNS = ("house_edge", "house_edge_resolved", "hit_rate", "standard_deviation")
LATER_COLUMNS = ("return_to_player", "variance", "largest_pay", "largest_liability")


def _share(value: Fraction | None) -> float | None:
    return None if value is None else float(value)


class ChanceData(TypedDict):
    ways: Annotated[str, Field("Ordered six-card sequences.")]
    probability: float


# "return" is a keyword, so a class cannot declare it.
_Return = TypedDict("_Return", {"return": float})


class PricedLineData(PaylineData, ChanceData, _Return):
    break_even: str | None
    one_in: float | None


class PricedBetData(TypedDict):
    title: str
    expected_value: Annotated[str, Field("An exact fraction of the stake.")]
    house_edge: float
    house_edge_resolved: float | None
    hit_rate: float
    standard_deviation: float
    return_to_player: float
    variance: float
    largest_pay: str
    largest_liability: Annotated[AmountText, Field("The largest win at the largest stake.")]
    total_ways: str
    lines: list[PricedLineData]


def _priced_bet_data(priced: BetOdds) -> PricedBetData:
    return {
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


def bet_data(priced: BetOdds) -> Json:
    """Return a bet's figures, with its effects of removal if they were asked for."""
    removal = {"removal": list(map(_share, priced.removal))} if priced.removal else {}
    return {**_priced_bet_data(priced), **removal}


class OddsData(TypedDict):
    decks: int | Literal["infinite"] | None
    counts: list[int]
    total_ways: str
    outcomes: dict[WinnerName, ChanceData]
    bets: dict[str, PricedBetData]
    unpriced: Annotated[dict[str, str], Field("Bets that need ranks or suits, with the reason.")]


def basic_odds_data(odds: Odds) -> OddsData:
    """Return the figures that every analysis has. The HTTP API gives only these."""
    return {
        "decks": odds.decks,
        "counts": list(odds.counts),
        "total_ways": str(odds.total_ways),
        "outcomes": {
            Side(side).value: {"ways": str(odds.ways[side]), "probability": float(chance)}
            for side, chance in odds.probabilities.items()
        },
        "bets": {name: _priced_bet_data(priced) for name, priced in odds.bets.items()},
        "unpriced": dict(odds.unpriced),
    }


def odds_data(odds: Odds) -> Json:
    """Return the basic figures, and any effects of removal, target pays and compared shoes."""
    bets = {name: bet_data(priced) for name, priced in odds.bets.items()}
    data: Json = {**basic_odds_data(odds), "bets": bets}
    for name, priced in odds.bets.items() if odds.target_edge is not None else ():
        for number, line in enumerate(data["bets"][name]["lines"][:-1], 1):
            pay = priced.pay_for(number, odds.target_edge or 0)
            line["target_pay"] = None if pay is None else str(pay)
    return data | ({"compared": list(map(odds_data, odds.compared))} if odds.compared else {})


def line_rows(name: str, priced: BetOdds) -> Rows:
    """Return one row for each payline.

    Every row repeats the bet's own figures, so that a spreadsheet can filter and pivot the rows.
    """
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
