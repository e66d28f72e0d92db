"""Stores the browser's tables in tables.sqlite3, with their shoes, coups, top-ups and balances.

A client reaches its table with a secret token, of which only a hash is stored.

A shoe is first sealed: the server picks a random secret and shows a hash of it, the commitment. The
player then gives a seed, and the secret and the seed together fix the order of the cards. The
secret is revealed when the shoe ends. See docs/checkable-shoe.md.

Every change is one transaction. A request names the number of the coup, shoe or top-up that it is
for, so repeating it returns the same result and changes nothing.
"""

import json
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from sqlite3 import Connection
from typing import NamedTuple

from baccarat.game.cards import write_cards
from baccarat.game.coup import Coup
from baccarat.game.fairness.commitment import (
    DealtShoe,
    check_player_seed,
    commitment_to,
    deal_whole_shoe,
    rules_text,
    table_from_rules,
)
from baccarat.game.fairness.partial_shoe import deal_from_seen_cards
from baccarat.game.money import from_cents, parse_amount, to_cents
from baccarat.game.multipliers import parse_multipliers, write_multipliers
from baccarat.game.play import SettledCoup, accept_stakes, settle_stakes
from baccarat.game.settlement import Settlement
from baccarat.game.table import Table, coup_at
from baccarat.i18n import _
from baccarat.storage import BAD_DATA_ERRORS, Database, Folder
from baccarat.web import limits
from baccarat.web.change_log import ChangeLog
from baccarat.web.limits import Refusal
from baccarat.web.scorecard_store import scorecards_are_consistent
from baccarat.web.table_schema import MIGRATIONS
from baccarat.web.times import now
from baccarat.web.tokens import copy_token, hashed, new_token, original_token

# A card that is printed on the felt may have no suit.
_CARDS = re.compile(r"[A2-9TJQK][shdc]?( [A2-9TJQK][shdc]?){3,5}")
_MULTIPLIERS = re.compile(r"-|([A2-9TJQK][shdc]=[1-9][0-9]*( |$))+")
_SHOES = """SELECT number, secret, commitment, seed, earlier_coups, coups, ended_by, burn_card
    FROM shoes WHERE table_id = ?"""


class StoredShoe(NamedTuple):
    """A row of the `shoes` table.

    A shoe that was exported while in play is imported without its secret, and with `ended_by` set
    to "export". Only such a shoe stores its burn card, which otherwise follows from the secret.
    """

    number: int
    secret: str
    commitment: str
    seed: str | None
    earlier_coups: int  # How many coups the table dealt before this shoe.
    coups: int  # How many have been dealt from this shoe so far.
    ended_by: str | None  # "cut_card", "player" or "export", or None while it is in play.
    burn_card: str | None


@dataclass(frozen=True, slots=True)
class StoredCoup:
    serial: int  # The coup's place among all the table's coups, from 1.
    settled: SettledCoup
    balance: Decimal  # The balance after this coup.


def _add_amounts(first: Decimal, second: Decimal) -> Decimal:
    """Add two amounts in whole cents, so that Decimal's precision cannot round the sum."""
    return from_cents(to_cents(first) + to_cents(second))


def bets_text(settled: SettledCoup) -> str:
    """Return a coup's `bets` column: JSON rows of name, stake, status, net and payline index."""
    return json.dumps(
        [
            (s.name, str(s.stake), s.status, str(s.net), s.line and s.bet.lines.index(s.line))
            for s in settled.settlements
        ]
    )


def multipliers_text(coup: Coup) -> str | None:
    """Return a coup's `multipliers` column, which is null at a table without them."""
    return None if coup.multipliers is None else write_multipliers(coup.multipliers)


def _out_of_turn(message: str) -> Refusal:
    return Refusal(409, "out_of_turn", message)


