"""Read what a row records of its coup's result: the totals, the winner, pairs and naturals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from baccarat.game.drawing import Side, winner_of
from baccarat.history.cells.cache import BoundedCache
from baccarat.history.cells.cards import hand_and_total
from baccarat.history.cells.numbers import read_score, read_whole
from baccarat.history.cells.words import (
    FAULT,
    VOID,
    Codes,
    called_totals,
    code_word,
    is_blank,
    pairs_of_entry,
    read_flag,
    read_pairs,
    read_result,
    read_status,
)
from baccarat.history.columns.layout import FLAGS, PAIRS, TOTALS, WINS, ColumnLayout, ColumnUse
from baccarat.history.findings import unreadable
from baccarat.history.rules.coup_facts import HANDS, CoupFacts
from baccarat.i18n import _


def cells_at(columns: Sequence[int]) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """Return a function that picks these cells from a row, always as a tuple.

    The first cell is repeated at the end, because `itemgetter` returns no tuple for a single index.
    """
    return itemgetter(*columns, columns[0]) if columns else lambda _row: ()


def value_in(text: str, use: ColumnUse, codes: Codes) -> object:
    """Parse a cell according to its role. Return None if it is empty or cannot be read."""
    if use.role == "winner":
        return read_result(text, codes)
    if use.role == "pairs":
        return read_pairs(text, codes)
    if use.role in FLAGS:
        return read_flag(text) if text.strip() else None
    if use.part is None:
        return read_whole(text)
    score = read_score(text)
    return score[use.part] if score else read_whole(hand_and_total(text)[1])


@dataclass(slots=True, eq=False)
class RecordedResult:
    """What a row says of the result, right or wrong. Rows that say the same share one."""

    # Each role that the row fills, with its value.
    claims: list[tuple[str, object]] = field(default_factory=list)
    totals: tuple[int | None, int | None] = (None, None)
    winner: Side | None = None
    called: tuple[int, ...] | None = None  # The totals in a call, the lower first.
    pairs: tuple[bool | None, bool | None] = (None, None)
    # A lost bet on Tie does not say which hand won. The payout is the same either way, so the bet
    # is settled as if the side in `settle_as` had won.
    settle_as: Side | None = None
    void: bool = False
    unknown: tuple[ColumnUse, str] | None = (
        None  # A column, and its word whose meaning is not known.
    )
    problem: str | None = None

    @property
    def known(self) -> CoupFacts | None:
        """Return what the totals, or else the winner, tell of the coup.

        This is for rows without cards.
        """
        player, banker = self.totals
        if player is not None and banker is not None and max(player, banker) <= 9:
            return CoupFacts(winner_of(player, banker), player, banker)
        return CoupFacts(winner) if (winner := self.winner or self.settle_as) else None


class ResultReader:
    """Reads results. `read(cells(row))` returns a row's `RecordedResult`, and is cached."""

    def __init__(self, layout: ColumnLayout) -> None:
        self._layout, self._uses = layout, layout.uses_of("winner", "pairs", *TOTALS, *FLAGS)
        result_uses = layout.uses_of("winner", "player_cards", "cards", *TOTALS, *WINS)
        bet_and_status = (
            [] if result_uses else layout.columns("bet")[:1] + layout.columns("status")[:1]
        )
        self._winner_from_status = len(bet_and_status) == 2
        self.cells = cells_at([use.columns[0] for use in self._uses] + bet_and_status)
        self.read = BoundedCache(self._read).__getitem__

    def _read(self, texts: Sequence[str]) -> RecordedResult:
        stated, layout = RecordedResult(), self._layout
        for use, text in zip(self._uses, texts, strict=False):
            value, result = value_in(text, use, layout.codes), read_result(text, {})
            if VOID in (value, result):
                stated.void = True
            elif isinstance(value, Side | int):
                stated.claims.append((use.role, value))
                if use.role == "winner" and code_word(text) not in layout.codes:
                    stated.called = called_totals(text)
            elif isinstance(value, tuple):
                stated.claims += zip(PAIRS, value, strict=True)
            elif is_blank(text) or use.columns[0] in layout.columns("player_cards", "banker_cards"):
                continue
            elif use.role in ("winner", "pairs") and not (value or result == FAULT):
                stated.unknown = use, text
            else:
                kind = _("a total") if use.role in TOTALS else _("yes or no")
                kind = _("a winner") if use.role == "winner" else kind
                stated.problem = str(unreadable(text, layout.grid.name(use.columns[0]), kind))
        first: dict[str, Any] = dict(reversed(stated.claims))
        stated.totals = first.get(TOTALS[0]), first.get(TOTALS[1])
        stated.pairs = first.get("player_pair"), first.get("banker_pair")
        if layout.grid.is_list and texts:
            stated.pairs = pairs_of_entry(texts[0])
        if "winner" not in first and (winner := self._implied_winner(stated, first, texts)):
            stated.claims = [claim for claim in stated.claims if claim[0] not in WINS]
            stated.claims.append(("winner", first.setdefault("winner", winner)))
        stated.winner = first.get("winner")
        return stated

    def _implied_winner(
        self, stated: RecordedResult, claims: dict[str, object], texts: Sequence[str]
    ) -> Side | None:
        """Derive the winner from the win flags, or from a bet and its status."""
        if self._winner_from_status:
            # The bet and the status come last, before the extra cell that `cells_at` adds.
            bet, status = read_result(texts[-3], self._layout.codes), read_status(texts[-2])
            if status is None and not is_blank(texts[-2]) and isinstance(bet, Side):
                stated.problem = str(unreadable(texts[-2], "status", _("a winner")))
            stated.settle_as = Side.PLAYER if (bet, status) == (Side.TIE, "lose") else None
            if not isinstance(bet, Side) or status == "win":
                return bet if isinstance(bet, Side) else None
            if bet is Side.TIE or status is None:
                return None
            return Side.TIE if status == "push" else HANDS[1 - HANDS.index(bet)]
        marked = [side for side in Side if claims.get(f"{side}_won")]
        if len(marked) > 1:
            stated.problem = _("More than one winner is marked.")
        # Where ties have no column, they are the coups that neither hand won.
        neither = claims.get(WINS[0]) is claims.get(WINS[1]) is False and not self._layout.uses_of(
            WINS[2]
        )
        return marked[0] if len(marked) == 1 else Side.TIE if neither else None
