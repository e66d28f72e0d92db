"""Reading the cards of a row, in the way that this file writes them."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from baccarat.game.drawing import decisions
from baccarat.history.cells.words import (
    ANY_TEN,
    CARDS,
    QUICK_CARDS,
    QUICK_WORDS,
    VALUES,
    Held,
    read_cards,
)
from baccarat.history.columns.layout import Layout
from baccarat.history.formats.grids import Grid, Reading
from baccarat.i18n import _, quoted

# Among this many cards, an honest deal all but surely shows a court card.
_ENOUGH_FOR_A_COURT = 60


class Unreadable(Exception):
    """Why a cell cannot be read, in words."""


def cards_needed(cards: Held) -> tuple[int, int]:
    """How many of these cards, at least four in shoe order, the rules give to each hand."""
    values = [VALUES[card] for card in cards[:5]]
    starts = (values[0] + values[2]) % 10, (values[1] + values[3]) % 10
    draws = [decision.draws for decision in decisions(*starts, *values[4:])]
    return 2 + draws[0], 2 + any(draws[1:])


def split_order(cards: Held) -> tuple[Held, Held]:
    """The two hands. Cards that no rule calls for are left with Banker, who takes the last."""
    if len(cards) <= 4:
        return cards[0::2], cards[1::2]
    player, banker = cards_needed(cards)
    if len(cards) > 5:
        player = 3 if banker == 2 else player
    return cards[0:4:2] + cards[4 : player + 2], cards[1:4:2] + cards[player + 2 :]


def same_cards(one: Held, other: Held) -> bool:
    """Whether they agree in all that both record: values, then ranks, then suits."""

    def same(a: int, b: int) -> bool:
        if ANY_TEN in (a, b):
            return VALUES[a] == VALUES[b]
        return a == b if CARDS[a].suit and CARDS[b].suit else CARDS[a].rank == CARDS[b].rank

    return len(one) == len(other) and all(map(same, one, other))


def _digit_runs(grid: Grid, columns: list[int]) -> list[str]:
    """The cells, if they are like 043. A 0 that is no part of a 10 makes each digit a card."""
    texts = [text.strip() for c in columns for text in grid.values(c) if text.strip()]
    runs = [text for text in texts if re.fullmatch("[0-9]{2,6}", text)]
    zeros = any("0" in run.replace("10", "") for run in runs)
    return runs if zeros and 2 * len(runs) > len(texts) else []


class HandReader:
    def __init__(self, grid: Grid, layout: Layout, reading: Reading) -> None:
        self._names = grid.names
        self._order = [] if "player_cards" in layout.roles else layout.roles.get("cards", [])
        self._player = layout.roles.get("player_cards", [])
        self._banker = layout.roles.get("banker_cards", [])
        self.present = bool(self._order or self._player)
        self._quick = QUICK_CARDS.__getitem__
        self._many = lru_cache(maxsize=4096)(read_cards)
        self._one = lru_cache(maxsize=256)(partial(read_cards, single=True))
        self._by_value = self._zero_pads = self._always_six = False
        runs = _digit_runs(grid, self._order + self._player + self._banker)
        self._digits = bool(runs)
        if len(runs) >= _ENOUGH_FOR_A_COURT / 2 and not any(run[0] == "0" for run in runs):
            message = _("No hand starts with 0. A spreadsheet may have dropped the first zeros.")
            reading.log.note("mention", message)
        if self.present:
            self._learn(grid, reading)
        # The commonest way, a column a hand with spaces between the cards, is tried first.
        columns = self._player + self._banker
        spaced = any(" " in text.strip() for c in columns[:1] for text in grid.values(c))
        simple = len(columns) == 2 and spaced and not (self._by_value or self._zero_pads)
        self._plain = columns if simple else None

    def _learn(self, grid: Grid, reading: Reading) -> None:
        held = []
        for row in grid.sample:
            try:
                held.append([self._held(row, c) for c in (self._order, self._player, self._banker)])
            except (Unreadable, IndexError):
                continue
        opening = [c for order, *hands in held for c in (*order[:4], *hands[0][:2], *hands[1][:2])]
        sizes = [sum(map(len, row)) for row in held if len(row[0] + row[1]) > 1]
        ranks = {CARDS[card].rank for card in opening if not CARDS[card].suit}
        no_courts = len(opening) >= _ENOUGH_FOR_A_COURT and len(ranks) >= 9 and not ranks & {*"JQK"}
        zeros = any(ANY_TEN in cards for row in held for cards in row if len(cards) > 1)
        # Six cards in every row, where honest coups average five.
        padded = len(sizes) >= 5 and 10 * sizes.count(6) >= 9 * len(sizes) and zeros
        self._zero_pads = padded
        self._by_value = no_courts or (zeros and not ranks & {*"JQK"} and not padded)
        self._always_six = bool(self._order) and len(sizes) >= 10 and set(sizes) == {6}
        note = partial(reading.log.note, "reading")
        if self._by_value:
            note(_("Cards are recorded by value, so tens and court cards cannot be told apart."))
        if self._zero_pads:
            note(_("A 0 in the place of a card that the rules do not deal means no card."))
            self._by_value = self._by_value or ANY_TEN in opening
        elif self._always_six:
            note(_("Every row has six cards. Those that the coup does not need are left out."))

    def _held(self, row: Sequence[str], columns: list[int]) -> Held:
        if len(columns) == 1:
            text = row[columns[0]]
            if self._digits and text.strip().isdecimal():
                text = " ".join(text)
            try:
                return tuple(map(self._quick, text.split()))
            except KeyError:
                try:
                    return tuple(map(self._quick, QUICK_WORDS.findall(text)))
                except KeyError:
                    pass
        held: Held = ()
        for column in columns:
            cards = self._one(row[column]) if len(columns) > 1 else None
            if cards is None and (cards := self._many(row[column])) is None:
                message = _(
                    "{text} in the column {name} cannot be read as cards. A card is a rank "
                    "(A, 2-10, J, Q, K) with or without a suit, like 9h K 10s.",
                    text=quoted(row[column]),
                    name=quoted(self._names[column]),
                )
                raise Unreadable(message)
            held += cards
        return held

    def _unpadded(self, player: Held, banker: Held) -> tuple[Held, Held]:
        if min(len(player), len(banker)) < 2:
            return player, banker
        due = cards_needed((player[0], banker[0], player[1], banker[1], *player[2:3]))
        # Without zeros for tens, a zero is never a card.
        keep = due if self._by_value else (2, 2)
        return (
            player[: keep[0]] if player[2:] == (ANY_TEN,) else player,
            banker[: keep[1]] if banker[2:] == (ANY_TEN,) else banker,
        )

    def _in_order(self, cards: Held) -> tuple[Held, Held]:
        if self._zero_pads and not self._by_value:
            cards = tuple(card for card in cards if card != ANY_TEN)
        elif len(cards) == 6 and (self._always_six or self._zero_pads):
            cards = cards[: sum(cards_needed(cards))]
        return split_order(cards)

    def read(self, row: Sequence[str]) -> tuple[Held, Held]:
        """Player's and Banker's cards; both are empty if the row gives none."""
        if self._plain:
            quick, (player_at, banker_at) = self._quick, self._plain
            try:
                player = tuple(map(quick, row[player_at].split()))
                banker = tuple(map(quick, row[banker_at].split()))
                if player and banker:
                    return player, banker
            except KeyError:
                pass
        if self._order:
            player, banker = self._in_order(self._held(row, self._order))
        else:
            player, banker = self._held(row, self._player), self._held(row, self._banker)
            if self._zero_pads:
                player, banker = self._unpadded(player, banker)
        if self._by_value:
            player = tuple([card if VALUES[card] else ANY_TEN for card in player])
            banker = tuple([card if VALUES[card] else ANY_TEN for card in banker])
        if bool(player) != bool(banker):
            raise Unreadable(_("One hand has cards and the other has none."))
        return player, banker
