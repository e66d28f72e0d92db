"""Renders a `Risk` as sentences and tables."""

from baccarat.game.money import to_cents
from baccarat.i18n import _, chance_words, money, ngettext, percent, prose
from baccarat.odds.risks.trip import Risk
from baccarat.presentation.results import net_words, share_words
from baccarat.presentation.tables import FigureTable

# The summary describes a bad trip by the loss at this percentile.
_BAD_PERCENTILE = 5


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
        # A short trip has few possible nets, so the chance of this loss or worse can be well above
        # the percentile. Quote the real chance.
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
