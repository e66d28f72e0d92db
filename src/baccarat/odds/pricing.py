"""Turns the ways in which a coup can end for a bet into that bet's odds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from baccarat.game.bets import Bet, Payline, Streak, at_meter, multiplied_pays
from baccarat.game.money import from_cents, to_cents
from baccarat.game.multipliers import Multipliers
from baccarat.game.outcomes import starts_of
from baccarat.game.settlement import fee_in_cents, net_in_cents
from baccarat.game.table import Table
from baccarat.i18n import _
from baccarat.odds.multiplier_odds import LineMultiplier
from baccarat.odds.next_coup import Ending, EndingWays, NextCoup, detail_needed
from baccarat.odds.results import BetOdds, LineOdds, pay_to_add


def price_bet(bet: Bet, coup: NextCoup, table: Table, meter: Fraction | None) -> BetOdds | str:
    """Return the bet's odds, or the reason why it has none on this coup."""
    if coup.shoe.of(detail_needed(bet)) is None:
        if coup.shoe.ranks is None:
            return _("Counts by value do not give ranks or suits. Name the removed cards instead.")
        return _("The suits in the shoe are not known. Name the removed cards with suits, like 8h.")
    if bet.streak and coup.known:
        return _("A streak lasts for several coups, so it is priced only without known cards.")
    if bet.offered:
        return _price_insurance(bet, coup, table, meter)
    if not (ways := settling_ways(bet, coup)):
        return _("Its streak ignores every coup that this shoe can deal.")
    return _odds_from(bet, ways, table, meter)


def _price_insurance(
    bet: Bet, coup: NextCoup, table: Table, meter: Fraction | None
) -> BetOdds | str:
    by_situation = {one: coup.ending_ways(bet, (one,)) for one in bet.offered}
    if not (ways := sum(map(Counter, by_situation.values()), Counter[Ending]())):
        return _("It is not offered on any first four cards that can be dealt here.")
    priced = _odds_from(bet, ways, table, meter)
    by_code = coup.ways_by_code()
    offered = Fraction(
        sum(count for code, count in by_code.items() if starts_of(code) in by_situation),
        sum(by_code.values()),
    )
    situations = {
        situation: replace(
            _odds_from(bet, own, table, meter),
            offered=offered * sum(own.values()) / priced.total_ways,
        )
        for situation, own in by_situation.items()
        if own
    }
    return replace(priced, offered=offered, situations=situations)


def settling_ways(bet: Bet, coup: NextCoup) -> EndingWays:
    """Return the ways of each ending of the whole bet. There are none if it is never settled."""
    ways = coup.ending_ways(bet, bet.offered)
    return _streak_ways(bet.streak, ways) if bet.streak else ways


def _streak_ways(streak: Streak, step: EndingWays) -> EndingWays:
    """Return the ways of each length that pays, and last of a loss, given those of one coup.

    The coups are taken as independent. An ignored coup only delays the bet, so it is left out.
    """
    grows_line = 1 if streak.ignore else 0
    grows, ends = (step.get(Ending(line), 0) for line in (grows_line, grows_line + 1))
    if not grows + ends:
        return {}
    chance, (longest, _pays) = Fraction(grows, grows + ends), streak.pays[-1]
    chances = [chance**n * (1 if n == longest else 1 - chance) for n, _pays in streak.pays]
    ways = (int(one * chance.denominator**longest) for one in (*chances, 1 - sum(chances)))
    return {Ending(line): count for line, count in enumerate(ways) if count}


def _lines_of(bet: Bet) -> tuple[Payline | None, ...]:
    """Return the paylines, or one for each length of a streak, and then None for a loss."""
    if bet.streak:
        return (*(Payline(bet.streak.when, pays) for _length, pays in bet.streak.pays), None)
    return (*bet.lines, None)


def _line_figures(
    bet: Bet, ways: EndingWays, rule: Multipliers | None, meter: Fraction | None
) -> Iterator[tuple[Payline | None, Fraction, LineMultiplier | None]]:
    """Yield each line with its pay at this meter, its chance, and its multiplier if it has one."""
    total = sum(ways.values())
    for index, line in enumerate(_lines_of(at_meter(bet, meter or Fraction(0)))):
        own = {ending.repeats: count for ending, count in ways.items() if ending.line == index}
        on_line = sum(own.values())
        shares = tuple((repeats, Fraction(count, on_line)) for repeats, count in own.items())
        is_multiplied = line and line.multiplied_by and on_line
        multiplier = LineMultiplier(rule, shares) if rule and is_multiplied else None
        yield line, Fraction(on_line, total), multiplier


def _net_moments(
    line: Payline | None, multiplier: LineMultiplier | None, fee: Fraction
) -> tuple[Fraction, Fraction]:
    """Return the mean and the variance of the net of a stake of one, when this line decides."""
    if line is None or multiplier is None:
        return (line.pays if line else -1) - fee, Fraction(0)
    # The pay rises by the same amount for each step of the multiplier.
    step, mean = multiplied_pays(line, 2) - line.pays, multiplier.mean()
    return line.pays + step * (mean - 1) - fee, step**2 * (multiplier.mean(power=2) - mean**2)


def expected_value_of(
    bet: Bet, ways: EndingWays, rule: Multipliers | None, meter: Fraction | None
) -> Fraction:
    """Return the expected value of a stake of one, less the fee."""
    returns = (
        chance * _net_moments(line, multiplier, bet.fee)[0]
        for line, chance, multiplier in _line_figures(bet, ways, rule, meter)
    )
    return sum(returns, Fraction(0))


def _odds_from(bet: Bet, ways: EndingWays, table: Table, meter: Fraction | None) -> BetOdds:
    total, value = sum(ways.values()), expected_value_of(bet, ways, table.multipliers, meter)
    stake, liability = to_cents(table.limits(bet.name)[1]), 0
    lengths = iter(length for length, _pays in bet.streak.pays) if bet.streak else iter(())
    lines = []
    figures = _line_figures(bet, ways, table.multipliers, meter)
    for as_written, (line, chance, multiplier) in zip(_lines_of(bet), figures, strict=True):
        mean, variance = _net_moments(line, multiplier, bet.fee)
        odds = LineOdds(
            as_written,
            line.pays if line else Fraction(-1),
            int(chance * total),
            chance,
            chance * mean,
            break_even=None,
            length=next(lengths, None),
            _mean_square=mean**2 + variance,
            _multiplier=multiplier,
        )
        # A winning line has no fair pay if it would have to lose to make the bet fair.
        if (fair := pay_to_add(odds, -value)) is not None and (fair >= 0 or odds.pays < 0):
            odds = replace(odds, break_even=fair)
        lines.append(odds)
        if chance:
            largest = multiplier.largest() if multiplier else 1
            net = net_in_cents(table.rounding, bet, line, stake, largest)
            liability = max(liability, net + fee_in_cents(bet, stake))
    return BetOdds(bet, total, tuple(lines), value, None, from_cents(liability), meter=meter)
