"""The entries of a payline's `has`, which ask about any of the cards in a coup.

An entry such as "Banker has three sevens of one suit" is tested in these steps:

- Take the cards that `in` names.
- Keep those that pass the filters on rank, value, suit and colour.
- Sort them into *piles*: one for each suit or colour if `same` asks for that, or else just one.
- Find the *groups* in each pile: cards of one rank, the longest sequence, or the whole pile.
- Compare the sizes of the groups with `count` or `groups`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from baccarat.game.cards import RANK_VALUES, RANKS, SUITS, Card
from baccarat.game.conditions import Detail
from baccarat.game.drawing import Side
from baccarat.game.outcomes import Outcome

COLOURS = dict(zip(SUITS, ("black", "red", "red", "black"), strict=True))
# Single cards that `in` can name: "p1" is Player's first card, and "b3" is Banker's third.
PLACES = ("p1", "p2", "p3", "b1", "b2", "b3")
# The words that `in` takes, each with the largest number of cards that it can refer to.
MOST_CARDS_IN = dict.fromkeys(("player", "banker", "winner", "loser", "either"), 3) | {
    "coup": 6,
    "opening": 4,
}
# A value of `in`: one of those words, or some places.
Among: TypeAlias = str | tuple[str, ...]
SAME_CHOICES = ("rank", "suit", "colour", "card")


@cache
def longest_run(ranks: frozenset[str]) -> int:
    """Return the length of the longest sequence of ranks.

    An ace can be low (A-2-3) or high (Q-K-A), but not in the middle (K-A-2).
    """
    marks = "".join("x" if rank in ranks else " " for rank in (*RANKS, RANKS[0]))
    return max(map(len, marks.split()), default=0)


def most_cards_in(among: Among) -> int:
    return MOST_CARDS_IN[among] if isinstance(among, str) else len(among)


def positions_of(among: Among, outcome: Outcome) -> tuple[tuple[int, ...], ...]:
    """Return the sets of cards that `among` names, as indexes into the coup's cards in shoe order.

    There is one set, except that "either" gives one for each hand.
    """
    player = (0, 2, 4)[: outcome.player_cards]
    banker = (1, 3, outcome.cards - 1)[: outcome.banker_cards]
    if not isinstance(among, str):
        dealt = dict(zip(PLACES, player, strict=False)) | dict(
            zip(PLACES[3:], banker, strict=False)
        )
        return (tuple(dealt[place] for place in among if place in dealt),)
    winner_first = {Side.PLAYER: (player, banker), Side.BANKER: (banker, player)}
    winner, loser = winner_first.get(outcome.winner, ((), ()))
    by_source = {"player": player, "banker": banker, "winner": winner, "loser": loser}
    by_source |= {"coup": player + banker, "opening": (0, 1, 2, 3)}
    return (player, banker) if among == "either" else (by_source[among],)


@dataclass(frozen=True, slots=True)
class Group:
    """One entry of `has`. The fields are its keys in a bet file.

    A filter that is empty keeps all cards.
    """

    among: str | tuple[str, ...]  # The key `in`, which is a reserved word in Python.
    rank: tuple[str, ...] = ()
    value: tuple[int, ...] = ()
    suit: tuple[str, ...] = ()
    colour: tuple[str, ...] = ()
    same: str | None = None
    run: bool = False
    groups: tuple[int, ...] = ()  # The least size of each group, largest first.
    count: tuple[int, ...] | str = ()  # The accepted sizes, or "all". Empty means one or more.

    @property
    def detail(self) -> Detail:
        """Return whether the entry depends on values only, on ranks, or on suits."""
        if self.suit or self.colour or self.same in ("suit", "colour", "card"):
            return "suits"
        return "ranks" if self.rank or self.same or self.run else "values"

    def positions(self, outcome: Outcome) -> tuple[tuple[int, ...], ...]:
        """Return the sets of cards to test. The entry holds if any set passes."""
        return positions_of(self.among, outcome)

    def takes_rank(self, rank: str) -> bool:
        """Return whether cards of this rank pass the filters on rank and value."""
        return rank in (self.rank or RANKS) and RANK_VALUES[rank] in (self.value or range(10))

    def pile_of(self, suit: str) -> str | None:
        """Return the pile for cards of this suit, or None if the filters drop them."""
        if suit not in (self.suit or SUITS) or (self.colour and COLOURS[suit] not in self.colour):
            return None
        return {"suit": suit, "card": suit, "colour": COLOURS[suit]}.get(self.same or "", "")

    def sizes(self, ranks: Sequence[str]) -> list[int]:
        """Return the sizes of the groups in one pile, given the ranks of its cards."""
        if self.same in ("rank", "card"):
            return list(Counter(ranks).values())
        return [longest_run(frozenset(ranks)) if self.run else len(ranks)] if ranks else []

    def accepts(self, sizes: Iterable[int], cards: int) -> bool:
        """Return whether groups of these sizes satisfy `count` or `groups`.

        `cards` is the number of cards before filtering, which `count = "all"` needs.
        """
        descending = sorted(sizes, reverse=True) + [0] * len(PLACES)
        if self.groups:
            return all(
                found >= wanted for found, wanted in zip(descending, self.groups, strict=False)
            )
        if isinstance(self.count, str):
            return descending[0] == cards > 0
        return descending[0] in self.count if self.count else descending[0] > 0

    def _holds_for(self, cards: Sequence[Card]) -> bool | None:
        kept = [card for card in cards if self.takes_rank(card.rank)]
        if self.detail == "suits" and not all(card.suit for card in kept):
            # Suits can only drop cards or split groups, so the ranks give the largest possible
            # size. If no size up to that is accepted, the unknown suits do not matter.
            sizes = range(max(self.sizes([card.rank for card in kept])) + 1)
            possible = any(self.accepts([size] * len(kept), len(cards)) for size in sizes)
            return None if possible else False
        piles = defaultdict(list)
        for card in kept:
            if (pile := self.pile_of(card.suit or SUITS[0])) is not None:
                piles[pile].append(card.rank)
        return self.accepts((n for ranks in piles.values() for n in self.sizes(ranks)), len(cards))

    def holds(self, cards: Sequence[Card], outcome: Outcome) -> bool | None:
        """Return whether the entry holds, or None if that may depend on unknown suits."""
        found = [self._holds_for([cards[i] for i in choice]) for choice in self.positions(outcome)]
        return any(found) or (None if None in found else False)
