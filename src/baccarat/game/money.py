"""Exact amounts: reading them, and rounding a win."""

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
    """Any space may group digits, and a point is a decimal sign unless it groups them."""
    decimal, group = number_signs(code)
    points = re.escape(decimal + "." * (group != "."))
    grouped = rf"[1-9]\d{{0,2}}(?:[{re.escape(group)}\s]\d{{3}})+"
    return re.compile(rf"([-+−]?)(\d*|{grouped})(?:[{points}](\d+))?")


def from_cents(cents: int) -> Decimal:
    # Built from text, so the caller's decimal context cannot round it.
    return Decimal(f"{cents}e-2")


def to_cents(amount: Decimal) -> int:
    numerator, denominator = amount.as_integer_ratio()
    return numerator * 100 // denominator


def parse_amount(given: Amount) -> Decimal:
    """A positive amount in whole cents. Text is read in the current language's number format."""
    if isinstance(given, float):
        message = _("{amount} is a float. Give money as text, an int or a Decimal.", amount=given)
        raise BaccaratError(message, given)
    amount, too_fine = None, False
    if isinstance(given, str):
        written = _amount_pattern(current_language.get()).fullmatch(given.strip())
        if written and (written[2] or written[3]):
            sign, whole, fraction = written.groups("")
            amount = Decimal(sign.replace("−", "-") + re.sub(r"\D", "", whole) + "." + fraction)
            too_fine = len(fraction) > 2  # 1.000 may be meant as a thousand.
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
    """Like an amount, but it may be zero or below."""
    text = str(given).strip()
    if re.fullmatch(r"[-−]?0+([.,]0*)?", text) and not isinstance(given, float):
        return from_cents(0)
    if text[:1] in ("-", "−"):
        return from_cents(-to_cents(parse_amount(text[1:] if isinstance(given, str) else -given)))
    return parse_amount(given)


def parse_share(given: object, name: str) -> Fraction:
    """From 0 to 1, like 0.05 or "5%". A float stands for the digits that were typed."""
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
    """As a table file has it. Shoe commitments hash this, so its keys and order are fixed."""
    return {"unit": str(rounding.unit), "direction": rounding.direction, "of": rounding.of}


def payout_terms(pays: Fraction, commission: bool, rounding: Rounding) -> tuple[int, int, int, int]:
    """The arguments of `win_in_cents` for a payline at a table."""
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
    """The rounded win. A negative numerator is a commission, kept from an even-money win.

    Integers only, so the simulator compiles this same function.
    """
    rounded = (stake * abs(numerator) + bias) // step * unit
    return rounded if numerator >= 0 else max(stake - rounded, 0)
