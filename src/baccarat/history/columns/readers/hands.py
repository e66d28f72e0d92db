"""Read the two hands from a row, in the style in which this file writes cards."""

from collections.abc import Iterator, Sequence
from functools import partial

from baccarat.game.table import Table
from baccarat.history.cells.cache import CACHE_SIZE, BoundedCache
from baccarat.history.cells.cards import (
    ANY_TEN,
    CARDS,
    VALUES,
    CardCodes,
    hand_and_total,
    read_cards,
)
from baccarat.history.cells.words import NONE, Codes, code_word
from baccarat.history.columns.layout import ColumnUse
from baccarat.history.findings import Unreadable
from baccarat.history.formats.grids import Grid
from baccarat.history.rules.coup_facts import Hands, cards_needed, split_order
from baccarat.history.rules.printed_cards import insert_printed, printed_cards
from baccarat.i18n import _, quoted

_CARD = BoundedCache(partial(read_cards, single=True))
# The usual one-word spellings of each card. Hands written in these need no regular expression.
_WORDS = {
    spelt: code
    for code, card in enumerate(CARDS[:ANY_TEN])
    for text in (str(card), str(card).replace("T", "10"))
    for spelt in (text, text.upper(), text.lower())
}

_card_of_word = _WORDS.__getitem__
_LAST_CARD = {spelt: (code,) for spelt, code in _WORDS.items()}
# There are too many different hands to cache, but few enough if the last card is left off.
_FIRST_CARDS = BoundedCache[str, CardCodes](
    lambda text: tuple(map(_card_of_word, text.split(" ", 1))), CACHE_SIZE
)
_first_cards = _FIRST_CARDS.__getitem__
_HAND = BoundedCache[str, CardCodes | None](lambda text: read_cards(hand_and_total(text)[0]))


class HandReader:
    """Reads hands. `uses` is either Player's and Banker's cards, or the cards in shoe order."""

    def __init__(self, grid: Grid, uses: Sequence[ColumnUse], codes: Codes, table: Table) -> None:
        self._grid, self._groups = grid, [use.columns for use in uses]
        style, self._chart = uses[0].style, table.chart
        self._digits, self._by_value = style.digits, style.by_value
        self._is_padded, self._always_six = style.padded, style.always_six
        self._omitted = printed_cards(table.printed) if style.omits_printed else ()
        self._no_card_words = {word for word, meaning in codes.items() if meaning == NONE}
        two_columns = list(map(len, self._groups)) == [1, 1]
        self._fast_columns = (
            [c for (c,) in self._groups] if two_columns and not any(style) else None
        )
        self._without_no_card = BoundedCache(self._drop_no_card)

    def _drop_no_card(self, text: str) -> str:
        if code_word(text) in self._no_card_words:
            return ""
        return " ".join(word for word in text.split() if code_word(word) not in self._no_card_words)

    def cards_in(self, row: Sequence[str], columns: Sequence[int]) -> CardCodes:
        """Return the cards in these columns as they are written, including any padding."""
        if len(columns) == 1 and not self._digits:
            try:
                return tuple(map(_card_of_word, row[columns[0]].split()))
            except KeyError:
                pass
        found: CardCodes = ()
        for column in columns:
            text = self._without_no_card[row[column]] if self._no_card_words else row[column]
            cards = _CARD[text] if len(columns) > 1 else None
            if cards is None:
                spaced = " ".join(text) if self._digits and text.strip().isdecimal() else text
                cards = _HAND[spaced]
            if cards is None:
                message = _(
                    "{text} in the column {name} cannot be read as cards. A card is a rank "
                    "(A, 2-10, J, Q, K) with or without a suit, like 9h K 10s."
                )
                raise Unreadable(
                    message.format(text=quoted(text), name=quoted(self._grid.name(column)))
                )
            found += cards
        return found

    def _drop_padding(self, player: CardCodes, banker: CardCodes) -> Hands:
        """Drop each third card that is a 0 standing for no card."""
        needed = cards_needed(
            (player[0], banker[0], player[1], banker[1], *player[2:3]), self._chart
        )
        keep = (
            needed if self._by_value else (2, 2)
        )  # Where tens are written as 0 too, only the rules can tell which zeros are cards.
        return (
            player[: keep[0]] if player[2:] == (ANY_TEN,) else player,
            banker[: keep[1]] if banker[2:] == (ANY_TEN,) else banker,
        )

    def read(self, row: Sequence[str]) -> Hands:
        """Return Player's and Banker's cards. Both are empty if the row gives none."""
        # This is the fast path, for two columns of hands like "9h Kd".
        if columns := self._fast_columns:
            try:
                start, _space, last = row[columns[0]].rpartition(" ")
                player = _first_cards(start) + _LAST_CARD[last]
                start, _space, last = row[columns[1]].rpartition(" ")
                return player, _first_cards(start) + _LAST_CARD[last]
            except KeyError:
                pass
        groups, chart = self._groups, self._chart
        written = [self.cards_in(row, groups[0])]
        if len(groups) > 1:
            written.append(self.cards_in(row, groups[1]))
        if self._omitted and any(written):
            written = insert_printed(written, self._omitted)
        cards = written[0]
        if len(groups) > 1:
            player, banker = written
            if self._is_padded and min(len(player), len(banker)) > 1:
                player, banker = self._drop_padding(player, banker)
        elif self._is_padded and not self._by_value:
            player, banker = split_order(tuple(card for card in cards if card != ANY_TEN), chart)
        elif len(cards) == 6 and (self._always_six or self._is_padded):
            player, banker = split_order(cards[: sum(cards_needed(cards, chart))], chart)
        else:
            player, banker = split_order(cards, chart)
        if self._by_value:
            player = tuple([card if VALUES[card] else ANY_TEN for card in player])
            banker = tuple([card if VALUES[card] else ANY_TEN for card in banker])
        if (not player) is not (not banker):
            raise Unreadable(_("One hand has cards and the other has none."))
        return player, banker

    def sample(self) -> Iterator[Hands]:
        """Yield the hands of each row of the sample, or empty ones if it cannot be read."""
        for row in self._grid.sample:
            try:
                yield self.read(row)
            except Unreadable:
                yield (), ()
