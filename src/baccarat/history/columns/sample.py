"""Whether a column's first values suit a role."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from baccarat.history.cells import words as cells
from baccarat.history.cells.names import VOID
from baccarat.history.columns.layout import BetNames
from baccarat.history.formats.grids import Reading
from baccarat.history.formats.lists import split_results


def filled(values: Iterable[str]) -> list[str]:
    """A void coup's cells say nothing of what their columns hold."""
    return [v for v in values if not (cells.is_blank(v) or VOID.fullmatch(cells.tidy(v)))]


def mostly(read: Callable[[str], object], values: Sequence[str], share: float = 0.5) -> bool:
    """True also of no values at all: a column that starts empty goes by its name."""
    readable = {value for value in set(values) if read(value) is not None}
    return sum(value in readable for value in values) >= share * len(values)


def _hand(text: str, least: int = 2) -> object:
    held = cells.read_cards(text)
    return held if held and len(held) >= least and cells.read_whole(text) is None else None


def _digit_hands(values: Sequence[str]) -> bool:
    """Hands like 327 and 04. Three cards sum to 30 at most, even with the tens kept."""
    runs = [text for text in map(str.strip, values) if re.fullmatch("[0-9]{2,3}", text)]
    no_totals = sum(len(run) == 3 or int(run) > 30 for run in runs)
    return 2 * len(runs) > len(values) and 4 * no_totals > len(runs)


def _total(text: str) -> object:
    number = cells.read_whole(text)
    return number if number is not None and number < 40 else None


def like_codes(values: Sequence[str]) -> bool:
    return len(set(values)) <= 6 and all(re.fullmatch(r"\s*-?\d(\.0)?\s*", v) for v in values)


def _results(text: str, reading: Reading) -> object:
    entries = split_results(cells.tidy(text[:100]), reading.codes)[:5]
    known = all(cells.read_winner(entry, reading.codes) for entry in entries)
    return entries if known and len(entries) > 1 else None


def could_hold(role: str, values: Sequence[str], reading: Reading, bets: BetNames) -> bool:
    if role in ("player_cards", "banker_cards") and _digit_hands(values):
        return True
    if role in ("player_cards", "banker_cards", "cards"):
        return mostly(partial(_hand, least=4 if role == "cards" else 2), values, 0.25)
    if role[-1].isdigit():
        return mostly(partial(cells.read_cards, single=True), values)
    if role.endswith("_total"):
        return mostly(_total, values)
    if role.endswith(("_won", "_pair")) or role == "new_shoe":
        return bool(values) and mostly(cells.read_flag, values, 0.95)
    if role == "natural":
        return mostly(cells.read_flag, values)
    if role == "winner":
        return mostly(partial(cells.read_winner, codes=reading.codes), values)
    if role == "results":
        return mostly(partial(_results, reading=reading), values)
    if role == "bet":
        return not mostly(cells.read_amount, values) and mostly(bets.find, values, 0.1)
    if role in ("stake", "paid", "net"):
        return mostly(cells.read_amount, values)
    return True
