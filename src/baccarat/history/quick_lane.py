"""The fast path of an audit: rows that are plainly in order are counted, and no more.

Every other row is left, untouched, to the full checks, which alone report anything.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from baccarat.history.checks.draws import Deal, deal_of, ruling
from baccarat.history.checks.payouts import Known, PayoutCheck, Unchecked
from baccarat.history.checks.shoes import Shoes
from baccarat.history.columns.hands import Unreadable
from baccarat.history.columns.layout import Layout
from baccarat.history.formats.grids import Row
from baccarat.history.limits import LONGEST_SHOE
from baccarat.history.rows.records import RecordReader

_MOST_CASES = 20_000  # Several times the number of lawful deals, for files of mixed spellings.
_MOST_AMOUNTS = 10_000
_SLOW_ROLES = {"results", "new_shoe", "player_won", "player_pair", "banker_pair", "natural", "bet"}
_NO_PAIRS = (None, None)


@dataclass(slots=True)
class _Case:
    """A lawful deal, with totals and a winner written beside it that are right."""

    known: Known
    has_total: bool
    has_winner: bool
    # Rows' money that was right, shared by all the deals that settle each bet alike.
    right_money: dict[object, bool] | None = None
    count: int = 0


def suits_quick_lane(layout: Layout) -> bool:
    roles = layout.roles.keys()
    return len(roles & {"cards", "player_cards"}) == 1 and not roles & _SLOW_ROLES


def _case(deal: Deal, texts: tuple[str, ...], reader: RecordReader) -> _Case | None:
    right = ruling(deal)
    stated = [read(text) for read, text in zip(reader.readers, texts, strict=True)]
    if right.wrong or any(a not in (None, b) for a, b in zip(stated, right, strict=False)):
        return None
    known = Known(right.winner, right.player_total, right.banker_total, right.code)
    return _Case(known, stated[:2] != [None, None], stated[2] is not None)


def leftovers(
    rows: Iterable[Row],
    reader: RecordReader,
    payouts: PayoutCheck | None,
    shoes: Shoes,
    deals: Counter[Deal],
    checked: Counter[str],
) -> Iterator[Row]:
    """The rows that need the full checks. Each must have them before the next is asked for."""
    width, coup_at, labels = reader.width, reader.layout.column("coup"), reader.labels
    read_hands, stated, shoe_cells = reader.hands.read, reader.stated, reader.shoe_cells
    step = -1 if reader.newest_first else 1
    cases: dict[tuple[Deal, tuple[str, ...]], _Case] = {}
    by_paylines: dict[tuple[int, ...], dict[object, bool]] = {}
    paid, numbered, room = 0, 0, _MOST_AMOUNTS
    for item in rows:
        place, row = item
        shoe = shoes.current
        if shoe is None or not isinstance(row, list) or len(row) != width:
            yield item
            continue
        row.append("")
        case = None
        try:
            player, banker = hands = read_hands(row)
            label, entries = labels[row[coup_at]], shoe.entries
            if (
                1 < len(player) < 4
                and 1 < len(banker) < 4
                and shoe_cells(row) == reader.last_shoe_cells
                and 0 < len(entries) < LONGEST_SHOE
                and entries[-1][3] != player
                and label not in shoe.numbers
                and not (isinstance(label, int) and (label - (shoe.last_number or 0)) * step < 0)
            ):
                key = deal_of(player, banker), stated(row)
                case = cases.get(key)
                if case is None and len(cases) < _MOST_CASES and (case := _case(*key, reader)):
                    cases[key] = case
                    if payouts and (lines := payouts.paylines(case.known.code or 0)):
                        case.right_money = by_paylines.setdefault(lines, {})
            right = None
            if case and payouts:
                money, seen = payouts.money_cells(row), case.right_money
                if not (seen and (right := seen.get(money))):
                    right = payouts.is_right(row, hands, case.known)
                    if right and room and seen is not None and payouts.on_totals_only(row):
                        seen[money], room = True, room - 1
        except (Unreadable, Unchecked):
            right = False
        if case is None or right is False:
            row.pop()
            yield item
            continue
        case.count += 1
        paid += right is True
        shoes.coups += 1
        entry = shoes.coups, place, case.known.winner, player, banker, _NO_PAIRS
        entries.append(entry)
        if label is not None:
            numbered += 1
            shoe.numbers[label] = entry
            if isinstance(label, int):
                shoe.last_number = label
    checked.update(payout=paid, duplicate=numbered)
    for (deal, _texts), case in cases.items():
        deals[deal] += case.count
        checked.update(total=case.count * case.has_total, winner=case.count * case.has_winner)
