"""The "Full table" drill: the learner deals a coup and settles the stakes of several seats.

A stack is one seat's stake on one bet. At this table a winning Banker bet is paid in full, and the
commission is added to the seat's box: a running total of what the seat owes. The dealer collects
the boxes when the shoe ends.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

from baccarat.game.coup import Coup, Hand, first_cards, printed_in
from baccarat.game.settlement import Settlement
from baccarat.game.shoe import Shoe
from baccarat.game.table import MAIN_BETS, Table, clamp_stake, coup_at
from baccarat.game.words.explanations import coup_sentences, result_sentence, sum_words
from baccarat.game.words.names import faces, side_name
from baccarat.game.words.payouts import payout_sentence, rounded_words
from baccarat.i18n import _, money, number, prose
from baccarat.training.dealer_calls import call_for, call_words
from baccarat.training.drill_tables import with_drill_bets
from baccarat.training.tasks import SeatData, StackData, Task, has_commission

SEATS_AT_LEVEL = {1: 2, 2: 4, 3: 7}
# The learner deals only the last coups of each shoe, so that a shoe ends within a round of
# questions.
COUPS_A_SHOE = 6
EMPTY_BOXES = (Decimal("0.00"),) * max(SEATS_AT_LEVEL.values())
_NO_CARDS = Hand(()), Hand(())
SIDE_BET_CHANCE = 0.3  # The chance that a seat has a stake on a given side bet.
MOST_SIDE_BETS = 2  # The most side bets that one seat has stakes on.
# The steps of a coup, in order: close the betting, call each hand's total, and call the third cards
# and the result. Then choose each stack to settle, pay a winning one, and mark its commission.
# Last, if the shoe has ended, collect each box.
Stage = Literal["close", "player", "banker", "call", "choose", "pay", "mark", "collect"]


class Stack(NamedTuple):
    seat: int
    settled: Settlement

    @property
    def commission(self) -> Decimal:
        line = self.settled.line
        return self.settled.stake - self.settled.net if line and line.commission else Decimal(0)

    @property
    def paid(self) -> Decimal:
        """Return the amount to pay a winning stack, before any commission."""
        return self.settled.net + self.commission

    def words(self) -> str:
        message = _("seat {seat}, {stake} on {bet}")
        return message.format(
            seat=self.seat, stake=money(self.settled.stake), bet=self.settled.bet.title
        )

    def payment_sentence(self) -> str:
        if not self.commission:
            return payout_sentence(self.settled)
        return _(
            "{stake} on {bet} is paid in full, {paid}, because at the full table the commission "
            "is marked in the seat's box and collected when the shoe ends.",
            stake=money(self.settled.stake),
            bet=self.settled.bet.title,
            paid=money(self.paid),
        )

    def commission_sentence(self) -> str:
        assert self.settled.line
        share = 1 - self.settled.line.pays
        exact = Fraction(self.settled.stake) * share
        return _(
            "The commission is {rate}% of {stake}, which is {commission}.",
            rate=number(100 * share),
            stake=money(self.settled.stake),
            commission=rounded_words(exact, Fraction(self.commission)),
        )


@dataclass(frozen=True, slots=True)
class FullTableTask(Task):
    """One step of a coup at the full table. `next_step` returns a copy for the following step."""

    coup: Coup
    stacks: tuple[Stack, ...]  # In the order of paying: by seat, with the main bet first.
    boxes: tuple[Decimal, ...]  # The commission that each seat owes.
    ends_shoe: bool
    stage: Stage = "close"
    shown: int = 0  # How many cards are on the table.
    done: frozenset[int] = frozenset()  # The indexes of the stacks that have been taken or paid.
    at: int = 0  # The index of the stack being paid, or the number of the seat being collected.

    def _unsettled_stacks(self, status: str) -> list[int]:
        """Return the indexes of the stacks with this status that are still on the table."""
        return [
            n
            for n, s in enumerate(self.stacks)
            if s.settled.status == status and n not in self.done
        ]

    def _move(self, verb: str, n: int) -> str:
        """Return an answer such as "take 3". Answers number the stacks from 1."""
        return f"{verb} {n + 1}"

    def _shown_coup(self) -> Coup:
        return first_cards(self.coup, self.shown)

    def whole_coup(self) -> Coup:
        return self.coup

    def hands(self) -> tuple[Hand, Hand]:
        return (self._shown_coup().player, self._shown_coup().banker) if self.shown else _NO_CARDS

    def choices(self) -> dict[str, str]:
        if self.stage == "close":
            return {"deal": _("Deal the cards"), "close": _("“No more bets”")}
        if self.stage in ("player", "banker"):
            return {str(total): str(total) for total in range(10)}
        if self.stage == "call":
            return call_words()
        if self.stage != "choose":
            return {}
        verbs = {"take": _("Take: {stack}"), "pay": _("Pay: {stack}")}
        moves = {
            self._move(verb, n): words.format(stack=stack.words())
            for n, stack in enumerate(self.stacks)
            for verb, words in verbs.items()
            if n not in self.done
        }
        return moves | {"done": _("All is settled")}

    def right_answers(self) -> list[str]:
        match self.stage:
            case "close":
                return ["close"]
            case "player" | "banker":
                return [str(getattr(self.coup, self.stage).start)]
            case "call":
                return [call_for(self._shown_coup())]
            case "choose":
                # Losing stacks go first, in any order. Winning ones are then paid in order.
                takes = [self._move("take", n) for n in self._unsettled_stacks("lose")]
                return (
                    takes
                    or [self._move("pay", n) for n in self._unsettled_stacks("win")[:1]]
                    or ["done"]
                )
            case "pay":
                return [str(self.stacks[self.at].paid)]
            case "mark":
                stack = self.stacks[self.at]
                return [str(self.boxes[stack.seat - 1] + stack.commission)]
        return [str(self.boxes[self.at - 1])]

    def _with_box(self, seat: int, owed: Decimal) -> "FullTableTask":
        return replace(self, boxes=(*self.boxes[: seat - 1], owed, *self.boxes[seat:]))

    def boxes_when_settled(self) -> tuple[Decimal, ...]:
        """Return what the seats will owe after this coup. Call it before marking any commission."""
        if self.ends_shoe:
            return EMPTY_BOXES
        boxes = list(self.boxes)
        for stack in self.stacks:
            boxes[stack.seat - 1] += stack.commission
        return tuple(boxes)

    def _next_collection(self) -> "FullTableTask | None":
        """Return the step that collects the next box, or None if there is none to collect."""
        owing = [seat for seat, owed in enumerate(self.boxes, 1) if owed and self.ends_shoe]
        return replace(self, stage="collect", at=owing[0]) if owing else None

    def next_step(self, answer: str) -> "FullTableTask | None":
        match self.stage:
            case "close":
                return replace(self, stage="player", shown=4)
            case "player":
                return replace(self, stage="banker")
            case "banker":
                return replace(self, stage="call")
            case "call":
                more = self._shown_coup().next
                return (
                    replace(self, shown=self.shown + 1) if more else replace(self, stage="choose")
                )
            case "choose" if answer == "done":
                return self._next_collection()
            case "choose":
                verb, place = answer.split()
                n = int(place) - 1
                return (
                    replace(self, stage="pay", at=n)
                    if verb == "pay"
                    else replace(self, done=self.done | {n})
                )
            case "pay":
                stage: Stage = "mark" if self.stacks[self.at].commission else "choose"
                return replace(self, stage=stage, done=self.done | {self.at})
            case "mark":
                return replace(
                    self._with_box(self.stacks[self.at].seat, Decimal(answer)), stage="choose"
                )
        return self._with_box(self.at, Decimal("0.00"))._next_collection()

    def prompt(self) -> str:
        if self.stage in ("pay", "mark"):
            stack = self.stacks[self.at]
            if self.stage == "mark":
                return _(
                    "Mark the commission. What does seat {seat} now owe in all?", seat=stack.seat
                )
            asked = _("What do you pay to {stack}?", stack=stack.words())
            method = _("Pay in full, and mark the commission afterwards.")
            return prose([asked, method]) if has_commission(stack.settled.bet) else asked
        return {
            "close": _("The stakes are down. What comes first?"),
            "player": _("Call Player's total."),
            "banker": _("Call Banker's total."),
            "call": _("Your call."),
            "choose": _("Settle the stakes. What is next?"),
            "collect": _("The shoe has ended. What do you collect from seat {seat}?", seat=self.at),
        }[self.stage]

    def explanation(self) -> list[str]:
        if self.stage == "close":
            return [_("Close the betting before any card is seen.")]
        if self.stage in ("player", "banker"):
            cards = getattr(self.coup, self.stage).cards[:2]
            hand = _("{first}, {second}", first=side_name(self.stage), second=faces(cards))
            return [_("{cards}: {sum}.", cards=hand, sum=sum_words(cards))]
        if self.stage == "call":
            return [*coup_sentences(self._shown_coup()), result_sentence(self._shown_coup())]
        if self.stage == "choose":
            order = _(
                "Take every losing stake first, and leave the pushes. Then pay seat by seat, the "
                "main bet before the side bets. Houses differ; this is one common way."
            )
            left = (stack for n, stack in enumerate(self.stacks) if n not in self.done)
            return [result_sentence(self.coup), order, *map(_seat_sentence, left)]
        if self.stage == "collect":
            message = _(
                "When the shoe ends, collect all that is in the box: seat {seat} owes {owed}."
            )
            return [message.format(seat=self.at, owed=money(self.boxes[self.at - 1]))]
        stack = self.stacks[self.at]
        if self.stage == "pay":
            return [
                _seat_sentence(stack),
                *([stack.commission_sentence()] if stack.commission else []),
            ]
        owed = self.boxes[stack.seat - 1]
        added = _(
            "Add the commission to what seat {seat} owed before: {owed} + {commission} = {total}.",
            seat=stack.seat,
            owed=money(owed),
            commission=money(stack.commission),
            total=money(owed + stack.commission),
        )
        return [added, stack.commission_sentence()]

    def seats_at_end(self) -> list[SeatData]:
        collected = self._with_box(self.at, Decimal("0.00")) if self.stage == "collect" else self
        return collected.seats()

    def seats(self) -> list[SeatData]:
        def stack_data(n: int, stack: Stack) -> StackData:
            won = stack.settled.status == "win"
            return {
                "number": n + 1,
                "bet": stack.settled.name,
                "title": stack.settled.bet.title,
                "stake": str(stack.settled.stake),
                "state": ("paid" if won else "taken") if n in self.done else "down",
                "paid": str(stack.paid) if won and n in self.done else None,
                "current": self.stage in ("pay", "mark") and n == self.at,
            }

        return [
            {
                "seat": seat,
                "box": str(owed),
                "stacks": [stack_data(n, s) for n, s in enumerate(self.stacks) if s.seat == seat],
            }
            for seat, owed in enumerate(self.boxes, 1)
            if owed or any(stack.seat == seat for stack in self.stacks)
        ]


def _seat_sentence(stack: Stack) -> str:
    return _("Seat {seat}: {sentence}", seat=stack.seat, sentence=stack.payment_sentence())


@dataclass(slots=True)
class ShoeState:
    """What the full table keeps between coups: the coups left in the shoe, and the boxes."""

    coups: list[Coup] = field(default_factory=list)
    boxes: tuple[Decimal, ...] = EMPTY_BOXES
    on_table: Coup | None = None  # The latest coup, until its result has been called.

    def follow(self, step: Task | None) -> None:
        """Update the boxes when the learner reaches `step`.

        Once the result has been called, the coup's commissions are added correctly, whatever the
        learner does next. A coup that ends or is given up before that leaves the boxes unchanged.
        """
        if (
            isinstance(step, FullTableTask)
            and step.stage == "choose"
            and step.coup == self.on_table
        ):
            self.boxes, self.on_table = step.boxes_when_settled(), None


class FullTable:
    """Deals one learner's coups for this drill, with random stakes."""

    def __init__(self, table: Table, random: Random) -> None:
        self._table, self._random = with_drill_bets(table), random
        self.shoe = ShoeState()

    def _stakes(self, level: int) -> Iterator[tuple[int, str, Decimal]]:
        """Yield a seat, a bet's name and a stake for each stack."""
        random = self._random
        # These are the bets after Player and Banker, starting with Tie. Level 1 uses none of them,
        # level 2 only Tie, and level 3 all.
        sides = list(islice(self._table.bets, 2, None))
        offered = sides if level > 2 else sides[: level - 1]
        for seat in range(1, SEATS_AT_LEVEL[level] + 1):
            extras = [name for name in offered if random.random() < SIDE_BET_CHANCE]
            for name in (random.choice(MAIN_BETS[:2]), *extras[:MOST_SIDE_BETS]):
                # Higher levels have less round amounts, whose commission is harder to work out.
                chips = random.randint(1, 10 if level == 1 or name in sides else 60)
                chip = max(Decimal(20 if level == 1 else 5), self._table.limits(name)[0])
                odd = random.randint(0, 4) if level > 2 and name not in sides else 0
                yield seat, name, clamp_stake(self._table, chips * chip + odd, name)

    def deal(self, level: int) -> FullTableTask:
        shoe = self.shoe
        rules = self._table.chart, self._table.printed
        # A stored shoe has other rules if the table's file has been edited since it was dealt.
        if not shoe.coups or (shoe.coups[0].chart, printed_in(shoe.coups[0])) != rules:
            shuffled = Shoe.shuffled(self._table, self._random.getrandbits(53))
            # No bet of this drill is multiplied, so any multipliers of the coups are dropped.
            last = list(shuffled)[-COUPS_A_SHOE:]
            shoe.coups = [coup_at(self._table, coup.cards) for coup in last]
        shoe.on_table = coup = shoe.coups.pop(0)
        stacks = tuple(
            Stack(seat, self._table.settle(coup, name, stake))
            for seat, name, stake in self._stakes(level)
        )
        return FullTableTask(coup, stacks, shoe.boxes, ends_shoe=not shoe.coups)
