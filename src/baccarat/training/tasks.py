"""The `Task` interface, for questions that need their own choices, wording or further steps.

`Question` handles the simple drills itself, and delegates to a task for the others.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from baccarat.game.bets import Bet
from baccarat.game.coup import Coup, Hand
from baccarat.game.output.data import AmountText
from baccarat.game.settlement import Settlement
from baccarat.game.words.explanations import result_sentence
from baccarat.game.words.payouts import payout_sentence
from baccarat.i18n import _, money
from baccarat.presentation.shapes import Field, TypedDict

ACTION_FOR_STATUS = {"lose": "take", "push": "leave", "win": "pay"}


def has_commission(bet: Bet) -> bool:
    return any(line.commission for line in bet.lines)


class StackData(TypedDict):
    number: Annotated[int, Field("The stack's number, as in the answers `take 3` and `pay 3`.")]
    bet: str
    title: str
    stake: AmountText
    state: Literal["down", "taken", "paid"]
    paid: AmountText | None
    current: Annotated[bool, Field("Whether the question is about this stack.")]


class SeatData(TypedDict):
    seat: int
    box: Annotated[AmountText, Field("The commission that the seat owes.")]
    stacks: list[StackData]


class Task:
    """One step of a question. Subclasses are immutable."""

    def whole_coup(self) -> Coup:
        """Return the coup that is asked about, as the rules deal it."""
        raise NotImplementedError

    def hands(self) -> tuple[Hand, Hand]:
        """Return Player's and Banker's cards as they are shown."""
        raise NotImplementedError

    def choices(self) -> dict[str, str]:
        """Return the possible answers with their labels, or nothing if the answer is an amount."""
        raise NotImplementedError

    def right_answers(self) -> list[str]:
        """Return all the answers that are accepted. The first is shown as the solution."""
        raise NotImplementedError

    def prompt(self) -> str:
        raise NotImplementedError

    def explanation(self) -> list[str]:
        raise NotImplementedError

    def next_step(self, answer: str) -> "Task | None":
        """Return the step that follows a right answer, or None if this was the last."""
        return None

    def seats(self) -> list[SeatData]:
        """Return the seats to draw. Only the full table has any."""
        return []

    def seats_at_end(self) -> list[SeatData]:
        """Return the seats as they are after a right answer to this step, if it is the last."""
        return self.seats()


@dataclass(frozen=True, slots=True)
class TakeLeavePayTask(Task):
    """Asks whether the dealer takes a stake (it lost), leaves it (a push) or pays it (it won)."""

    settled: Settlement

    def whole_coup(self) -> Coup:
        assert self.settled._coup
        return self.settled._coup

    def hands(self) -> tuple[Hand, Hand]:
        return self.whole_coup().player, self.whole_coup().banker

    def choices(self) -> dict[str, str]:
        return {"take": _("Take"), "leave": _("Leave"), "pay": _("Pay")}

    def right_answers(self) -> list[str]:
        return [ACTION_FOR_STATUS[self.settled.status]]

    def prompt(self) -> str:
        message = _("{stake} on {bet}. Take, leave or pay?")
        return message.format(stake=money(self.settled.stake), bet=self.settled.bet.title)

    def explanation(self) -> list[str]:
        return [result_sentence(self.whole_coup()), payout_sentence(self.settled)]
