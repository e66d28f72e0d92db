"""Renders a `Risk` as sentences and tables. The terminal and the Lab share the sentences."""

from decimal import ROUND_UP, Context, Decimal
from math import ceil

from baccarat.game.money import to_cents
from baccarat.i18n import _, chance_words, money, ngettext, percent, prose
from baccarat.odds.risks.trip import PERCENTS, Risk
from baccarat.presentation.results import net_words, share_words
from baccarat.presentation.tables import FigureTable

# The summary describes a bad trip by the loss at this percentile.
_BAD_PERCENTILE = 5


def risk_summary(risk: Risk) -> str:
    """Say what the trip costs and how it may end. An uncertain figure is left to the tables."""
    if risk.bankroll is not None and risk.bankroll < risk._needed:
        return _(
            "These stakes need {needed} in hand, so a bankroll of {bankroll} plays no coup.",
            needed=money(risk._needed),
            bankroll=money(risk.bankroll),
        )
    sentences = [
        ngettext(
            "On average, in {count} coup, {result}.",
            "On average, over {count} coups, {result}.",
            risk.coups,
            result=net_words(risk.mean),
        )
    ]
    if risk.bankroll is not None and risk.ruin is not None:
        message = _("The chance that your {bankroll} runs out is {chance}.")
        sentences.append(
            message.format(bankroll=money(risk.bankroll), chance=share_words(risk.ruin))
        )
    error = float(risk.errors.get("ahead", 0))
    if (ahead := share_words(risk.ahead - error)) == share_words(risk.ahead + error):
        sentences.append(_("The chance of ending ahead is {chance}.", chance=ahead))
    bad = risk.percentiles.get(_BAD_PERCENTILE, Decimal(0))
    ruin_is_rare = (risk.ruin or 0) < _BAD_PERCENTILE / 100
    if bad < 0 and ruin_is_rare and risk.step is None:
        # A short trip has few possible nets, so the chance of this loss or worse can be well above
        # the percentile. Quote the real chance.
        better = risk._distribution.chance_of_at_least(to_cents(bad) + 1).value
        message = _("The chance of losing {amount} or more is {chance}.")
        sentences.append(message.format(amount=money(-bad), chance=share_words(1 - better)))
    if risk.mean_with_rebate is not None or risk.mean_with_rolling is not None:
        sentences.append(_("That is before the house gives anything back."))
    return prose(sentences)


def ahead_words(risk: Risk) -> str:
    if not (error := risk.errors.get("ahead")):
        return percent(risk.ahead)
    return f"{percent(risk.ahead)} ± {percent(ceil(error * 10_000) / 10_000)}"


def _at_least_words(risk: Risk, chance: float) -> str:
    if not (error := risk.errors.get("at_least")):
        return chance_words(chance)
    rounded_up = Context(prec=1, rounding=ROUND_UP).create_decimal(Decimal(error))
    return f"{chance_words(chance)} ± {chance_words(min(1, float(rounded_up)))}"


def _error_words(risk: Risk, name: str) -> str:
    """Return what follows the amount that has this name in `risk.errors`."""
    return f" ± {money(Decimal(risk.errors[name]))}" if name in risk.errors else ""


def percentile_words(risk: Risk) -> dict[int, str]:
    return {
        p: money(net, signed=True) + _error_words(risk, f"percentile_{p}")
        for p, net in risk.percentiles.items()
    }


def ruin_rows(risk: Risk) -> list[list[str]]:
    return [] if risk.ruin is None else [[_("Chance that the money runs out"), percent(risk.ruin)]]


def staked_row(risk: Risk) -> list[str]:
    return [_("Total staked, on average") if risk.ruin else _("Total staked"), money(risk.wagered)]


def risk_grid(risk: Risk) -> FigureTable:
    rows = [
        *ruin_rows(risk),
        staked_row(risk),
        [_("Theoretical win for the house"), money(-risk.mean)],
        [_("Standard deviation"), money(risk.standard_deviation)],
        [_("Chance of ending ahead"), ahead_words(risk)],
    ]
    if risk.win is not None and risk.at_least is not None:
        label = _("Chance of {net} or more", net=money(risk.win, signed=True))
        rows.append([label, _at_least_words(risk, risk.at_least)])
    if risk.mean_with_rebate is not None:
        error = _error_words(risk, "mean_with_rebate")
        cost, net = risk.mean_with_rebate - risk.mean, risk.mean_with_rebate
        rows.append([_("Cost of the loss rebate"), money(cost) + error])
        rows.append([_("Average result with the rebate"), money(net, signed=True) + error])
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
    rows = [[percent(p / 100, 0), net] for p, net in percentile_words(risk).items()]
    return FigureTable([_("This share of trips"), _("Ends with this or less")], rows)


def method_sentence(risk: Risk) -> str:
    if risk.errors:
        sentences = [
            _(
                "Each coup comes from a full shoe, and nothing is simulated. A figure with ± is "
                "approximate, and is wrong by at most that much. The others are exact."
            )
        ]
    else:
        sentences = [_("Exact, for coups that each come from a full shoe. Nothing is simulated.")]
    if error := risk.errors.get("histogram"):
        message = _("In the chart, a result may be misplaced by up to {amount}.")
        sentences.append(message.format(amount=money(Decimal(error))))
    if risk._fees:
        message = _("The results include a fee of {fee} on each coup. The total staked does not.")
        sentences.append(message.format(fee=money(risk._fees)))
    if risk.ruin:
        message = _("Play stops when less than {needed} is left, and every figure allows for that.")
        sentences.append(message.format(needed=money(risk._needed)))
    if len(risk.percentiles) < len(PERCENTS) or (risk.win is not None and risk.at_least is None):
        sentences.append(
            _(
                "Figures that depend on the largest wins are left out, as they take too long to "
                "work out with a bankroll."
            )
        )
    return prose(sentences)
