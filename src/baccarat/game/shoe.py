"""A shoe, which is the shuffled decks that coups are dealt from.

A few cards at the front are *burned*, which means discarded. The *cut card* is a marker near the
back. Once it is reached, the shoe ends as the table's `ending` says.
"""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from sys import maxsize

from baccarat.errors import BaccaratError
from baccarat.game.cards import DECK, Card, Cards, parse_cards, parse_nonempty_cards
from baccarat.game.coup import Coup, cards_dealt, cards_from_shoe, steps_for
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.multipliers import draw_multipliers
from baccarat.game.printed import with_printed
from baccarat.game.shuffling import keyed_randbelow, seed_key, shuffle
from baccarat.game.table import ENDINGS, Table, cards_burned, coup_at, is_last_coup
from baccarat.i18n import _


class Shoe:
    """All of a table's cards in order, ready to deal after the burn. Iterating deals every coup."""

    def __init__(self, table: TableSource, cards: Cards) -> None:
        self.table = load_table(table)
        self._cards = parse_cards(cards)
        if Counter(self._cards) != dict.fromkeys(DECK, self.table.decks):
            message = _("This shoe must hold each of the 52 cards {decks} times, with suits.")
            raise BaccaratError(message.format(decks=self.table.decks), cards)
        self.burned = cards_burned(self.table, self._cards[0].value)
        self.burn_card = self._cards[0] if self.table.burn == "value" else None
        self.finished = False
        self._position = self.burned
        self._cut = len(self._cards) - self.table.cut_card
        self._multiplier_randomness: Callable[[int], int] = secrets.randbelow

    @classmethod
    def shuffled(cls, table: TableSource = "standard", seed: int | None = None) -> "Shoe":
        """Return a shoe shuffled by the system's secure randomness, or repeatably from `seed`."""
        return numbered_shoe(table, seed, 1)

    @property
    def cards_left(self) -> int:
        return len(self._cards) - self._position

    @property
    def cut_card_out(self) -> bool:
        """Return whether a card from behind the cut card has been dealt."""
        return self._position > self._cut

    @property
    def seen(self) -> tuple[Card, ...]:
        """Return every card that has been face up: the shown burn card, and those dealt."""
        shown = (self.burn_card,) if self.burn_card else ()
        return shown + self._cards[self.burned : self._position]

    def deal(self) -> Coup:
        if self.finished:
            raise BaccaratError(_("The shoe is finished. Shuffle a new one."))
        start = self._position
        coup = self._coup_from(tuple(with_printed(self.table.printed, self._next_six())))
        length = len(cards_from_shoe(coup))
        self._position += length
        self.finished = is_last_coup(ENDINGS[self.table.ending], self._cut, start, length)
        return coup

    def _next_six(self) -> tuple[Card, ...]:
        return self._cards[self._position : self._position + 6]

    def _coup_from(self, cards: tuple[Card, ...]) -> Coup:
        """Return the coup that begins with `cards`, with new multipliers if the table has them."""
        rule = self.table.multipliers
        drawn = draw_multipliers(rule, self._multiplier_randomness) if rule else None
        return coup_at(self.table, cards_dealt(steps_for(cards, self.table.chart)), drawn)

    def __iter__(self) -> Iterator[Coup]:
        while not self.finished:
            yield self.deal()


def numbered_shoe(table: TableSource, seed: int | None, number: int) -> Shoe:
    """Return shoe `number`, counting from 1, of the series that `seed` determines.

    Without a seed, the shoe is random.
    """
    rules = load_table(table)
    if seed is None:
        return Shoe(rules, shuffle(rules.decks))
    return keyed_shoe(rules, seed_key(seed, number))


def keyed_shoe(table: Table, key: bytes) -> Shoe:
    """Return the shoe whose order and multipliers are determined by `key`.

    The multipliers have random numbers of their own, so they do not change the order of the cards.
    """
    shoe = Shoe(table, shuffle(table.decks, key))
    shoe._multiplier_randomness = keyed_randbelow(key + b" multipliers")
    return shoe


class ScriptedShoe(Shoe):
    """A shoe that deals exactly the given cards. It has no burn and no cut card.

    Each coup's cards include any that is printed on the felt. Multipliers are drawn at random.
    """

    def __init__(self, table: TableSource, cards: Cards) -> None:
        self.table, self._cards = load_table(table), parse_nonempty_cards(cards)
        self.burned, self.burn_card, self.finished = 0, None, False
        self._position, self._cut = 0, maxsize
        self._multiplier_randomness = secrets.randbelow

    def deal(self) -> Coup:
        last = steps_for(self._next_six(), self.table.chart)[-1]
        if last.action != "stand" and last.card is None:
            message = _("The given cards have run out: the next coup needs more than {left}.")
            raise BaccaratError(message.format(left=self.cards_left), self._cards)
        coup = self._coup_from(self._next_six())
        self._position += len(coup.cards)
        return coup

    def __iter__(self) -> Iterator[Coup]:
        while self.cards_left:
            yield self.deal()
