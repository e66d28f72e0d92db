"""The "Spot the error" drill: the learner checks how another dealer dealt and paid a coup.

The coup is shown as a list of the dealer's actions. In about half of the coups, one action is
wrong. The drill's cells are the kinds of mistake.
"""

from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Literal, NamedTuple

from baccarat.game.bets import Bet, deciding_line, nets_per_stake
from baccarat.game.cards import Card, total_of
from baccarat.game.coup import Coup, Hand
from baccarat.game.drawing import NATURALS, Chart, Side, banker_draws, decisions
from baccarat.game.money import from_cents, to_cents
from baccarat.game.outcomes import Facts, opening_of, outcome_as_dealt, start_of
from baccarat.game.settlement import status_of
from baccarat.game.table import Table, clamp_stake, nets_in_cents
from baccarat.game.words.explanations import coup_sentences, sum_words
from baccarat.game.words.names import card_face, faces, side_name
from baccarat.game.words.payouts import payout_sentence
from baccarat.i18n import _, money, prose
from baccarat.training.example_coups import chart_cases, coup_of_cards, random_cards
from baccarat.training.questions import NATURAL
from baccarat.training.tasks import ACTION_FOR_STATUS, Task, has_commission

MISTAKES = ("draw", "total", "tie", "commission", "pair")
MISTAKE_SHARE = 0.5
HANDS = (Side.PLAYER, Side.BANKER)
# At most this many coups are dealt in search of one in which a given mistake is possible.
_MOST_ATTEMPTS = 10_000


class DealerAction(NamedTuple):
    """One thing that the dealer says or does."""

    kind: Literal["total", "card", "stand", "result", "take", "leave", "pay"]
    side: Side | None = None
    figures: tuple[int, ...] = ()  # The total that is called, or both totals for a result.
    card: Card | None = None
    bet: Bet | None = None
    stake: Decimal = Decimal(0)
    paid: Decimal = Decimal(0)

    def words(self) -> str:
        values = {
            "hand": self.side and side_name(self.side),
            "card": self.card and card_face(self.card),
            "totals": "–".join(map(str, self.figures)),
            "bet": self.bet and self.bet.title,
            "stake": money(self.stake),
            "paid": money(self.paid),
        }
        result = _("“A tie, {totals}.”") if self.side is Side.TIE else _("“{hand} wins, {totals}.”")
        return {
            "total": _("“{hand} has {totals}.”"),
            "card": _("“Card for {hand}”: {card}."),
            "stand": _("“{hand} stands.”"),
            "result": result,
            "take": _("Takes the {stake} on {bet}."),
            "leave": _("Leaves the {stake} on {bet}."),
            "pay": _("Pays {paid} to the {stake} on {bet}."),
        }[self.kind].format(**values)


@dataclass(frozen=True, slots=True)
class ErrorTask(Task):
    """The question "Which action was wrong?". The hands are as the dealer dealt them."""

    table: Table
    player: Hand
    banker: Hand
    correct_coup: Coup  # What the same cards would have given if dealt by the rules.
    actions: tuple[DealerAction, ...]
    wrong: int | None  # The index of the wrong action, or None if all are right.

    def whole_coup(self) -> Coup:
        return self.correct_coup

    def hands(self) -> tuple[Hand, Hand]:
        return self.player, self.banker

    def choices(self) -> dict[str, str]:
        listed = {str(n): action.words() for n, action in enumerate(self.actions, 1)}
        return listed | {"right": _("All was right")}

    def right_answers(self) -> list[str]:
        return ["right" if self.wrong is None else str(self.wrong + 1)]

    def prompt(self) -> str:
        asked = _("Was this coup dealt and paid rightly? If not, where did it go wrong?")
        method = _("This dealer must take the commission out of each win.")
        any_commission = any(action.bet and has_commission(action.bet) for action in self.actions)
        return prose([asked, method]) if any_commission else asked

    def explanation(self) -> list[str]:
        actions = self.actions if self.wrong is None else [self.actions[self.wrong]]
        if self.wrong is not None and actions[0].kind == "total":
            cards = getattr(self, str(actions[0].side)).cards[:2]
            return [_("{cards}: {sum}.", cards=faces(cards), sum=sum_words(cards))]
        # After a mistake, `actions` holds only the wrong one. If that is a payout, it is explained
        # first.
        paid = (
            self.table.settle(self.correct_coup, action.bet, action.stake)
            for action in actions
            if action.bet
        )
        dealing, paying = coup_sentences(self.correct_coup), list(map(payout_sentence, paid))
        return [*dealing, *paying] if self.wrong is None else [*paying, *dealing]


def mistakes_at(table: Table) -> list[str]:
    """Return the kinds of mistake that the table's rules and bets allow."""
    first, second = table.printed[0::2]
    never_a_pair = first and second and first.rank != second.rank
    possible = {
        "draw": chart_cases(table.chart, table.printed).keys() != {NATURAL},
        "commission": has_commission(table.bets["banker"]),
        "pair": "player-pair" in table.bets and not never_a_pair,
    }
    return [kind for kind in MISTAKES if possible.get(kind, True)]


