"""A bet's paylines in words."""

from baccarat.game.bets import Payline
from baccarat.game.conditions import CONDITIONS
from baccarat.i18n import _, all_of


def line_words(line: Payline | None) -> str:
    """When a payline applies, as a phrase that starts with a capital. None is the losing rest."""
    if line is None:
        return _("Anything else")
    words = all_of(CONDITIONS[fact].words(values) for fact, values in line.when)
    return words[0].upper() + words[1:]