class StoredTable:
    """Reads and changes one stored table. It is valid only within its transaction."""

    def __init__(self, sql: Connection, key: int, rules: str, bankroll: str, balance: str) -> None:
        self._sql, self.key, self.rules = sql, key, rules
        self.bankroll, self.balance = Decimal(bankroll), Decimal(balance)
        self.table = table_from_rules(rules)
        self.changes = ChangeLog(sql, key)

    def current_shoe(self) -> StoredShoe:
        query = f"{_SHOES} ORDER BY number DESC LIMIT 1"
        return StoredShoe(*self._sql.execute(query, (self.key,)).fetchone())

    def shoe(self, number: int) -> StoredShoe:
        row = self._sql.execute(f"{_SHOES} AND number = ?", (self.key, number)).fetchone()
        if row is None:
            raise Refusal(404, "not_found", _("This table has no shoe {number}.", number=number))
        return StoredShoe(*row)

    def dealt(self, shoe: StoredShoe) -> DealtShoe | None:
        """Return all the coups of a shoe, including future ones, or None if it has no seed yet.

        For a shoe that was imported without its secret, return only the coups that were played.
        """
        if not shoe.secret:
            query = (
                "SELECT cards FROM coups WHERE table_id = ? AND serial > ? ORDER BY serial LIMIT ?"
            )
            rows = self._sql.execute(query, (self.key, shoe.earlier_coups, shoe.coups))
            return deal_from_seen_cards(self.table, shoe.burn_card, [cards for (cards,) in rows])
        return None if shoe.seed is None else deal_whole_shoe(self.rules, shoe.secret, shoe.seed)

    def last_played(self) -> str | None:
        query = "SELECT last_played FROM tables WHERE id = ?"
        time: str | None = self._sql.execute(query, (self.key,)).fetchone()[0]
        return time

    def is_copy(self) -> bool:
        query = "SELECT copy FROM tables WHERE id = ?"
        return bool(self._sql.execute(query, (self.key,)).fetchone()[0])

    def coup_count(self) -> int:
        shoe = self.current_shoe()
        return shoe.earlier_coups + shoe.coups

    def top_up_count(self) -> int:
        query = "SELECT max(number) FROM top_ups WHERE table_id = ?"
        return self._sql.execute(query, (self.key,)).fetchone()[0] or 0

    def coups(self, first: int, last: int) -> list[StoredCoup]:
        """Return the coups whose serial numbers are from `first` to `last`, inclusive."""
        rows = self._sql.execute(
            """SELECT serial, shoe, number, cards, bets, balance, multipliers FROM coups
            WHERE table_id = ? AND serial BETWEEN ? AND ? ORDER BY serial""",
            (self.key, first, last),
        )
        found = []
        for serial, shoe, number, cards, bets, after, drawn in rows:
            coup = coup_at(self.table, cards, None if drawn is None else parse_multipliers(drawn))
            settled = SettledCoup(shoe, number, coup, self._bets(bets, coup))
            found.append(StoredCoup(serial, settled, Decimal(after)))
        return found

    def _bets(self, stored: str, coup: Coup | None = None) -> tuple[Settlement, ...]:
        """Parse the text that `bets_text` wrote."""
        settlements, layout = [], self.table.bets
        for name, stake, status, net, index in json.loads(stored):
            bet = layout[name]
            line = None if index is None else bet.lines[index]
            settlements.append(
                Settlement(name, bet, Decimal(stake), status, Decimal(net), line, coup)
            )
        return tuple(settlements)

    def seal_shoe(self, number: int, earlier_coups: int) -> None:
        """Add a shoe with a new secret. It cannot be dealt until the player gives a seed."""
        secret = secrets.token_hex(32)
        self._sql.execute(
            "INSERT INTO shoes VALUES (?, ?, ?, ?, NULL, ?, 0, NULL, NULL)",
            (self.key, number, secret, commitment_to(secret, self.rules), earlier_coups),
        )

    def _save(self, shoe: StoredShoe) -> StoredShoe:
        """Update a shoe's row. If the shoe has ended, seal the next one."""
        self._sql.execute(
            "UPDATE shoes SET seed = ?, coups = ?, ended_by = ? WHERE table_id = ? AND number = ?",
            (shoe.seed, shoe.coups, shoe.ended_by, self.key, shoe.number),
        )
        if shoe.ended_by:
            self.seal_shoe(shoe.number + 1, shoe.earlier_coups + shoe.coups)
        return shoe

    def _credit(self, amount: Decimal) -> None:
        self.balance = _add_amounts(self.balance, amount)
        change = "UPDATE tables SET balance = ?, last_played = ? WHERE id = ?"
        self._sql.execute(change, (str(self.balance), now(), self.key))

    def give_seed(self, number: int, seed: str) -> StoredShoe:
        shoe = self.shoe(number)
        if shoe.seed is None:
            return self._save(shoe._replace(seed=check_player_seed(seed)))
        if shoe.seed != seed:
            raise _out_of_turn(_("This shoe was already shuffled with another seed."))
        return shoe

    def end_shoe(self, number: int) -> StoredShoe:
        shoe = self.shoe(number)
        if shoe.seed is None:
            raise _seed_needed_refusal()
        return shoe if shoe.ended_by else self._save(shoe._replace(ended_by="player"))

    def deal(self, serial: int, stakes: Mapping[str, str]) -> tuple[StoredCoup, bool]:
        """Deal and settle coup number `serial`. Return it, and whether this call dealt it.

        If that coup was already dealt with the same stakes, return the stored one.
        """
        shoe = self.current_shoe()
        due = shoe.earlier_coups + shoe.coups + 1
        if serial < due:
            [past] = self.coups(serial, serial)
            placed = {settled.name: settled.stake for settled in past.settled.settlements}
            if placed != {name: parse_amount(stake) for name, stake in stakes.items()}:
                raise _out_of_turn(_("That coup was already dealt, with other bets."))
            return past, False
        if serial > due:
            raise _out_of_turn(_("The next one is number {number}.", number=due))
        if (dealt := self.dealt(shoe)) is None:
            raise _seed_needed_refusal()

        accepted = accept_stakes(self.table, stakes, self.balance)
        coup, number = dealt.coups[shoe.coups], shoe.coups + 1
        settled = settle_stakes(self.table, coup, accepted, shoe.number, number)
        self._credit(settled.net)
        cards, bets, drawn = write_cards(coup.cards), bets_text(settled), multipliers_text(coup)
        self._sql.execute(
            "INSERT INTO coups VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (self.key, serial, shoe.number, number, cards, bets, str(self.balance), drawn),
        )
        last = number == len(dealt.coups)
        self._save(shoe._replace(coups=number, ended_by="cut_card" if last else None))
        return StoredCoup(serial, settled, self.balance), True

    def top_up(self, number: int, given: str) -> bool:
        """Add top-up `number` to the balance. Return False if the same one was already added."""
        amount, due = parse_amount(given), self.top_up_count() + 1
        row = self.key, number, str(amount)
        same = "SELECT 1 FROM top_ups WHERE table_id = ? AND number = ? AND amount = ?"
        if number == due:
            self._sql.execute("INSERT INTO top_ups VALUES (?, ?, ?)", row)
            self._credit(amount)
        elif not self._sql.execute(same, row).fetchone():
            raise _out_of_turn(_("The next one is number {number}.", number=due))
        return number == due

    def delete(self) -> None:
        self._sql.execute("DELETE FROM tables WHERE id = ?", (self.key,))

    def is_consistent(self) -> bool:
        """Check that no coup is missing, the balance matches the history, and commitments match."""
        sql, key = self._sql, (self.key,)
        cents, coups = to_cents(self.bankroll), 0
        rows = sql.execute("SELECT cards, bets, multipliers FROM coups WHERE table_id = ?", key)
        for cards, bets, drawn in rows:
            cents += sum(to_cents(settled.net) for settled in self._bets(bets))
            drawn_fits = _MULTIPLIERS.fullmatch(drawn) if self.table.multipliers else drawn is None
            if _CARDS.fullmatch(cards) and drawn_fits:
                coups += 1
        top_ups = sql.execute("SELECT amount FROM top_ups WHERE table_id = ?", key)
        cents += sum(to_cents(Decimal(amount)) for (amount,) in top_ups)
        shoes = (StoredShoe(*row) for row in sql.execute(_SHOES, key))
        return (coups, cents) == (self.coup_count(), to_cents(self.balance)) and all(
            shoe.commitment == commitment_to(shoe.secret, self.rules)
            for shoe in shoes
            if shoe.ended_by != "export"
        )