def _mistake_possible(kind: str, coup: Coup, table: Table) -> bool:
    """Return whether this kind of mistake could be made in `coup`.

    Coups without a mistake are chosen by the same test, so that the cards give the learner no hint.
    """
    banker = table.settle(coup, "banker", clamp_stake(table, Decimal(100), "banker"))
    return {
        "draw": not coup.natural,
        "tie": banker.status == "push" and coup.winner is Side.TIE,
        "commission": bool(banker.line and banker.line.commission),
        "pair": coup.player.pair,
    }.get(kind, True)


def _deal_actions(
    cards: list[Card], chart: Chart, wrong_side: Side | None
) -> tuple[list[DealerAction], Facts, list[Hand]]:
    """Deal a coup. Return the dealer's calls, the facts that decide the bets, and the hands.

    The hand `wrong_side` draws when it should stand, or the reverse. Everything after that mistake
    is right for the cards that were actually dealt.
    """
    held, rest = {Side.PLAYER: cards[0:4:2], Side.BANKER: cards[1:4:2]}, iter(cards[4:])
    starts = [total_of(card.value for card in held[side]) for side in HANDS]
    actions = [
        DealerAction("total", side, (start,)) for side, start in zip(HANDS, starts, strict=True)
    ]
    thirds: list[int | None] = [None, None]
    for turn, side in enumerate(() if set(starts) & set(NATURALS) else HANDS):
        if side is Side.PLAYER:
            draws = decisions(starts[0], starts[1], None, chart)[0].draws
        else:
            draws = banker_draws(starts[1], thirds[0], chart)
        if draws != (side is wrong_side):
            held[side].append(card := next(rest))
            thirds[turn] = card.value
        actions.append(
            DealerAction("card", side, card=held[side][2])
            if held[side][2:]
            else DealerAction("stand", side)
        )
    outcome = outcome_as_dealt(starts[0], starts[1], thirds[0], thirds[1])
    totals = sorted((outcome.player_total, outcome.banker_total), reverse=True)
    actions.append(DealerAction("result", outcome.winner, tuple(totals)))
    opening = opening_of(*(start_of(*held[side][:2]) for side in HANDS))
    return (
        actions,
        Facts(outcome, opening, tuple(cards[: outcome.cards])),
        [Hand(tuple(held[s])) for s in HANDS],
    )


def _payout_actions(table: Table, facts: Facts, random: Random) -> list[DealerAction]:
    """Settle a random stake correctly on Player, on Banker, and on Player pair or else Tie."""
    actions = []
    for name in ("player", "banker", "player-pair" if "player-pair" in table.bets else "tie"):
        bet = table.bets[name]
        stake = clamp_stake(table, Decimal(20 * random.randint(1, 12)), bet.name)
        line = deciding_line(bet, facts)
        net = from_cents(nets_in_cents(table, bet, to_cents(stake))[line])
        kind = ACTION_FOR_STATUS[status_of(nets_per_stake(bet)[line])]
        actions.append(DealerAction(kind, bet=bet, stake=stake, paid=max(net, Decimal(0))))  # type: ignore[arg-type]
    return actions


def _add_mistake(
    kind: str, hand: int, miscount: int, calls: list[DealerAction], payouts: list[DealerAction]
) -> DealerAction | None:
    """Make one of `calls` or `payouts` wrong, in place, and return that action.

    `hand` is an index of `HANDS`, and `miscount` is added to a miscalled total. Returns None if the
    mistake changes nothing, as when the commission rounds to zero.
    """
    if kind == "draw":
        # `_deal_actions` has already made this mistake. The draws follow the calls of the totals.
        return calls[len(HANDS) + hand]
    if kind == "total":
        [total] = calls[hand].figures
        calls[hand] = calls[hand]._replace(figures=((total + miscount) % 10,))
        return calls[hand]
    # The third bet is Player pair at every table where the mistake "pair" can be asked.
    _player, banker, pair = payouts
    right, wrong = {
        "tie": (banker, banker._replace(kind="take")),
        "commission": (banker, banker._replace(paid=banker.stake)),
        "pair": (pair, pair._replace(kind="take", paid=Decimal(0))),
    }[kind]
    if right == wrong:
        return None
    payouts[payouts.index(right)] = wrong
    return wrong


def new_error_task(kind: str, table: Table, random: Random) -> ErrorTask:
    """Return a coup in which the mistake `kind` is possible, and is made half of the time."""
    for _attempt in range(_MOST_ATTEMPTS):
        cards = random_cards(table.printed, random)
        correct_coup = coup_of_cards(table.chart, table.printed, cards)
        if possible := _mistake_possible(kind, correct_coup, table):
            break
    mistaken = random.random() < MISTAKE_SHARE and possible
    side = random.choice(HANDS)
    wrong_side = side if mistaken and kind == "draw" else None
    calls, facts, hands = _deal_actions(cards, table.chart, wrong_side)
    payouts = _payout_actions(table, facts, random)
    miscount = random.choice((1, -1))
    wrong = _add_mistake(kind, HANDS.index(side), miscount, calls, payouts) if mistaken else None
    # A dealer takes the losing stakes first, and pays the winning ones last.
    order = list(ACTION_FOR_STATUS.values())
    actions = (*calls, *sorted(payouts, key=lambda action: order.index(action.kind)))
    wrong_index = actions.index(wrong) if wrong else None
    return ErrorTask(table, hands[0], hands[1], correct_coup, actions, wrong_index)
