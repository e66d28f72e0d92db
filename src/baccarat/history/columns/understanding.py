"""What each column holds, from its name, its contents and what the user said."""

import re
from collections import defaultdict
from collections.abc import Sequence

from baccarat.errors import BaccaratError, unknown
from baccarat.game.drawing import Side, winner_of
from baccarat.history.cells import words as cells
from baccarat.history.cells.names import name_key, name_words, possible_roles, senses
from baccarat.history.columns.layout import PAYMENTS, ROLES, STAKE_ON, STATUS, BetNames, Layout
from baccarat.history.columns.sample import could_hold, filled, like_codes, mostly
from baccarat.history.formats.grids import Grid, Reading
from baccarat.history.formats.lists import needs_codes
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
_MAY_REPEAT = (*_ONE_A_CARD, *PAYMENTS, STATUS, "table", "ignore")
_COUP_FACTS = ("cards", "player_cards", "player_total", "winner", "results", "player_won")
_TOTALS = ("player_total", "banker_total")


class _Understanding:
    def __init__(self, grid: Grid, reading: Reading, bets: BetNames) -> None:
        self.grid, self.reading, self.bets = grid, reading, bets
        self.values = [filled(grid.values(column)) for column in range(len(grid.names))]
        self.layout = Layout()
        self.doubts: list[BaccaratError] = []

    def fits(self, role: str, column: int) -> bool:
        return could_hold(role, self.values[column], self.reading, self.bets)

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
        if roles[:1] == ["winner"] and like_codes(values) and not self.fits("winner", column):
            roles = roles[:1]
        if roles[1:2] in (["player_total"], ["banker_total"]) and "cards" in senses(name):
            digits = mostly(lambda text: len(text.strip()) == 1 or None, values)
            roles = roles if digits else roles[:1]  # Under "cards", 45 is a 4 and a 5.
        if role := next((role for role in roles if self.fits(role, column)), None):
            return role
        if roles and "cards" in senses(name) and roles[0].endswith("cards"):
            return roles[0]  # Its rows will each say what is wrong with them.
        if roles[:1] == ["winner"] and values:
            read = {value: cells.read_winner(value, self.reading.codes) for value in values}
            # A lone B may be blue, and a tie a bet's result, but "banker" is beyond doubt.
            if any(len(v.strip()) > 1 and w not in (None, Side.TIE) for v, w in read.items()):
                return "winner"
            self.doubts.append(self.not_winners(name, values))
        return None

    def not_winners(self, name: str, values: Sequence[str]) -> BaccaratError:
        if like_codes(values):
            return needs_codes(value.strip().removesuffix(".0") for value in values)
        message = _(
            "The column {name} holds words such as {value}, which are not known as results. Say "
            "what they mean, like --codes X=P,Y=B,Z=T, or if they look garbled, give --encoding.",
            name=quoted(name),
            value=quoted(next(v for v in values if not cells.read_winner(v, self.reading.codes))),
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

    def is_status(self, column: int) -> bool:
        name = self.grid.names[column]
        if STATUS not in name_words(name) or not self.bets.settled_in(name):
            return False
        return name.startswith(f"{STATUS}_") or mostly(cells.read_status, self.values[column])

    def read_names(self) -> None:
        claims: dict[str, list[int]] = defaultdict(list)
        for column in self.free():
            name = self.grid.names[column]
            meant = senses(name)
            if self.is_status(column):
                claims[STATUS].append(column)
            elif self.is_stake(column):
                self.layout.stakes[column] = self.bets.find(name)
            elif role := self.role_by_name(column):
                claims[role].append(column)
            elif "bet" in meant and "?" not in meant and self.fits("bet", column):
                claims["bet"].append(column)
            elif (
                meant & {"net", "paid", "win"}
                and self.fits("net", column)
                and self.bets.settled_in(name)
            ):
                claims["net_of_one" if "net" in meant else "paid_of_one"].append(column)
        self.join_cards(claims)
        self.choose_payment(claims)
        for role, columns in claims.items():
            if role not in self.layout.roles:
                several = role in ("table", STATUS)
                self.layout.roles[role] = columns if several else self.one_of(role, columns)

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
        whole, parts = (net, nets) if net or nets else (paid, paids)
        if whole:  # Beside it, "Banker profit" is no bet's unless that bet has a stake column.
            staked = self.layout.stakes.values()
            parts = [c for c in parts if self.bets.settled_in(self.grid.names[c]) in staked]
        columns = whole + parts
        if columns and not self.layout.roles.keys() & PAYMENTS:
            stakes = [
                *self.layout.stakes,
                *self.layout.roles.get("stake", claims.get("stake", [])[:1]),
            ]
            role = "net" if net or nets else self.payment(paid or paids, stakes)
            self.layout.roles[role] = columns

    def pair_with_bets(self) -> None:
        for role in (*PAYMENTS, STATUS):
            names = {c: self.grid.names[c] for c in self.layout.roles.get(role, [])}
            paired = {c: bet for c, name in names.items() if (bet := self.bets.settled_in(name))}
            others = [name for c, name in names.items() if c not in paired]
            if role == STATUS and others:
                message = _("{name} is not a known bet. Give its file with --bet.")
                raise BaccaratError(message.format(name=quoted(others[0])), others[0])
            # A lone "Player profit" is the person's, on whatever bet.
            lone = len(names) == 1 and not re.match(f"{role}[_ ]", min(names.values()))
            to_be_summed = role in self.reading.columns and others
            if role == STATUS or not (lone or to_be_summed):
                self.layout.of_one |= paired

    def read_date(self) -> None:
        """Only named shoes need it, as their names may start again each day."""
        if "shoe" in self.layout.roles:
            days = (c for c in self.free() if self.values[c])
            if found := [c for c in days if mostly(cells.read_day, self.values[c])]:
                self.layout.roles.setdefault("date", found[:1])

    def read_score(self) -> None:
        """Both totals in one column. The user or the winners must show whose is first."""
        roles, names = self.layout.roles, self.grid.names
        given = [role for role in _TOTALS if role in roles]
        named = [c for c in self.free() if senses(names[c]) & {"total", "result"}]
        for column in {roles[role][0] for role in given} or named:
            values = self.values[column]
            if len(given) > 1 or not (values and mostly(cells.read_score, values)):
                continue
            if first := given[0] if given else self.first_in_score(column):
                self.layout.score = _TOTALS if first == _TOTALS[0] else _TOTALS[::-1]
                roles.update({role: [column] for role in _TOTALS})
                return
            message = _(
                "The column {name} holds two totals, but whose is first? Say so with "
                "--column player_total={number} or --column banker_total={number}.",
                name=quoted(names[column]),
                number=column + 1,
            )
            self.doubts.insert(0, BaccaratError(message, _TOTALS[0]))

    def first_in_score(self, column: int) -> str | None:
        winner_at = self.layout.column("winner")
        seen = []  # Each winner, and whether it won by the first total.
        for row in self.grid.sample:
            if 0 <= winner_at < len(row) > column and (score := cells.read_score(row[column])):
                stated = cells.read_winner(row[winner_at], self.reading.codes)
                if stated and Side.TIE not in (stated, winner_of(*score)):
                    seen.append((stated, score[0] > score[1]))
        for role, side in zip(_TOTALS, (Side.PLAYER, Side.BANKER), strict=True):
            # Each hand's wins must agree, or the winner's total may be the one that is first.
            groups = [[f == (w is side) for w, f in seen if f == first] for first in (True, False)]
            if all(group and 4 * sum(group) >= 3 * len(group) for group in groups):
                return role
        return None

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
        # Beside the hands, a column named "cards" may only count them.
        beside = roles.get("cards", []) if "player_cards" in roles else []
        if (
            len(beside) == 1
            and "cards" not in self.reading.columns
            and not self.fits("cards", beside[0])
        ):
            del roles["cards"]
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
    work.read_score()
    work.read_date()
    work.drop_the_useless()
    work.pair_with_bets()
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
        if "winner" not in work.layout.roles or doubt.given in (
            "player_cards",
            "banker_cards",
            _TOTALS[0],
        ):
            reading.log.note("unchecked", str(doubt))
    return work.layout
