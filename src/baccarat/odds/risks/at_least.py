"""The chance that a trip ends with a given net or more, even when that chance is tiny.

The noise of floating-point arithmetic would hide a tiny chance. To *tilt* a distribution is to
multiply each net's chance by exp(tilt × net) and to normalise the result, which moves its mean. So
one coup is tilted until the given net is the trip's mean, the tail is summed where it is large, and
the tilt is then undone.
"""

from collections import defaultdict
from math import ceil, exp

import numpy as np

from baccarat.odds.risks.distribution import Bounded, NetDistribution, Trip, most_precise
from baccarat.odds.risks.methods import distribution_up_to
from baccarat.odds.risks.tail_bounds import log_of_sum
from baccarat.odds.six_cards.sequences import Array

# Noise below this share of a chance does not change the digits that are shown.
_INVISIBLE_SHARE = 1e-4
# Undoing the tilt weighs a net by exp(-tilt × its excess). Past this exponent, that is just noise.
_LARGEST_EXPONENT = 30


def chance_of_at_least(trip: Trip, net: int, known: list[NetDistribution]) -> Bounded | None:
    """Return the chance, or None if it would take too long. `known` may save some work."""
    possible = [trip.coups * min(trip.one_coup), trip.coups * max(trip.one_coup)]
    if trip.ruin_below is not None:
        possible += [0]  # The nets of a trip that ends early lie between 0 and the others.
    if not min(possible) < net <= max(possible):
        return Bounded(float(net <= min(possible)), 0)
    usable = (one for one in known if not one.step and net <= one.ceiling)
    distribution = next(usable, None) or distribution_up_to(trip, net)
    if not distribution:
        return None
    plain = distribution.chance_of_at_least(net)
    figures = [Bounded(plain.value, plain.error or distribution.noise)]
    if not _is_precise(figures[0]) and (tilted := _by_tilting(trip, net)):
        figures.append(tilted)
    best = most_precise(figures)
    return Bounded(best.value, 0) if _is_precise(best) and not plain.error else best


def _is_precise(chance: Bounded) -> bool:
    return chance.error <= _INVISIBLE_SHARE * chance.value


def _tilted(nets: Array, logs: Array, tilt: float) -> tuple[Array, float]:
    """Return the tilted chances, and the logarithm of their sum before normalising."""
    log_total = float(log_of_sum(logs + tilt * nets))
    return np.exp(logs + tilt * nets - log_total), log_total


def _tilt_for_mean(nets: Array, logs: Array, mean: float) -> float:
    low, high = 0.0, 1 / float(np.ptp(nets))
    while _tilted(nets, logs, high)[0] @ nets < mean:
        high *= 2
    for _halving in range(60):
        tilt = (low + high) / 2
        low, high = (tilt, high) if _tilted(nets, logs, tilt)[0] @ nets < mean else (low, tilt)
    return high


def _by_tilting(trip: Trip, net: int) -> Bounded | None:
    """Return the chance with its error, noise included, or None if a tilt cannot help."""
    if trip.ruin_below is not None and net < trip.ruin_below:
        return None  # Ruined trips count too, and each would have its own number of tilts to undo.
    # A prize of this size reaches the net whatever the other coups do, so a larger one can be cut
    # down to it. Otherwise the tilt would do nothing but make that prize likelier.
    enough = max(0, net) + trip.coups * max(0, -min(trip.one_coup))
    one_coup = defaultdict[int, float](float)
    for coup_net, chance in trip.one_coup.items():
        one_coup[min(coup_net, enough)] += chance
    if len(one_coup) == 1:
        return None
    # Measure the nets from the best one, so that a large tilt loses no precision.
    second, best = sorted(one_coup)[-2:]
    nets, logs = np.array([one - best for one in one_coup], float), np.log(list(one_coup.values()))
    target = net - trip.coups * best
    mean = min(target, (second - best) / 2) / trip.coups  # No tilt makes the best net the mean.
    if np.exp(logs) @ nets >= mean:
        return None
    tilt = _tilt_for_mean(nets, logs, mean)
    chances, log_total = _tilted(nets, logs, tilt)
    tilted = {one: chance for one, chance in zip(one_coup, chances.tolist(), strict=True) if chance}
    found = distribution_up_to(trip._replace(one_coup=tilted), net + ceil(_LARGEST_EXPONENT / tilt))
    if not found:
        return None

    def tail(shift: int) -> float:
        """Undo the tilt, giving each rounded net `shift` cents of the benefit of the doubt."""
        excess = found.nets - net
        counted = excess + shift >= 0
        return float(found.chances[counted] @ np.exp(-tilt * (excess[counted] - shift).clip(min=0)))

    least, likely, most = map(tail, (-found.net_error, 0, found.net_error))
    scale = exp(trip.coups * log_total - tilt * target)
    return Bounded(
        min(1, scale * likely), scale * (max(most - likely, likely - least) + found.noise)
    )
