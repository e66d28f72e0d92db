"""Find the bet that a heading or a cell names, such as "Panos jakaja" or "bet_tie"."""

from collections.abc import Mapping

from baccarat.game.bets import Bet
from baccarat.game.files.bets import load_bet
from baccarat.game.files.locating import built_in
from baccarat.game.table import Table
from baccarat.history.cells.cache import BoundedCache
from baccarat.history.cells.headings import name_words, sense_of
from baccarat.roads.results import WINNER_WORDS

STAKE_ON = "bet_"


class BetNames:
    """Looks names up among the catalogue's, the table's and the user's own bets.

    `find(text)` returns the bet or None. Text from a history is never used as the path of a bet
    file.
    """

    def __init__(self, table: Table, own: Mapping[str, Bet]) -> None:
        self.table, self.find = table, BoundedCache(self._find).__getitem__
        layout = {bet.name: bet for bet in table.bets.values()} | dict(table.bets)
        named: dict[str, Bet | str] = {name: name for name in built_in("bets")}
        # A bet that the user gives takes the place of the table's own of that name.
        self._by_exact_name = {**named, **layout, **own}
        self._bets = {self._key(name): bet for name, bet in self._by_exact_name.items()}

    @staticmethod
    def _key(text: str) -> str:
        """Keep only the words that identify the bet, so "Bet on Banker" gives banker."""
        words = [(word, sense_of(word)) for word in name_words(text)]
        kept = [pair for pair in words if pair[1] not in ("bet", "amount", "side", "")]
        return "".join(s if s in ("player", "banker", "tie", "pair") else w for w, s in kept)

    def _find(self, text: str) -> Bet | None:
        found = self._by_exact_name.get(text.removeprefix(STAKE_ON))
        if found is None and (key := self._key(text)):
            found = self._bets.get(key) or self._bets.get(WINNER_WORDS.get(key, "?"))
        return load_bet(found) if found else None

    def name_of(self, bet: Bet) -> str:
        """Return the table's name for the bet, such as "banker", which works at any table."""
        return next((name for name, own in self.table.bets.items() if own == bet), bet.name)

    def settled_in(self, name: str) -> Bet | None:
        """Return the bet that a heading such as net_tie or "Banker payout" is about."""
        opening, _mark, rest = name.replace(" ", "_").partition("_")
        if opening in ("net", "status") and rest in self._by_exact_name:
            return self.find(rest)
        words = name_words(name)
        kept = [word for word in words if sense_of(word) not in ("net", "paid", "win", "status")]
        return self.find(" ".join(kept)) if kept != words else None
