"""Why a bet lost: what a win needs, and what the coup had instead."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import Any

from baccarat.game.bets import Bet, Payline
from baccarat.game.conditions import CONDITIONS
from baccarat.game.groups import Group
from baccarat.game.outcomes import Facts
from baccarat.game.words.bets import condition_words
from baccarat.i18n import _, any_of, join_conditions

_MOST_REQUIREMENTS_SHOWN = 3


def _failed_conditions(line: Payline, facts: Facts) -> dict[str | Group, tuple[Any, ...]]:
    """What the line asks about and the coup surely fails, with the values that would have done."""
    missed: dict[str | Group, tuple[Any, ...]] = {}
    for fact, values in line.when:
        value = getattr(facts, fact)
        unknown = value is None and CONDITIONS[fact].detail == "suits"
        if not unknown and value not in values:
            missed[fact] = values
    for group in line.has:
        if group.holds(facts.dealt, facts.outcome) is False:
            # Groups that differ only in how many cards they want ask about the same thing.
            if isinstance(group.count, tuple) and group.count:
                missed[replace(group, count=(0,))] = group.count
            else:
                missed[group] = ()
    return missed


def _as_payline(subject: str | Group, values: tuple[Any, ...]) -> Payline:
    pays = Fraction(1)
    if isinstance(subject, str):
        return Payline(((subject, values),), pays)
    return Payline((), pays, has=(replace(subject, count=values or subject.count),))


def winning_requirements(bet: Bet, facts: Facts) -> list[Payline]:
    """Conditions of which every winning coup meets at least one, and this lost coup meets none."""
    winning = [line for line in bet.lines if line.pays > 0]
    if len(winning) == 1:
        return winning
    found, left = [], [_failed_conditions(line, facts) for line in winning]
    while left:
        # What rules out the most lines comes first, so that few conditions account for them all.
        subject = Counter(subject for missed in left for subject in missed).most_common(1)[0][0]
        values = {value for missed in left for value in missed.get(subject, ())}
        found.append(_as_payline(subject, tuple(sorted(values))))
        left = [missed for missed in left if subject not in missed]
    return found


def loss_sentence(bet: Bet, facts: Facts) -> str:
    """For a coup that met none of the bet's paylines."""
    needed = winning_requirements(bet, facts)
    # Phrases about groups of cards are long, and two of them often overlap.
    if (
        not 0 < len(needed) <= _MOST_REQUIREMENTS_SHOWN
        or sum(bool(line.has) for line in needed) > 1
    ):
        return _("None of its paylines applies to this coup.")
    wanted = any_of(map(condition_words, needed))
    instead = join_conditions(
        CONDITIONS[fact].words((getattr(facts, fact),))
        for line in needed
        for fact in _failed_conditions(line, facts)
        if isinstance(fact, str) and getattr(facts, fact) is not None
    )
    if not instead:
        return _("It wins only when {needed}.", needed=wanted)
    return _("It wins only when {needed}, but here {instead}.", needed=wanted, instead=instead)
