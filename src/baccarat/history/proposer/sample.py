"""A file's first rows, by column: what each heading suggests, and what the cells look like.

The `holds_...` tests ask only that most cells fit, because the file may have faults.
"""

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
_LONGEST_CELL = 500  # Only this many characters of a cell are looked at.
# A column with fewer filled cells than this, beside many coups, is taken to be a summary.
_FEWEST_FILLED = 6
# The highest sum of three cards, for files whose totals wrongly keep their tens digit.
_HIGHEST_SUM = 30
_MONEY_SENSES = {"bet", "amount", "net", "paid", "win", "balance"}
# These senses hint at a role even within a longer heading, such as won_by_natural.
_KEYWORDS = {"natural": "natural", "pair": "pairs", "winner": "winner", "result": "winner"}
_one_card = partial(read_cards, single=True)


def _card_count(text: str) -> int:
    is_number = read_whole(text) is not None or re.fullmatch(r"[-+]?[\d.]+", text)
    return 0 if is_number else len(read_cards(hand_and_total(text)[0]) or ())


class SampleColumn:
    """One column of the sample.

    `roles` are those that the heading suggests, with the likeliest first, and `side` is the hand
    that it names, if any. `cells` has one text for each row, and `values` counts those that are not
    empty.
    """

    def __init__(self, index: int, name: str, cells: list[str]) -> None:
        self.index, self.name, self.heading_senses = index, name, senses(name)
        self.words = frozenset(name_words(name))
        self.roles, is_clear = heading_roles(name)
        if name.startswith(STAKE_ON) and not self.roles:
            self.roles, is_clear = ("stake_on",), True
        sides = self.heading_senses & set(SIDES)
        self.side = min(sides) if len(sides) == 1 else None
        self._weight = CLEAR_HEADING if is_clear else HINT
        # A bare "Player" says which hand the column is about, but not what it holds.
        self.has_clear_heading = is_clear and self.heading_senses != sides
        # Void coups, spreadsheet errors and repeated headings say nothing about what a column
        # holds, so they are treated as empty cells.
        uninformative = {
            t for t in set(cells) if is_blank(t) or read_result(t, {}) in (VOID, FAULT)
        }
        uninformative |= {name} if 10 * cells.count(name) < len(cells) else set()
        # In a column that also has "+", a "-" stands for a loss and is not a blank.
        uninformative -= {"-"} if "+" in cells else set()
        self.cache: dict[Hashable, Any] = {}
        self.cells = ["" if text in uninformative else text for text in cells]
        self.values = Counter(filter(None, self.cells))
        self.filled = self.values.total()
        self.is_nearly_empty = self.filled < min(_FEWEST_FILLED, len(cells) / 2)

    def name_weight(self, *roles: str) -> float:
        """Return the weight that the heading gives to the column having one of these roles."""
        if any(role in self.roles for role in roles):
            return self._weight
        if self.has_clear_heading:
            return OTHER_CLEAR_HEADING
        if any(_KEYWORDS.get(sense) in roles for sense in self.heading_senses):
            return HINT
        return OTHER_HINT if self.roles and self.heading_senses - set(SIDES) else 0

    def clearly_named(self, role: str) -> bool:
        return self.has_clear_heading and self.roles[0] == role

    def may_be_of(self, role: str) -> bool:
        """Return False if the heading names one hand and `role` is about the other."""
        return self.side is None or not role.startswith(SIDES[self.side == "player"])

    def amounts(self, decimal_mark: str) -> list[int | None]:
        if (key := (read_amount, decimal_mark)) not in self.cache:
            self.cache[key] = self.read(partial(read_amount, usual_mark=decimal_mark))
        return list(self.cache[key])

    def read(self, read: Callable[[str], Value]) -> list[Value | None]:
        """Parse every cell with `read`. An empty cell gives None."""
        values = {text: read(text) for text in self.values}
        return list(map(values.get, self.cells))

    def mostly(self, read: Callable[[str], object], share: float = 0.5) -> bool:
        """Return whether `read` can parse at least `share` of the filled cells.

        It has failed if it returns None or "". False and 0 count as successes, since they are
        values that a parser may return.
        """
        readable = sum(n for text, n in self.values.items() if read(text) not in (None, ""))
        return readable >= share * self.filled > 0

    @cached_property
    def hand_sizes(self) -> Counter[int]:
        """Return how many cells hold each number of cards. A bare number counts as no cards."""
        return Counter(size for size in self.read(_card_count) if size is not None)

    @cached_property
    def holds_order(self) -> bool:
        """Return whether most cells hold a whole coup's cards, which means four or more."""
        return 2 * sum(n for size, n in self.hand_sizes.items() if size > 3) >= self.filled > 0

    @cached_property
    def holds_hands(self) -> bool:
        """Return whether the cells hold two or three cards.

        Under a heading that names a hand, digits like 327 and 04 count too, if enough of them are
        too large to be totals.
        """
        runs = [text for text in self.values.elements() if re.fullmatch("[0-9]{2,3}", text)]
        large = sum(len(run) > 2 or int(run) > _HIGHEST_SUM for run in runs)
        if self.side and 2 * len(runs) > self.filled and 4 * large > len(runs):
            return True
        hands = self.hand_sizes[2] + self.hand_sizes[3]
        # Half of the cells must be hands, or a quarter if the heading names a hand.
        return hands >= self.filled / (4 if self.side else 2) > 0

    @cached_property
    def no_card_word(self) -> str | None:
        """Return the column's likely word for "no card", such as "stands", if it has one."""
        words = Counter(code_word(t) for t in self.values.elements() if _one_card(t) is None)
        word, times = max(words.items(), key=lambda pair: pair[1], default=("", 0))
        # The word must outnumber the empty cells, and also all the other words together.
        is_usual = times > len(self.cells) - self.filled and times > words.total() - times
        return word if is_usual and not (read_result(word, {}) or word[:1].isdigit()) else None

    @cached_property
    def holds_one_card(self) -> bool:
        def read(text: str) -> object:
            return code_word(text) == self.no_card_word or _one_card(text)

        return not self.filled or self.mostly(read, 0.5 if self.roles else 0.9)

    @cached_property
    def holds_numbers(self) -> bool:
        return self.mostly(read_whole, 0.9)

    @cached_property
    def holds_totals(self) -> bool:
        highest = _HIGHEST_SUM if self.side else 9
        are_small = self.mostly(lambda t: read_whole(t) in range(highest + 1) or None, 0.8)
        # Cells such as A or K show that the column holds cards.
        return are_small and 10 * self.hand_sizes[1] <= self.filled

    @cached_property
    def holds_scores(self) -> bool:
        """Return whether the cells hold both totals, like 2-7."""
        return self.mostly(lambda text: max(read_score(text) or [10]) < 10 or None, 0.8)

    @cached_property
    def holds_results(self) -> bool:
        return self.mostly(partial(read_result, codes={}))

    @cached_property
    def holds_flags(self) -> bool:
        return self.mostly(read_flag, 0.95)

    @cached_property
    def holds_amounts(self) -> bool:
        """Return whether the cells hold money.

        Single digits count only under a heading about money.
        """
        named = self.heading_senses & _MONEY_SENSES and "winner" not in self.roles
        return self.mostly(read_amount, 0.7) and bool(named or max(map(len, self.values)) > 1)

    @cached_property
    def ascends(self) -> bool:
        amounts = [amount for amount in self.amounts("") if amount is not None]
        return amounts == sorted(amounts)


