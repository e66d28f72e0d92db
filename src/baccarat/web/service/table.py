"""Playing at a stored table.

A table's `token` is the secret that gives access to it. A coup's `serial` counts through all of
the table's shoes. A change is a deal, a top-up, a seed or the end of a shoe.
"""

from collections.abc import Iterator
from typing import Annotated

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet
from baccarat.game.fairness.commitment import LONGEST_PLAYER_SEED
from baccarat.game.fairness.record_format import ShoeRecord
from baccarat.game.files.bet_drafts import Name
from baccarat.game.play import playable_bets
from baccarat.game.support import PLAYABLE, require_support
from baccarat.game.table import Table, why_bet_does_not_fit
from baccarat.game.table_bets import with_bets
from baccarat.history.writer import coup_line, header_line
from baccarat.i18n import _, quoted
from baccarat.odds import analyse
from baccarat.odds.output.data import OddsData, basic_odds_data
from baccarat.odds.streaks_words import run_sentence
from baccarat.presentation.shapes import Field, TypedDict
from baccarat.roads import Roads
from baccarat.roads.boards import RoadsData, roads_data
from baccarat.web import limits
from baccarat.web.app_state import AppState, bet_named
from baccarat.web.documents import (
    DealtCoupData,
    PastCoupData,
    ShoeData,
    TableData,
    dealt_coup_data,
    past_coup_data,
    record_data,
    shoe_data,
    table_data,
)
from baccarat.web.limits import Refusal
from baccarat.web.service import mark_if_repeat
from baccarat.web.service.arguments import (
    BetText,
    ChangeId,
    Money,
    NewChangeId,
    Stakes,
    TableName,
    TableText,
)
from baccarat.web.table_store import StoredShoe

Number = Annotated[int, Field(ge=1, le=limits.LAST_NUMBER, examples=[1])]
Until = Annotated[int, Field(ge=0, le=limits.LAST_NUMBER)]
CoupsDealt = Annotated[Until | None, Field("Describe the shoe as it was after this many coups.")]
SideBets = Annotated[
    list[Name],
    Field(
        "Catalogue bets to add to the layout.",
        max_length=limits.MOST_ADDED_BETS,
        examples=[["perfect-pair"]],
    ),
]
Seed = Annotated[
    str, Field(min_length=1, max_length=LONGEST_PLAYER_SEED, examples=["my lucky words"])
]


class OpenedTableData(TableData):
    token: Annotated[str, Field("The only way to this table. It is never shown again.")]


def _side_bet(name: str, table: Table) -> Bet:
    bet = bet_named(name, table)
    # The reason names the keys of a table file, which would mean nothing to someone in the lobby.
    if why_bet_does_not_fit(table, bet):
        message = _(
            "The side bet {bet} does not fit the rules of the table {table}. "
            "Leave it out, or choose another table."
        )
        raise BaccaratError(message.format(bet=quoted(bet.title), table=quoted(table.title)), name)
    return bet


def open_table(
    app_state: AppState,
    table: TableName = None,
    bankroll: Money = "1000",
    side_bets: SideBets = [],
    own_bet: BetText | None = None,
    table_toml: TableText = None,
) -> OpenedTableData:
    """Open a table. Its first shoe has a commitment, and is shuffled when you give a seed."""
    if table_toml is None:
        offered = app_state.table(table)
    else:
        from baccarat.web.own_files import own_table_to_play  # The reason is given below.

        offered = own_table_to_play(table_toml, app_state.tables.values())
    rules = with_bets(offered, [_side_bet(name, offered) for name in side_bets])
    if own_bet is not None:
        # Imported late, because the Lab needs NumPy and the static site fetches that on demand.
        from baccarat.web.own_files import with_own_bet

        rules = with_own_bet(rules, own_bet)
    added = [bet for name, bet in rules.bets.items() if name not in offered.bets]
    require_support(rules.printed, added, PLAYABLE)
    token = app_state.store.open_table(rules, bankroll)
    return {**get_table(app_state, token), "token": token}


def get_table(app_state: AppState, token: str) -> TableData:
    """Return the rules, the balance and the current shoe."""
    with app_state.store.table(token) as stored:
        return table_data(stored)


def delete_table(app_state: AppState, token: str) -> None:
    """Delete the table and its history for good."""
    with app_state.store.table(token) as stored:
        stored.delete()


def top_up(
    app_state: AppState, token: str, number: Number, amount: Money, change_id: NewChangeId = None
) -> TableData:
    """Add play money. `number` is the table's `top_ups + 1`; a repeat adds nothing."""
    with app_state.store.table(token) as stored:
        new = stored.top_up(number, amount)
        stored.changes.record(change_id, new=new)
        return mark_if_repeat(table_data(stored), new=new)


def deal_coup(
    app_state: AppState,
    token: str,
    serial: Number,
    stakes: Stakes = {},
    change_id: NewChangeId = None,
) -> DealtCoupData:
    """Take the bets, deal and settle, all at once. Without stakes, the coup is only dealt.

    `serial` is the table's `coups + 1`. A repeat with the same stakes returns the same coup.
    """
    with app_state.store.table(token) as stored:
        coup, new = stored.deal(serial, stakes)
        stored.changes.record(change_id, new=new)
    return mark_if_repeat(dealt_coup_data(coup), new=new)


