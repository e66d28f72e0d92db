"""Reads a history's shoes, and turns them into the results that a bettor plays."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from baccarat.compiled import Array
from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet, detail_of
from baccarat.history.findings import place_words
from baccarat.history.formats.sources import Source
from baccarat.history.reading import HistoryReader
from baccarat.history.rows.records import Record
from baccarat.history.rules.coup_facts import CoupFacts
from baccarat.history.rules.settling import settler_of
from baccarat.i18n import _, number, quoted
from baccarat.simulation.engine.paylines import SIDES
from baccarat.simulation.trips.scoreboard import TIE
from baccarat.simulation.trips.trip_setup import MOST_COUPS, NO_BET, TripSetup


class RecordedShoes(NamedTuple):
    shoes: list[Array]  # Each shoe has a row for each coup: the winner, then each bet's line.
    skipped: int  # The number of coups whose result could not be read.
    misdealt: int  # The number of coups read whose cards the table would not have dealt.


def read_shoes(
    setup: TripSetup, reading: HistoryReader, source: Source, name: str, most: int | None
) -> RecordedShoes:
    """Read the first `most` coups in the order of play, or all of them if `most` is None.

    If the file interleaves several shoes, they are put one after another.
    """
    settlers = [settler_of(bet, setup.table) for bet in setup.bets]
    shoes, kept, skipped, misdealt = reading.shoes, 0, 0, 0
    by_shoe: dict[int, array[int]] = {}
    for record in reading.records(source, name):
        shoe = shoes.current
        if not (
            record.is_new
            and shoe
            and shoe.entries[-1:]
            and shoe.entries[-1].position == shoes.coups
        ):
            continue  # This is a further row about a coup that was already read.
        if kept == most and not shoes.newest_first:
            continue  # Keep reading, so that unreadable rows later in the file are reported.
        if record.winner is None:
            skipped += 1
            continue
        known = record.known or CoupFacts(record.winner)
        row = by_shoe.setdefault(shoe.position, array("B"))
        row.append(SIDES.index(record.winner))
        for bet, settler in zip(setup.bets, settlers, strict=True):
            if (line := settler.line(record.hands, known)) is None:
                raise _unsettled_error(bet, record, name)
            row.append(line)
        kept += 1
        misdealt += bool(record.hands[0] and not record.known)
        if kept > MOST_COUPS and most is None:
            message = _("A replay takes at most {most} coups. Say how many with --coups.")
            raise BaccaratError(message.format(most=number(MOST_COUPS)), name)
    if not kept:
        raise BaccaratError(_("No result in the file could be read."), name)
    step = -1 if shoes.newest_first else 1
    in_order = (
        np.frombuffer(by_shoe[position], np.uint8).reshape(-1, 1 + len(settlers))[::step]
        for position in sorted(by_shoe)[::step]
    )
    return RecordedShoes(list(_first_coups(most or kept, in_order)), skipped, misdealt)


def _first_coups(coups: int, shoes: Iterator[Array]) -> Iterator[Array]:
    """Yield the shoes, cut off after `coups` coups in all."""
    for shoe in shoes:
        if coups > 0:
            yield shoe[:coups]
        coups -= len(shoe)


def _unsettled_error(bet: Bet, record: Record, name: str) -> BaccaratError:
    """Return the error for a bet that cannot be settled from what the file says of a coup."""
    if record.hands[0] and not record.known:
        message = _("The bet {bet} cannot be settled at {place}: the coup was dealt wrongly.")
    elif not record.hands[0]:
        message = _("The bet {bet} needs the cards, and the file does not have them at {place}.")
    elif detail_of(bet) == "suits":
        message = _("The bet {bet} needs the suits, and the file does not have them at {place}.")
    else:
        message = _("The bet {bet} needs the ranks, and the file has only values at {place}.")
    return BaccaratError(
        message.format(bet=quoted(bet.name), place=place_words(record.place)), name
    )


def results_of(setup: TripSetup, shoes: list[Array], by_line: list[Array]) -> Iterator[Array]:
    """Yield each shoe's results, indexed by spot and coup. `by_line` is from `paylines`."""
    last = TIE
    for shoe in shoes:
        winners = np.append(last, shoe[:, 0])
        # The last winner before each coup, ignoring ties. A moving spot chooses its bet by this.
        latest = winners[np.maximum.accumulate(np.arange(len(winners)) * (winners != TIE))]
        by_bet = (results[lines] for results, lines in zip(by_line, shoe.T[1:], strict=True))
        by_spot = [[next(by_bet) for _bet in spot] for spot in setup.spots]
        yield np.array(
            [np.choose(latest[:-1], [*one, NO_BET]) if one[1:] else one[0] for one in by_spot]
        )
        last = latest[-1]
