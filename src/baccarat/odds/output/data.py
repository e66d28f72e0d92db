"""Renders exact odds as JSON data and as rows for a spreadsheet.

Ways and exact fractions are strings in JSON, because a JSON number could lose their digits.
"""

import sys
from fractions import Fraction
from typing import Annotated, Literal, NotRequired

from baccarat.game.bets import has_meter, is_multiplied
from baccarat.game.drawing import Side
from baccarat.game.output.data import AmountText, PaylineData, WinnerName, payline_data
from baccarat.odds.output.tables import line_description
from baccarat.odds.results import BetOdds, LineOdds, Odds, TargetWeight
from baccarat.presentation.data import Json, Rows
from baccarat.presentation.shapes import Field, TypedDict

BET_COLUMNS = ("house_edge", "house_edge_resolved", "hit_rate", "standard_deviation")
LATER_COLUMNS = ("return_to_player", "variance", "largest_pay", "largest_liability")
# A row has these only if its bet has a fee, multipliers, `offered` or a meter.
VARIANT_COLUMNS = ("fee", "mean_multiplier", "offered", "meter", "break_even_meter")


def _share(value: Fraction | None) -> float | None:
    """Return a float, or None if there is none, as for the odds against a very long streak."""
    return None if value is None or abs(value) > sys.float_info.max else float(value)


class ChanceData(TypedDict):
    ways: Annotated[str, Field("Ordered six-card sequences.")]
    probability: float


# "return" is a keyword, so a class cannot declare it.
_Return = TypedDict("_Return", {"return": float})


class PricedLineData(PaylineData, ChanceData, _Return):
    break_even: str | None
    one_in: float | None
    length: NotRequired[Annotated[int, Field("The length of the streak, in a streak bet.")]]
    mean_multiplier: NotRequired[float]


def _priced_line_data(line: LineOdds) -> PricedLineData:
    data: PricedLineData = {
        **payline_data(line.line),  # type: ignore[typeddict-item]
        "description": line_description(line),
        "pays": str(line.pays),
        "ways": str(line.ways),
        "probability": float(line.probability),
        "return": float(line.contribution),
        "break_even": None if line.break_even is None else str(line.break_even),
        "one_in": _share(line.one_in),
    }
    if line.length:
        data["length"] = line.length
    if line._multiplier:
        data["mean_multiplier"] = float(line.mean_multiplier)
    return data


class SituationData(TypedDict):
    player_start: int
    banker_start: int
    probability: Annotated[float, Field("The chance that a coup starts with these totals.")]
    expected_value: str
    house_edge: float
    hit_rate: float


def _situations_data(priced: BetOdds) -> list[SituationData]:
    return [
        {
            "player_start": player,
            "banker_start": banker,
            "probability": float(own.offered),
            "expected_value": str(own.expected_value),
            "house_edge": float(own.house_edge),
            "hit_rate": float(own.hit_rate),
        }
        for (player, banker), own in priced.situations.items()
    ]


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
    fee: NotRequired[Annotated[str, Field("A share of the stake, as a fraction.")]]
    offered: NotRequired[Annotated[float, Field("The chance that insurance is offered.")]]
    situations: NotRequired[list[SituationData]]
    meter: NotRequired[Annotated[float | None, Field("If null, the meter is counted as empty.")]]
    break_even_meter: NotRequired[float | None]


def _priced_bet_data(priced: BetOdds) -> PricedBetData:
    data: PricedBetData = {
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
        "lines": list(map(_priced_line_data, priced.lines)),
    }
    if priced.bet.fee:
        data["fee"] = str(priced.bet.fee)
    if priced.bet.offered:
        data["offered"] = float(priced.offered)
        data["situations"] = _situations_data(priced)
    if has_meter(priced.bet):
        data["meter"] = _share(priced.meter)
        data["break_even_meter"] = _share(priced.break_even_meter)
    return data


class TargetWeightData(TypedDict):
    key: Literal["cards", "values"]
    number: int
    chance: float
    weights: dict[str, int]
    return_to_player: float


def _target_weight_data(solved: TargetWeight) -> TargetWeightData:
    return {
        "key": solved.key,
        "number": solved.number,
        "chance": solved.chance,
        "weights": {str(number): weight for number, weight in solved.weights.items()},
        "return_to_player": float(solved.return_to_player),
    }


def bet_data(priced: BetOdds) -> Json:
    """Return a bet's figures, with its multipliers' chances and whatever else was asked for."""
    data: Json = {**_priced_bet_data(priced)}
    for line, line_data in zip(priced.lines, data["lines"], strict=True):
        if line._multiplier:
            line_data["multipliers"] = {str(m): float(p) for m, p in line.multipliers.items()}
    if priced.removal:
        data["removal"] = list(map(_share, priced.removal))
    if priced.target_weights is not None:
        data["target_weights"] = list(map(_target_weight_data, priced.target_weights))
    return data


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
    figures |= {key: bet[key] for key in VARIANT_COLUMNS if key in bet}
    figures |= {"fee": float(priced.bet.fee)} if priced.bet.fee else {}
    figures |= {f"removal_{value}": effect for value, effect in enumerate(bet.get("removal", ()))}
    return [
        {
            "bet": name,
            "when": line_description(line),
            "pays": float(line.pays),
            "ways": line.ways,
            "probability": float(line.probability),
            "return": float(line.contribution),
            "break_even": _share(line.break_even),
            "one_in": _share(line.one_in),
            **figures,
            **(
                {"mean_multiplier": float(line.mean_multiplier)}
                if is_multiplied(priced.bet)
                else {}
            ),
        }
        for line in priced.lines
    ]
