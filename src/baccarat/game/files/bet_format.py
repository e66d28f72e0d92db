"""Validating the contents of a bet file, and building a `Bet` from them."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet, Payline, groups_used, is_otherwise
from baccarat.game.conditions import CONDITIONS, NumberCondition, parse_flag
from baccarat.game.files.documents import (
    as_list,
    check_keys,
    expand_values,
    parse_name,
    without_version,
)
from baccarat.game.files.group_format import build_group
from baccarat.game.money import is_short_decimal
from baccarat.i18n import LANGUAGES, _, quoted

MOST_LINES = 200
# A payline's `has` key lists groups of cards that the coup must contain, such as three sevens.
MOST_GROUPS = 40  # Different groups in one bet.
MOST_SUIT_GROUPS = 16  # How many of those may depend on suits.
HIGHEST_PAY = 10**6
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_RATIO = re.compile(r"\s*(-?[0-9]{1,7}(?:\.[0-9]{1,6})?)\s*(/|:|to|for)\s*([1-9][0-9]{0,5})\s*")


def build_bet(given: Mapping[str, Any], default_name: str) -> Bet:
    document = without_version(given)
    check_keys(document, _("A bet"), ("name", "title", "lines"))
    entries = document.get("lines")
    if not isinstance(entries, list | tuple) or not 0 < len(entries) <= MOST_LINES:
        message = _("A bet needs 1 to {most} [[lines]], each with when and pays.", most=MOST_LINES)
        raise BaccaratError(message, entries)
    lines = []
    for number, entry in enumerate(entries, 1):
        with within(_("payline {number}", number=number)):
            lines.append(line := _payline(entry))
            if is_otherwise(line) and (number == 1 or number < len(entries)):
                message = _(
                    "A payline without conditions means “otherwise”. It must be the last, "
                    "and follow at least one other."
                )
                raise BaccaratError(message, entry)
    name = parse_name(document.get("name", default_name), "name")
    bet = Bet(name, tuple(lines), _titles(document.get("title", {})))
    groups = groups_used(bet)
    if len(groups) > MOST_GROUPS or sum(g.detail == "suits" for g in groups) > MOST_SUIT_GROUPS:
        message = _(
            "A bet's “has” lists may hold {most} different entries, "
            "of which {suits} may depend on suits."
        )
        raise BaccaratError(message.format(most=MOST_GROUPS, suits=MOST_SUIT_GROUPS), name)
    return bet


def _titles(title: object) -> tuple[tuple[str, str], ...]:
    """Return pairs of a language code and a title. A plain string is the English title."""
    titles = check_keys(title if isinstance(title, Mapping) else {"en": title}, "title", LANGUAGES)
    return tuple((code, parse_name(text, "title")) for code, text in titles.items())


def _payline(entry: object) -> Payline:
    line = check_keys(entry, _("A payline"), ("when", "has", "pays", "commission"))
    if not ("when" in line or line.get("has")) or "pays" not in line:
        message = _(
            "A payline needs both a condition and a pay, "
            'like when = { winner = "tie" } and pays = 8.'
        )
        raise BaccaratError(message, entry)
    when = []
    for fact, given in check_keys(line.get("when", {}), "when", CONDITIONS).items():
        condition = CONDITIONS[fact]
        values = expand_values(
            given, fact, condition.high if isinstance(condition, NumberCondition) else None
        )
        when.append((fact, tuple(dict.fromkeys(condition.read(value, fact) for value in values))))
    has = tuple(map(build_group, as_list(line.get("has", []))))
    pays, commission = _pays(line["pays"]), parse_flag(line.get("commission", False), "commission")
    if commission and not 0 < pays < 1:
        raise BaccaratError(_("With a commission, pays must lie between 0 and 1, like 0.95."), pays)
    return Payline(tuple(when), pays, commission, has)


def _pays(value: object) -> Fraction:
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
