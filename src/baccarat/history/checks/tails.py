"""Two tail chances. Importing SciPy's would take longer than most audits do."""

from math import erfc, exp, lgamma, log, sqrt

_REACH = 40  # Standard deviations, past which no float can hold a chance.


def chi_square_tail(statistic: float, freedom: int) -> float:
    half, odd = statistic / 2, freedom % 2
    if not half:
        return 1.0
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, odd * erfc(sqrt(half)) + sum(terms))


def binomial_tails(count: int, trials: int, chance: float) -> float:
    """The chance of any count that is no likelier than this one."""

    def mass(k: int) -> float:
        ways = lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1)
        return exp(ways + k * log(chance) + (trials - k) * log(1 - chance))

    mean, reach = round(trials * chance), round(_REACH * (5 + sqrt(trials * chance * (1 - chance))))
    most = mass(count) * (1 + 1e-7)  # So that rounding cannot part two equal chances.
    masses = map(mass, range(max(0, mean - reach), min(trials, mean + reach) + 1))
    return min(1.0, sum(one for one in masses if one <= most))
