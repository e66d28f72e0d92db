"""Refusing a rule in a part of the program that cannot follow it.

Every call that takes a table or bets says which of these features it supports, so that no figure
silently ignores one. A table's own chart is not listed, because everything follows it.
"""

from collections.abc import Collection, Iterable
from enum import Enum, auto

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, has_meter, is_multiplied
from baccarat.game.printed import Printed
from baccarat.i18n import _, quoted


class Feature(Enum):
    """A rule that standard punto banco does not have."""

    PRINTED = auto()
    MULTIPLIERS = auto()
    FEE = auto()
    INSURANCE = auto()
    STREAK = auto()
    METER = auto()


# The features of bets that are made before a coup, and settled from that coup alone.
PLAYABLE = frozenset({Feature.PRINTED, Feature.MULTIPLIERS, Feature.FEE})


def features_of(bet: Bet) -> list[Feature]:
    """Return a bet's features, with those that are supported in the fewest places first."""
    present = {
        Feature.STREAK: bet.streak is not None,
        Feature.METER: has_meter(bet),
        Feature.INSURANCE: bool(bet.offered),
        Feature.MULTIPLIERS: is_multiplied(bet),
        Feature.FEE: bet.fee > 0,
    }
    return [feature for feature, is_present in present.items() if is_present]


def is_supported(bet: Bet, supported: Collection[Feature]) -> bool:
    return all(feature in supported for feature in features_of(bet))


def require_support(printed: Printed, bets: Iterable[Bet], supported: Collection[Feature]) -> None:
    """Raise an error if a table's printed cards, or any bet, need a feature that is not supported.

    A table's multipliers matter only to the bets that they multiply.
    """
    if any(printed) and Feature.PRINTED not in supported:
        raise BaccaratError(_refusal(Feature.PRINTED, ""), printed)
    for bet in bets:
        for feature in features_of(bet):
            if feature not in supported:
                raise BaccaratError(_refusal(feature, quoted(bet.name)), bet)


def _refusal(feature: Feature, bet: str) -> str:
    message = {
        Feature.PRINTED: _(
            "A table with a printed card is not supported here, "
            "but odds, deal, play, audit, simulate and risk do support it."
        ),
        Feature.MULTIPLIERS: _(
            "The bet {bet} has multipliers, which are not supported here, "
            "but odds, deal, play, audit, simulate and risk do support them."
        ),
        Feature.FEE: _(
            "The bet {bet} has a fee, which is not supported here, "
            "but odds, deal, play, audit, simulate and risk do support it."
        ),
        Feature.INSURANCE: _(
            "The bet {bet} is made after four cards, which is not supported here, "
            "but odds, deal, audit and simulate do support it."
        ),
        Feature.STREAK: _(
            "The bet {bet} lasts for several coups, which is not supported here, "
            "but odds and the Lab can price it."
        ),
        Feature.METER: _(
            "The bet {bet} pays from a progressive meter, which is not supported here, "
            "but odds and the Lab can price it."
        ),
    }[feature]
    return message.format(bet=bet)
