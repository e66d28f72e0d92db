"""The bet file: from a TOML document to a `Bet`."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet, Payline, facts_used
from baccarat.game.conditions import CONDITIONS, flag
from baccarat.game.files.documents import label, listed, section, without_version
from baccarat.i18n import LANGUAGES, _, quoted

MOST_LINES = 200
HIGHEST_PAY = 10**6
_DECIMAL = re.compile(r"[0-9]+(\.[0-9]+)?")
_RATIO = re.compile(r"\s*([0-9]{1,7})\s*(?:/|:|to)\s*([1-9][0-9]{0,5})\s*")


def build_bet(given: Mapping[str, Any], default_name: str) -> Bet:
    document = without_version(given)
    section(document, _("A bet"), ("name", "title", "lines"))
    entries = document.get("lines")
    if not isinstance(entries, list | tuple) or not 0 < len(entries) <= MOST_LINES:
        message = _("A bet needs 1 to {most} [[lines]], each with when and pays.", most=MOST_LINES)
        raise BaccaratError(message, entries)
    lines = []
    for number, entry in enumerate(entries, 1):
        with within(_("payline {number}", number=number)):
            lines.append(_payline(entry))
    name = label(document.get("name", default_name), "name")
    bet = Bet(name, tuple(lines), _titles(document.get("title", {})))
    on_cards = {CONDITIONS[fact].detail != "values": fact for fact in facts_used(bet)}
    if len(on_cards) > 1:
        message = _(
            "A bet cannot mix conditions on totals and draws ({total}) with conditions on "
            "ranks and suits ({rank}). Use one kind.",
            total=on_cards[False],
            rank=on_cards[True],
        )
        raise BaccaratError(message, name)
    return bet


def _titles(title: object) -> tuple[tuple[str, str], ...]:
    titles = section(title if isinstance(title, Mapping) else {"en": title}, "title", LANGUAGES)
    return tuple((code, label(text, "title")) for code, text in titles.items())


def _payline(entry: object) -> Payline:
    line = section(entry, _("A payline"), ("when", "pays", "commission"))
    if not line.get("when") or "pays" not in line:
        message = _('A payline needs both, like this: when = { winner = "tie" } and pays = 8.')
        raise BaccaratError(message, entry)
    when = []
    for fact, given in section(line["when"], "when", CONDITIONS).items():
        values = listed(given)
        if not values:
            raise BaccaratError(_("{name} needs at least one value.", name=fact), given)
        when.append(
            (fact, tuple(dict.fromkeys(CONDITIONS[fact].read(value, fact) for value in values)))
        )
    pays, commission = _pays(line["pays"]), flag(line.get("commission", False), "commission")
    if commission and not 0 < pays < 1:
        raise BaccaratError(_("With a commission, pays must lie between 0 and 1, like 0.95."), pays)
    return Payline(tuple(when), pays, commission)


def _pays(value: object) -> Fraction:
    if isinstance(value, Fraction):
        # A decimal and a ratio each have values that the other lacks.
        exact_decimal = not 10**6 % value.denominator
        value = Decimal(value.numerator) / value.denominator if exact_decimal else str(value)
    # A float in a dict stands for the digits that were typed, as it would in a file.
    if isinstance(value, float) or (isinstance(value, str) and _DECIMAL.fullmatch(value)):
        value = Decimal(str(value))
    if isinstance(value, str) and (ratio := _RATIO.fullmatch(value)):
        pays = Fraction(int(ratio[1]), int(ratio[2]))
        if pays <= HIGHEST_PAY:
            return pays
    elif isinstance(value, Integral | Decimal) and not isinstance(value, bool):
        exact = value if isinstance(value, Decimal) else Decimal(int(value))
        if exact.is_finite() and 0 <= exact <= HIGHEST_PAY and exact == round(exact, 6):
            return Fraction(exact)
    message = _(
        'pays must be a number from 0 to {most} with at most six decimals, or a ratio like "3:2", '
        "not {value}.",
        most=HIGHEST_PAY,
        value=quoted(value),
    )
    raise BaccaratError(message, value)
