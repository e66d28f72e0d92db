"""The names of colours, for cards and for the marks on the roads."""

from baccarat.i18n import _


def colour_name(colour: str) -> str:
    return {"red": _("red"), "blue": _("blue"), "black": _("black"), "mixed": _("mixed")}[colour]
