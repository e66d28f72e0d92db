"""A bet's paylines in words."""

from baccarat.game.bets import Bet, Payline
from baccarat.game.conditions import CONDITIONS
from baccarat.game.coup import Coup, facts_of
from baccarat.i18n import _, all_of


def line_words(line: Payline | None) -> str:
    """When a payline applies, as a phrase that starts with a capital. None is the losing rest."""
    if line is None:
        return _("Anything else")
    words = all_of(CONDITIONS[fact].words(values) for fact, values in line.when)
    return words[0].upper() + words[1:]


def loss_words(bet: Bet, coup: Coup) -> str:
    """What the coup lacked for the payline that it came closest to."""
    outcome, opening = facts_of(coup)
    facts = outcome._asdict() | opening._asdict()
    misses = [
        ([fact for fact, values in line.when if facts[fact] not in values], line)
        for line in bet.lines
        if line.pays > 0
    ]
    if not misses:
        return ""
    missed, line = min(misses, key=lambda miss: (len(miss[0]), miss[1].pays))
    needed = all_of(CONDITIONS[fact].words(values) for fact, values in line.when)
    instead = [CONDITIONS[fact].words((facts[fact],)) for fact in missed if facts[fact] is not None]
    if not instead:
        return _("It wins when {needed}", needed=needed)
    return _("It wins when {needed}, but here {instead}", needed=needed, instead=all_of(instead))
