"""The coups of any history, one at a time or as the project's own CSV."""

import csv
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from tempfile import TemporaryFile
from typing import TextIO

from baccarat.game.bets import BetSource
from baccarat.game.drawing import Side
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.money import from_cents
from baccarat.history.cells.cards import ANY_TEN, CARDS, CardCodes
from baccarat.history.cells.numbers import MICROS_A_CENT
from baccarat.history.checks.checker import Checked
from baccarat.history.checks.shoes import Shoe
from baccarat.history.findings import place_words
from baccarat.history.formats.sources import Progress, Source
from baccarat.history.reading import Reading, name_of
from baccarat.history.rules.rulings import deal_of, ruling
from baccarat.history.settings import MappingSource, settings_from
from baccarat.history.writer import COUP_COLUMNS
from baccarat.presentation.data import Json, plain


@dataclass(frozen=True, slots=True)
class RecordedCoup:
    """A coup as its file has it, right or wrong. What is not recorded and does not follow is None.

    Shoes are numbered from 1. `problem` says why a part of the row could not be read.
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

    def to_dict(self) -> Json:
        """A flat row, with a key like bet_banker for each stake."""
        row = asdict(self)
        stakes = {f"bet_{name}": str(stake) for name, stake in row.pop("stakes").items()}
        return plain(row | {"net": None if self.net is None else str(self.net)} | stakes)


def _written(cards: CardCodes) -> str:
    return " ".join("0" if card == ANY_TEN else str(CARDS[card]) for card in cards)


def _coup(checked: Checked, shoe: Shoe) -> RecordedCoup:
    record, found, account, net, _is_new = checked
    deal, stated = deal_of(*record.hands), record.stated
    totals = ruling(deal)[1:3] if deal else (None, None)
    player, banker = (a if a is not None else b for a, b in zip(stated.totals, totals, strict=True))
    stakes = Counter[str]()
    for settler, stake in account.stakes.wagers if account.stakes else ():
        stakes[settler.bet.name] += stake
    # Beside a stake that has no column here, the net would look wrong.
    whole = (
        net is not None and not (account.stakes and account.stakes.unchecked) and (stakes or net)
    )
    cents, finer = divmod(net or 0, MICROS_A_CENT)
    return RecordedCoup(
        shoe.position,
        record.number if isinstance(record.number, int) else len(shoe.entries),
        _written(record.hands[0]),
        _written(record.hands[1]),
        player,
        banker,
        stated.winner or (None if record.problem else found.winner),
        {name: from_cents(stake) for name, stake in stakes.items()},
        (Decimal(f"{net}e-6") if finer else from_cents(cents)) if whole else None,
        place_words(record.place),
        record.problem or account.problem,
    )


def coups_of(
    reading: Reading, source: Source, name: str, progress: Progress | None = None
) -> Iterator[RecordedCoup]:
    """The rows of one coup's bets are joined."""
    held: RecordedCoup | None = None
    for checked in reading.records(source, name, progress):
        assert reading.checker.shoes.current
        coup = _coup(checked, reading.checker.shoes.current)
        if held and checked[-1]:
            yield held
        elif held:
            stakes = {name: held.stakes.get(name, 0) + stake for name, stake in coup.stakes.items()}
            nets = [net for net in (held.net, coup.net) if net is not None]
            coup = replace(
                held, stakes={**held.stakes, **stakes}, net=sum(nets, Decimal()) if nets else None
            )
        held = coup
    yield from [held] if held else ()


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
    """The coups in the file's order, with the options of `audit`."""
    reading = Reading(
        load_table(table), settings_from(mapping, columns, codes, encoding, sheet), bets
    )
    return coups_of(reading, source, name or name_of(source), progress)


def write_history(coups: Iterable[RecordedCoup], reading: Reading, file: TextIO) -> None:
    """The header needs every bet, so the rows wait on disk, and nothing comes of a refused file."""
    bets: dict[str, None] = {}
    with TemporaryFile() as waiting:
        for coup in coups:
            bets |= dict.fromkeys(coup.stakes)
            winner = "#N/A" if coup.problem else coup.winner and str(coup.winner)
            cells = [getattr(coup, name) for name in COUP_COLUMNS[:-1]]
            pickle.dump(([*cells, winner], coup.stakes, coup.net), waiting)
        end, shoes = waiting.tell(), reading.checker.shoes
        waiting.seek(0)
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*COUP_COLUMNS, *(f"bet_{name}" for name in bets), "net"])
        while waiting.tell() < end:
            (shoe, *cells), stakes, net = pickle.load(waiting)
            writer.writerow(
                [shoe if shoes.all_marked else None, *cells, *map(stakes.get, bets), net]
            )