def cached_by_column(
    compute: Callable[[SampleColumn, Codes], Value],
) -> Callable[[SampleColumn, Codes], Value]:
    """Cache a function of a column and the codes, which many readings call with the same ones."""

    def cached(column: SampleColumn, codes: Codes) -> Value:
        key = compute, *codes.items()
        if key not in column.cache:
            column.cache[key] = compute(column, codes)
        value: Value = column.cache[key]
        return value

    return cached


def _usual_mark(texts: Iterable[str]) -> str:
    """Return the decimal mark that most of these amounts use, or "" if none shows one."""
    marks = Counter(map(decimal_mark, set(texts)))
    return max(".,", key=marks.__getitem__) if marks["."] or marks[","] else ""


class Sample:
    """The first rows of a grid, with the user's settings and the bets that the file may name."""

    def __init__(self, grid: Grid, settings: Settings, bets: BetNames) -> None:
        self.grid, self.settings, self.bets, self.rows = grid, settings, bets, len(grid.sample)
        self.columns = [
            SampleColumn(index, name, [row[index][:_LONGEST_CELL].strip() for row in grid.sample])
            for index, name in enumerate(grid.names)
        ]
        money = [
            column for column in self.columns if column.heading_senses & _MONEY_SENSES
        ] or self.columns
        self.decimal_mark = _usual_mark(text for column in money for text in column.values)
