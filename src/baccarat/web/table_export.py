"""Converts a stored table to and from the rows that an export file holds."""

import json
from dataclasses import dataclass
from decimal import Decimal
from sqlite3 import Connection
from typing import NamedTuple

from baccarat.game.money import to_cents
from baccarat.presentation.data import Json
from baccarat.storage import typed_rows
from baccarat.web import limits
from baccarat.web.table_store import StoredShoe, StoredTable
from baccarat.web.times import check_time
from baccarat.web.tokens import check_token

_FIRST_VERSION_WITH_MULTIPLIERS = 4


class CoupRow(NamedTuple):
    serial: int
    shoe: int
    number: int
    cards: str
    bets: str
    balance: str
    multipliers: str | None

    @property
    def cents_before(self) -> int:
        """Return the balance before this coup, in cents."""
        nets = (Decimal(net) for _name, _stake, _status, net, _line in json.loads(self.bets))
        return to_cents(Decimal(self.balance)) - sum(map(to_cents, nets))


class TopUpRow(NamedTuple):
    number: int
    amount: str


@dataclass(frozen=True, slots=True)
class TableRecord:
    """A table's whole history in an export. A shoe that was in play is marked as ended."""

    token: str
    rules: str
    bankroll: str
    balance: str
    last_played: str | None
    shoes: list[StoredShoe]
    coups: list[CoupRow]
    top_ups: list[TopUpRow]

    def to_dict(self) -> Json:
        return {name: getattr(self, name) for name in self.__slots__}

    def contains(self, other: "TableRecord") -> bool:
        """Return whether this table's history equals the other's, or continues it."""
        count = len(other.coups)
        return (
            (self.rules, self.bankroll) == (other.rules, other.bankroll)
            and self.coups[:count] == other.coups
            and self.top_ups[: len(other.top_ups)] == other.top_ups
            and all(
                (mine.commitment, mine.seed) == (theirs.commitment, theirs.seed)
                for mine, theirs in zip(self.shoes, other.shoes, strict=False)
                if theirs.coups
            )
            # The other's last top-ups must have come before this table's next coup.
            and (
                count == len(self.coups)
                or self.coups[count].cents_before >= to_cents(Decimal(other.balance))
            )
        )


def _as_exported(stored: StoredTable, shoe: StoredShoe) -> StoredShoe:
    """Mark a shoe in play as ended, and remove its secret, which would reveal the next cards."""
    if shoe.ended_by:
        return shoe
    dealt = stored.dealt(shoe)
    burn_card = str(dealt.burn_card) if dealt and dealt.burn_card else None
    return shoe._replace(secret="", ended_by="export", burn_card=burn_card)


def read_record(sql: Connection, stored: StoredTable, token: str) -> TableRecord:
    def rows(table: str, columns: tuple[str, ...]) -> list[tuple[object, ...]]:
        query = f"SELECT {', '.join(columns)} FROM {table} WHERE table_id = ? ORDER BY 1"
        return sql.execute(query, (stored.key,)).fetchall()

    shoes = map(StoredShoe._make, rows("shoes", StoredShoe._fields))
    return TableRecord(
        token,
        stored.rules,
        str(stored.bankroll),
        str(stored.balance),
        stored.last_played(),
        [_as_exported(stored, shoe) for shoe in shoes if shoe.ended_by or shoe.coups],
        list(map(CoupRow._make, rows("coups", CoupRow._fields))),
        list(map(TopUpRow._make, rows("top_ups", TopUpRow._fields))),
    )


def parse_record(document: Json, version: int) -> TableRecord:
    """Parse a table in an export of the given format version.

    This checks only types and formats. `table_replay.replay` checks that the history is possible.
    """
    if version == 1:
        shoes = [[*shoe, None] for shoe in document["shoes"]]
        document = document | {"last_played": None, "shoes": shoes}
    if version < _FIRST_VERSION_WITH_MULTIPLIERS:
        document = document | {"coups": [[*coup, None] for coup in document["coups"]]}
    names = "token", "rules", "bankroll", "balance", "last_played"
    [[token, rules, bankroll, balance, played]] = typed_rows(
        [[document[name] for name in names]], [str, str, str, str, str | None]
    )
    shoes = typed_rows(document["shoes"], [int, str, str, str, int, int, str, str | None])
    coups = typed_rows(document["coups"], [int, int, int, str, str, str, str | None])
    top_ups = typed_rows(document["top_ups"], [int, str])
    if max(map(len, (shoes, coups, top_ups))) > limits.LAST_NUMBER:
        raise ValueError(token)
    return TableRecord(
        check_token(token),
        rules,
        bankroll,
        balance,
        None if played is None else check_time(played),
        list(map(StoredShoe._make, shoes)),
        list(map(CoupRow._make, coups)),
        list(map(TopUpRow._make, top_ups)),
    )
