"""Explaining why a bet lost: what a win needs, and what the coup had instead."""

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
    """Return the payline's conditions that the coup fails, with the values that would pass.

    A key is the name of a fact, or an entry of `has`. Conditions on unknown suits are left out.
    """
    failed: dict[str | Group, tuple[Any, ...]] = {}
    for fact, values in line.when:
        value = getattr(facts, fact)
        unknown = value is None and CONDITIONS[fact].detail == "suits"
        if not unknown and value not in values:
            failed[fact] = values
    for group in line.has:
        if group.holds(facts.dealt, facts.outcome) is False:
            # Entries that differ only in `count` share a key, so that their counts are merged.
            if isinstance(group.count, tuple) and group.count:
                failed[replace(group, count=(0,))] = group.count
            else:
                failed[group] = ()
    return failed


def _as_payline(subject: str | Group, values: tuple[Any, ...]) -> Payline:
    """Wrap a result of `_failed_conditions` in a payline, so that it can be put into words."""
    pays = Fraction(1)
    if isinstance(subject, str):
        return Payline(((subject, values),), pays)
    return Payline((), pays, has=(replace(subject, count=values or subject.count),))


def winning_requirements(bet: Bet, facts: Facts) -> list[Payline]:
    """Return a few requirements that explain a lost coup, each in the form of a payline.

    Every winning coup meets at least one of them, and this coup meets none.
    """
    winning = [line for line in bet.lines if line.pays > 0]
    if len(winning) == 1:
        return winning
    found, unexplained = [], [_failed_conditions(line, facts) for line in winning]
    while unexplained:
        # Take the condition that the most paylines fail, so that a few conditions cover them all.
        failures = Counter(subject for failed in unexplained for subject in failed)
        subject = failures.most_common(1)[0][0]
        values = {value for failed in unexplained for value in failed.get(subject, ())}
        found.append(_as_payline(subject, tuple(sorted(values))))
        unexplained = [failed for failed in unexplained if subject not in failed]
    return found


def loss_sentence(bet: Bet, facts: Facts) -> str:
    """Explain the loss on a coup that matched none of the bet's paylines."""
    needed = winning_requirements(bet, facts)
    # Give up on more than one entry of `has`, because their phrases are long and often overlap.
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
