"""The ids that clients give their changes to a table, and what became of each.

Two windows can ask for the same coup with the same stakes, so only an id tells a client's repeat
from another client's request. A change without an id is not recorded.
"""

from sqlite3 import Connection

from baccarat.i18n import _
from baccarat.web.limits import Refusal


class ChangeLog:
    """One table's, inside the transaction that makes the change."""

    def __init__(self, sql: Connection, table_id: int) -> None:
        self._sql, self._table_id = sql, table_id

    def _was_made(self, change_id: str) -> bool | None:
        """None for an id that has not been seen."""
        query = "SELECT made FROM changes WHERE table_id = ? AND id = ?"
        row = self._sql.execute(query, (self._table_id, change_id)).fetchone()
        return bool(row[0]) if row else None

    def _add(self, change_id: str, *, made: bool) -> None:
        self._sql.execute("INSERT INTO changes VALUES (?, ?, ?)", (self._table_id, change_id, made))

    def record(self, change_id: str | None, *, new: bool) -> None:
        """Call after the change. A refusal rolls the transaction back, and the change with it."""
        if change_id is None:
            return
        made = self._was_made(change_id)
        if made is None and new:
            self._add(change_id, made=True)
        elif made is None:
            raise Refusal(409, "out_of_turn", _("Another request has already made this change."))
        elif new or not made:
            raise Refusal(409, "id_used", _("This id is withdrawn, or is another change's."))

    def withdraw(self, change_id: str) -> bool:
        """Whether the change was made. If not, it is refused should it still arrive."""
        if (made := self._was_made(change_id)) is None:
            self._add(change_id, made=False)
        return bool(made)
