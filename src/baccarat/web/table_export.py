"""A stored table as rows that another data folder can take in."""

import secrets
from sqlite3 import Connection, IntegrityError

from baccarat.game.cards import write_cards
from baccarat.game.fairness.commitment import check_player_seed
from baccarat.game.money import parse_amount, to_cents
from baccarat.presentation.data import Json
from baccarat.storage import typed_rows
from baccarat.web.store import Store, StoredTable, add_table, find_table

_COLUMNS: dict[str, dict[str, type]] = {
    "shoes": {
        "number": int,
        "secret": str,
        "commitment": str,
        "seed": str,
        "earlier_coups": int,
        "coups": int,
        "ended_by": str,
    },
    "coups": {"serial": int, "shoe": int, "number": int, "cards": str, "bets": str, "balance": str},
    "top_ups": {"number": int, "amount": str},
}


def table_out(store: Store, token: str) -> Json | None:
    """The shoe in play is ended, and the sealed one left out: its secret must stay a secret."""
    with store.transaction() as sql:
        if not (stored := find_table(sql, token)):
            return None
        if (shoe := stored.current_shoe()).seed is not None:
            stored.end_shoe(shoe.number)
        rows = {
            name: sql.execute(
                f"SELECT {', '.join(columns)} FROM {name} WHERE table_id = ? ORDER BY 1",
                (stored.key,),
            ).fetchall()
            for name, columns in _COLUMNS.items()
        }
    money = {"bankroll": str(stored.bankroll), "balance": str(stored.balance)}
    return {"token": token, "rules": stored.rules} | money | rows | {"shoes": rows["shoes"][:-1]}


def _is_whole(stored: StoredTable, document: Json) -> bool:
    """Whether its shoes follow one another, and their coups are those that their secrets deal."""
    dealt: list[list[object]] = []
    for number in range(1, len(document["shoes"]) + 1):
        shoe = stored.shoe(number)
        check_player_seed(shoe.seed)
        whole = stored.dealt(shoe)
        if not whole or not 0 <= shoe.coups <= len(whole.coups):
            return False
        if shoe.earlier_coups != len(dealt) or shoe.ended_by not in ("cut_card", "player"):
            return False
        for place, coup in enumerate(whole.coups[: shoe.coups], 1):
            dealt.append([len(dealt) + 1, number, place, write_cards(coup.cards)])
    for coup_then in stored.coups(1, len(dealt)):
        to_cents(coup_then.balance)
        for settled in coup_then.settled.settlements:
            if settled.status not in ("win", "lose", "push") or not parse_amount(settled.stake):
                return False
    return dealt == [row[:4] for row in document["coups"]] and stored.adds_up()


def table_in(sql: Connection, document: Json) -> str:
    """Its token. No table that is here is changed: one that has moved on comes in beside it."""
    [[token, rules, bankroll, balance]] = typed_rows(
        [[document[key] for key in ("token", "rules", "bankroll", "balance")]], [str] * 4
    )
    if here := find_table(sql, token):
        counts = here.coup_count(), here.top_up_count(), str(here.balance)
        if counts == (len(document["coups"]), len(document["top_ups"]), balance):
            return str(token)
    if here or not (token.isascii() and token.replace("-", "").replace("_", "").isalnum()):
        token = secrets.token_urlsafe(32)
    stored = add_table(sql, token, rules, str(parse_amount(bankroll)), balance)
    try:
        for name, columns in _COLUMNS.items():
            rows = typed_rows(document[name], list(columns.values()))
            marks = ", ?" * len(columns)
            sql.executemany(
                f"INSERT INTO {name} VALUES (?{marks})", ([stored.key, *row] for row in rows)
            )
        stored.seal_shoe(len(document["shoes"]) + 1, len(document["coups"]))
    except IntegrityError as error:
        raise ValueError(token) from error
    if not _is_whole(stored, document):
        raise ValueError(token)
    return str(token)
