"""`ColumnLayout`, which records the role of each column of a file.

The roles are listed in `settings.ROLES`. One more is internal: "stake_on" is the stake on one
particular bet, which the user writes as bet_NAME.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from baccarat.game.bets import Bet
from baccarat.game.table import Table
from baccarat.history.cells.headings import name_key
from baccarat.history.cells.words import Codes
from baccarat.history.formats.grids import Grid
from baccarat.history.settings import ROLES, Settings, one_or_list
from baccarat.i18n import _

# Where a role came from: the user, the column's heading, or only its contents.
Basis: TypeAlias = Literal["given", "named", "inferred"]
CARD_ROLES = ("player_cards", "banker_cards", "cards")
TOTALS = ("player_total", "banker_total")
WINS = ("player_won", "banker_won", "tie_won")
PAIRS = ("player_pair", "banker_pair")
FLAGS = (*WINS, *PAIRS, "natural", "player_natural", "banker_natural")
PAYMENTS = ("net", "returned", "won")
BALANCES = ("balance", "balance_before", "running_net")


@dataclass(frozen=True, slots=True)
class Column:
    """How a column was understood. `role` is as in `--column ROLE=NAME`."""

    name: str
    role: str
    meaning: str
    sheet: str | None
    inferred: bool = False


class CardStyle(NamedTuple):
    """How a file writes its cards."""

    digits: bool = False  # Each digit of a number like 043 is a card.
    by_value: bool = False  # Tens and court cards are written alike.
    padded: bool = False  # A 0 stands where no card was dealt.
    always_six: bool = False  # The next six cards of the shoe are given, needed or not.
    omits_printed: bool = False  # The cards that are printed on the felt are not written.


class ColumnUse(NamedTuple):
    """A role, and the indices of the columns that together fill it."""

    role: str
    columns: tuple[int, ...]
    basis: Basis = "named"
    bet: Bet | None = None  # The one bet that a stake, an amount or a status is about.
    part: int | None = None  # Which half of a cell like "2-7" or "9 K (9)" is used.
    style: CardStyle = CardStyle()
    per_patron: int | None = None  # The column of patrons, if each has a balance of their own.

    @property
    def full_role(self) -> str:
        """Return the role as the user writes it, with any bet's name, like net_tie."""
        return f"{self.role.replace('stake_on', 'bet')}_{self.bet.name}" if self.bet else self.role

    @property
    def meaning(self) -> str:
        if self.role != "stake_on":
            return _(ROLES[self.role]) + (f" ({self.bet.title})" if self.bet else "")
        if self.bet:
            return _("the stake on {bet}", bet=self.bet.title)
        return _("the stake on an unknown bet")


@dataclass(slots=True, eq=False)
class ColumnLayout:
    """How a grid is to be read: the proposer's result. A column without a use is ignored."""

    grid: Grid
    table: Table  # The table under whose rules the rows are read.
    codes: Codes
    uses: Sequence[ColumnUse] = ()
    decimal_mark: str = ""
    newest_first: bool = False
    repeats: bool = False  # Whether it is usual for a coup to take several rows.
    # Columns that the user has set to be ignored, each with a role that it could have filled.
    ignored: dict[int, str] = field(default_factory=dict)

    def uses_of(self, *roles: str) -> list[ColumnUse]:
        """Return the uses that have any of these roles."""
        return [use for use in self.uses if use.role in roles]

    def columns(self, *roles: str) -> list[int]:
        """Return the indices of the columns that have any of these roles."""
        return [column for use in self.uses_of(*roles) for column in use.columns]

    def card_groups(self) -> list[list[ColumnUse]]:
        """Return each set of uses that gives a coup's cards: the hands, then any in shoe order."""
        hands = self.uses_of("player_cards") + self.uses_of("banker_cards")
        return [hands] * (len(hands) == 2) + [[use] for use in self.uses_of("cards")]

    def roles(self) -> dict[int, str]:
        """Return each column's role, as in `--column ROLE=NAME`."""
        roles = dict.fromkeys(range(len(self.grid.names)), "ignore")
        for use in reversed(self.uses):
            roles |= dict.fromkeys(use.columns, use.full_role)
        return roles

    def settings(self, *, with_unused: bool = False) -> Settings:
        """Return the settings that would read another file in the same way.

        `with_unused` marks the unused columns as ignored, so that no question is asked about them.
        """
        keys = Counter(map(name_key, self.grid.names))

        def label(column: int) -> str:
            name = self.grid.names[column]
            usable = name and keys[name_key(name)] == 1 and name.isprintable() and "," not in name
            return name if usable else str(column + 1)

        # The second half of a cell like "2-7" follows from the first, and so is left out.
        uses = [use for use in self.uses if not use.part and use.full_role != "stake_on"]
        used = {column for use in self.uses for column in use.columns}
        unused = [c for c in self.grid.filled_columns() if c not in used and with_unused]
        labels = defaultdict[str, list[str]](list)
        for use in (*uses, ColumnUse("ignore", tuple(unused))):
            labels[use.full_role] += map(label, use.columns)
        columns = {role: one_or_list(names) for role, names in labels.items() if names}
        return self.grid.settings | Settings({} if self.grid.is_list else columns, self.codes)

    def describe_columns(self) -> Iterator[tuple[int, Column]]:
        """Yield each column's index and its description for the user."""
        for column in self.grid.filled_columns():
            uses = [use for use in self.uses if column in use.columns] or [ColumnUse("ignore", ())]
            role = uses[0].full_role if uses[0].role == "stake_on" else uses[0].role
            name, meaning = self.grid.name(column), ", ".join(use.meaning for use in uses)
            role, inferred = role.replace("stake_on", "ignore"), uses[0].basis == "inferred"
            yield column, Column(name, role, meaning, self.grid.sheet, inferred)