class WithdrawnChangeData(TypedDict):
    made: Annotated[bool, Field("Whether the change had already been made.")]


def withdraw_change(app_state: AppState, token: str, change_id: ChangeId) -> WithdrawnChangeData:
    """Learn what became of a change that got no response.

    If it was not made, the server will refuse it should it arrive later.
    """
    with app_state.store.table(token) as stored:
        return {"made": stored.changes.withdraw(change_id)}


def get_coup(app_state: AppState, token: str, serial: Number) -> DealtCoupData:
    """Return a past coup, with the frames to replay it."""
    with app_state.store.table(token) as stored:
        found = stored.coups(serial, serial)
    if not found:
        raise Refusal(404, "not_found", _("Coup {number} is not dealt yet.", number=serial))
    return dealt_coup_data(found[0])


class HistoryData(TypedDict):
    coups: Annotated[list[PastCoupData], Field("Newest first.")]


def list_coups(
    app_state: AppState,
    token: str,
    until: Until = limits.LAST_NUMBER,
    limit: Annotated[int, Field(ge=1, le=limits.LONGEST_PAGE)] = 20,
) -> HistoryData:
    """Return the latest coups whose serial is at most `until`."""
    with app_state.store.table(token) as stored:
        last = min(until, stored.coup_count())
        coups = stored.coups(last - limit + 1, last)
    return {"coups": [past_coup_data(coup) for coup in reversed(coups)]}


def download_history(
    app_state: AppState, token: str, until: Until = limits.LAST_NUMBER
) -> Iterator[str]:
    """Return the coups up to the serial `until`, as a history file for `baccarat audit`."""
    with app_state.store.table(token) as stored:
        table, count = stored.table, min(until, stored.coup_count())
    bets = list(playable_bets(table).values())

    def lines() -> Iterator[str]:
        yield header_line(table, bets)
        # Each page has its own transaction, so that a long download does not block other requests.
        for first in range(1, count + 1, limits.LONGEST_PAGE):
            with app_state.store.table(token) as stored:
                page = stored.coups(first, min(count, first + limits.LONGEST_PAGE - 1))
            yield "".join(coup_line(table, coup.settled, bets) for coup in page)

    return lines()


def _dealt_so_far(shoe: StoredShoe, coups: int | None) -> int:
    """Return how many of the shoe's coups the request is about: `coups`, or by default all."""
    if coups is not None and coups > shoe.coups:
        raise Refusal(404, "not_found", _("Coup {number} is not dealt yet.", number=coups))
    return shoe.coups if coups is None else coups


class ShoeWithRoadsData(ShoeData):
    roads: RoadsData
    run: Annotated[str | None, Field("How unusual the latest run is. Null if it is a short one.")]


def get_shoe(
    app_state: AppState, token: str, number: Number, coups: CoupsDealt = None
) -> ShoeWithRoadsData:
    """Return a shoe and its roads."""
    with app_state.store.table(token) as stored:
        shoe = stored.shoe(number)
        count, dealt = _dealt_so_far(shoe, coups), stored.dealt(shoe)
        data = shoe_data(stored, shoe, count)
    roads = Roads(dealt.coups[:count] if dealt else ())
    run = run_sentence((bead.winner for bead in roads.bead_plate), stored.table)
    return {**data, "roads": roads_data(roads), "run": run}


def get_shoe_odds(
    app_state: AppState, token: str, number: Number, coups: CoupsDealt = None
) -> OddsData:
    """Return the exact odds of the next coup, from the cards that have not been face up."""
    with app_state.store.table(token) as stored:
        shoe = stored.shoe(number)
        count, dealt = _dealt_so_far(shoe, coups), stored.dealt(shoe)
    bets, seen = list(playable_bets(stored.table)), dealt.seen(count) if dealt else ()
    return basic_odds_data(analyse(bets, table=stored.table, remove=seen))


def give_seed(
    app_state: AppState, token: str, number: Number, seed: Seed, change_id: NewChangeId = None
) -> ShoeData:
    """Shuffle a new shoe with your seed. Note its commitment first."""
    with app_state.store.table(token) as stored:
        new = stored.shoe(number).seed is None
        shoe = stored.give_seed(number, seed)
        stored.changes.record(change_id, new=new)
        return shoe_data(stored, shoe, shoe.coups)


def end_shoe(
    app_state: AppState, token: str, number: Number, change_id: NewChangeId = None
) -> ShoeData:
    """End a shoe before its cut card. That reveals its secret, and commits to the next shoe."""
    with app_state.store.table(token) as stored:
        new = not stored.shoe(number).ended_by
        shoe = stored.end_shoe(number)
        stored.changes.record(change_id, new=new)
        return shoe_data(stored, shoe, shoe.coups)


def download_record(app_state: AppState, token: str, number: Number) -> ShoeRecord:
    """Return the record of an ended shoe, for `baccarat verify`."""
    with app_state.store.table(token) as stored:
        shoe = stored.shoe(number)
        if not shoe.ended_by:
            message = _("The secret is revealed only when the shoe has ended.")
            raise Refusal(409, "out_of_turn", message)
        if not shoe.secret:
            message = _(
                "This shoe was exported while in play, so its secret stayed behind. End the shoe "
                "where it was dealt, and export the table again."
            )
            raise Refusal(409, "out_of_turn", message)
        return record_data(stored, shoe)
