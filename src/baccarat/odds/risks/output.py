"""A risk in words and as data."""

from dataclasses import fields
from decimal import Decimal
from itertools import pairwise

import numpy as np

from baccarat.game.money import from_cents, to_cents
from baccarat.i18n import _, chance_words, money, ngettext, percent, prose
from baccarat.odds.risks.trip import Risk
from baccarat.presentation.data import Json
from baccarat.presentation.results import net_words, share_words
from baccarat.presentation.tables import FigureTable

BARS = 41
_BAD_PERCENTILE = 5
_UNSEEN = 0.0005  # The share of each tail that no bar would be high enough to show.


def histogram(risk: Risk) -> list[tuple[Decimal, Decimal, float]]:
    """The lowest and highest net of each bar, and its chance. The outer two hold the tails."""
    nets, chances, _step = risk._distribution
    low, high = nets[(rising := chances.cumsum()).searchsorted([_UNSEEN, 1 - _UNSEEN])]
    # A whole number of the usual gaps to a bar, or the bars would be jagged.
    likely = nets[chances > chances.max() / 3]
    gap = np.median(np.diff(likely)) if len(likely) > 1 else 1
    least = max(1, np.ceil((high - low) / BARS / gap))

    def roughness(width: float) -> float:
        """Nets also come in clumps, about a stake apart, and some widths catch those unevenly."""
        below = rising[nets.searchsorted(np.arange(low + width, high, width)) - 1]
        return float(np.abs(np.diff(below, 5)).sum())

    width = min(gap * np.unique(np.floor(least * np.linspace(1, 1.5, 40))), key=roughness)
    bars = ((nets.clip(low, high) - low) // width).astype(int)
    starts = np.flatnonzero(np.diff(bars, prepend=-1))
    ends = zip(nets[starts], np.maximum.reduceat(nets, starts), strict=True)
    shares = np.add.reduceat(chances, starts).tolist()
    return [
        (from_cents(int(a)), from_cents(int(b)), p) for (a, b), p in zip(ends, shares, strict=True)
    ]


def bar_places(bars: list[tuple[Decimal, Decimal, float]]) -> tuple[list[float], float]:
    """Where each bar's middle is drawn, and how wide they all are."""
    # The outer bars reach to the ends of the tails, so each stands at its inner edge.
    places = [
        float(bars[0][1]),
        *(float(a + b) / 2 for a, b, _p in bars[1:-1]),
        float(bars[-1][0]),
    ][: len(bars)]
    gaps = sorted(b - a for a, b in pairwise(places)) or [1.0]
    return places, 0.9 * gaps[len(gaps) // 4]


def risk_data(risk: Risk) -> Json:
    values = {f.name: getattr(risk, f.name) for f in fields(risk) if not f.name.startswith("_")}
    data = {key: str(x) if isinstance(x, Decimal) else x for key, x in values.items()}
    return data | {"percentiles": {str(p): str(net) for p, net in risk.percentiles.items()}}


def risk_summary(risk: Risk) -> str:
    sentences = [
        ngettext(
            "On average, in {count} coup, {result}.",
            "On average, over {count} coups, {result}.",
            risk.coups,
            result=net_words(risk.mean),
        ),
        _("The chance of ending ahead is {chance}.", chance=share_words(risk.ahead)),
    ]
    if (bad := risk.percentiles[_BAD_PERCENTILE]) < 0:
        # In a short trip one net can be far likelier than its percentile says.
        nets, chances, _step = risk._distribution
        chance = share_words(float(chances[nets.round() <= to_cents(bad)].sum()))
        message = _("The chance of losing {amount} or more is {chance}.")
        sentences.append(message.format(amount=money(-bad), chance=chance))
    if risk.mean_with_rebate is not None or risk.mean_with_rolling is not None:
        sentences.append(_("That is before the house gives anything back."))
    return prose(sentences)


def risk_grid(risk: Risk) -> FigureTable:
    rows = [
        [_("Total staked"), money(risk.wagered)],
        [_("Theoretical win for the house"), money(-risk.mean)],
        [_("Standard deviation"), money(risk.standard_deviation)],
        [_("Chance of ending ahead"), percent(risk.ahead)],
    ]
    if risk.win is not None and risk.at_least is not None:
        rows.append(
            [
                _("Chance of {net} or more", net=money(risk.win, signed=True)),
                chance_words(risk.at_least),
            ]
        )
    if risk.mean_with_rebate is not None:
        rows.append([_("Cost of the loss rebate"), money(risk.mean_with_rebate - risk.mean)])
        rows.append(
            [_("Average result with the rebate"), money(risk.mean_with_rebate, signed=True)]
        )
    if risk.mean_with_rolling is not None:
        rows.append([_("Chips lost"), money(risk.chips_lost)])
        if risk.chips_lost:
            rows.append(
                [_("House's win per chip lost"), percent(float(-risk.mean / risk.chips_lost), 4)]
            )
        rows.append(
            [_("Cost of the rolling commission"), money(risk.mean_with_rolling - risk.mean)]
        )
        rows.append(
            [_("Average result with the commission"), money(risk.mean_with_rolling, signed=True)]
        )
    return FigureTable([_("Average result"), money(risk.mean, signed=True)], rows)


def percentiles_grid(risk: Risk) -> FigureTable:
    rows = [[percent(p / 100, 0), money(net, signed=True)] for p, net in risk.percentiles.items()]
    return FigureTable([_("This share of trips"), _("Ends with this or less")], rows)


def method_sentence(risk: Risk) -> str:
    if risk.step is None:
        return _("Exact, for coups that each come from a full shoe. Nothing is simulated.")
    return _(
        "Each coup comes from a full shoe. The mean and the deviation are exact. The rest is "
        "approximate: each coup's net was rounded, without bias, to a step of {step}.",
        step=money(risk.step),
    )
