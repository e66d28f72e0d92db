"""How hands, cards and pays are written for people, in the current language."""

from collections.abc import Iterable
from fractions import Fraction

from baccarat.game.cards import SUIT_SIGNS, Card
from baccarat.game.money import is_short_decimal
from baccarat.i18n import _, number


def side_name(side: str) -> str:
    return {"player": _("Player"), "banker": _("Banker"), "tie": _("Tie")}[side]


def side_letter(side: str) -> str:
    return side_name(side)[0]


def rank_face(card: Card) -> str:
    return "10" if card.rank == "T" else card.rank


def card_face(card: Card) -> str:
    """Return a card as it is shown to people, like "10♥" for "Th"."""
    return rank_face(card) + SUIT_SIGNS.get(card.suit or "", "")


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(card_face, cards))


def is_red(card: Card) -> bool:
    return card.suit in ("h", "d")


def pay_number(pays: Fraction) -> str:
    """Return a pay as a decimal if that is exact, or else as a fraction like "(7/6)"."""
    return number(pays) if is_short_decimal(pays) else f"({pays})"


def pay_words(pays: Fraction) -> str:
    """Return a pay as a phrase, like "8 to 1", "push" or "loses"."""
    if pays in (0, -1):
        return _("loses") if pays else _("push")
    if pays < 0:
        return _("loses {times} × the stake", times=pay_number(-pays))
    if not is_short_decimal(pays):
        return _("{win} to {stake}", win=pays.numerator, stake=pays.denominator)
    return _("{pays} to 1", pays=pay_number(pays))
