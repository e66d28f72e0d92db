"""The state that all requests share: the databases, the trainers, and the tables on offer."""

from contextlib import ExitStack, closing
from functools import cached_property, lru_cache
from threading import Lock

from baccarat.errors import unknown
from baccarat.game.bets import Bet
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in, unknown_bet
from baccarat.game.files.tables import load_table
from baccarat.game.table import Table
from baccarat.i18n import _, quoted
from baccarat.storage import Folder
from baccarat.training import Trainer
from baccarat.training.progress import ProgressStore
from baccarat.web.table_store import TableStore


class AppState:
    """The open databases of one data folder, and the table rules that a request can choose from.

    Look up a table's name from a request with `table`. Never pass it to `load_table`, which would
    accept a file path too.

    With `lazy`, each database is opened when it is first used, so a damaged one breaks only the
    features that need it. Lazy opening is not thread-safe.
    """

    def __init__(self, data: Folder, default: Table, *, lazy: bool = False) -> None:
        self.tables = {default.name: default}
        for name in sorted(built_in("tables"), key=lambda name: name != "standard"):
            self.tables.setdefault(name, load_table(name))
        self._data, self._exit_stack = data, ExitStack()
        self.close = self._exit_stack.close
        # A trainer remembers its last question, to avoid repeating it. So cache one for each
        # learner.
        self._trainer = lru_cache(256)(lambda table, name: self.trainers[table].as_learner(name))
        self.training_lock = Lock()
        self.audit_lock = Lock()
        try:
            for part in () if lazy else ("store", "progress", "trainers"):
                getattr(self, part)
        except BaseException:
            self.close()
            raise

    @cached_property
    def store(self) -> TableStore:
        return self._exit_stack.enter_context(closing(TableStore(self._data)))

    @cached_property
    def progress(self) -> ProgressStore:
        return self._exit_stack.enter_context(closing(ProgressStore(self._data)))

    @cached_property
    def trainers(self) -> dict[str, Trainer]:
        return {
            name: self._exit_stack.enter_context(Trainer(table, data=self._data))
            for name, table in self.tables.items()
        }

    def table(self, name: str | None) -> Table:
        """Return the rules of the named table, or of the default table for None."""
        if name is None:
            return next(iter(self.tables.values()))
        if name not in self.tables:
            raise unknown(_("Unknown table {name}.", name=quoted(name)), name, self.tables)
        return self.tables[name]

    def trainer(self, table: str | None, learner: str = "") -> Trainer:
        return self._trainer(self.table(table).name, learner)


def bet_named(name: str, table: Table) -> Bet:
    """Return a bet of `table`, or a built-in one. Unlike `load_bet`, never read a user's file."""
    if name in table.bets:
        return table.bets[name]
    if name not in built_in("bets"):
        raise unknown_bet(name, table.bets)
    return load_bet(name)
