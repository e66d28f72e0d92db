"""Writes the simulated coups to a history file.

Each chunk is dealt a second time here, from the same seed. That takes far less time than formatting
its rows, and it means that workers never have to send cards back.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from os import PathLike
from typing import Self

import numpy as np

from baccarat.game.bets import Bet
from baccarat.game.cards import DECK
from baccarat.game.outcomes import outcome_table
from baccarat.game.play import SettledCoup
from baccarat.game.table import Table, clamp_stake, coup_at
from baccarat.history.writer import HistoryWriter, coup_line
from baccarat.simulation.engine.dealer import (
    Block,
    DealingRules,
    add_ranks_and_suits,
    deal,
    new_block,
    rules_of,
)
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.paylines import card_lookup, find_card_lines, kinds_of

_NAMES = [str(card) for card in DECK]
_MOST_CACHED_ENDINGS = 100_000  # This bounds the cache's memory.


def dealt_shoes(rules: DealingRules, block: Block, shoes: int) -> Iterator[int]:
    """Yield the lane of each of `shoes` shoes, dealing a new block when the last one is used up."""
    for shoe in range(shoes):
        if shoe % LANES == 0:
            deal(rules, block)
            add_ranks_and_suits(rules, block)
        yield shoe % LANES


class Transcript:
    """An open history file, to which whole chunks of shoes are added."""

    def __init__(self, path: str | PathLike[str], table: Table, bets: Sequence[Bet], seed: int):
        self._table, self._bets, self._seed = table, bets, seed
        self._stakes = {bet: clamp_stake(table, Decimal(1), bet.name) for bet in bets}
        # The dealer is given no bets to tell coups apart by, because `_row_ending` settles them.
        self._rules = rules_of(table, kinds_of((), table.chart).by_code)
        self._card_bets = card_lookup(bets, table.chart)
        self._writer = HistoryWriter(path, table, bets)
        self._shoe = self._writer.earlier_shoes
        self._row_endings: dict[tuple[object, ...], str] = {}

    def write(self, chunk: int, shoes: int) -> Iterator[int]:
        """Write a chunk's shoes, and yield the number written so far after each one."""
        block = new_block(self._rules, self._seed, chunk)
        outcomes = outcome_table(self._table.chart)
        # The deciding line of each bet that looks at single cards, by bet, coup and lane.
        card_lines = np.empty((len(self._card_bets.bets), *block.kinds.shape), np.uint16)
        for written, lane in enumerate(dealt_shoes(self._rules, block, shoes), 1):
            # Lane 0 starts a newly dealt block, whose lines are found for all lanes at once.
            for card_bet in range(len(card_lines) if lane == 0 else 0):
                find_card_lines(self._card_bets, card_bet, block, card_lines[card_bet])
            self._shoe += 1
            starts = block.coup_starts[: block.coups[lane], lane]
            cards = self._card_names(block, lane)
            codes = block.codes[block.starts[: len(starts), lane], lane]
            coups = (outcomes[code] for code in codes.tolist())
            keys = zip(coups, *card_lines[:, :, lane].tolist(), strict=False)
            rows = []
            for number, (at, key) in enumerate(zip(starts.tolist(), keys, strict=True), 1):
                outcome = key[0]
                player, banker = f"{cards[at]} {cards[at + 2]}", f"{cards[at + 1]} {cards[at + 3]}"
                if outcome.player_cards == 3:
                    player += f" {cards[at + 4]}"
                if outcome.banker_cards == 3:
                    banker += f" {cards[at + outcome.cards - 1]}"
                ending = self._row_endings.get(key) or self._row_ending(
                    key, cards[at : at + outcome.cards]
                )
                rows.append(f"{self._shoe},{number},{player},{banker},{ending}")
            self._writer.write_lines("".join(rows).encode())
            yield written

    def _card_names(self, block: Block, lane: int) -> list[str]:
        """Return a shoe's `coup_cards` as text. A printed card has a suit only if it is given."""
        names = [_NAMES[card] for card in block.coup_cards[:, lane].tolist()]
        for place, on_felt in enumerate(self._table.printed):
            for start in block.coup_starts[: block.coups[lane], lane].tolist() if on_felt else ():
                names[start + place] = str(on_felt)
        return names

    def _row_ending(self, key: tuple[object, ...], cards: list[str]) -> str:
        """Return the part of a row that follows the cards, as the ordinary engine settles it.

        It is cached by `key`, which holds the coup's outcome and the line of each card bet.
        """
        coup = coup_at(self._table, cards)
        settlements = tuple(self._table.settle(coup, *bet) for bet in self._stakes.items())
        # Drop the first four cells: the shoe and the coup, which are 0 here, and the two hands.
        settled = SettledCoup(0, 0, coup, settlements)
        ending = coup_line(self._table, settled, self._bets).split(",", 4)[-1]
        if len(self._row_endings) < _MOST_CACHED_ENDINGS:
            self._row_endings[key] = ending
        return ending

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._writer.__exit__()
