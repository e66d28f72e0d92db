"""Phrases for the summary sentence at the top of a result."""

from decimal import Decimal
from fractions import Fraction

from baccarat.i18n import _, number, percent


def net_words(net: float | Decimal | Fraction) -> str:
    """Return a clause such as "you lose 53.00"."""
    amount = number(-net if net < 0 else net, 2)
    if amount == number(0, 2):
        return _("you about break even") if net else _("you break even")
    return (
        _("you win {amount}", amount=amount) if net > 0 else _("you lose {amount}", amount=amount)
    )


def share_words(share: float | Fraction) -> str:
    """Return a percentage, but never round it to 0% or 100%, which would suggest certainty."""
    if isinstance(share, Fraction) and share in (0, 1):  # An exact share can be certain.
        return percent(share, 0)
    if share < 0.001:
        return _("under {share}", share=percent(0.001, 1))
    if share > 0.999:
        return _("over {share}", share=percent(0.999, 1))
    return percent(share, 1)
