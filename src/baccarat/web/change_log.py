"""Records the ids that clients give to their changes to a table, such as a deal or a top-up.

A client that gets no response sends its request again. Two windows can also ask for the same coup
with the same stakes, and only the id tells such a request from a retry. A change without an id is
not recorded.
"""

from sqlite3 import Connection

from baccarat.i18n import _
from baccarat.web.limits import Refusal


class ChangeLog:
    """The change ids of one table. Use it inside the transaction that makes the change."""

    def __init__(self, sql: Connection, table_id: int) -> None:
        self._sql, self._table_id = sql, table_id

    def _was_made(self, change_id: str) -> bool | None:
        """Return True if the change was made, False if it was withdrawn, and None for a new id."""
        query = "SELECT made FROM changes WHERE table_id = ? AND id = ?"
        row = self._sql.execute(query, (self._table_id, change_id)).fetchone()
        return bool(row[0]) if row else None

    def _add(self, change_id: str, *, made: bool) -> None:
        self._sql.execute("INSERT INTO changes VALUES (?, ?, ?)", (self._table_id, change_id, made))

    def record(self, change_id: str | None, *, new: bool) -> None:
        """Record a change's id, or raise if the request conflicts with an earlier one.

        Call this after making the change. `new` is false if the change had already been made, which
        is accepted only as a retry with the same id. Raising rolls back the transaction and the
        change.
        """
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
        """Return whether the change was made. If it was not, refuse it should it arrive later."""
        if (made := self._was_made(change_id)) is None:
            self._add(change_id, made=False)
        return bool(made)
