"""Playing at a stored table."""

from collections.abc import Iterator, Mapping, Sequence

from baccarat.game.table_bets import with_bets
from baccarat.history.writer import coup_line, header_line
from baccarat.i18n import _
from baccarat.odds import analyse
from baccarat.odds.output.data import odds_data
from baccarat.presentation.data import Json
from baccarat.roads import Roads
from baccarat.web import limits
from baccarat.web.app_state import AppState, bet_named
from baccarat.web.documents import record_data, shoe_data, stored_coup_data, table_data
from baccarat.web.limits import Refusal
from baccarat.web.service import Repeat
from baccarat.web.table_store import StoredShoe


def open_table(
    app_state: AppState,
    table: str | None = None,
    bankroll: str = "1000",
    side_bets: Sequence[str] = (),
    own_bet: str | None = None,
) -> Json:
    rules = app_state.table(table)
    rules = with_bets(rules, [bet_named(name, rules) for name in side_bets])
    if own_bet is not None:
        from baccarat.web.service.lab import with_own_bet  # The Lab needs NumPy, and Play does not.

        rules = with_own_bet(rules, own_bet)
    token = app_state.store.open_table(rules, bankroll)
    return get_table(app_state, token) | {"token": token}


def get_table(app_state: AppState, token: str) -> Json:
    with app_state.store.table(token) as stored:
        return table_data(stored)


def delete_table(app_state: AppState, token: str) -> None:
    with app_state.store.table(token) as stored:
        stored.delete()


def top_up(
    app_state: AppState, token: str, number: int, amount: str, change_id: str | None = None
) -> Json:
    with app_state.store.table(token) as stored:
        new = stored.top_up(number, amount)
        stored.changes.record(change_id, new=new)
        return table_data(stored) if new else Repeat(table_data(stored))


def deal_coup(
    app_state: AppState,
    token: str,
    serial: int,
    stakes: Mapping[str, str] | None = None,
    change_id: str | None = None,
) -> Json:
    with app_state.store.table(token) as stored:
        coup, new = stored.deal(serial, stakes or {})
        stored.changes.record(change_id, new=new)
    return stored_coup_data(coup) if new else Repeat(stored_coup_data(coup))


def withdraw_change(app_state: AppState, token: str, change_id: str) -> Json:
    with app_state.store.table(token) as stored:
        return {"made": stored.changes.withdraw(change_id)}


def get_coup(app_state: AppState, token: str, serial: int) -> Json:
    with app_state.store.table(token) as stored:
        found = stored.coups(serial, serial)
    if not found:
        raise Refusal(404, "not_found", _("Coup {number} is not dealt yet.", number=serial))
    return stored_coup_data(found[0])


def list_coups(
    app_state: AppState, token: str, until: int = limits.LAST_NUMBER, limit: int = 20
) -> Json:
    with app_state.store.table(token) as stored:
        last = min(until, stored.coup_count())
        coups = stored.coups(last - limit + 1, last)
    return {"coups": [stored_coup_data(coup, frames=False) for coup in reversed(coups)]}


def download_history(
    app_state: AppState, token: str, until: int = limits.LAST_NUMBER
) -> Iterator[str]:
    with app_state.store.table(token) as stored:
        bets, count = list(stored.table.bets.values()), min(until, stored.coup_count())

    def lines() -> Iterator[str]:
        yield header_line(bets)
        # A page at a time, so that other tables keep dealing meanwhile.
        for first in range(1, count + 1, limits.LONGEST_PAGE):
            with app_state.store.table(token) as stored:
                page = stored.coups(first, min(count, first + limits.LONGEST_PAGE - 1))
            yield "".join(coup_line(coup.settled, bets) for coup in page)

    return lines()


def _dealt_so_far(shoe: StoredShoe, coups: int | None) -> int:
    if coups is not None and coups > shoe.coups:
        raise Refusal(404, "not_found", _("Coup {number} is not dealt yet.", number=coups))
    return shoe.coups if coups is None else coups


def get_shoe(app_state: AppState, token: str, number: int, coups: int | None = None) -> Json:
    with app_state.store.table(token) as stored:
        shoe = stored.shoe(number)
        count, dealt = _dealt_so_far(shoe, coups), stored.dealt(shoe)
        data = shoe_data(stored, shoe, count)
    return data | {"roads": Roads(dealt.coups[:count] if dealt else ()).to_dict()}


def get_shoe_odds(app_state: AppState, token: str, number: int, coups: int | None = None) -> Json:
    with app_state.store.table(token) as stored:
        shoe = stored.shoe(number)
        count, dealt = _dealt_so_far(shoe, coups), stored.dealt(shoe)
    return odds_data(analyse(table=stored.table, remove=dealt.seen(count) if dealt else ()))


def give_seed(
    app_state: AppState, token: str, number: int, seed: str, change_id: str | None = None
) -> Json:
    with app_state.store.table(token) as stored:
        new = stored.shoe(number).seed is None
        shoe = stored.give_seed(number, seed)
        stored.changes.record(change_id, new=new)
        return shoe_data(stored, shoe, shoe.coups)


def end_shoe(app_state: AppState, token: str, number: int, change_id: str | None = None) -> Json:
    with app_state.store.table(token) as stored:
        new = not stored.shoe(number).ended_by
        shoe = stored.end_shoe(number)
        stored.changes.record(change_id, new=new)
        return shoe_data(stored, shoe, shoe.coups)


def download_record(app_state: AppState, token: str, number: int) -> Json:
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