def _seed_needed_refusal() -> Refusal:
    return Refusal(409, "seed_needed", _("The shoe is not shuffled yet. Give it your seed first."))


def _all_consistent(sql: Connection) -> bool:
    """Check the tables and scorecards. SQLite's own check would not notice a changed digit."""
    rows = sql.execute("SELECT id, rules, bankroll, balance FROM tables").fetchall()
    try:
        tables = (StoredTable(sql, *row) for row in rows)
        return all(table.is_consistent() for table in tables) and scorecards_are_consistent(sql)
    except BAD_DATA_ERRORS:
        return False


def find_table(sql: Connection, token: str) -> StoredTable | None:
    query = "SELECT id, rules, bankroll, balance FROM tables WHERE token_hash = ?"
    row = sql.execute(query, (hashed(token),)).fetchone()
    return StoredTable(sql, *row) if row else None


def family_of(sql: Connection, token: str) -> dict[str, StoredTable]:
    """Return the stored members of a table's family, the original and its copies, by token."""
    query = "SELECT copy, id, rules, bankroll, balance FROM tables WHERE family = ? ORDER BY copy"
    rows = sql.execute(query, (hashed(original_token(token)),)).fetchall()
    return {copy_token(token, copy): StoredTable(sql, *row) for copy, *row in rows}


def add_table(sql: Connection, token: str, rules: str, bankroll: str, balance: str) -> StoredTable:
    """Insert a table that has no shoe yet. Only the token's hash is stored."""
    if sql.execute("SELECT count(*) FROM tables").fetchone()[0] >= limits.MOST_TABLES:
        message = _("This data folder holds {most} tables, and no more fit. Delete one.")
        raise Refusal(409, "limit", message.format(most=limits.MOST_TABLES))
    row = rules, bankroll, balance
    original, _dot, copy = token.partition(".")
    key = sql.execute(
        "INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (hashed(token), *row, hashed(original), int(copy or 0), now()),
    )
    return StoredTable(sql, key.lastrowid or 0, *row)


class TableStore:
    """The open tables.sqlite3 of a data folder."""

    def __init__(self, data: Folder) -> None:
        database = Database(data, "tables.sqlite3", MIGRATIONS, _all_consistent)
        self.transaction, self.close = database.transaction, database.close
        self.snapshot = database.snapshot

    def open_table(self, table: Table, bankroll: str) -> str:
        """Create a table with its first shoe sealed, and return its token."""
        token, start = new_token(), str(parse_amount(bankroll))
        with self.transaction() as sql:
            add_table(sql, token, rules_text(table), start, start).seal_shoe(1, 0)
        return token

    @contextmanager
    def table(self, token: str) -> Iterator[StoredTable]:
        """Start a transaction, and yield the table that has this token."""
        with self.transaction() as sql:
            if not (stored := find_table(sql, token)):
                message = _(
                    "This table is not here. It may have been deleted. "
                    "Choose another table, or open a new one."
                )
                raise Refusal(401, "unknown_token", message)
            yield stored
