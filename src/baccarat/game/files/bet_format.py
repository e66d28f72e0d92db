"""Validating the contents of a bet file, and building a `Bet` from them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product
from typing import Any

from baccarat.errors import BaccaratError, within
from baccarat.game.bets import Bet, Payline, Streak, When, groups_used, is_otherwise
from baccarat.game.conditions import CONDITIONS, NumberCondition, parse_flag
from baccarat.game.files.documents import (
    as_list,
    by_number,
    check_keys,
    expand_values,
    parse_name,
    without_version,
)
from baccarat.game.files.group_format import build_group, parse_in
from baccarat.game.files.pays import parse_pays
from baccarat.game.groups import Among
from baccarat.game.money import parse_share
from baccarat.i18n import LANGUAGES, _

MOST_LINES = 200
# A payline's `has` key lists groups of cards that the coup must contain, such as three sevens.
MOST_GROUPS = 40  # Different groups in one bet.
MOST_SUIT_GROUPS = 16  # How many of those may depend on suits.
LONGEST_STREAK = 100  # In coups. An eight-deck shoe holds about 80.
_BET_KEYS = ("name", "title", "lines", "fee", "offered", "streak")
_PAYLINE_KEYS = ("when", "has", "pays", "commission", "multiplied_by", "meter")
_STARTS = ("player_start", "banker_start")


def build_bet(given: Mapping[str, Any], default_name: str) -> Bet:
    document = check_keys(without_version(given), _("A bet"), _BET_KEYS)
    is_streak = "streak" in document
    if is_streak and ("lines" in document or "offered" in document):
        raise BaccaratError(_("A bet with streak has no lines and no offered."), given)
    bet = Bet(
        lines=() if is_streak else _paylines(document.get("lines")),
        name=parse_name(document.get("name", default_name), "name"),
        _titles=_titles(document.get("title", {})),
        fee=parse_share(document.get("fee", 0), "fee"),
        offered=_offered(document["offered"]) if "offered" in document else (),
        streak=_streak(document["streak"]) if is_streak else None,
    )
    groups = groups_used(bet)
    if len(groups) > MOST_GROUPS or sum(g.detail == "suits" for g in groups) > MOST_SUIT_GROUPS:
        message = _(
            "A bet's “has” lists may hold {most} different entries, "
            "of which {suits} may depend on suits."
        )
        raise BaccaratError(message.format(most=MOST_GROUPS, suits=MOST_SUIT_GROUPS), bet.name)
    return bet


def _paylines(entries: object) -> tuple[Payline, ...]:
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
    return tuple(lines)


def _titles(title: object) -> tuple[tuple[str, str], ...]:
    """Return pairs of a language code and a title. A plain string is the English title."""
    titles = check_keys(title if isinstance(title, Mapping) else {"en": title}, "title", LANGUAGES)
    return tuple((code, parse_name(text, "title")) for code, text in titles.items())


def _when(given: object, key: str, facts: Iterable[str] = CONDITIONS) -> When:
    when = []
    for fact, stated in check_keys(given, key, facts).items():
        condition = CONDITIONS[fact]
        values = expand_values(
            stated, fact, condition.high if isinstance(condition, NumberCondition) else None
        )
        when.append((fact, tuple(dict.fromkeys(condition.read(value, fact) for value in values))))
    return tuple(when)


def _payline(entry: object) -> Payline:
    line = check_keys(entry, _("A payline"), _PAYLINE_KEYS)
    if not ("when" in line or line.get("has")) or not ("pays" in line or "meter" in line):
        message = _(
            "A payline needs both a condition and a pay, "
            'like when = { winner = "tie" } and pays = 8.'
        )
        raise BaccaratError(message, entry)
    if "pays" in line and "meter" in line:
        raise BaccaratError(_("A payline takes pays or meter, not both."), entry)
    when = _when(line.get("when", {}), "when")
    has = tuple(map(build_group, as_list(line.get("has", []))))
    pays = parse_pays(line.get("pays", -1))
    commission = parse_flag(line.get("commission", False), "commission")
    if commission and not 0 < pays < 1:
        raise BaccaratError(_("With a commission, pays must lie between 0 and 1, like 0.95."), pays)
    meter = parse_share(line.get("meter", 0), "meter")
    if "meter" in line and not meter:
        raise BaccaratError(_("meter must be above 0, like 0.1 for a tenth of the meter."), meter)
    multiplied_by = _multiplied_by(line["multiplied_by"], pays) if "multiplied_by" in line else None
    return Payline(when, pays, commission, has, multiplied_by, meter)


def _multiplied_by(given: object, pays: Fraction) -> Among:
    among = parse_in(given, "multiplied_by")
    if among == "either":
        message = _('multiplied_by cannot be "either". Write a payline for each hand.')
        raise BaccaratError(message, given)
    if pays <= 0:
        raise BaccaratError(_("multiplied_by needs a payline whose pays is above 0."), pays)
    return among


def _offered(given: object) -> tuple[tuple[int, int], ...]:
    """Return every pair of Player's and Banker's two-card totals that an entry allows."""
    pairs: set[Any] = set()
    for entry in expand_values(given, "offered"):
        allowed = dict(_when(entry, "offered", _STARTS))
        pairs.update(product(*(allowed.get(fact, range(10)) for fact in _STARTS)))
    return tuple(sorted(pairs))


def _streak(given: object) -> Streak:
    entry = check_keys(given, "streak", ("when", "pays", "ignore"))
    if not entry.get("when") or not entry.get("pays"):
        message = _(
            "streak needs a condition and pays by length, "
            'like when = { winner = "banker" } and pays = { 4 = 10, 5 = 15 }.'
        )
        raise BaccaratError(message, given)
    with within("streak"):
        by_length = by_number(entry["pays"], "pays", 1, LONGEST_STREAK)
        pays = tuple((length, parse_pays(pay)) for length, pay in by_length.items())
        return Streak(_when(entry["when"], "when"), pays, _when(entry.get("ignore", {}), "ignore"))


def offered_document(bet: Bet) -> list[dict[str, Any]]:
    """Return `offered` as it is written in a bet file, with an entry for each Banker total."""
    return [
        {"player_start": [p for p, b in bet.offered if b == banker], "banker_start": banker}
        for banker in sorted({banker for _player, banker in bet.offered})
    ]
