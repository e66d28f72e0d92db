"""A payline's `has`: cards of the coup that are picked out, grouped and counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from baccarat.game.cards import RANK_VALUES, RANKS, SUITS, Card
from baccarat.game.conditions import Detail
from baccarat.game.drawing import Side
from baccarat.game.outcomes import Outcome

COLOURS = dict(zip(SUITS, ("black", "red", "red", "black"), strict=True))
PLACES = ("p1", "p2", "p3", "b1", "b2", "b3")
# Where cards may be taken from, with the most that can be there.
MOST_CARDS_IN = dict.fromkeys(("player", "banker", "winner", "loser", "either"), 3) | {
    "coup": 6,
    "opening": 4,
}
SAME_CHOICES = ("rank", "suit", "colour", "card")


@cache
def longest_run(ranks: frozenset[str]) -> int:
    """An ace is low or high, but no run turns the corner."""
    marks = "".join("x" if rank in ranks else " " for rank in (*RANKS, RANKS[0]))
    return max(map(len, marks.split()), default=0)


@dataclass(frozen=True, slots=True)
class Group:
    """One entry of `has`. The fields are its keys, and an empty filter lets every card pass."""

    among: str | tuple[str, ...]  # The key `in`.
    rank: tuple[str, ...] = ()
    value: tuple[int, ...] = ()
    suit: tuple[str, ...] = ()
    colour: tuple[str, ...] = ()
    same: str | None = None
    run: bool = False
    groups: tuple[int, ...] = ()  # Largest first.
    count: tuple[int, ...] | str = ()  # Empty for one or more.

    @property
    def detail(self) -> Detail:
        if self.suit or self.colour or self.same in ("suit", "colour", "card"):
            return "suits"
        return "ranks" if self.rank or self.same or self.run else "values"

    def positions(self, outcome: Outcome) -> tuple[tuple[int, ...], ...]:
        """In shoe order, from 0. It is enough that one of the choices holds."""
        player = (0, 2, 4)[: outcome.player_cards]
        banker = (1, 3, outcome.cards - 1)[: outcome.banker_cards]
        if not isinstance(self.among, str):
            dealt = dict(zip(PLACES, player, strict=False)) | dict(
                zip(PLACES[3:], banker, strict=False)
            )
            return (tuple(dealt[place] for place in self.among if place in dealt),)
        ranked = {Side.PLAYER: (player, banker), Side.BANKER: (banker, player)}
        winner, loser = ranked.get(outcome.winner, ((), ()))
        found = {"player": player, "banker": banker, "winner": winner, "loser": loser}
        found |= {"coup": player + banker, "opening": (0, 1, 2, 3)}
        return (player, banker) if self.among == "either" else (found[self.among],)

    def takes_rank(self, rank: str) -> bool:
        return rank in (self.rank or RANKS) and RANK_VALUES[rank] in (self.value or range(10))

    def pile_of(self, suit: str) -> str | None:
        """Cards can be of one group only within a pile. None is a suit that is filtered out."""
        if suit not in (self.suit or SUITS) or (self.colour and COLOURS[suit] not in self.colour):
            return None
        return {"suit": suit, "card": suit, "colour": COLOURS[suit]}.get(self.same or "", "")

    def sizes(self, ranks: Sequence[str]) -> list[int]:
        """Of the groups in one pile."""
        if self.same in ("rank", "card"):
            return list(Counter(ranks).values())
        return [longest_run(frozenset(ranks)) if self.run else len(ranks)] if ranks else []

    def accepts(self, sizes: Iterable[int], cards: int) -> bool:
        """Whether groups of these sizes, out of so many cards, will do."""
        ranked = sorted(sizes, reverse=True) + [0] * len(PLACES)
        if self.groups:
            return all(found >= wanted for found, wanted in zip(ranked, self.groups, strict=False))
        if isinstance(self.count, str):
            return ranked[0] == cards > 0
        return ranked[0] in self.count if self.count else ranked[0] > 0

    def _holds_of(self, cards: Sequence[Card]) -> bool | None:
        kept = [card for card in cards if self.takes_rank(card.rank)]
        if self.detail == "suits" and not all(card.suit for card in kept):
            # No suit can make a group larger than the ranks allow.
            sizes = range(max(self.sizes([card.rank for card in kept])) + 1)
            may = any(self.accepts([size] * len(kept), len(cards)) for size in sizes)
            return None if may else False
        piles = defaultdict(list)
        for card in kept:
            if (pile := self.pile_of(card.suit or SUITS[0])) is not None:
                piles[pile].append(card.rank)
        return self.accepts((n for ranks in piles.values() for n in self.sizes(ranks)), len(cards))

    def holds(self, cards: Sequence[Card], outcome: Outcome) -> bool | None:
        """None if it may turn on a suit that is not known."""
        found = [self._holds_of([cards[at] for at in one]) for one in self.positions(outcome)]
        return any(found) or (None if None in found else False)
