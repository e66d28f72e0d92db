"""Converting an entry of `has` in a bet file to a `Group`, and back."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from baccarat.errors import BaccaratError, choice, whole_number
from baccarat.game.cards import DECK, SUIT_SIGNS, SUITS, parse_card
from baccarat.game.conditions import parse_flag
from baccarat.game.files.documents import as_list, check_keys, expand_values
from baccarat.game.groups import MOST_CARDS_IN, PLACES, SAME_CHOICES, Among, Group, most_cards_in
from baccarat.i18n import _, quoted

Parsed = TypeVar("Parsed")
# These keys are in the same order as the fields of `Group`.
_KEYS = ("in", "rank", "value", "suit", "colour", "same", "run", "groups", "count")
_SUITS = dict(zip(("spades", "hearts", "diamonds", "clubs"), SUITS, strict=True))
_SUITS |= {sign: suit for suit, sign in SUIT_SIGNS.items()}


def _parse_rank(given: object) -> str:
    if (card := parse_card(str(given))).suit:
        raise BaccaratError(_("{value} has a suit. Give that under suit.", value=quoted(given)))
    return card.rank


def parse_in(given: object, key: str = "in") -> Among:
    """Parse a choice of cards: a word like "player", or one or more places like "p1"."""
    if isinstance(given, str) and given.strip().lower() not in PLACES:
        return choice(given, key, [*MOST_CARDS_IN, *PLACES])
    return tuple(dict.fromkeys(choice(place, key, PLACES) for place in expand_values(given, key)))


def build_group(given: object) -> Group:
    entry = check_keys(given, "has", _KEYS)
    if "in" not in entry:
        raise BaccaratError(_('Say which cards, like this: has = [{ in = "player", rank = "K" }].'))

    def read(key: str, parse: Callable[[Any], Parsed], highest: int = 9) -> tuple[Parsed, ...]:
        values: Sequence[Any] = expand_values(entry[key], key, highest) if key in entry else ()
        return tuple(dict.fromkeys(map(parse, values)))

    among = parse_in(entry["in"])
    most = most_cards_in(among)
    is_all = str(entry.get("count")).strip().lower() == "all"
    sizes = [whole_number(size, "groups", 1, 6) for size in as_list(entry.get("groups", []))]
    group = Group(
        among,
        read("rank", _parse_rank),
        read("value", lambda value: whole_number(value, "value", 0, 9)),
        read("suit", lambda suit: choice(_SUITS.get(str(suit).lower(), suit), "suit", SUITS)),
        read("colour", lambda colour: choice(colour, "colour", ("red", "black"))),
        choice(entry["same"], "same", SAME_CHOICES) if "same" in entry else None,
        parse_flag(entry.get("run", False), "run"),
        tuple(sorted(sizes, reverse=True)),
        "all" if is_all else read("count", lambda n: whole_number(n, "count", 0, 100), most),
    )
    _check_possible(group, most)
    return group


def _check_possible(group: Group, cards: int) -> None:
    """Refuse an entry that contradicts itself or needs too many cards.

    `cards` is the largest number of cards that the entry's key `in` can refer to.
    """
    if group.run and group.same in ("rank", "card"):
        raise BaccaratError(_("A run cannot be of one rank. It may share a suit or a colour."))
    if group.groups and (not group.same or group.run or group.count):
        raise BaccaratError(_("groups goes with same, and without run or count."))
    passing = [
        c for c in DECK if group.takes_rank(c.rank) and group.pile_of(c.suit or "") is not None
    ]
    if not passing:
        raise BaccaratError(_("No card passes all of these filters."))
    most = min(cards, *group.sizes([card.rank for card in passing])) if group.run else cards
    counts = () if isinstance(group.count, str) else group.count
    wanted = max([sum(group.groups), *counts])
    if wanted > most:
        message = _("A count of {count} can never hold, since there are at most {most} such cards.")
        raise BaccaratError(message.format(count=wanted, most=most), wanted)


def group_document(group: Group) -> dict[str, Any]:
    """Return the entry as it is written in a bet file, without the keys that are unset."""
    return {key: part for key, part in zip(_KEYS, asdict(group).values(), strict=True) if part}
