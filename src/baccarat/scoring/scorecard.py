"""The scorecard of one shoe, and the changes that can be made to it."""

from dataclasses import dataclass, field, replace
from functools import cache
from unicodedata import category

from baccarat.errors import BaccaratError, whole_number
from baccarat.game.cards import DECK, DEFAULT_DECKS, Card, Cards, parse_nonempty_cards
from baccarat.game.composition import full_shoe, without
from baccarat.game.coup import Coup
from baccarat.game.files.documents import LONGEST_NAME
from baccarat.game.files.tables import load_table
from baccarat.game.printed import without_printed
from baccarat.game.table import Table
from baccarat.i18n import _
from baccarat.odds import Odds, analyse
from baccarat.roads import Roads
from baccarat.roads.results import Result
from baccarat.scoring.entries import STANDARD_DEALING, Dealing, Entry, entry_of_cards, entry_under
from baccarat.scoring.lines import parse_entry, parse_line

# Eight decks give about 80 coups, and even twelve cannot give more than 156. The limit keeps every
# change quick, because the roads are laid out again after each.
MOST_COUPS = 200
_MOST_CARDS_IN_A_COUP = 6


@dataclass(frozen=True, slots=True)
class Scorecard:
    """The record of one shoe. It never changes: each method returns a new scorecard.

    `pending` holds the cards of a coup that is not over yet, in shoe order. Coups are numbered from
    1. Wherever an entry is wanted, a line such as "b", "p. 8-3" or "2 2 3 4 5" will do.
    """

    name: str = ""
    decks: int = DEFAULT_DECKS
    entries: tuple[Entry, ...] = ()
    pending: tuple[Card, ...] = ()
    # The table whose rules the coups follow, or None for the standard one.
    _table: Table | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        _check_name(self.name)
        if len(self.entries) > MOST_COUPS:
            message = _("A shoe has at most {most} coups. Start a new shoe.", most=MOST_COUPS)
            raise BaccaratError(message, len(self.entries))
        if self.pending and not dealing_of(self).coup(self.pending).next:
            raise BaccaratError(
                _("The coup is over, so its cards cannot be pending."), self.pending
            )
        # This raises an error if the decks do not hold that many of some card.
        without(full_shoe(self.decks), cards_seen(self))

    def enter(self, entry: Entry | str) -> "Scorecard":
        """Add a coup at the end. A line may also give only the next cards of a coup.

        A coup that is given by its cards takes the place of any pending cards.
        """
        dealing = dealing_of(self)
        parsed = (
            parse_line(entry, dealing, self.pending)
            if isinstance(entry, str)
            else entry_under(dealing, entry)
        )
        if not isinstance(parsed, Entry):
            return self._with_coup(dealing.coup(parsed))
        if self.pending and not parsed.player_cards:
            message = _("A coup is in progress. Enter the rest of its cards, or undo them.")
            raise BaccaratError(message, entry)
        return replace(self, entries=(*self.entries, parsed), pending=())

    def enter_cards(self, cards: Cards) -> "Scorecard":
        """Add the next cards in shoe order. Once the coup is over, it becomes an entry."""
        return self._with_coup(dealing_of(self).coup(self.pending + parse_nonempty_cards(cards)))

    def _with_coup(self, coup: Coup) -> "Scorecard":
        if coup.next:
            return replace(self, pending=coup.cards)
        return self.enter(entry_of_cards(coup.cards, dealing_of(self)))

    def correct(self, number: int, entry: Entry | str) -> "Scorecard":
        """Replace coup `number`."""
        index = _index_of(number, len(self.entries))
        return self._with_entries(index, index + 1, entry)

    def insert(self, number: int, entry: Entry | str) -> "Scorecard":
        """Add a coup that was missed. It becomes coup `number`, and later ones are renumbered."""
        index = _index_of(number, len(self.entries) + 1)
        return self._with_entries(index, index, entry)

    def remove(self, number: int) -> "Scorecard":
        """Remove coup `number`. The later ones are renumbered."""
        index = _index_of(number, len(self.entries))
        return self._with_entries(index, index + 1)

    def _with_entries(self, start: int, end: int, *new: Entry | str) -> "Scorecard":
        dealing = dealing_of(self)
        parsed = [
            parse_entry(entry, dealing) if isinstance(entry, str) else entry_under(dealing, entry)
            for entry in new
        ]
        return replace(self, entries=(*self.entries[:start], *parsed, *self.entries[end:]))

    def undo(self) -> "Scorecard":
        """Take back the last pending card, or else the last coup."""
        if self.pending:
            return replace(self, pending=self.pending[:-1])
        if not self.entries:
            raise BaccaratError(_("There is nothing to undo."))
        return replace(self, entries=self.entries[:-1])

    def roads(self) -> Roads:
        return Roads([Result(e.winner, e.player_pair, e.banker_pair) for e in self.entries])

    def odds(self) -> Odds | None:
        """Return the exact odds of the next coup, from the cards that have not been entered.

        Return None if some coup has no cards, if a coup is in progress, or if the shoe is used up.
        """
        return analyse(table=table_of(self), remove=cards_seen(self)) if has_odds(self) else None

    def __repr__(self) -> str:
        return f"<Scorecard {self.name!r}: {len(self.entries)} coups>"

    def _repr_html_(self) -> str:
        from baccarat.scoring.notebook import scorecard_html

        return scorecard_html(self)


def _check_name(name: object) -> None:
    # These categories are control characters, lone surrogates, and line and paragraph separators.
    # JSON can carry a lone surrogate, but it cannot be stored or written to a file.
    is_one_line = isinstance(name, str) and not any(
        category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name
    )
    if not is_one_line or len(str(name)) > LONGEST_NAME:
        message = _("A shoe's name must be one line of at most {longest} characters.")
        raise BaccaratError(message.format(longest=LONGEST_NAME), name)


def _index_of(number: int, highest: int) -> int:
    if not highest:
        raise BaccaratError(_("This shoe has no coups yet."), number)
    return whole_number(number, _("The coup's number"), 1, highest) - 1


def scorecard_at(table: Table) -> Scorecard:
    """Return an empty scorecard with the table's decks, chart and printed cards."""
    return Scorecard(decks=table.decks, _table=table)


def table_of(scorecard: Scorecard) -> Table:
    return replace(scorecard._table or _standard_table(), decks=scorecard.decks)


_standard_table = cache(load_table)


def dealing_of(scorecard: Scorecard) -> Dealing:
    table = scorecard._table
    return Dealing(table.chart, table.printed) if table else STANDARD_DEALING


def cards_seen(scorecard: Scorecard) -> list[Card]:
    """Return the cards that have left the shoe, which a printed card never does."""
    printed = dealing_of(scorecard).printed
    coups = [*(entry.cards for entry in scorecard.entries), scorecard.pending]
    return [card for cards in coups for card in without_printed(printed, cards)]


def has_odds(scorecard: Scorecard) -> bool:
    """Return whether the odds of the next coup can be worked out."""
    cards_left = scorecard.decks * len(DECK) - len(cards_seen(scorecard))
    return (
        all(entry.player_cards for entry in scorecard.entries)
        and not scorecard.pending
        and cards_left >= _MOST_CARDS_IN_A_COUP
    )
