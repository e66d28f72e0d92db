"""The menus with which the Lab builds a payline.

A menu has the `key` that it sets in a bet file, a `label` and `choices`. Several choices can be
selected at once, except that one marked `alone` clears the others.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from typing import Annotated

from baccarat.game.cards import RANKS, SUIT_SIGNS, SUITS, Card
from baccarat.game.conditions import (
    CONDITIONS,
    ColourCondition,
    CountCondition,
    FlagCondition,
    NumberCondition,
    RanksCondition,
    Value,
)
from baccarat.game.groups import COLOURS, MOST_CARDS_IN, PLACES, SAME_CHOICES
from baccarat.game.words.groups import place_names
from baccarat.game.words.names import rank_face
from baccarat.i18n import _
from baccarat.presentation.colours import colour_name
from baccarat.presentation.shapes import Field, TypedDict


def _capitalise(words: str) -> str:
    return words[:1].upper() + words[1:]


class MenuChoiceData(TypedDict):
    value: Value
    label: str
    alone: Annotated[bool, Field("Whether this choice excludes all others in its menu.")]


class MenuData(TypedDict):
    key: str
    label: str
    choices: list[MenuChoiceData]


def _choices(
    labelled: Iterable[tuple[Value, object]], *, alone: bool = False
) -> list[MenuChoiceData]:
    return [{"value": v, "label": _capitalise(str(label)), "alone": alone} for v, label in labelled]


def _numbers(low: int, high: int) -> list[MenuChoiceData]:
    return _choices((n, n) for n in range(low, high + 1))


def _menu(key: str, label: str, choices: list[MenuChoiceData]) -> MenuData:
    return {"key": key, "label": _capitalise(label), "choices": choices}


def _condition_menu(key: str) -> MenuData:
    condition = CONDITIONS[key]
    if isinstance(condition, FlagCondition):
        answers = _choices([(True, _("Yes")), (False, _("No"))], alone=True)
        return _menu(key, _(condition.true), answers)
    if isinstance(condition, NumberCondition):
        choices = _numbers(condition.low, condition.high)
    elif isinstance(condition, ColourCondition):
        choices = _choices((colour, colour_name(colour)) for colour in condition.colours)
    elif isinstance(condition, RanksCondition):
        hands = (
            condition.read(" ".join(two), key) for two in combinations_with_replacement(RANKS, 2)
        )
        choices = _choices((hand, str(hand).replace("T", "10").replace(" ", "-")) for hand in hands)
    else:
        values: Iterable[Value] = (
            range(len(condition.phrases))
            if isinstance(condition, CountCondition)
            else condition.phrases
        )
        choices = _choices((value, condition.words((value,))) for value in values)
        return _menu(key, _(condition.title), choices)
    return _menu(key, _(condition.phrase, values="…"), choices)


def condition_menus() -> list[MenuData]:
    """Return a menu for each condition of `when`."""
    return list(map(_condition_menu, CONDITIONS))


def group_menus() -> list[MenuData]:
    """Return a menu for each key of an entry of `has`. Only the first, `in`, is required."""
    sources = {
        "player": _("Player"),
        "banker": _("Banker"),
        "winner": _("The winning hand"),
        "loser": _("The losing hand"),
        "either": _("Either hand"),
        "coup": _("The whole coup"),
        "opening": _("The first four cards"),
    }
    sames = {
        "rank": _("Rank"),
        "suit": _("Suit"),
        "colour": _("Colour"),
        "card": _("Rank and suit"),
    }
    most = len(PLACES)
    sizes = (
        "+".join(map(str, reversed(parts)))
        for count in (2, 3)
        for parts in combinations_with_replacement(range(2, most), count)
        if sum(parts) <= most
    )
    among = _choices(((source, sources[source]) for source in MOST_CARDS_IN), alone=True)
    colours = dict.fromkeys(COLOURS.values())
    return [
        _menu("in", _("Cards of"), among + _choices(place_names().items())),
        _menu("rank", _("Rank"), _choices((rank, rank_face(Card(rank))) for rank in RANKS)),
        _menu("value", _("Card value"), _numbers(0, 9)),
        _menu("suit", _("Suit"), _choices((suit, SUIT_SIGNS[suit]) for suit in SUITS)),
        _menu("colour", _("Colour"), _choices((c, colour_name(c)) for c in colours)),
        _menu("same", _("Alike in"), _choices(((s, sames[s]) for s in SAME_CHOICES), alone=True)),
        _menu("run", _("In sequence"), _choices([(True, _("Yes")), (False, _("No"))], alone=True)),
        _menu("groups", _("Groups of"), _choices(((size, size) for size in sizes), alone=True)),
        _menu(
            "count", _("How many"), _numbers(0, most) + _choices([("all", _("All"))], alone=True)
        ),
    ]
