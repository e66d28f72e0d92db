"""A bet's paylines in words."""

from baccarat.game.bets import Payline, is_otherwise
from baccarat.game.words.groups import group_words
from baccarat.game.words.when import when_phrases
from baccarat.i18n import _, join_conditions


def condition_words(line: Payline) -> str:
    if is_otherwise(line):
        return _("no earlier payline applies")
    return join_conditions([*when_phrases(dict(line.when)), *map(group_words, line.has)])


def line_words(line: Payline | None) -> str:
    """When a payline applies, as a phrase that starts with a capital. None is the losing rest."""
    words = condition_words(line) if line else _("Anything else")
    return words[0].upper() + words[1:]
