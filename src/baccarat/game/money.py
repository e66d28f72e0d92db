"""Parsing amounts and rounding wins. Money is a `Decimal` or whole cents, never a float."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from numbers import Integral
from typing import Literal, TypeAlias

from baccarat.errors import BaccaratError
from baccarat.i18n import _, current_language, money, number_signs, quoted

Amount: TypeAlias = Decimal | int | str

CENT = Decimal("0.01")
LARGEST_AMOUNT = Decimal(10**12)
Direction: TypeAlias = Literal["down", "nearest", "up"]
DIRECTIONS: tuple[Direction, ...] = ("down", "nearest", "up")


@cache
def _amount_pattern(code: str) -> re.Pattern[str]:
    """Return a pattern for an amount's sign, whole part and decimals in the language `code`.

    Besides the language's own separators, any space may group digits. A point is accepted as the
    decimal sign, unless the language groups digits with it.
    """
    decimal, group = number_signs(code)
    points = re.escape(decimal + "." * (group != "."))
    grouped = rf"[1-9]\d{{0,2}}(?:[{re.escape(group)}\s]\d{{3}})+"
    return re.compile(rf"([-+−]?)(\d*|{grouped})(?:[{points}](\d+))?")


def from_cents(cents: int) -> Decimal:
    # Build it from text, so that the caller's decimal context cannot round it.
    return Decimal(f"{cents}e-2")


def to_cents(amount: Decimal) -> int:
    numerator, denominator = amount.as_integer_ratio()
    return numerator * 100 // denominator


def parse_amount(given: Amount) -> Decimal:
    """Return a positive amount of whole cents. Text is read in the current language's format."""
    if isinstance(given, float):
        message = _("{amount} is a float. Give money as text, an int or a Decimal.", amount=given)
        raise BaccaratError(message, given)
    amount, too_fine = None, False
    if isinstance(given, str):
        written = _amount_pattern(current_language.get()).fullmatch(given.strip())
        if written and (written[2] or written[3]):
            sign, whole, fraction = written.groups("")
            amount = Decimal(sign.replace("−", "-") + re.sub(r"\D", "", whole) + "." + fraction)
            too_fine = len(fraction) > 2  # Refuse even "1.000", which may mean a thousand.
    elif isinstance(given, Decimal):
        amount = given
    elif isinstance(given, int | Integral) and not isinstance(given, bool):
        amount = Decimal(int(given))

    if amount is None or not amount.is_finite():
        problem = _("{amount} is not an amount. Write it like 10 or 10.50.")
    elif amount <= 0:
        problem = _("{amount} is not above zero. Write an amount like 10 or 10.50.")
    elif amount > LARGEST_AMOUNT:
        problem = _("{amount} is too large. The largest amount is {largest}.")
    elif too_fine or amount < CENT or from_cents(to_cents(amount)) != amount:
        problem = _("{amount} is finer than a cent. Use at most two decimals, like 10.50.")
    else:
        return from_cents(to_cents(amount))
    raise BaccaratError(problem.format(amount=quoted(given), largest=money(LARGEST_AMOUNT)), given)


def parse_net(given: Amount) -> Decimal:
    """Parse an amount like `parse_amount`, but also accept zero and negative amounts."""
    text = str(given).strip()
    if re.fullmatch(r"[-−]?0+([.,]0*)?", text) and not isinstance(given, float):
        return from_cents(0)
    if text[:1] in ("-", "−"):
        return from_cents(-to_cents(parse_amount(text[1:] if isinstance(given, str) else -given)))
    return parse_amount(given)


def is_short_decimal(value: Fraction) -> bool:
    """Return whether six decimals are enough to write `value` exactly."""
    return 10**6 % value.denominator == 0


def parse_share(given: object, name: str) -> Fraction:
    """Parse a share from 0 to 1, like 0.05, "1/20" or "5%". A float is read by its digits."""
    text = str(given).replace(",", ".")
    if written := re.fullmatch(
        r"\s*([0-9]{0,3}\.?[0-9]{1,6}|[0-9]{1,6}/[1-9][0-9]{0,6})\s*(%?)\s*", text
    ):
        share = Fraction(written[1]) / (100 if written[2] else 1)
        if share <= 1 and share.denominator <= 10**6:
            return share
    message = _("{name} must be a share from 0 to 1, like 0.05 or 5%, not {value}.")
    raise BaccaratError(message.format(name=name, value=quoted(given)), given)


@dataclass(frozen=True, slots=True)
class Rounding:
    """How a table rounds: every win, or only the commission that it keeps from a win."""

    unit: Decimal = CENT
    direction: Direction = "down"
    of: Literal["win", "commission"] = "win"


def rounding_document(rounding: Rounding) -> dict[str, str]:
    """Return the rounding as it is written in a table file.

    Shoe commitments hash this text, so the keys and their order must not change.
    """
    return {"unit": str(rounding.unit), "direction": rounding.direction, "of": rounding.of}


def payout_terms(pays: Fraction, commission: bool, rounding: Rounding) -> tuple[int, int, int, int]:
    """Return the `numerator`, `bias`, `step` and `unit` that `win_in_cents` needs for a payline."""
    if pays < 0:  # A loss is rounded up to the cent, at any table.
        return -pays.numerator, pays.denominator - 1, pays.denominator, -1
    unit, direction = to_cents(rounding.unit), rounding.direction
    share = pays
    if rounding.of == "commission" and commission:
        share = pays - 1
    elif rounding.of == "commission":
        unit, direction = 1, "down"
    step = share.denominator * unit
    bias = {"down": 0, "nearest": step // 2, "up": step - 1}[direction]
    return share.numerator, bias, step, unit


def win_in_cents(stake: int, numerator: int, bias: int, step: int, unit: int) -> int:
    """Return the rounded net result of `stake`, in cents.

    `stake * numerator / step` is the exact amount, counted in rounding units of `unit` cents.
    Adding `bias` before the division rounds it down, to the nearest unit, or up. For a payline that
    loses, `unit` is -1. A negative `numerator` means that the amount is a commission, which is
    subtracted from an even-money win.

    This uses only integers, so that the simulator can compile this same function.
    """
    rounded = (stake * abs(numerator) + bias) // step * unit
    return rounded if numerator >= 0 else max(stake - rounded, 0)
