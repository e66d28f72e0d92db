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
from baccarat.training.tasks import ACTIONS, Task, has_commission

MISTAKES = ("draw", "total", "tie", "commission", "pair")
HANDS = (Side.PLAYER, Side.BANKER)


class Deed(NamedTuple):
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
class Watching(Task):
    table: Table
    player: Hand
    banker: Hand
    lawful: Coup  # The coup that the same shoe should have given.
    deeds: tuple[Deed, ...]
    wrong: int | None  # The index of the one wrong deed.

    def hands(self) -> tuple[Hand, Hand]:
        return self.player, self.banker

    def choices(self) -> dict[str, str]:
        listed = {str(n): deed.words() for n, deed in enumerate(self.deeds, 1)}
        return listed | {"right": _("All was right")}

    def right(self) -> list[str]:
        return ["right" if self.wrong is None else str(self.wrong + 1)]

    def prompt(self) -> str:
        asked = _("Was this coup dealt and paid rightly? If not, where did it go wrong?")
        method = _("This dealer must take the commission out of each win.")
        charged = any(deed.bet and has_commission(deed.bet) for deed in self.deeds)
        return prose([asked, method]) if charged else asked

    def working(self) -> list[str]:
        deeds = self.deeds if self.wrong is None else [self.deeds[self.wrong]]
        if self.wrong is not None and deeds[0].kind == "total":
            cards = getattr(self, str(deeds[0].side)).cards[:2]
            return [_("{cards}: {sum}.", cards=faces(cards), sum=sum_words(cards))]
        paid = (self.table.settle(self.lawful, d.bet, d.stake) for d in deeds if d.bet)
        dealing, paying = coup_sentences(self.lawful), list(map(payout_sentence, paid))
        return [*dealing, *paying] if self.wrong is None else [*paying, *dealing]


def mistakes_at(table: Table) -> list[str]:
    possible = {
        "commission": has_commission(table.bets["banker"]),
        "pair": "player-pair" in table.bets,
    }
    return [kind for kind in MISTAKES if possible.get(kind, True)]


def _suits(kind: str, coup: Coup, table: Table) -> bool:
    """Right coups are of the same sorts as wrong ones, so that the sort gives nothing away."""
    banker = table.settle(coup, "banker", clamp_stake(table, Decimal(100), "banker"))
    return {
        "draw": not coup.natural,
        "tie": banker.status == "push" and coup.winner is Side.TIE,
        "commission": bool(banker.line and banker.line.commission),
        "pair": coup.player.pair,
    }.get(kind, True)


def _dealing(cards: list[Card], slipping: Side | None) -> tuple[list[Deed], Facts, list[Hand]]:
    """After a slip, all goes on rightly for the cards as they lie."""
    held, rest = {Side.PLAYER: cards[0:4:2], Side.BANKER: cards[1:4:2]}, iter(cards[4:])
    starts = [total_of(card.value for card in held[side]) for side in HANDS]
    deeds = [Deed("total", side, (start,)) for side, start in zip(HANDS, starts, strict=True)]
    thirds: list[int | None] = [None, None]
    for turn, side in enumerate(() if set(starts) & set(NATURALS) else HANDS):
        # Banker's rule asks only whether Player drew, and what.
        player = starts[0] if not turn else 7 if thirds[0] is None else 0
        if decisions(player, starts[1], thirds[0])[turn].draws != (side is slipping):
            held[side].append(card := next(rest))
            thirds[turn] = card.value
        deeds.append(
            Deed("card", side, card=held[side][2]) if held[side][2:] else Deed("stand", side)
        )
    outcome = outcome_as_dealt(starts[0], starts[1], thirds[0], thirds[1])
    totals = sorted((outcome.player_total, outcome.banker_total), reverse=True)
    deeds.append(Deed("result", outcome.winner, tuple(totals)))
    opening = opening_of(*(start_of(*held[side][:2]) for side in HANDS))
    return (
        deeds,
        Facts(outcome, opening, tuple(cards[: outcome.cards])),
        [Hand(tuple(held[s])) for s in HANDS],
    )


def _paying(table: Table, facts: Facts, random: Random) -> list[Deed]:
    deeds = []
    for name in ("player", "banker", "player-pair" if "player-pair" in table.bets else "tie"):
        bet = table.bets[name]
        stake = clamp_stake(table, Decimal(20 * random.randint(1, 12)), bet.name)
        line = deciding_line(bet, facts)
        net = from_cents(nets_in_cents(table, bet, to_cents(stake))[line])
        kind = ACTIONS[status_of(nets_per_stake(bet)[line])]
        deeds.append(Deed(kind, bet=bet, stake=stake, paid=max(net, Decimal(0))))  # type: ignore[arg-type]
    return deeds


def watch(kind: str, table: Table, random: Random) -> Watching:
    for _attempt in range(10_000):
        cards = random.sample(DECK, 6)
        if _suits(kind, lawful := Coup(cards_dealt(steps_for(cards))), table):
            break
    slips, side = random.random() < 0.5 and _suits(kind, lawful, table), random.choice(HANDS)
    deeds, facts, hands = _dealing(cards, side if slips and kind == "draw" else None)
    player, banker, pair = _paying(table, facts, random)
    called = deeds[HANDS.index(side)]
    right, wrong = {
        "draw": (deeds[2 + HANDS.index(side)],) * 2 if kind == "draw" else (called, called),
        "total": (
            called,
            called._replace(figures=((called.figures[0] + random.choice((1, -1))) % 10,)),
        ),
        "tie": (banker, banker._replace(kind="take")),
        "commission": (banker, banker._replace(paid=banker.stake)),
        "pair": (pair, pair._replace(kind="take", paid=Decimal(0))),
    }[kind]
    slips = slips and (kind == "draw" or right != wrong)
    money_deeds = [wrong if slips and deed is right else deed for deed in (player, banker, pair)]
    shown = [wrong if slips and deed is right else deed for deed in deeds]
    shown += sorted(money_deeds, key=lambda deed: list(ACTIONS.values()).index(deed.kind))
    return Watching(
        table, hands[0], hands[1], lawful, tuple(shown), shown.index(wrong) if slips else None
    )
