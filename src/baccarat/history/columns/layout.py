"""Which columns of a file have which roles, and on what grounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from baccarat.game.bets import Bet
from baccarat.history.cells.names import name_key
from baccarat.history.cells.words import Codes
from baccarat.history.formats.grids import Grid
from baccarat.history.settings import ROLES, Settings
from baccarat.i18n import _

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


class Use(NamedTuple):
    role: str
    columns: tuple[int, ...]
    basis: Basis = "named"
    bet: Bet | None = None  # The one bet that a stake, an amount or a status is about.
    part: int | None = None  # Which half of a cell like "2-7" or "9 K (9)".
    codes: Codes | None = None  # Words whose meaning the coups have shown.

    @property
    def full_role(self) -> str:
        return f"{self.role.replace('stake_on', 'bet')}_{self.bet.name}" if self.bet else self.role


@dataclass(slots=True, eq=False)
class Layout:
    grid: Grid
    codes: Codes
    uses: list[Use] = field(default_factory=list)
    decimal_mark: str = ""
    newest_first: bool = False
    repeats: bool = False  # Whether it is usual for a coup to take several rows.

    def of(self, *roles: str) -> list[Use]:
        return [use for use in self.uses if use.role in roles]

    def columns(self, *roles: str) -> list[int]:
        return [column for use in self.of(*roles) for column in use.columns]

    def card_groups(self) -> list[list[tuple[int, ...]]]:
        """The two hands' columns, and then those of the cards in shoe order."""
        hands = [use.columns for use in self.of("player_cards") + self.of("banker_cards")]
        return [hands] * (len(hands) == 2) + [[use.columns] for use in self.of("cards")]

    def label(self, column: int) -> str:
        """Its name if that means no other column, or else its number."""
        name = self.grid.names[column]
        alone = [name_key(other) for other in self.grid.names].count(name_key(name)) == 1
        return (
            name if alone and name.isprintable() and name and "," not in name else str(column + 1)
        )

    def option(self, **roles: Sequence[int]) -> Settings:
        labels = {role: list(map(self.label, columns)) for role, columns in roles.items()}
        return Settings({role: ns[0] if len(ns) == 1 else ns for role, ns in labels.items()})

    def settings(self) -> Settings:
        """What would read another file in the same way. A role's first column comes last."""
        found = Settings(codes=self.codes)
        for use in reversed(self.uses):
            if not use.part and (use.bet or use.role != "stake_on"):
                found |= self.option(**{use.full_role: use.columns}) | Settings(
                    codes=use.codes or {}
                )
        return found

    def described(self) -> Iterator[tuple[int, Column]]:
        for column, name in enumerate(self.grid.names):
            uses = [use for use in self.uses if column in use.columns]
            if uses or name or any(row[column].strip() for row in self.grid.sample):
                first = uses[0] if uses else Use("ignore", ())
                role = "ignore" if first.full_role == "stake_on" else first.full_role
                role = role if first.role == "stake_on" else first.role
                meaning = ", ".join(map(_meaning, uses or [first]))
                inferred = first.basis == "inferred"
                yield (
                    column,
                    Column(self.grid.name(column), role, meaning, self.grid.sheet, inferred),
                )


def _meaning(use: Use) -> str:
    if use.role == "stake_on":
        return (
            _("the stake on {bet}", bet=use.bet.title)
            if use.bet
            else _("the stake on an unknown bet")
        )
    return _(ROLES[use.role]) + (f" ({use.bet.title})" if use.bet else "")
