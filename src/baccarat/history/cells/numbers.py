"""Parse amounts of money, whole numbers and scores."""

import re
from decimal import Decimal

from baccarat.history.cells.words import tidy

# Amounts are read as whole millionths ("micros"), so that a fraction of a cent is noticed.
MICROS = 10**6
MICROS_A_CENT = MICROS // 100


def read_whole(text: str) -> int | None:
    """Parse a whole number, which may also be written like 12.0, 1.2e1, #12 or 7点."""
    written = re.fullmatch(r"#?([0-9]{1,30})(?:[.,]0{0,2}|[点點])?", tidy(text))
    if written:
        return int(written[1])
    # Scientific notation is accepted only with an exponent from 0 to 3.
    micros = read_amount(text) if re.fullmatch(r"[0-9.]+[eE]\+?0?[0-3]", text) else None
    return None if micros is None or micros % MICROS else micros // MICROS


def read_score(text: str) -> tuple[int, int] | None:
    """Parse two totals in one cell, like 2-7 or 2:7."""
    both = re.fullmatch(r"([0-9]{1,2}) ?[-–:/] ?([0-9]{1,2})", tidy(text))
    return (int(both[1]), int(both[2])) if both else None


_CURRENCY = re.compile(
    r"(?:hk|us|nt|[acs])?\$|[€£¥₱元\s'’]|eur|usd|gbp|cny|rmb|hkd|mop|units?|chips?"
)
# The groups are a sign or an opening bracket, the digits, an exponent, and a trailing minus or
# closing bracket. Accounts write -5 as (5) or 5-.
_AMOUNT = re.compile(r"([-+(]?)([0-9.,]{0,29}[0-9])(e[-+]?[0-9]{1,2})?([-)]?)")
_PLAIN_CENTS = re.compile(r"-?\d{1,20}\.\d\d")  # This is the usual form, which has a fast path.
_GROUPED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")


def _amount_parts(text: str) -> re.Match[str] | None:
    if re.search(r"\d\s+\d(?!\d\d)", text):
        return None  # A space may only group digits in threes, so "2 3" is not an amount.
    return _AMOUNT.fullmatch(_CURRENCY.sub("", tidy(text)).replace("−", "-").replace("–", "-"))


def decimal_mark(text: str) -> str | None:
    """Return an amount's decimal mark: "" if it is ambiguous, as in 1,000, and None if absent."""
    parts = _amount_parts(text)
    marks = re.findall("[.,]", parts[2]) if parts else []
    if not parts or not marks:
        return None
    if parts[3] or not _GROUPED_THOUSANDS.fullmatch(parts[2]):
        return str(marks[-1])
    # A mark that repeats, as in 1,000,000, groups the digits, so the decimal mark is the other one.
    return "" if len(marks) == 1 else ",."[marks[0] == ","]


def read_amount(text: str, usual_mark: str = "") -> int | None:
    """Parse an amount into millionths, or return None.

    In 1,000 the comma is taken to group digits, unless it is `usual_mark`, the file's decimal mark.
    """
    if _PLAIN_CENTS.fullmatch(text):
        return int(text.replace(".", "")) * MICROS_A_CENT
    parts = _amount_parts(text)
    if not parts or (parts[1] == "(") != (parts[4] == ")"):
        return None
    sign, digits, exponent, trailing = parts.groups("")
    mark = decimal_mark(text) or usual_mark
    whole, _mark, fraction = digits.partition(mark) if mark else (digits, "", "")
    if re.search("[.,]", fraction) or (
        re.search("[.,]", whole) and not _GROUPED_THOUSANDS.fullmatch(whole)
    ):
        return None
    exact = Decimal(f"0{re.sub('[.,]', '', whole)}.{fraction}{exponent}")
    numerator, denominator = exact.as_integer_ratio()
    # Rounding to a millionth drops the noise of programs that keep money in floats.
    micros = (2 * numerator * MICROS + denominator) // (2 * denominator)
    return -micros if trailing or sign == "-" else micros


def number_text(written: str) -> str:
    """Rewrite a number from JSON or a workbook so that `read_amount` cannot misread it.

    1.234 becomes 1.2340, so that its point cannot be taken for the thousands separator of 1234.
    """
    text = written.removesuffix(".0")
    return text + "0" if _GROUPED_THOUSANDS.fullmatch(text.lstrip("-")) else text


def cell_text(value: object) -> str:
    """Return a workbook's number, date or truth value as a text file would hold it."""
    return (
        number_text(str(value)) if isinstance(value, float) else "" if value is None else str(value)
    )
