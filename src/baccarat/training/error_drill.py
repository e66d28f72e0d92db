"""Watching another dealer, who makes one of the usual mistakes in about half of the coups."""

from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Literal, NamedTuple

from baccarat.game.bets import Bet, deciding_line, nets_per_stake
from baccarat.game.cards import DECK, Card, total_of
from baccarat.game.coup import Coup, Hand, cards_dealt, steps_for
from baccarat.game.drawing import NATURALS, Side, decisions
from baccarat.game.money import from_cents, to_cents
from baccarat.game.outcomes import Facts, opening_of, outcome_as_dealt, start_of
from baccarat.game.table import Table, clamp_stake, nets_in_cents, status_of
from baccarat.game.words.explanations import coup_sentences, payout_sentence, sum_words
from baccarat.game.words.names import card_face, faces, side_name
from baccarat.i18n import _, money, prose
from baccarat.training.tasks import ACTION_FOR_STATUS, Task, has_commission

MISTAKES = ("draw", "total", "tie", "commission", "pair")
HANDS = (Side.PLAYER, Side.BANKER)


class DealerAction(NamedTuple):
    """One thing that the dealer says or does."""

    kind: Literal["total", "card", "stand", "result", "take", "leave", "pay"]
    side: Side | None = None
    figures: tuple[int, ...] = ()  # A total, or the result's two.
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
    table: Table
    player: Hand
    banker: Hand
    correct_coup: Coup  # The coup that the same shoe should have given.
    actions: tuple[DealerAction, ...]
    wrong: int | None  # The index of the one wrong deed.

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
        charged = any(action.bet and has_commission(action.bet) for action in self.actions)
        return prose([asked, method]) if charged else asked

    def explanation(self) -> list[str]:
        actions = self.actions if self.wrong is None else [self.actions[self.wrong]]
        if self.wrong is not None and actions[0].kind == "total":
            cards = getattr(self, str(actions[0].side)).cards[:2]
            return [_("{cards}: {sum}.", cards=faces(cards), sum=sum_words(cards))]
        paid = (self.table.settle(self.correct_coup, d.bet, d.stake) for d in actions if d.bet)
        dealing, paying = coup_sentences(self.correct_coup), list(map(payout_sentence, paid))
        return [*dealing, *paying] if self.wrong is None else [*paying, *dealing]


def mistakes_at(table: Table) -> list[str]:
    possible = {
        "commission": has_commission(table.bets["banker"]),
        "pair": "player-pair" in table.bets,
    }
    return [kind for kind in MISTAKES if possible.get(kind, True)]


def _mistake_possible(kind: str, coup: Coup, table: Table) -> bool:
    """Right coups are of the same sorts as wrong ones, so that the sort gives nothing away."""
    banker = table.settle(coup, "banker", clamp_stake(table, Decimal(100), "banker"))
    return {
        "draw": not coup.natural,
        "tie": banker.status == "push" and coup.winner is Side.TIE,
        "commission": bool(banker.line and banker.line.commission),
        "pair": coup.player.pair,
    }.get(kind, True)


def _deal_actions(
    cards: list[Card], slipping: Side | None
) -> tuple[list[DealerAction], Facts, list[Hand]]:
    """After a slip, all goes on rightly for the cards as they lie."""
    held, rest = {Side.PLAYER: cards[0:4:2], Side.BANKER: cards[1:4:2]}, iter(cards[4:])
    starts = [total_of(card.value for card in held[side]) for side in HANDS]
    actions = [
        DealerAction("total", side, (start,)) for side, start in zip(HANDS, starts, strict=True)
    ]
    thirds: list[int | None] = [None, None]
    for turn, side in enumerate(() if set(starts) & set(NATURALS) else HANDS):
        # Banker's rule asks only whether Player drew, and what.
        player = starts[0] if not turn else 7 if thirds[0] is None else 0
        if decisions(player, starts[1], thirds[0])[turn].draws != (side is slipping):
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
    actions = []
    for name in ("player", "banker", "player-pair" if "player-pair" in table.bets else "tie"):
        bet = table.bets[name]
        stake = clamp_stake(table, Decimal(20 * random.randint(1, 12)), bet.name)
        line = deciding_line(bet, facts)
        net = from_cents(nets_in_cents(table, bet, to_cents(stake))[line])
        kind = ACTION_FOR_STATUS[status_of(nets_per_stake(bet)[line])]
        actions.append(DealerAction(kind, bet=bet, stake=stake, paid=max(net, Decimal(0))))  # type: ignore[arg-type]
    return actions


def new_error_task(kind: str, table: Table, random: Random) -> ErrorTask:
    for _attempt in range(10_000):
        cards = random.sample(DECK, 6)
        if _mistake_possible(kind, correct_coup := Coup(cards_dealt(steps_for(cards))), table):
            break
    slips, side = (
        random.random() < 0.5 and _mistake_possible(kind, correct_coup, table),
        random.choice(HANDS),
    )
    actions, facts, hands = _deal_actions(cards, side if slips and kind == "draw" else None)
    player, banker, pair = _payout_actions(table, facts, random)
    called = actions[HANDS.index(side)]
    right, wrong = {
        "draw": (actions[2 + HANDS.index(side)],) * 2 if kind == "draw" else (called, called),
        "total": (
            called,
            called._replace(figures=((called.figures[0] + random.choice((1, -1))) % 10,)),
        ),
        "tie": (banker, banker._replace(kind="take")),
        "commission": (banker, banker._replace(paid=banker.stake)),
        "pair": (pair, pair._replace(kind="take", paid=Decimal(0))),
    }[kind]
    slips = slips and (kind == "draw" or right != wrong)
    payouts = [wrong if slips and action is right else action for action in (player, banker, pair)]
    shown = [wrong if slips and action is right else action for action in actions]
    shown += sorted(payouts, key=lambda action: list(ACTION_FOR_STATUS.values()).index(action.kind))
    return ErrorTask(
        table, hands[0], hands[1], correct_coup, tuple(shown), shown.index(wrong) if slips else None
    )
