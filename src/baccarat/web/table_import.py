"""Merges the tables of an export into a data folder, without storing any history twice.

A family is a table together with the copies that imports have made of it. An imported table is
compared with each member of its family. If a member already has its whole history, nothing changes.
If it continues a member's history, that member is updated. Otherwise it is added.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from sqlite3 import Connection
from typing import Literal, NamedTuple

from baccarat.web.table_export import TableRecord, read_record
from baccarat.web.table_replay import with_secret
from baccarat.web.table_store import StoredShoe, StoredTable, add_table, family_of
from baccarat.web.tokens import copy_token, original_token

Outcome = Literal["added", "continued", "copied", "already_here"]


class ImportedTable(NamedTuple):
    token: str
    outcome: Outcome
    first_new_shoe: int | None = None


class _Family:
    """The stored members of one family, while an import adds to them."""

    def __init__(self, sql: Connection, token: str) -> None:
        self._sql, self._tables = sql, family_of(sql, token)
        self._records = {key: read_record(sql, table, key) for key, table in self._tables.items()}
        self._was_here = bool(self._tables)
        # The secrets of the shoes that have ended, by their commitments.
        self._secrets: dict[str, str] = {}
        for record in self._records.values():
            self._note_secrets(record.shoes)

    def _note_secrets(self, shoes: Sequence[StoredShoe]) -> None:
        self._secrets |= {shoe.commitment: shoe.secret for shoe in shoes if shoe.secret}

    def _save_shoes(self, stored: StoredTable, shoes: Sequence[StoredShoe]) -> None:
        query = "INSERT OR REPLACE INTO shoes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._sql.executemany(query, ((stored.key, *shoe) for shoe in shoes))

    def _write(self, stored: StoredTable, record: TableRecord) -> None:
        """Bring a stored table up to `record`, and add a shoe with a new secret to play on with."""
        self._sql.execute("DELETE FROM shoes WHERE table_id = ?", (stored.key,))
        self._save_shoes(stored, record.shoes)
        stored.seal_shoe(len(record.shoes) + 1, len(record.coups))
        self._sql.executemany(
            "INSERT OR IGNORE INTO coups VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            ((stored.key, *coup) for coup in record.coups),
        )
        self._sql.executemany(
            "INSERT OR IGNORE INTO top_ups VALUES (?, ?, ?)",
            ((stored.key, *top_up) for top_up in record.top_ups),
        )
        self._sql.execute(
            "UPDATE tables SET balance = ?, last_played = ? WHERE id = ?",
            (record.balance, record.last_played, stored.key),
        )
        self._tables[record.token], self._records[record.token] = stored, record

    def _continue(self, earlier: TableRecord, record: TableRecord) -> ImportedTable:
        stored = self._tables[earlier.token]
        # The update ends the shoe in play here, so its secret can now be revealed.
        self._note_secrets([stored.current_shoe()])
        self._write(stored, replace(record, token=earlier.token))
        last_shoe = earlier.coups[-1].shoe if earlier.coups else 0
        return ImportedTable(earlier.token, "continued", last_shoe + 1)

    def _add(self, record: TableRecord) -> ImportedTable:
        token, numbers = record.token, count(1)
        while token in self._tables:
            token = copy_token(record.token, next(numbers))
        stored = add_table(self._sql, token, record.rules, record.bankroll, record.balance)
        self._write(stored, replace(record, token=token))
        return ImportedTable(token, "copied" if self._was_here else "added")

    def merge(self, record: TableRecord) -> ImportedTable:
        self._note_secrets(record.shoes)
        # Try the member with the same token first.
        members = sorted(self._records.values(), key=lambda member: member.token != record.token)
        if later := next((member for member in members if member.contains(record)), None):
            return ImportedTable(later.token, "already_here")
        if earlier := next(filter(record.contains, members), None):
            return self._continue(earlier, record)
        return self._add(record)

    def fill_in_secrets(self) -> None:
        """Give shoes that were exported while in play their secrets, if those are now known."""
        for token, stored in self._tables.items():
            record, in_play = self._records[token], stored.current_shoe().number
            known = [
                with_secret(record, shoe, self._secrets[shoe.commitment])
                for shoe in record.shoes
                if not shoe.secret and shoe.commitment in self._secrets and shoe.number != in_play
            ]
            self._save_shoes(stored, known)


def import_tables(sql: Connection, records: Sequence[TableRecord]) -> list[ImportedTable]:
    """Merge the records, which must have passed `replay`. Return their outcomes in order."""
    indexes_by_family: defaultdict[str, list[int]] = defaultdict(list)
    imported: dict[int, ImportedTable] = {}
    for index, record in enumerate(records):
        indexes_by_family[original_token(record.token)].append(index)
    for token, indexes in indexes_by_family.items():
        family = _Family(sql, token)
        imported |= {index: family.merge(records[index]) for index in indexes}
        family.fill_in_secrets()
    return [imported[index] for index in range(len(records))]
