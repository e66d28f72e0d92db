"""A coup, which is one round of baccarat: its two hands, and the steps that led to them.

*Shoe order* is the order in which the cards are dealt: Player, Banker, Player, Banker, and then any
third cards.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from baccarat.errors import BaccaratError
from baccarat.game.cards import Card, Cards, parse_nonempty_cards, total_of, write_cards
from baccarat.game.drawing import STANDARD_CHART, Chart, Reason, Side, decisions, winner_of
from baccarat.game.multipliers import Drawn
from baccarat.game.outcomes import Facts, facts_in, start_of
from baccarat.game.printed import NOTHING_PRINTED, Printed, match_printed, without_printed
from baccarat.i18n import _
from baccarat.presentation.data import Json, Rows

OPENING_ORDER = (Side.PLAYER, Side.BANKER) * 2


@dataclass(frozen=True, slots=True)
class Hand:
    """The cards of Player or of Banker."""

    cards: tuple[Card, ...]

    @property
    def total(self) -> int:
        return total_of(card.value for card in self.cards)

    @property
    def start(self) -> int:
        """Return the total of the first two cards."""
        return total_of(card.value for card in self.cards[:2])

    @property
    def pair(self) -> bool:
        return len(self.cards) >= 2 and start_of(*self.cards[:2]).pair


@dataclass(frozen=True, slots=True)
class Step:
    """What one hand did and why. A card that is due but not yet dealt is None."""

    side: Side
    action: Literal["deal", "draw", "stand"]
    reason: Reason
    card: Card | None = None
    total: int | None = None  # The two-card total that a draw or stand was decided on.
    limit: int | None = None  # The highest total that draws under this rule.


def steps_for(cards: Sequence[Card], chart: Chart) -> tuple[Step, ...]:
    """Apply the rules to `cards` in shoe order, until the coup ends or the cards run out.

    Cards beyond the end of the coup are ignored.
    """
    remaining = iter(cards)
    steps = [
        Step(side, "deal", Reason.OPENING, next(remaining, None))
        for side in OPENING_ORDER[: len(cards) + 1]
    ]
    if len(cards) < 4:
        return tuple(steps)
    starts = {side: Hand(tuple(cards[i:4:2])).total for i, side in enumerate(OPENING_ORDER[:2])}
    fifth = cards[4].value if len(cards) > 4 else None
    decided = decisions(starts[Side.PLAYER], starts[Side.BANKER], fifth, chart)
    for side, draws, reason, limit in decided:
        card = next(remaining, None) if draws else None
        steps.append(Step(side, "draw" if draws else "stand", reason, card, starts[side], limit))
    return tuple(steps)


def cards_dealt(steps: Sequence[Step], side: Side | None = None) -> tuple[Card, ...]:
    """Return the cards that `steps` gave to `side`, or by default to both hands."""
    return tuple(step.card for step in steps if step.card and side in (None, step.side))


@dataclass(frozen=True, slots=True, init=False)
class Coup:
    """A coup, finished or not, made from its cards in shoe order.

    `Coup(cards)` follows the standard rules. `baccarat.deal` makes a coup at any table.
    """

    cards: tuple[Card, ...]
    steps: tuple[Step, ...] = field(compare=False)
    player: Hand = field(compare=False)
    banker: Hand = field(compare=False)
    chart: Chart
    multipliers: Drawn | None  # None if the table has none, or they are not known.
    _printed: Printed

    def __init__(self, cards: Cards) -> None:
        self._deal(cards, STANDARD_CHART, NOTHING_PRINTED, None)

    def _deal(self, cards: Cards, chart: Chart, printed: Printed, drawn: Drawn | None) -> None:
        given = match_printed(printed, parse_nonempty_cards(cards))
        steps = steps_for(given, chart)
        used = cards_dealt(steps)
        if len(used) < len(given):
            message = _(
                "Too many cards: {extra} would not be dealt. {reason} The coup is {cards}.",
                extra=write_cards(given[len(used) :][:10]),
                reason=why_no_card(steps[-1]),
                cards=write_cards(used),
            )
            raise BaccaratError(message, cards)
        object.__setattr__(self, "cards", given)
        object.__setattr__(self, "steps", steps)
        object.__setattr__(self, "player", Hand(cards_dealt(steps, Side.PLAYER)))
        object.__setattr__(self, "banker", Hand(cards_dealt(steps, Side.BANKER)))
        object.__setattr__(self, "chart", chart)
        object.__setattr__(self, "multipliers", drawn)
        object.__setattr__(self, "_printed", printed)

    @property
    def next(self) -> Side | None:
        """Return the hand that gets the next card, or None once the coup is over."""
        last = self.steps[-1]
        return last.side if last.action != "stand" and last.card is None else None

    @property
    def winner(self) -> Side | None:
        return None if self.next else winner_of(self.player.total, self.banker.total)

    @property
    def natural(self) -> bool:
        return self.steps[-1].reason is Reason.NATURAL

    def to_dict(self) -> Json:
        """Return what `baccarat deal --json` prints for these cards."""
        from baccarat.game.output import methods  # Its docstring says why this import is late.

        return methods.coup_to_dict(self)

    def to_rows(self) -> Rows:
        """Return one row, with the cards, the totals and the winner."""
        row = {
            "player_cards": write_cards(self.player.cards),
            "banker_cards": write_cards(self.banker.cards),
            "player_total": self.player.total,
            "banker_total": self.banker.total,
            "winner": self.winner and self.winner.value,
            "natural": self.natural,
        }
        return [row]

    def __repr__(self) -> str:
        return f"Coup({write_cards(self.cards)!r})"

    def _repr_svg_(self) -> str:
        from baccarat.game.output import methods  # Its docstring says why this import is late.

        return methods.coup_to_svg(self)


def coup_under(
    chart: Chart, cards: Cards, printed: Printed = NOTHING_PRINTED, drawn: Drawn | None = None
) -> Coup:
    """Make a coup under any chart. `cards` includes the printed ones."""
    coup = Coup.__new__(Coup)
    coup._deal(cards, chart, printed, drawn)
    return coup


def first_cards(coup: Coup, count: int) -> Coup:
    """Return the same coup as it was when it had `count` cards."""
    return coup_under(coup.chart, coup.cards[:count], coup._printed, coup.multipliers)


def printed_in(coup: Coup) -> Printed:
    return coup._printed


def cards_from_shoe(coup: Coup) -> tuple[Card, ...]:
    """Return the coup's cards, without any that is printed on the felt."""
    return without_printed(coup._printed, coup.cards)


def hand_of(coup: Coup, side: Side) -> Hand:
    return coup.player if side is Side.PLAYER else coup.banker


def facts_of(coup: Coup) -> Facts:
    """Return the facts that bets are decided on. Raise an error if the coup is not over."""
    if coup.next:
        raise BaccaratError(_("The coup is not over: another card is due."), coup)
    return facts_in(coup.cards, coup.chart)


def why_no_card(step: Step) -> str:
    """Explain why a hand whose last step is `step` gets no further card."""
    if step.action != "stand":
        return _("No hand takes more than three cards.")
    if step.reason is Reason.NATURAL:
        return _("Nobody draws after a natural, a two-card 8 or 9.")
    if step.side is Side.PLAYER:
        message = _("Player stands on {total}, and draws only on 0-{limit}.")
        return message.format(total=step.total, limit=step.limit)
    return _(
        "Banker stands on {total}, and here draws only on 0-{limit}.",
        total=step.total,
        limit=step.limit,
    )
