"""What each column holds, from its name, its contents and what the user said."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from baccarat.errors import BaccaratError, unknown
from baccarat.history import cells
from baccarat.history.grids import Grid, Reading
from baccarat.history.layout import PAYMENTS, ROLES, STAKE_ON, BetNames, Layout
from baccarat.history.lists import needs_codes, split_results
from baccarat.history.vocabulary import name_key, name_words, possible_roles, sense_of, senses
from baccarat.i18n import _, all_of, quoted

_ONE_A_CARD = {
    "player_cards": [f"player_{n}" for n in "123"],
    "banker_cards": [f"banker_{n}" for n in "123"],
    "cards": [f"card_{n}" for n in "123456"],
}
_ABOUT_BETS = {
    "time",
    "timestamp",
    "date",
    "limit",
    "max",
    "min",
    "odds",
    "unit",
    "balance",
    "level",
}
_MAY_REPEAT = (*_ONE_A_CARD, *PAYMENTS, "table", "ignore")
_COUP_FACTS = ("cards", "player_cards", "player_total", "winner", "results", "player_won")


def _filled(values: Iterable[str]) -> list[str]:
    return [value for value in values if not cells.is_blank(value)]


def _mostly(read: Callable[[str], object], values: Sequence[str], share: float = 0.5) -> bool:
    """True also of no values at all: a column that starts empty goes by its name."""
    readable = {value for value in set(values) if read(value) is not None}
    return sum(value in readable for value in values) >= share * len(values)


def _hand(text: str, least: int = 2) -> object:
    held = cells.read_cards(text)
    return held if held and len(held) >= least and cells.read_whole(text) is None else None


def _total(text: str) -> object:
    number = cells.read_whole(text)
    return number if number is not None and number < 40 else None


def _like_codes(values: Sequence[str]) -> bool:
    return len(set(values)) <= 6 and all(re.fullmatch(r"\s*-?\d(\.0)?\s*", v) for v in values)


def _results(text: str, reading: Reading) -> object:
    entries = split_results(cells.tidy(text[:100]), reading.codes)[:5]
    known = all(cells.read_winner(entry, reading.codes) for entry in entries)
    return entries if known and len(entries) > 1 else None


def _fits(role: str, values: Sequence[str], reading: Reading, bets: BetNames) -> bool:
    if role in ("player_cards", "banker_cards", "cards"):
        return _mostly(partial(_hand, least=4 if role == "cards" else 2), values, 0.25)
    if role[-1].isdigit():
        return _mostly(partial(cells.read_cards, single=True), values)
    if role.endswith("_total"):
        return _mostly(_total, values)
    if role.endswith(("_won", "_pair")) or role == "new_shoe":
        return bool(values) and _mostly(cells.read_flag, values, 0.95)
    if role == "winner":
        return _mostly(partial(cells.read_winner, codes=reading.codes), values)
    if role == "results":
        return _mostly(partial(_results, reading=reading), values)
    if role == "bet":
        return not _mostly(cells.read_amount, values) and _mostly(bets.find, values, 0.1)
    if role in ("stake", "paid", "net"):
        return _mostly(cells.read_amount, values)
    return True


class _Understanding:
    def __init__(self, grid: Grid, reading: Reading, bets: BetNames) -> None:
        self.grid, self.reading, self.bets = grid, reading, bets
        self.values = [_filled(grid.values(column)) for column in range(len(grid.names))]
        self.layout = Layout()
        self.doubts: list[BaccaratError] = []

    def fits(self, role: str, column: int) -> bool:
        return _fits(role, self.values[column], self.reading, self.bets)

    def free(self) -> list[int]:
        taken = {c for columns in self.layout.roles.values() for c in columns}
        return [c for c in range(len(self.values)) if c not in taken | self.layout.stakes.keys()]

    def named(self, text: str) -> list[int]:
        """The column of this name or number, or those of a list with commas."""
        names = self.grid.names
        found = [c for c, name in enumerate(names) if name == text] or [
            c for c, name in enumerate(names) if name_key(name) == name_key(text)
        ]
        if found:
            return found[:1]
        if "," in text:
            return [column for part in text.split(",") for column in self.named(part.strip())]
        if 0 < (position := cells.read_whole(text) or 0) <= len(names):
            return [position - 1]
        raise unknown(_("There is no column {name}.", name=quoted(text)), text, names[:30] or "–")

    def take_the_users_word(self) -> None:
        for role, text in self.reading.columns.items():
            columns = self.named(text)
            if role in ("player", "banker"):
                holds_cards = len(columns) > 1 or self.fits(f"{role}_cards", columns[0])
                role += "_cards" if holds_cards else "_total"
            if len(columns) > 1 and role not in _MAY_REPEAT:
                raise BaccaratError(_("The role {role} takes one column.", role=quoted(role)), text)
            if not role.startswith(STAKE_ON):
                self.layout.roles[role] = columns
            elif bet := self.bets.find(role):
                self.layout.stakes[columns[0]] = bet
            else:
                message = _("{name} is not a known bet. Give its file with --bet.")
                raise BaccaratError(message.format(name=quoted(role[len(STAKE_ON) :])), role)

    def role_by_name(self, column: int) -> str | None:
        name = self.grid.names[column]
        roles, values = possible_roles(name), self.values[column]
        if roles[2:] in (["player_won"], ["banker_won"]):  # Ticks under a bare "Player".
            marks = len(values) > 3 or any(cells.read_whole(value) is None for value in values)
            if marks and self.fits(roles[2], column):
                return roles[2]
        if roles[:1] == ["winner"] and _like_codes(values) and not self.fits("winner", column):
            roles = roles[:1]
        if roles[1:2] in (["player_total"], ["banker_total"]) and "cards" in senses(name):
            digits = _mostly(lambda text: len(text.strip()) == 1 or None, values)
            roles = roles if digits else roles[:1]  # Under "cards", 45 is a 4 and a 5.
        if role := next((role for role in roles if self.fits(role, column)), None):
            return role
        if roles and "cards" in senses(name) and roles[0].endswith("cards"):
            return roles[0]  # Its rows will each say what is wrong with them.
        if roles[:1] == ["winner"] and values:
            self.doubts.append(self.not_winners(name, values))
        return None

    def not_winners(self, name: str, values: Sequence[str]) -> BaccaratError:
        if _like_codes(values):
            return needs_codes(value.strip().removesuffix(".0") for value in values)
        message = _(
            "The column {name} holds words such as {value}, which are not known as results. Say "
            "what they mean, like --codes X=P,Y=B,Z=T, or if they look garbled, give --encoding.",
            name=quoted(name),
            value=quoted(values[0]),
        )
        return BaccaratError(message, name)

    def is_stake(self, column: int) -> bool:
        name = self.grid.names[column]
        meant = senses(name)
        if "bet" not in meant or not self.fits("stake", column):
            return False
        if self.bets.find(name):
            return True
        # An unknown bet still counts, or its wins would look like wrong payouts.
        about_bets = _ABOUT_BETS.intersection(name_words(name)) or meant <= {"bet", "id", "number"}
        named = "?" in meant or (name.startswith(STAKE_ON) and not possible_roles(name))
        return named and not about_bets

    def read_names(self) -> None:
        claims: dict[str, list[int]] = defaultdict(list)
        for column in self.free():
            name = self.grid.names[column]
            meant = senses(name)
            if self.is_stake(column):
                self.layout.stakes[column] = self.bets.find(name)
            elif role := self.role_by_name(column):
                claims[role].append(column)
            elif "bet" in meant and "?" not in meant and self.fits("bet", column):
                claims["bet"].append(column)
            elif meant & {"net", "paid", "win"} and self.fits("net", column):
                words = (w for w in name_words(name) if sense_of(w) not in ("net", "paid", "win"))
                if self.bets.find(" ".join(words)):
                    claims["net_of_one" if "net" in meant else "paid_of_one"].append(column)
        self.join_cards(claims)
        self.choose_payment(claims)
        for role, columns in claims.items():
            if role not in self.layout.roles:
                self.layout.roles[role] = columns if role == "table" else self.one_of(role, columns)

    def join_cards(self, claims: dict[str, list[int]]) -> None:
        for role, parts in _ONE_A_CARD.items():
            single = [self.one_of(part, claims.pop(part))[0] for part in parts if part in claims]
            whole = [c for c in claims.get(role, []) if self.values[c] or len(single) < 2]
            if role in self.layout.roles:
                continue
            if not whole and len(single) > 1:
                self.layout.roles[role] = single
            elif len(whole) == len(single) == 1:  # Two cards together, and the third apart.
                sizes = (len(cells.read_cards(value) or ()) for value in self.values[whole[0]])
                if max(sizes, default=0) == 2:
                    self.layout.roles[role] = whole + single

    def choose_payment(self, claims: dict[str, list[int]]) -> None:
        net, paid = claims.pop("net", [])[:1], claims.pop("paid", [])[:1]
        nets, paids = claims.pop("net_of_one", []), claims.pop("paid_of_one", [])
        columns = net or nets or paid or paids
        if columns and not self.layout.roles.keys() & PAYMENTS:
            stakes = [
                *self.layout.stakes,
                *self.layout.roles.get("stake", claims.get("stake", [])[:1]),
            ]
            self.layout.roles["net" if net or nets else self.payment(columns, stakes)] = columns

    def payment(self, columns: list[int], stakes: list[int]) -> str:
        """A "payout" may be any of three things. Only a net is ever below zero."""

        def amount(row: list[str], among: list[int]) -> int:
            return sum(cells.read_amount(row[c]) or 0 for c in among if c < len(row))

        rows = [(amount(row, columns), amount(row, stakes)) for row in self.grid.sample]
        if any(paid < 0 for paid, _staked in rows):
            return "net"
        with_stake = [2 * paid > 3 * staked for paid, staked in rows if paid]
        return "returned" if 2 * sum(with_stake) > len(with_stake) else "won"

    def one_of(self, role: str, columns: list[int]) -> list[int]:
        def rank(column: int) -> tuple[bool, ...]:
            name = self.grid.names[column]
            meant = senses(name)
            return (
                not self.values[column],
                "id" in meant and role == "coup",
                not meant & {"winner", "coup", "cards", "hand", "bet"} or "_total" in role,
                "total" in meant and "_total" not in role,
            )

        best = min(map(rank, columns))
        equals = [column for column in columns if rank(column) == best]
        differ = any(self.values[column] != self.values[equals[0]] for column in equals)
        if differ and role in ROLES and role.endswith(("cards", "total", "winner")):
            message = _(
                "The columns {names} could each be {meaning}. Choose one with "
                "--column {role}=NAME.",
                names=all_of(quoted(self.grid.names[column]) for column in equals[:5]),
                meaning=_(ROLES[role]),
                role=role,
            )
            raise BaccaratError(message, role)
        return equals[:1]

    def read_contents(self) -> None:
        """Winners and shoe order can be told without a name. Whose hand is whose cannot."""
        roles, names = self.layout.roles, self.grid.names
        unnamed = [c for c in self.free() if self.values[c] and "bet" not in senses(names[c])]
        for role in ("winner", "cards"):
            needed = not roles.keys() & {role, "results", "player_won", "player_cards"}
            if (needed or (role == "winner" and not self.grid.named and role not in roles)) and (
                found := [column for column in unnamed if self.fits(role, column)]
            ):
                roles[role] = self.one_of(role, found)
        hands = [c for c in self.free() if self.values[c] and self.fits("player_cards", c)]
        if len(hands) > 1 and not roles.keys() & {"player_cards", "banker_cards", "cards"}:
            message = _(
                "The columns {names} hold cards, but whose? Say so, like "
                "--column player_cards={first} --column banker_cards={second}.",
                names=all_of(quoted(self.grid.names[column]) for column in hands[:5]),
                first=hands[0] + 1,
                second=hands[1] + 1,
            )
            raise BaccaratError(message, hands)

    def drop_the_useless(self) -> None:
        roles = self.layout.roles
        for role, other in (("player_cards", "banker_cards"), ("banker_cards", "player_cards")):
            if role in roles and other not in roles:
                message = _(
                    "No column was found for {meaning}. Name it with --column {role}=NAME.",
                    meaning=_(ROLES[other]),
                    role=other,
                )
                self.doubts.insert(0, BaccaratError(message, other))
                del roles[role]
        if "player_cards" in roles:
            roles.pop("cards", None)
        if "winner" in roles or not {"player_won", "banker_won"} <= roles.keys():
            for role in ("player_won", "banker_won", "tie_won"):
                roles.pop(role, None)
        if self.layout.stakes and "bet" not in roles:
            roles.pop("stake", None)


def understand(grid: Grid, reading: Reading, bets: BetNames) -> Layout:
    work = _Understanding(grid, reading, bets)
    work.take_the_users_word()
    work.read_names()
    work.read_contents()
    work.drop_the_useless()
    if not work.layout.roles.keys() & _COUP_FACTS:
        headless = "" if grid.named else _("No header row was recognised.") + " "
        message = headless + _(
            "No column of cards, totals or winners was found among {names}. Name them, like "
            "--column player_cards=NAME --column banker_cards=NAME or --column winner=NAME. "
            "If the names look garbled, give --encoding.",
            names=all_of(map(quoted, grid.names[:12] or "–")),
        )
        raise work.doubts[0] if work.doubts else BaccaratError(message, grid.names)
    for doubt in work.doubts:
        if "winner" not in work.layout.roles or doubt.given in ("player_cards", "banker_cards"):
            reading.log.note("unchecked", str(doubt))
    return work.layout
