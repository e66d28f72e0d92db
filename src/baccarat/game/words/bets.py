"""A bet's paylines in words."""

from baccarat.game.bets import Bet, Payline
from baccarat.game.conditions import CONDITIONS
from baccarat.game.coup import Coup, facts_of
from baccarat.game.words.groups import group_words
from baccarat.i18n import _, all_true


def _conditions(line: Payline) -> str:
    facts = (CONDITIONS[fact].words(values) for fact, values in line.when)
    return all_true([*facts, *map(group_words, line.has)])


def line_words(line: Payline | None) -> str:
    """When a payline applies, as a phrase that starts with a capital. None is the losing rest."""
    words = _conditions(line) if line else _("Anything else")
    return words[0].upper() + words[1:]


def loss_words(bet: Bet, coup: Coup) -> str:
    """What the coup lacked for the payline that it came closest to."""
    facts = facts_of(coup)

    def missed(line: Payline) -> list[str]:
        """In words, which are empty where there is nothing to say but that it was not so."""
        found = ((fact, getattr(facts, fact), values) for fact, values in line.when)
        return [
            "" if value is None else CONDITIONS[fact].words((value,))
            for fact, value, values in found
            if value not in values
        ] + ["" for group in line.has if not group.holds(facts.dealt, facts.outcome)]

    if not (winning := [line for line in bet.lines if line.pays > 0]):
        return ""
    line = min(winning, key=lambda line: (len(missed(line)), line.pays))
    if not (instead := all_true(filter(None, missed(line)))):
        return _("It wins when {needed}", needed=_conditions(line))
    return _("It wins when {needed}, but here {instead}", needed=_conditions(line), instead=instead)
