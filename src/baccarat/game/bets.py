"""A bet is a list of paylines. The first whose conditions all hold decides it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from os import PathLike
from typing import Any, Literal, TypeAlias

from baccarat.errors import BaccaratError
from baccarat.game.conditions import CONDITIONS, DETAILS, Detail, Value
from baccarat.game.files.locating import built_in
from baccarat.game.groups import Group
from baccarat.game.outcomes import Facts, Opening, Outcome
from baccarat.i18n import _, current_language, quoted


@dataclass(frozen=True, slots=True)
class Payline:
    when: tuple[tuple[str, tuple[Value, ...]], ...]  # Each condition, and the values that meet it.
    pays: Fraction  # To one; 0 is a push, and below it so many stakes are lost.
    commission: bool = False  # What `pays` lacks of even money is a commission.
    has: tuple[Group, ...] = ()


@dataclass(frozen=True, slots=True)
class Bet:
    """Made by `load_bet`."""

    name: str
    lines: tuple[Payline, ...]
    _titles: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    @property
    def title(self) -> str:
        """The name for people, in the current language."""
        titles = dict(self._titles)
        if own := titles.get(current_language.get()):
            return own
        english = titles.get("en") or self.name
        # By name, so that a stored table's bets speak a language that came after it.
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
    """How much must be known of the cards to decide the bet."""
    details = [CONDITIONS[fact].detail for fact in facts_used(bet)]
    return max(details + [group.detail for group in groups_used(bet)], key=DETAILS.index)


def scope_of(bet: Bet) -> Literal["totals", "opening", "coup"]:
    """Whether it is decided by an `Outcome`, by an `Opening`, or only by all the `Facts`."""
    on_totals = {fact in Outcome._fields for fact in facts_used(bet)}
    if groups_used(bet) or len(on_totals) > 1:
        return "coup"
    return "totals" if True in on_totals else "opening"


def deciding_line(bet: Bet, facts: Outcome | Opening | Facts) -> int:
    """The index of the payline that decides the bet, or `len(bet.lines)` if it loses."""
    for index, line in enumerate(bet.lines):
        unsure = False
        for fact, values in line.when:
            value = getattr(facts, fact)
            if value is None and CONDITIONS[fact].detail == "suits":
                unsure = True
            elif value not in values:
                break
        else:
            held = [group.holds(facts.dealt, facts.outcome) for group in line.has]  # type: ignore[union-attr]
            if False in held:
                continue
            if unsure or None in held:
                message = _(
                    "The bet {bet} depends on suits here. Give the cards with them, like 8h.",
                    bet=quoted(bet.name),
                )
                raise BaccaratError(message, bet)
            return index
    return len(bet.lines)


def nets_per_stake(bet: Bet) -> tuple[Fraction, ...]:
    """The net for a stake of one at each index that `deciding_line` can give."""
    return (*(line.pays for line in bet.lines), Fraction(-1))


def worst_loss(bet: Bet) -> Fraction:
    """In stakes. The bankroll must cover it."""
    return -min(nets_per_stake(bet))
