"""Parsing the pay of a payline or of a streak, exactly."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral

from baccarat.errors import BaccaratError
from baccarat.game.money import is_short_decimal
from baccarat.i18n import _, quoted

HIGHEST_PAY = 10**7
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_RATIO = re.compile(r"\s*(-?[0-9]{1,8}(?:\.[0-9]{1,6})?)\s*(/|:|to|for)\s*([1-9][0-9]{0,5})\s*")


def parse_pays(value: object) -> Fraction:
    """Parse a pay exactly. It may be a number, or a ratio like "3:2" or "25 for 1"."""
    if isinstance(value, Fraction):
        # Validate it as a decimal if it is one, and otherwise as a ratio. Neither form covers
        # everything: 7/6 has no exact decimal, and the digits of a ratio are limited.
        exact_decimal = is_short_decimal(value)
        value = Decimal(value.numerator) / value.denominator if exact_decimal else str(value)
    # Read a float by its decimal digits, so that 0.95 in a dict is as exact as it is in a file.
    if isinstance(value, float) or (isinstance(value, str) and _DECIMAL.fullmatch(value)):
        value = Decimal(str(value))
    if isinstance(value, str) and (ratio := _RATIO.fullmatch(value)):
        pays = Fraction(ratio[1]) / int(ratio[3])
        if ratio[2] == "for":  # "25 for 1" includes the returned stake, so it is 24 to 1.
            pays -= 1
        if abs(pays) <= HIGHEST_PAY and pays.denominator <= 10**6:
            return pays
    elif isinstance(value, Integral | Decimal) and not isinstance(value, bool):
        exact = value if isinstance(value, Decimal) else Decimal(int(value))
        if exact.is_finite() and abs(exact) <= HIGHEST_PAY and exact == round(exact, 6):
            return Fraction(exact)
    message = _(
        'pays must be a number from -{most} to {most} with at most six decimals, or like "3:2" or '
        '"25 for 1", not {value}.',
        most=HIGHEST_PAY,
        value=quoted(value),
    )
    raise BaccaratError(message, value)
