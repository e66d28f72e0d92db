"""Describing a bet's paylines in words."""

from baccarat.game.bets import Payline, is_otherwise
from baccarat.game.words.groups import group_words
from baccarat.game.words.when import when_phrases
from baccarat.i18n import _, join_conditions


def condition_words(line: Payline) -> str:
    """Return a payline's conditions as a phrase to put inside a sentence."""
    if is_otherwise(line):
        return _("no earlier payline applies")
    return join_conditions([*when_phrases(dict(line.when)), *map(group_words, line.has)])


def line_words(line: Payline | None) -> str:
    """Return a payline's conditions as a phrase that starts with a capital letter.

    None stands for the coups that match no payline.
    """
    words = condition_words(line) if line else _("Anything else")
    return words[0].upper() + words[1:]
