"""A shoe, which is the shuffled decks that coups are dealt from.

A few cards at the front are *burned*, which means discarded. The *cut card* is a marker near the
back. Once it is reached, the shoe ends as the table's `ending` says.
"""

from collections import Counter
from collections.abc import Iterator
from sys import maxsize

from baccarat.errors import BaccaratError
from baccarat.game.cards import DECK, Card, Cards, parse_cards, parse_nonempty_cards
from baccarat.game.coup import Coup, cards_dealt, steps_for
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.shuffling import seed_key, shuffle
from baccarat.game.table import ENDINGS, cards_burned, is_last_coup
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
        coup = Coup(cards_dealt(steps_for(self._cards[start : start + 6])))
        self._position += len(coup.cards)
        self.finished = is_last_coup(ENDINGS[self.table.ending], self._cut, start, len(coup.cards))
        return coup

    def __iter__(self) -> Iterator[Coup]:
        while not self.finished:
            yield self.deal()


def numbered_shoe(table: TableSource, seed: int | None, number: int) -> Shoe:
    """Return shoe `number`, counting from 1, of the series that `seed` determines.

    Without a seed, the shoe is random.
    """
    rules = load_table(table)
    return Shoe(rules, shuffle(rules.decks, None if seed is None else seed_key(seed, number)))


class ScriptedShoe(Shoe):
    """A shoe that deals exactly the given cards. It has no burn and no cut card."""

    def __init__(self, table: TableSource, cards: Cards) -> None:
        self.table, self._cards = load_table(table), parse_nonempty_cards(cards)
        self.burned, self.burn_card, self.finished = 0, None, False
        self._position, self._cut = 0, maxsize

    def deal(self) -> Coup:
        last = steps_for(self._cards[self._position : self._position + 6])[-1]
        if last.action != "stand" and last.card is None:
            message = _("The given cards have run out: the next coup needs more than {left}.")
            raise BaccaratError(message.format(left=self.cards_left), self._cards)
        return super().deal()

    def __iter__(self) -> Iterator[Coup]:
        while self.cards_left:
            yield self.deal()
