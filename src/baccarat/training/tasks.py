"""Questions that bring their own choices, words and next step."""

from dataclasses import dataclass
from typing import Annotated, Literal

from baccarat.game.bets import Bet
from baccarat.game.coup import Hand
from baccarat.game.output.data import AmountText
from baccarat.game.table import Settlement
from baccarat.game.words.explanations import payout_sentence, result_sentence
from baccarat.i18n import _, money
from baccarat.presentation.shapes import Field, TypedDict

ACTION_FOR_STATUS = {"lose": "take", "push": "leave", "win": "pay"}


def has_commission(bet: Bet) -> bool:
    return any(line.commission for line in bet.lines)


class StackData(TypedDict):
    number: Annotated[int, Field("As in the answers `take 3` and `pay 3`.")]
    bet: str
    title: str
    stake: AmountText
    state: Literal["down", "taken", "paid"]
    paid: AmountText | None
    current: Annotated[bool, Field("Whether the question is about this one.")]


class SeatData(TypedDict):
    seat: int
    box: Annotated[AmountText, Field("The commission that it owes.")]
    stacks: list[StackData]


class Task:
    """With no choices, the answer is an amount."""

    def hands(self) -> tuple[Hand, Hand]:
        raise NotImplementedError

    def choices(self) -> dict[str, str]:
        """Each with its words."""
        raise NotImplementedError

    def right_answers(self) -> list[str]:
        """Every answer that will do."""
        raise NotImplementedError

    def prompt(self) -> str:
        raise NotImplementedError

    def explanation(self) -> list[str]:
        raise NotImplementedError

    def next_step(self, answer: str) -> "Task | None":
        return None

    def seats(self) -> list[SeatData]:
        return []

    def seats_at_end(self) -> list[SeatData]:
        """The seats once this step, the last, has been answered rightly."""
        return self.seats()


@dataclass(frozen=True, slots=True)
class TakeLeavePayTask(Task):
    """Take, leave or pay one stake."""

    settled: Settlement

    def hands(self) -> tuple[Hand, Hand]:
        assert self.settled._coup
        return self.settled._coup.player, self.settled._coup.banker

    def choices(self) -> dict[str, str]:
        return {"take": _("Take"), "leave": _("Leave"), "pay": _("Pay")}

    def right_answers(self) -> list[str]:
        return [ACTION_FOR_STATUS[self.settled.status]]

    def prompt(self) -> str:
        message = _("{stake} on {bet}. Take, leave or pay?")
        return message.format(stake=money(self.settled.stake), bet=self.settled.bet.title)

    def explanation(self) -> list[str]:
        assert self.settled._coup
        return [result_sentence(self.settled._coup), payout_sentence(self.settled)]
