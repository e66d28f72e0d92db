"""A priced bet and a priced trip as the Lab's JSON, with figures already put into words.

A trip is a run of coups with the same stakes on each. The page calls it an evening.
"""

from decimal import Decimal
from math import ceil, floor, log10
from typing import Annotated

from baccarat.game.output.data import (
    AmountText,
)
from baccarat.i18n import _, chance_words, ngettext, number
from baccarat.odds import BetOdds
from baccarat.odds.output import tables, variants
from baccarat.odds.risks import output
from baccarat.odds.risks.histogram import bar_places, histogram
from baccarat.odds.risks.trip import Risk
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.web import lab_words

_MOST_TICKS = 7

Summary = Annotated[str, Field("The result, in a few sentences.")]
_LabelledFigures = Annotated[list[list[str]], Field("Each is a label and its figure.")]
_Place = Annotated[float, Field("From 0 at the chart's left to 1 at its right.")]


class WordedLineData(TypedDict):
    description: str
    pays: str
    chance: str
    fair_pay: str
    applies: Annotated[bool, Field("False if this payline decides no coup in this shoe.")]


class FigureRowsData(TypedDict):
    headings: list[str]
    rows: list[list[str]]


class TitledRowsData(FigureRowsData):
    title: str


class WordedBetData(TypedDict):
    title: str
    summary: Summary
    house_edge: float
    hit_rate: float
    lines: Annotated[list[WordedLineData], Field("The last is for coups that match no payline.")]
    figures: _LabelledFigures
    note: str
    terms: Annotated[list[str], Field("The rules that the lines omit, and what the figures mean.")]
    details: Annotated[
        list[TitledRowsData], Field("The chances of the multipliers, and insurance by situation.")
    ]


def worded_bet_data(priced: BetOdds) -> WordedBetData:
    lines: list[WordedLineData] = [
        {
            "description": tables.line_description(line),
            "pays": tables.line_pay(line),
            "chance": chance_words(float(line.probability)),
            "fair_pay": "–" if line.break_even is None else number(line.break_even, 2),
            "applies": bool(line.ways),
        }
        for line in priced.lines
    ]
    summary = lab_words.bet_summary(priced)
    return {
        "title": priced.bet.title,
        "summary": summary,
        "house_edge": float(priced.house_edge),
        "hit_rate": float(priced.hit_rate),
        "lines": lines,
        "figures": list(map(list, lab_words.bet_figures(priced))),
        "note": tables.fair_pay_note(),
        "terms": [note for note in variants.bet_notes(priced) if note not in summary],
        "details": [
            {"title": title, "headings": grid.headings, "rows": grid.rows}
            for title, grid in variants.bet_grids(priced)
        ],
    }


def _ticks(low: float, high: float) -> list[Decimal]:
    """Return round amounts to label the chart's axis with, at least a cent apart."""
    least = max(0.01, (high - low) / _MOST_TICKS)
    unit = Decimal(10) ** floor(log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    return [step * n for n in range(ceil(low / float(step)), floor(high / float(step)) + 1)]


class NetBarData(TypedDict):
    low: AmountText
    high: AmountText
    probability: float
    place: _Place


class NetTickData(TypedDict):
    net: AmountText
    place: _Place


class NetChartData(TypedDict):
    bars: list[NetBarData]
    bar_width: float
    mean_place: _Place
    ticks: list[NetTickData]


def _chart(risk: Risk) -> NetChartData:
    """Lay out the histogram of the trip's net.

    The bars' places and widths are given as fractions of the chart's width.
    """
    bars = histogram(risk._distribution)
    places, width = bar_places(bars)
    mean = float(risk.mean)
    low, high = min(places[0], mean) - width, max(places[-1], mean) + width

    def across(net: float) -> float:
        return (net - low) / (high - low)

    return {
        "bars": [
            {"low": str(least), "high": str(most), "probability": chance, "place": across(place)}
            for (least, most, chance), place in zip(bars, places, strict=True)
        ],
        "bar_width": width / (high - low),
        "mean_place": across(mean),
        "ticks": [{"net": f"{net:.2f}", "place": across(float(net))} for net in _ticks(low, high)],
    }


class PricedTripData(TypedDict):
    title: str
    summary: Summary
    mean: AmountText
    ahead: float
    ruin: Annotated[float | None, Field("The chance that the bankroll runs out, if one was given.")]
    errors: Annotated[
        dict[str, float | AmountText],
        Field("The most by which each approximate figure can be wrong, as in `baccarat risk`."),
    ]
    chart: NetChartData
    figures: _LabelledFigures
    percentiles: FigureRowsData
    method: str


def trip_data(risk: Risk) -> PricedTripData:
    return {
        "title": ngettext(
            "Your result after {count} coup", "Your result after {count} coups", risk.coups
        ),
        "summary": output.risk_summary(risk),
        "mean": str(risk.mean),
        "ahead": risk.ahead,
        "ruin": risk.ruin,
        "errors": risk.to_dict()["errors"],
        "chart": _chart(risk),
        "figures": lab_words.trip_figures(risk),
        "percentiles": {
            "headings": [_("Evenings"), _("Your result")],
            "rows": lab_words.evening_rows(risk),
        },
        "method": output.method_sentence(risk),
    }
