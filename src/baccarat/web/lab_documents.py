"""The Lab's answers, with their figures in words."""

from decimal import Decimal
from math import ceil, floor, log10

from baccarat.game.words.bets import line_words
from baccarat.game.words.names import pay_words
from baccarat.i18n import _, chance_words, ngettext, number
from baccarat.odds import BetOdds
from baccarat.odds.output import tables
from baccarat.odds.risks import output
from baccarat.odds.risks.histogram import bar_places, histogram
from baccarat.odds.risks.trip import Risk
from baccarat.presentation.data import Json
from baccarat.web import lab_words

_MOST_TICKS = 7


def priced_bet_data(priced: BetOdds) -> Json:
    lines = [
        {
            "description": line_words(line.line),
            "pays": pay_words(line.pays),
            "chance": chance_words(float(line.probability)),
            "fair_pay": "–" if line.break_even is None else number(line.break_even, 2),
            "applies": bool(line.ways),
        }
        for line in priced.lines
    ]
    return {
        "title": priced.bet.title,
        "summary": lab_words.bet_summary(priced),
        "house_edge": float(priced.house_edge),
        "hit_rate": float(priced.hit_rate),
        "lines": lines,
        "figures": lab_words.bet_figures(priced),
        "note": tables.fair_pay_note(),
    }


def _ticks(low: float, high: float) -> list[Decimal]:
    """Round amounts, in steps of a cent or more."""
    least = max(0.01, (high - low) / _MOST_TICKS)
    unit = Decimal(10) ** floor(log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    return [step * n for n in range(ceil(low / float(step)), floor(high / float(step)) + 1)]


def _chart(risk: Risk) -> Json:
    """Places and widths are shares of the chart's width, and no amounts."""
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


def trip_data(risk: Risk) -> Json:
    return {
        "title": ngettext(
            "Your result after {count} coup", "Your result after {count} coups", risk.coups
        ),
        "summary": lab_words.trip_summary(risk),
        "mean": str(risk.mean),
        "ahead": risk.ahead,
        "chart": _chart(risk),
        "figures": lab_words.trip_figures(risk),
        "percentiles": {
            "headings": [_("Evenings"), _("Your result")],
            "rows": lab_words.evening_rows(risk),
        },
        "method": output.method_sentence(risk),
    }
