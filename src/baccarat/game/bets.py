"""Bets, and finding the payline that decides a bet on a coup.

A bet is a list of *paylines*. Each payline has conditions and a pay. The first payline whose
conditions all hold decides the bet, and if there is none, the bet loses. A condition in `when`
names a *fact* of the coup, such as `winner` (see `outcomes`). A condition in `has` is a `Group`.

A bet may also cost a *fee*, be *offered* only after certain first four cards (insurance), or last
for a *streak* of coups. A payline's win may be multiplied, or be a share of a progressive *meter*.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from os import PathLike
from typing import Any, Literal, TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.conditions import CONDITIONS, DETAILS, Detail, Value
from baccarat.game.files.locating import built_in
from baccarat.game.groups import Among, Group
from baccarat.game.outcomes import Facts, Opening, Outcome
from baccarat.i18n import _, current_language, quoted

# Conditions on a coup: each fact, and the values that it may have.
When: TypeAlias = tuple[tuple[str, tuple[Value, ...]], ...]


@dataclass(frozen=True, slots=True)
class Payline:
    """Conditions on a coup, and what a bet pays when they all hold."""

    when: When
    pays: Fraction  # The net result of a stake of one. 0 is a push, and a negative pay is a loss.
    commission: bool = False  # Whether `pays` is even money less a commission.
    has: tuple[Group, ...] = ()
    multiplied_by: Among | None = None  # The cards whose multipliers apply to the win.
    meter: Fraction = Fraction(0)  # The share of the meter that comes back. `pays` is then -1.


@dataclass(frozen=True, slots=True)
class Streak:
    """The rule of a bet that stays for as long as the coups fit `when`."""

    when: When
    pays: tuple[tuple[int, Fraction], ...]  # By length, shortest first. The longest ends the bet.
    ignore: When = ()  # Coups that fit these conditions do not count. Empty means that all count.


@dataclass(frozen=True, slots=True)
class Bet:
    """A bet and its paylines. Create one with `load_bet`."""

    name: str
    lines: tuple[Payline, ...]
    _titles: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    fee: Fraction = Fraction(0)  # A share of the stake, paid on top of it and never given back.
    # Player's and Banker's two-card totals on which the bet is offered. Empty for an ordinary bet,
    # which is made before the deal.
    offered: tuple[tuple[int, int], ...] = ()
    streak: Streak | None = None  # A streak bet has no `lines`.

    @property
    def title(self) -> str:
        """Return the name that is shown to people, in the current language."""
        titles = dict(self._titles)
        if translated := titles.get(current_language.get()):
            return translated
        english = titles.get("en") or self.name
        # A built-in bet's title is translated now, and not when the bet is loaded. That way a
        # stored table also shows it in languages that were added later.
        return _(english) if "en" in titles and self.name in _built_in_names() else english

    def __repr__(self) -> str:
        return f"<Bet {self.name}>"


@cache
def _built_in_names() -> frozenset[str]:
    return frozenset(built_in("bets"))


BetSource: TypeAlias = Bet | str | PathLike[str] | Mapping[str, Any]


def is_otherwise(line: Payline) -> bool:
    """Return whether the payline has no conditions, so that it takes every coup that reaches it."""
    return not line.when and not line.has


def facts_used(bet: Bet) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fact for line in bet.lines for fact, _values in line.when))


def groups_used(bet: Bet) -> tuple[Group, ...]:
    return tuple(dict.fromkeys(group for line in bet.lines for group in line.has))


def detail_of(bet: Bet) -> Detail:
    """Return whether the bet depends on the cards' values only, on their ranks, or on suits."""
    bet = streak_step(bet.streak, bet.name) if bet.streak else bet
    details = [CONDITIONS[fact].detail for fact in facts_used(bet)]
    return max(details + [group.detail for group in groups_used(bet)], key=DETAILS.index)


def scope_of(bet: Bet) -> Literal["totals", "opening", "coup"]:
    """Return which part of a coup decides the bet. The odds are counted differently for each.

    - "totals": only the totals and draws, as in an `Outcome`.
    - "opening": only the ranks and suits of the first four cards, as in an `Opening`.
    - "coup": both of those, or any of the cards, as in `Facts`.
    """
    on_totals = {fact in Outcome._fields for fact in facts_used(bet)}
    if groups_used(bet) or len(on_totals) > 1:
        return "coup"
    return "totals" if True in on_totals else "opening"


def deciding_line(bet: Bet, facts: Outcome | Opening | Facts) -> int:
    """Return the index of the first payline that holds, or `len(bet.lines)` if none does.

    Raise an error if the answer depends on a suit that is not known.
    """
    for index, line in enumerate(bet.lines):
        needs_suit = False
        for fact, values in line.when:
            value = getattr(facts, fact)
            if value is None and CONDITIONS[fact].detail == "suits":
                needs_suit = True
            elif value not in values:
                break
        else:
            held = [group.holds(facts.dealt, facts.outcome) for group in line.has]  # type: ignore[union-attr]
            if False in held:
                continue
            if needs_suit or None in held:
                message = _(
                    "The bet {bet} depends on suits here. Give the cards with them, like 8h.",
                    bet=quoted(bet.name),
                )
                raise BaccaratError(message, bet)
            return index
    return len(bet.lines)


def pays_by_line(bet: Bet) -> tuple[Fraction, ...]:
    """Return the pay for each index that `deciding_line` can return."""
    return (*(line.pays for line in bet.lines), Fraction(-1))


def nets_per_stake(bet: Bet) -> tuple[Fraction, ...]:
    """Return `pays_by_line` less the fee: each net result of a stake of one, if not multiplied."""
    return tuple(pays - bet.fee for pays in pays_by_line(bet))


def worst_loss(bet: Bet) -> Fraction:
    """Return the largest possible loss with the fee, as a multiple of the stake."""
    return -min(nets_per_stake(bet))


def is_multiplied(bet: Bet) -> bool:
    return any(line.multiplied_by for line in bet.lines)


def multiplied_pays(line: Payline, multiplier: int) -> Fraction:
    """Return a payline's pay under a multiplier. A commission is taken on the stake alone."""
    return line.pays + multiplier - 1 if line.commission else line.pays * multiplier


def is_offered(bet: Bet, player_start: int, banker_start: int) -> bool:
    """Return whether the bet can be on a coup that begins with these two-card totals."""
    return not bet.offered or (player_start, banker_start) in bet.offered


def has_meter(bet: Bet) -> bool:
    return any(line.meter for line in bet.lines)


def at_meter(bet: Bet, meter: Fraction) -> Bet:
    """Return a progressive bet as a bet with fixed pays, when its meter holds `meter` stakes."""
    lines = (
        replace(line, pays=line.meter * meter - 1, meter=Fraction(0)) if line.meter else line
        for line in bet.lines
    )
    return replace(bet, lines=tuple(lines))


def streak_step(streak: Streak, name: str) -> Bet:
    """Return an ordinary bet on one coup of a streak.

    It wins if the streak grows, pushes if the coup is ignored, and loses if the streak ends.
    """
    ignored = (Payline(streak.ignore, Fraction(0)),) if streak.ignore else ()
    return Bet(name, (*ignored, Payline(streak.when, Fraction(1))))
