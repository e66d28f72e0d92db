"""Writes the simulated coups to a history file.

Each chunk is dealt a second time here, from the same seed. That takes far less time than formatting
its rows, and it means that workers never have to send cards back.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from os import PathLike
from typing import Self

import numpy as np

from baccarat.compiled import Array
from baccarat.game.bets import Bet, is_offered
from baccarat.game.cards import DECK
from baccarat.game.coup import Coup
from baccarat.game.multipliers import write_multipliers
from baccarat.game.outcomes import outcome_table
from baccarat.game.play import SettledCoup
from baccarat.game.table import Table, clamp_stake, coup_at
from baccarat.history.writer import COUP_COLUMNS, HistoryWriter, coup_line
from baccarat.simulation.engine.dealer import (
    Block,
    DealingRules,
    add_ranks_and_suits,
    deal,
    new_block,
    rules_of,
)
from baccarat.simulation.engine.generator import LANES
from baccarat.simulation.engine.multipliers import PLACES
from baccarat.simulation.engine.paylines import card_lookup, find_card_lines, kinds_of
from baccarat.simulation.flat.drawn_cards import DrawnCards
from baccarat.simulation.flat.multiplied import multiplied_lines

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
        self._multiplied = multiplied_lines(bets, table.chart)
        self._writer = HistoryWriter(path, table, bets)
        self._shoe = self._writer.earlier_shoes
        self._row_endings: dict[tuple[object, ...], tuple[str, str]] = {}

    def write(self, chunk: int, shoes: int) -> Iterator[int]:
        """Write a chunk's shoes, and yield the number written so far after each one."""
        block, rule = new_block(self._rules, self._seed, chunk), self._table.multipliers
        multipliers = DrawnCards(rule, block, self._seed, chunk) if rule else None
        # The deciding line of each bet that looks at single cards, by bet, coup and lane.
        card_lines = np.empty((len(self._card_bets.bets), *block.kinds.shape), np.uint16)
        for written, lane in enumerate(dealt_shoes(self._rules, block, shoes), 1):
            if lane == 0:  # A new block has been dealt, and its lanes are handled all at once.
                for card_bet, found in enumerate(card_lines):
                    find_card_lines(self._card_bets, card_bet, block, found)
                if multipliers:
                    multipliers.draw_block()
            self._shoe += 1
            rows = self._rows(block, lane, card_lines[:, :, lane].tolist(), multipliers)
            self._writer.write_lines("".join(rows).encode())
            yield written

    def _rows(
        self, block: Block, lane: int, card_lines: list[list[int]], multipliers: DrawnCards | None
    ) -> Iterator[str]:
        """Yield the rows of one shoe."""
        starts = block.coup_starts[: block.coups[lane], lane].tolist()
        codes = block.codes[block.starts[: len(starts), lane], lane]
        cards, outcomes = self._card_names(block, lane), outcome_table(self._table.chart)
        drawn = multipliers.of_shoe(lane) if multipliers else [None] * len(starts)
        products = self._products(codes, multipliers.by_place(lane)) if multipliers else []
        coups = (outcomes[code] for code in codes.tolist())
        keys = zip(coups, *card_lines, *products, strict=False)
        for number, (at, key, own) in enumerate(zip(starts, keys, drawn, strict=True), 1):
            outcome = key[0]
            player, banker = f"{cards[at]} {cards[at + 2]}", f"{cards[at + 1]} {cards[at + 3]}"
            if outcome.player_cards == 3:
                player += f" {cards[at + 4]}"
            if outcome.banker_cards == 3:
                banker += f" {cards[at + outcome.cards - 1]}"
            result, money = self._row_endings.get(key) or self._row_ending(
                key, coup_at(self._table, cards[at : at + outcome.cards], own)
            )
            if own is not None:
                result += f",{write_multipliers(own)}"
            yield f"{self._shoe},{number},{player},{banker},{result},{money}"

    def _products(self, codes: Array, by_place: Array) -> list[list[int]]:
        """Return what each multiplied line would be multiplied by, in each coup of a shoe."""
        factors, bits = np.maximum(by_place, 1).astype(np.int64), 1 << np.arange(PLACES)
        return [
            factors.prod(axis=1, where=line.places[codes, None] & bits > 0).tolist()
            for line in self._multiplied
        ]

    def _card_names(self, block: Block, lane: int) -> list[str]:
        """Return a shoe's `coup_cards` as text. A printed card has a suit only if it is given."""
        names = [_NAMES[card] for card in block.coup_cards[:, lane].tolist()]
        for place, on_felt in enumerate(self._table.printed):
            for start in block.coup_starts[: block.coups[lane], lane].tolist() if on_felt else ():
                names[start + place] = str(on_felt)
        return names

    def _row_ending(self, key: tuple[object, ...], coup: Coup) -> tuple[str, str]:
        """Return a row's totals and winner, and its stakes and net, from the ordinary engine.

        They are cached by `key`, which holds the coup's outcome, the line of each card bet, and the
        multiplier of each multiplied line.
        """
        settlements = tuple(
            self._table.settle(coup, bet, stake)
            for bet, stake in self._stakes.items()
            if is_offered(bet, coup.player.start, coup.banker.start)
        )
        cells = coup_line(self._table, SettledCoup(0, 0, coup, settlements), self._bets).split(",")
        result = cells[COUP_COLUMNS.index("player_total") : len(COUP_COLUMNS)]
        ending = ",".join(result), ",".join(cells[-1 - len(self._bets) :])
        if len(self._row_endings) < _MOST_CACHED_ENDINGS:
            self._row_endings[key] = ending
        return ending

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._writer.__exit__()
