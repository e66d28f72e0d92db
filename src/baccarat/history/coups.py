"""Read the coups of any history without checking them, or convert them to the project's own CSV."""

import csv
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, fields, make_dataclass, replace
from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from tempfile import TemporaryFile
from typing import TextIO

from baccarat.game.bets import BetSource
from baccarat.game.drawing import Side
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import from_cents
from baccarat.game.multipliers import write_multipliers
from baccarat.history.cells.cards import ANY_TEN, CARDS, CardCodes
from baccarat.history.cells.numbers import MICROS_A_CENT
from baccarat.history.columns.layout import BALANCES, PAIRS, ColumnLayout
from baccarat.history.findings import Log, place_writer
from baccarat.history.formats.sources import Progress, Source
from baccarat.history.reading import HistoryReader, name_of
from baccarat.history.rows.balances import Balance
from baccarat.history.rows.money import MoneyReader, RowMoney
from baccarat.history.rows.records import Record
from baccarat.history.rules.coup_facts import facts_of_deal
from baccarat.history.settings import MappingSource, settings_from
from baccarat.history.writer import COUP_COLUMNS, MULTIPLIERS_COLUMN
from baccarat.i18n import _, prose
from baccarat.presentation.data import Json, plain


@dataclass(frozen=True, slots=True)
class RecordedCoup:
    """A coup as its file records it, whether right or wrong.

    A value is None if the file neither records it nor gives enough to derive it. Shoes are numbered
    from 1. `problem` says why part of the row could not be read. `player_pair` and `banker_pair`
    are the file's own marks, and are not derived from the cards. `multipliers` is text like
    "5s=8 Kh=2", or "-" if no card had one.
    """

    shoe: int
    coup: int
    player_cards: str
    banker_cards: str
    player_total: int | None
    banker_total: int | None
    winner: Side | None
    stakes: Mapping[str, Decimal]
    net: Decimal | None
    place: str
    problem: str | None
    player_pair: bool | None = None
    banker_pair: bool | None = None
    multipliers: str | None = None

    def to_dict(self) -> Json:
        """Return the coup as a flat row, with a key like bet_banker for each stake."""
        row = asdict(self)
        stakes = {f"bet_{name}": str(stake) for name, stake in row.pop("stakes").items()}
        return plain(row | {"net": None if self.net is None else str(self.net)} | stakes)


# A frozen dataclass takes several times as long to create as an ordinary one. So each coup is
# created as this unfrozen class with the same slots, and its `__class__` is then changed.
_MutableCoup = make_dataclass(
    "_MutableCoup", [field.name for field in fields(RecordedCoup)], slots=True
)
_CARD_TEXTS = [*map(str, CARDS[:ANY_TEN]), "0"]
_FLAG_WORDS = {True: "yes", False: "no", None: ""}


def _hand_text(hand: CardCodes) -> str:
    texts = _CARD_TEXTS
    match hand:  # `join` would take twice as long for the usual hands of two or three cards.
        case first, second:
            return f"{texts[first]} {texts[second]}"
        case first, second, third:
            return f"{texts[first]} {texts[second]} {texts[third]}"
    return " ".join(texts[card] for card in hand)


