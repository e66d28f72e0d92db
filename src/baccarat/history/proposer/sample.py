"""A file's first rows by column: what each heading suggests, and what the cells look like."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, partial
from typing import Any, TypeVar

from baccarat.history.cells.cards import hand_and_total, read_cards
from baccarat.history.cells.headings import heading_roles, name_words, senses
from baccarat.history.cells.numbers import decimal_mark, read_amount, read_score, read_whole
from baccarat.history.cells.words import (
    FAULT,
    VOID,
    Codes,
    code_word,
    is_blank,
    read_flag,
    read_result,
)
from baccarat.history.formats.grids import Grid
from baccarat.history.proposer.weights import CLEAR_HEADING, HINT, OTHER_CLEAR_HEADING, OTHER_HINT
from baccarat.history.rules.bet_names import STAKE_ON, BetNames
from baccarat.history.settings import Settings

Value = TypeVar("Value")
SIDES = ("player", "banker")
_LONGEST_CELL = 500  # Characters that are looked at.
_FEWEST_FILLED = 6  # A column with fewer cells than this, beside many coups, is a tally of them.
_HIGHEST_SUM = 30  # Of three cards, where a total wrongly keeps its tens.
_MONEY_SENSES = {"bet", "amount", "net", "paid", "win", "balance"}
# A word of a longer heading, such as won_by_natural, that hints at a role.
_KEYWORDS = {"natural": "natural", "pair": "pairs", "winner": "winner", "result": "winner"}
_one_card = partial(read_cards, single=True)


def _card_count(text: str) -> int:
    is_number = read_whole(text) is not None or re.fullmatch(r"[-+]?[\d.]+", text)
    return 0 if is_number else len(read_cards(hand_and_total(text)[0]) or ())


class SampleColumn:
    def __init__(self, index: int, name: str, cells: list[str]) -> None:
        self.index, self.name, self.senses = index, name, senses(name)
        self.words = frozenset(name_words(name))
        self.roles, is_clear = heading_roles(name)
        if name.startswith(STAKE_ON) and not self.roles:
            self.roles, is_clear = ("stake_on",), True
        sides = self.senses & set(SIDES)
        self.side = min(sides) if len(sides) == 1 else None
        self._weight = CLEAR_HEADING if is_clear else HINT
        # A bare "Player" says whose the column is, and little of what it holds.
        self.has_clear_heading = is_clear and self.senses != sides
        # A void coup, a spoilt cell or the header again says nothing of what a column holds.
        uninformative = {
            t for t in set(cells) if is_blank(t) or read_result(t, {}) in (VOID, FAULT)
        }
        uninformative |= {name} if 10 * cells.count(name) < len(cells) else set()
        uninformative -= (
            {"-"} if "+" in cells else set()
        )  # Beside a plus sign, it stands for a loss.
        self.cache: dict[Hashable, Any] = {}
        self.cells = ["" if text in uninformative else text for text in cells]
        self.values = Counter(filter(None, self.cells))
        self.filled = self.values.total()
        self.is_nearly_empty = self.filled < min(_FEWEST_FILLED, len(cells) / 2)

    def name_weight(self, *roles: str) -> float:
        """What the heading says for or against the column having one of these roles."""
        if any(role in self.roles for role in roles):
            return self._weight
        if self.has_clear_heading:
            return OTHER_CLEAR_HEADING
        if any(_KEYWORDS.get(sense) in roles for sense in self.senses):
            return HINT
        return OTHER_HINT if self.roles and self.senses - set(SIDES) else 0

    def clearly_named(self, role: str) -> bool:
        return self.has_clear_heading and self.roles[0] == role

    def may_be_of(self, role: str) -> bool:
        """A heading that names one hand is never about the other."""
        return self.side is None or not role.startswith(SIDES[self.side == "player"])

    def amounts(self, decimal_mark: str) -> list[int | None]:
        if (key := (read_amount, decimal_mark)) not in self.cache:
            self.cache[key] = self.read(partial(read_amount, usual_mark=decimal_mark))
        return list(self.cache[key])

    def read(self, read: Callable[[str], Value]) -> list[Value | None]:
        values = {text: read(text) for text in self.values}
        return list(map(values.get, self.cells))

    def mostly(self, read: Callable[[str], object], share: float = 0.5) -> bool:
        readable = sum(n for text, n in self.values.items() if read(text) not in (None, ""))
        return readable >= share * self.filled > 0

    @cached_property
    def hand_sizes(self) -> Counter[int]:
        """How many cells hold each number of cards. A bare number counts as none."""
        return Counter(size for size in self.read(_card_count) if size is not None)

    @cached_property
    def holds_order(self) -> bool:
        return 2 * sum(n for size, n in self.hand_sizes.items() if size > 3) >= self.filled > 0

    @cached_property
    def holds_hands(self) -> bool:
        """Runs of digits like 327 and 04 are hands too, where they are too large for totals."""
        runs = [text for text in self.values.elements() if re.fullmatch("[0-9]{2,3}", text)]
        large = sum(len(run) > 2 or int(run) > _HIGHEST_SUM for run in runs)
        if self.side and 2 * len(runs) > self.filled and 4 * large > len(runs):
            return True
        hands = self.hand_sizes[2] + self.hand_sizes[3]
        return hands >= self.filled / (4 if self.side else 2) > 0

    @cached_property
    def no_card(self) -> str | None:
        """The word that this column would use for no card, if it has no empty cells for that."""
        words = Counter(code_word(t) for t in self.values.elements() if _one_card(t) is None)
        word, times = max(words.items(), key=lambda pair: pair[1], default=("", 0))
        is_usual = times > len(self.cells) - self.filled and times > words.total() - times
        return word if is_usual and not (read_result(word, {}) or word[:1].isdigit()) else None

    @cached_property
    def holds_one_card(self) -> bool:
        def read(text: str) -> object:
            return code_word(text) == self.no_card or _one_card(text)

        return not self.filled or self.mostly(read, 0.5 if self.roles else 0.9)

    @cached_property
    def holds_numbers(self) -> bool:
        return self.mostly(read_whole, 0.9)

    @cached_property
    def holds_totals(self) -> bool:
        highest = _HIGHEST_SUM if self.side else 9
        are_small = self.mostly(lambda t: read_whole(t) in range(highest + 1) or None, 0.8)
        return are_small and 10 * self.hand_sizes[1] <= self.filled  # Aces and courts show cards.

    @cached_property
    def holds_scores(self) -> bool:
        """Both totals in a cell, like 2-7."""
        return self.mostly(lambda text: max(read_score(text) or [10]) < 10 or None, 0.8)

    @cached_property
    def holds_results(self) -> bool:
        return self.mostly(partial(read_result, codes={}))

    @cached_property
    def holds_flags(self) -> bool:
        return self.mostly(read_flag, 0.95)

    @cached_property
    def holds_amounts(self) -> bool:
        """Single digits are amounts only under a heading that says so."""
        named = self.senses & _MONEY_SENSES and "winner" not in self.roles
        return self.mostly(read_amount, 0.7) and bool(named or max(map(len, self.values)) > 1)

    @cached_property
    def ascends(self) -> bool:
        amounts = [amount for amount in self.amounts("") if amount is not None]
        return amounts == sorted(amounts)


def cached_by_column(
    compute: Callable[[SampleColumn, Codes], Value],
) -> Callable[[SampleColumn, Codes], Value]:
    """Many readings ask the same of a column, with the same codes."""

    def cached(column: SampleColumn, codes: Codes) -> Value:
        key = compute, *codes.items()
        if key not in column.cache:
            column.cache[key] = compute(column, codes)
        value: Value = column.cache[key]
        return value

    return cached


def _usual_mark(texts: Iterable[str]) -> str:
    """The decimal mark that these amounts show, if any does."""
    marks = Counter(map(decimal_mark, set(texts)))
    return max(".,", key=marks.__getitem__) if marks["."] or marks[","] else ""


class Sample:
    def __init__(self, grid: Grid, settings: Settings, bets: BetNames) -> None:
        self.grid, self.settings, self.bets, self.rows = grid, settings, bets, len(grid.sample)
        self.columns = [
            SampleColumn(index, name, [row[index][:_LONGEST_CELL].strip() for row in grid.sample])
            for index, name in enumerate(grid.names)
        ]
        money = [column for column in self.columns if column.senses & _MONEY_SENSES] or self.columns
        self.decimal_mark = _usual_mark(text for column in money for text in column.values)
