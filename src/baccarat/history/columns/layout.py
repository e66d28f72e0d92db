"""The roles that a column can have, and which columns of a file have them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from baccarat.errors import unknown
from baccarat.game.bets import Bet
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in
from baccarat.game.table import Table
from baccarat.history.cells.names import name_words, sense_of
from baccarat.history.formats.grids import Grid
from baccarat.i18n import N_, _, quoted
from baccarat.roads.results import WINNER_WORDS

ROLES = {
    "table": N_("which table or session"),
    "date": N_("which day"),
    "shoe": N_("which shoe"),
    "new_shoe": N_("marks a new shoe"),
    "coup": N_("the coup's number"),
    "player_cards": N_("Player's cards"),
    "banker_cards": N_("Banker's cards"),
    "cards": N_("cards in shoe order"),
    "player_total": N_("Player's total"),
    "banker_total": N_("Banker's total"),
    "winner": N_("the winner"),
    "results": N_("a whole shoe's results"),
    "player_won": N_("marks a win for Player"),
    "banker_won": N_("marks a win for Banker"),
    "tie_won": N_("marks a tie"),
    "player_pair": N_("marks a Player pair"),
    "banker_pair": N_("marks a Banker pair"),
    "natural": N_("marks a natural"),
    "bet": N_("which bet was placed"),
    "stake": N_("the stake"),
    "net": N_("the net win or loss"),
    "returned": N_("what was paid back, with the stake"),
    "won": N_("what was won, without the stake"),
    "status": N_("whether a bet won, pushed or lost"),
    "ignore": N_("not used"),
}
STAKE_ON = "bet_"
STATUS = "status"
PAYMENTS = ("net", "returned", "won")


@dataclass(frozen=True, slots=True)
class Column:
    """How a column was understood. `role` is as in `--column ROLE=NAME`."""

    name: str
    role: str
    meaning: str
    sheet: str | None


class BetNames:
    """Finds a bet from a file's words for it. A name in a file never opens another file."""

    def __init__(self, table: Table, own: Mapping[str, Bet]) -> None:
        self._bets: dict[str, Bet | str] = {}
        layout = {bet.name: bet for bet in table.bets.values()} | dict(table.bets)
        named: dict[str, Bet | str] = {name: name for name in built_in("bets")}
        self._exact = {**named, **own, **layout}
        for name, bet in self._exact.items():
            self._bets[self._key(name)] = bet

    @staticmethod
    def _key(text: str) -> str:
        words = [(word, sense_of(word)) for word in name_words(text)]
        kept = [
            (word, sense) for word, sense in words if sense not in ("bet", "amount", "side", "")
        ]
        return "".join(s if s in ("player", "banker", "tie", "pair") else w for w, s in kept)

    def find(self, text: str) -> Bet | None:
        found = self._exact.get(text.removeprefix(STAKE_ON))
        if found is None and (key := self._key(text)):
            found = self._bets.get(key) or self._bets.get(WINNER_WORDS.get(key, "?"))
        return load_bet(found) if found else None

    def settled_in(self, name: str) -> Bet | None:
        """The bet that a column such as net_tie or "Banker payout" is about."""
        opening, _mark, rest = name.replace(" ", "_").partition("_")
        if opening in ("net", STATUS) and rest in self._exact:
            return self.find(rest)
        words = (w for w in name_words(name) if sense_of(w) not in ("net", "paid", "win"))
        return self.find(" ".join(word for word in words if word != STATUS))


@dataclass(slots=True)
class Layout:
    roles: dict[str, list[int]] = field(default_factory=dict)
    stakes: dict[int, Bet | None] = field(default_factory=dict)  # None for an unknown bet.
    of_one: dict[int, Bet] = field(default_factory=dict)  # Payments and statuses of a single bet.
    score: tuple[str, ...] = ()  # The roles of two totals that share a column, in their order.

    def column(self, role: str) -> int:
        """-1 if there is none: the reader puts an empty cell at the end of each row."""
        return self.roles.get(role, [-1])[0]


def read_roles(columns: Mapping[str, str] | None) -> dict[str, str]:
    """The user's `--column` choices, with the roles checked."""
    chosen = {}
    for given, name in (columns or {}).items():
        role = str(given).strip()
        if not role.startswith(STAKE_ON):
            role = re.sub("[ -]", "_", role.lower())
        if role not in (*ROLES, "player", "banker") and not role.startswith(STAKE_ON):
            opening = _("{name} is not a role for a column.", name=quoted(given))
            raise unknown(opening, given, [*ROLES, f"{STAKE_ON}NAME"])
        chosen[role] = str(name)
    return chosen


def describe(grid: Grid, layout: Layout) -> list[Column]:
    said = {c: (role, _(ROLES[role])) for role, columns in layout.roles.items() for c in columns}
    for column, one in layout.of_one.items():
        said[column] = said[column][0], f"{said[column][1]} ({one.title})"
    if layout.score:
        both = ", ".join(_(ROLES[role]) for role in layout.score)
        said[layout.column(layout.score[0])] = layout.score[0], both
    for column, bet in layout.stakes.items():
        said[column] = (
            (STAKE_ON + bet.name, _("the stake on {bet}", bet=bet.title))
            if bet
            else ("ignore", _("the stake on an unknown bet"))
        )
    return [
        Column(name or str(c + 1), *said.get(c, ("ignore", _(ROLES["ignore"]))), grid.sheet)
        for c, name in enumerate(grid.names)
        if name or c in said
    ]
