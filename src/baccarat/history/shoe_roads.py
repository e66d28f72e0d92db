"""Pick one shoe of a history, and draw its roads."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from baccarat.errors import BaccaratError, as_whole_number, unknown
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.table import Table
from baccarat.history.cells.words import tidy
from baccarat.history.formats.sources import Source
from baccarat.history.limits import LONGEST_SHOE
from baccarat.history.reading import HistoryReader, name_of
from baccarat.history.rows.shoes import RecordedShoe
from baccarat.history.settings import MappingSource, Settings, settings_from
from baccarat.i18n import _, number, quoted
from baccarat.roads import Roads

_MOST_SUGGESTED_NAMES = 20  # How many shoes' names are kept for the error about an unknown shoe.


class ChosenShoe(NamedTuple):
    roads: Roads
    name: str
    reading: HistoryReader


def choose_shoe(
    source: Source, name: str, shoe: int | str | None, table: Table, settings: Settings
) -> ChosenShoe:
    """Find the shoe whose name, or else whose position, is `shoe`. The default is the latest."""
    wanted = None if shoe is None else tidy(str(as_whole_number(shoe) or shoe))
    best: list[tuple[tuple[int, int], RecordedShoe]] = []
    names: dict[str, None] = {}

    def finished(one: RecordedShoe) -> None:
        if len(names) < _MOST_SUGGESTED_NAMES:
            names[one.name] = None
        # The shoe with the highest rank is kept. By default that is the latest one with results.
        # Otherwise a matching name beats a matching position.
        if wanted is None:
            rank = any(e.winner for e in one.entries), one.position * (1 - 2 * one.newest_first)
        elif wanted in (tidy(one.name), str(one.position)):
            rank = wanted == tidy(one.name), -one.position
        else:
            return
        if not best or rank > best[0][0]:
            best[:] = [(rank, one)]

    reading = HistoryReader(table, settings, finished=finished)
    deque(reading.records(source, name), maxlen=0)
    if not best:
        raise unknown(_("The file has no shoe {name}.", name=quoted(shoe)), shoe, names)
    chosen = best[0][1]
    if chosen.spilled:
        message = _(
            "The roads show one shoe, and this one has over {most} coups. Mark where shoes start."
        )
        raise BaccaratError(message.format(most=number(LONGEST_SHOE)), shoe)
    if not (results := chosen.results()):
        raise BaccaratError(_("No result of this shoe could be read."), shoe)
    return ChosenShoe(Roads(results), chosen.name, reading)


def read_roads(
    source: Source,
    *,
    shoe: int | str | None = None,
    table: TableSource = "standard",
    columns: Mapping[str, str] | None = None,
    codes: Mapping[str, str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    mapping: MappingSource | None = None,
) -> Roads:
    """Return the roads of one shoe of a history: by its name or position, or else the latest."""
    settings = settings_from(mapping, columns, codes, encoding, sheet)
    return choose_shoe(source, name_of(source), shoe, load_table(table), settings).roads