def _stakes_and_net(
    row_money: RowMoney, net: int | None, log: Log
) -> tuple[dict[str, Decimal], Decimal | None]:
    """Return the stakes by bet and the net. Add a note if some money cannot be carried over."""
    unknown = row_money.stakes and row_money.stakes.unchecked
    is_paid = any(isinstance(paid, int) and paid for _use, paid, _settlements in row_money.payments)
    if unknown or (is_paid and net is None):
        message = _("Some stakes cannot be settled, so not all of the money is carried over.")
        log.note("left_over", prose([message, unknown]) if unknown else message)
    cents = Counter[str]()
    for settler, stake in row_money.stakes.wagers if row_money.stakes else ():
        cents[settler.bet.name] += stake
    stakes = {name: from_cents(stake) for name, stake in cents.items()}
    # Drop the net if a stake is left out, because the two would no longer agree.
    if net is None or unknown or not (stakes or net):
        return stakes, None
    return stakes, Decimal(f"{net}e-6") if net % MICROS_A_CENT else from_cents(net // MICROS_A_CENT)


def _recorded_coups(
    reader: HistoryReader, layout: ColumnLayout, records: Iterable[Record]
) -> Iterator[RecordedCoup]:
    """Yield a coup for each record, merging the rows that hold further bets on one coup."""
    money = MoneyReader(layout, reader.bets)
    balances = [
        Balance(use, money.stakes, layout.newest_first, reader.log)
        for use in layout.uses_of(*BALANCES)
    ]
    no_money, describe_place = RowMoney(), place_writer()
    pending: RecordedCoup | None = None
    for record in records:
        row_money = money.read(record) if money.stakes.has_columns and record.row else no_money
        net = row_money.net
        for balance in balances if row_money is not no_money else ():
            if (
                (change := balance.step(record, row_money))
                and net is None
                and not balance.lags_a_row
            ):
                net = change[2]
        if not row_money.cached_result or row_money.cached_result[0] != net:
            row_money.cached_result = net, *_stakes_and_net(row_money, net, reader.log)
        _net, stakes, amount = row_money.cached_result
        record.problem = record.problem or row_money.problem
        if pending and not record.is_new:
            added = {name: pending.stakes.get(name, 0) + stake for name, stake in stakes.items()}
            amount = pending.net if amount is None else amount + (pending.net or 0)
            pending = replace(pending, stakes={**pending.stakes, **added}, net=amount)
            continue
        if pending:
            yield pending
        shoe, stated, (player, banker) = reader.shoes.current, record.stated, record.stated.totals
        assert shoe
        if record.deal and (player is None or banker is None):
            known = facts_of_deal(record.deal, layout.table.chart)
            player = known.player_total if player is None else player
            banker = known.banker_total if banker is None else banker
        pending = _MutableCoup(
            shoe.position,
            record.number if isinstance(record.number, int) else len(shoe.entries),
            _hand_text(record.hands[0]),
            _hand_text(record.hands[1]),
            player,
            banker,
            stated.winner or (None if record.problem else record.winner),
            stakes.copy(),
            amount,
            describe_place(record.place),
            record.problem,
            *stated.pairs,
            None if record.multipliers is None else write_multipliers(record.multipliers),
        )
        pending.__class__ = RecordedCoup
    if pending:
        yield pending


def coups_of(
    reader: HistoryReader, source: Source, name: str, progress: Progress | None = None
) -> Iterator[RecordedCoup]:
    for layout, records in groupby(reader.records(source, name, progress), attrgetter("layout")):
        yield from _recorded_coups(reader, layout, records)


def read(
    source: Source,
    *,
    table: TableSource = "standard",
    columns: Mapping[str, str] | None = None,
    codes: Mapping[str, str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    bets: Iterable[BetSource] = (),
    name: str | None = None,
    progress: Progress | None = None,
    mapping: MappingSource | None = None,
) -> Iterator[RecordedCoup]:
    """Yield a history's coups in the file's order. The options are those of `audit`."""
    reader = HistoryReader(
        load_table(table), settings_from(mapping, columns, codes, encoding, sheet), bets
    )
    return coups_of(reader, source, name or name_of(source), progress)


def write_history(coups: Iterable[RecordedCoup], reader: HistoryReader, file: TextIO) -> None:
    """Write the coups as a history file, with columns for pairs and multipliers if any has them.

    The header depends on every coup, so the rows are first collected in a temporary file. That also
    means that nothing is written if the source is refused halfway.
    """
    bets: dict[str, None] = {}
    has_pairs = has_multipliers = False
    with TemporaryFile() as spool:
        for coup in coups:
            bets |= dict.fromkeys(coup.stakes)
            winner = "#N/A" if coup.problem else coup.winner and str(coup.winner)
            cells = [getattr(coup, name) for name in COUP_COLUMNS[:-1]]
            marks = _FLAG_WORDS[coup.player_pair], _FLAG_WORDS[coup.banker_pair]
            has_pairs |= any(marks)
            has_multipliers |= coup.multipliers is not None
            pickle.dump(([*cells, winner, *marks], coup.multipliers, coup.stakes, coup.net), spool)
        heading = (*COUP_COLUMNS, *PAIRS) if has_pairs else COUP_COLUMNS
        extra = [MULTIPLIERS_COLUMN] if has_multipliers else []
        end, shoes = spool.tell(), reader.shoes
        spool.seek(0)
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*heading, *extra, *(f"bet_{name}" for name in bets), "net"])
        while spool.tell() < end:
            row, multipliers, stakes, net = pickle.load(spool)
            shoe, *cells = row[: len(heading)]
            if has_multipliers:
                cells.append(multipliers)
            writer.writerow(
                [shoe if shoes.all_marked else None, *cells, *map(stakes.get, bets), net]
            )
