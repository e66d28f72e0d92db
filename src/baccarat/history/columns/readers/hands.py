"""The cards of a row, in the way that this file writes them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from baccarat.history.cells.cards import (
    ANY_TEN,
    CARDS,
    VALUES,
    CardCodes,
    hand_and_total,
    read_cards,
)
from baccarat.history.cells.memo import MOST_REMEMBERED, Memo
from baccarat.history.findings import Unreadable
from baccarat.history.formats.grids import Grid
from baccarat.history.rules.rulings import Hands, cards_needed, split_order
from baccarat.i18n import _, quoted

# Among this many cards, an honest deal all but surely shows a court card.
_ENOUGH_FOR_A_COURT = 60
_CARD = Memo(partial(read_cards, single=True))
# A whole card as one word. A hand of such words needs no pattern matched.
_WORDS = {
    spelt: code
    for code, card in enumerate(CARDS[:ANY_TEN])
    for text in (str(card), str(card).replace("T", "10"))
    for spelt in (text, text.upper(), text.lower())
}

_word = _WORDS.__getitem__
_LAST = {spelt: (code,) for spelt, code in _WORDS.items()}
# There are too many hands to remember, but few enough without their last card.
_HEAD = Memo[str, CardCodes](lambda text: tuple(map(_word, text.split(" ", 1))), MOST_REMEMBERED)
_HAND = Memo[str, CardCodes | None](lambda text: read_cards(hand_and_total(text)[0]))


class HandReader:
    """`groups` are the columns of Player's and of Banker's cards, or one group in shoe order."""

    def __init__(self, grid: Grid, *groups: Sequence[int]) -> None:
        self._grid, self._groups = grid, groups
        texts = [t for row in grid.sample for g in groups for c in g if (t := row[c].strip())]
        runs = [text for text in texts if re.fullmatch("[0-9]{2,6}", text)]
        # In hands like 043, a 0 that is no part of a 10 makes each digit a card.
        self._digits = 2 * len(runs) > len(texts) and any("0" in r.replace("10", "") for r in runs)
        self._zeros_lost = self._digits and len(runs) >= 30 and min(runs)[0] != "0"
        held = []
        for row in grid.sample:
            with suppress(Unreadable):
                held.append([self._held(row, columns) for columns in groups])
        opening = [card for row in held for cards in row for card in cards[: 4 // len(groups)]]
        sizes = [sum(map(len, row)) for row in held if len(row[0]) > 1]
        ranks = {CARDS[card].rank for card in opening if not CARDS[card].suit}
        zeros = any(ANY_TEN in cards for row in held for cards in row if len(cards) > 1)
        # Six cards in every row, where honest coups average five.
        self._padded = zeros and len(sizes) >= 5 and 10 * sizes.count(6) >= 9 * len(sizes)
        self.always_six = len(groups) == 1 and len(sizes) >= 10 and set(sizes) == {6}
        no_courts = zeros or (len(opening) >= _ENOUGH_FOR_A_COURT and len(ranks) >= 9)
        self._by_value = ANY_TEN in opening if self._padded else no_courts and not ranks & {*"JQK"}
        plain = not (self._digits or self._padded or self._by_value)
        self._plain = [c for (c,) in groups] if plain and list(map(len, groups)) == [1, 1] else None

    def habits(self) -> Iterator[str]:
        if self._zeros_lost:
            yield _("No hand starts with 0. A spreadsheet may have dropped the first zeros.")
        if self._by_value:
            yield _("Cards are recorded by value, so tens and court cards cannot be told apart.")
        if self._padded:
            yield _("A 0 in the place of a card that the rules do not deal means no card.")
        elif self.always_six:
            yield _("Every row has six cards. Those that the coup does not need are left out.")

    def _held(self, row: Sequence[str], columns: Sequence[int]) -> CardCodes:
        if len(columns) == 1 and not self._digits:
            try:
                return tuple(map(_word, row[columns[0]].split()))
            except KeyError:
                pass
        held: CardCodes = ()
        for column in columns:
            text = row[column]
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
            held += cards
        return held

    def _unpadded(self, player: CardCodes, banker: CardCodes) -> Hands:
        due = cards_needed((player[0], banker[0], player[1], banker[1], *player[2:3]))
        keep = due if self._by_value else (2, 2)  # Without zeros for tens, a zero is never a card.
        return (
            player[: keep[0]] if player[2:] == (ANY_TEN,) else player,
            banker[: keep[1]] if banker[2:] == (ANY_TEN,) else banker,
        )

    def read(self, row: Sequence[str]) -> Hands:
        """Both are empty if the row gives no cards."""
        if self._plain:  # The usual case, in as few steps as can be.
            try:
                head, _space, last = row[self._plain[0]].rpartition(" ")
                player = _HEAD[head] + _LAST[last]
                head, _space, last = row[self._plain[1]].rpartition(" ")
                return player, _HEAD[head] + _LAST[last]
            except KeyError:
                pass
        groups = self._groups
        cards = self._held(row, groups[0])
        if len(groups) > 1:
            player, banker = cards, self._held(row, groups[1])
            if self._padded and min(len(player), len(banker)) > 1:
                player, banker = self._unpadded(player, banker)
        elif self._padded and not self._by_value:
            player, banker = split_order(tuple(card for card in cards if card != ANY_TEN))
        elif len(cards) == 6 and (self.always_six or self._padded):
            player, banker = split_order(cards[: sum(cards_needed(cards))])
        else:
            player, banker = split_order(cards)
        if self._by_value:
            player = tuple([card if VALUES[card] else ANY_TEN for card in player])
            banker = tuple([card if VALUES[card] else ANY_TEN for card in banker])
        if (not player) is not (not banker):
            raise Unreadable(_("One hand has cards and the other has none."))
        return player, banker

    def sample(self) -> Iterator[Hands]:
        for row in self._grid.sample:
            try:
                yield self.read(row)
            except Unreadable:
                yield (), ()
