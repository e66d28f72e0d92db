"""Sentences that explain a coup's draws and a bet's payout, with the real cards and numbers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Literal, NamedTuple

from baccarat.game.cards import Card, total_of
from baccarat.game.coup import Coup, Step, cards_dealt, facts_of, hand_of
from baccarat.game.drawing import NATURALS, Reason, Side, shortcut
from baccarat.game.table import MAIN_BETS, Settlement
from baccarat.game.words.bets import line_words
from baccarat.game.words.losses import loss_sentence
from baccarat.game.words.names import card_face, pay_number, side_name
from baccarat.i18n import _, money, number, prose


class Sentence(NamedTuple):
    """One sentence about a step of a coup. `kind` says what it is about.

    - "order": the order of dealing, while one of the first four cards is due.
    - "first": a hand's first card.
    - "cards": a hand's second or third card, and its total.
    - "rule": why a hand draws or stands.
    - "shortcut": the mental arithmetic for Banker's rule.
    """

    step: Step
    kind: Literal["order", "first", "cards", "rule", "shortcut"]
    text: str


def sum_words(cards: Sequence[Card]) -> str:
    """Show how a total is worked out, like "5 + 8 = 13, and only the last digit counts: 3"."""
    values = [card.value for card in cards]
    working = " + ".join(map(str, values)) + (f" = {sum(values)}" if len(values) > 1 else "")
    if sum(values) == total_of(values):
        return working
    return _("{sum}, and only the last digit counts: {total}", sum=working, total=total_of(values))


def subtraction_words(cards: Sequence[Card]) -> str | None:
    """Show the other way that totals are taught, like "Or take away the tens: 5 + 8 − 10 = 3".

    In this way a ten or a court card is counted as 10. Returns None if the sum has no tens.
    """
    counted, total = [card.value or 10 for card in cards], total_of(card.value for card in cards)
    if sum(counted) == total:
        return None
    working = f"{' + '.join(map(str, counted))} − {sum(counted) - total} = {total}"
    return _("Or take away the tens: {sum}", sum=working)


def shortcut_sentence(third: int) -> str:
    signed, halved, limit = (str(n).replace("-", "−") for n in shortcut(third))
    start = signed if signed == str(third) else f"{third} − 10 = {signed}"
    return _(
        "Shortcut: {start}; halved toward zero, {halved}; plus 3 is {limit}. "
        "Banker draws on {limit} or less.",
        start=start,
        halved=halved,
        limit=limit,
    )


def _rule_words(coup: Coup, step: Step) -> str:
    hand = side_name(step.side)
    if step.reason is Reason.NATURAL:
        if step.total in NATURALS:
            return _("{hand} has a natural {total} and stands.", hand=hand, total=step.total)
        message = _("{hand} has {total}, but nobody draws against a natural.")
        return message.format(hand=hand, total=step.total)
    if step.action == "draw":
        verdict = _("{hand} has {total}, so it draws.", hand=hand, total=step.total)
    else:
        verdict = _("{hand} has {total}, so it stands.", hand=hand, total=step.total)
    if step.reason is Reason.PLAYER_TOTAL:
        return prose([_("Player draws on 0–5 and stands on 6–7."), verdict])
    if step.reason is Reason.PLAYER_STOOD:
        return prose([_("When Player stands, Banker draws on 0–5."), verdict])
    third = coup.player.cards[2]
    rule = _(
        "Player's third card is {card}, worth {value}, and against that Banker draws on 0–{limit}.",
        card=card_face(third),
        value=third.value,
        limit=step.limit,
    )
    return prose([rule, verdict])


def _opening_sentences(step: Step, held: Sequence[Card]) -> Iterator[Sentence]:
    hand = side_name(step.side)
    if step.card is None:
        yield Sentence(step, "order", _("The first four cards go Player, Banker, Player, Banker."))
    elif len(held) == 1:
        yield Sentence(step, "first", _("{hand} gets {card}.", hand=hand, card=card_face(held[0])))
    else:
        # The "and" is in the message, because `all_of` imports Babel, which is slow to load.
        words = _(
            "{hand} has {first} and {second}: {sum}.",
            hand=hand,
            first=card_face(held[0]),
            second=card_face(held[1]),
            sum=sum_words(held),
        )
        yield Sentence(step, "cards", words)


def _decision_sentences(coup: Coup, step: Step, held: Sequence[Card]) -> Iterator[Sentence]:
    yield Sentence(step, "rule", _rule_words(coup, step))
    if step.reason is Reason.THIRD_CARD:
        yield Sentence(step, "shortcut", shortcut_sentence(coup.player.cards[2].value))
    if step.card:
        drawn = _("{hand} draws {card}: {sum}.")
        hand, card = side_name(step.side), card_face(step.card)
        yield Sentence(step, "cards", drawn.format(hand=hand, card=card, sum=sum_words(held)))


def sentences_by_step(coup: Coup) -> Iterator[list[Sentence]]:
    """Yield each step's sentences: the rule that applied, and then any card that was dealt."""
    for taken, step in enumerate(coup.steps, 1):
        held = cards_dealt(coup.steps[:taken], step.side)
        opening = step.action == "deal"
        yield list(
            _opening_sentences(step, held) if opening else _decision_sentences(coup, step, held)
        )


def shown_sentences(coup: Coup) -> list[Sentence]:
    """Return the coup's sentences, without those on a first card once the hand has a second."""
    return [
        sentence
        for sentence in chain.from_iterable(sentences_by_step(coup))
        if sentence.kind != "first" or len(hand_of(coup, sentence.step.side).cards) == 1
    ]


def coup_sentences(coup: Coup) -> list[str]:
    return [sentence.text for sentence in shown_sentences(coup)]


def result_sentence(coup: Coup) -> str:
    if coup.next:
        return _("{hand} gets the next card.", hand=side_name(coup.next))
    low, high = sorted((coup.player.total, coup.banker.total))
    if coup.winner is Side.TIE:
        return _("It is a tie, {high}–{low}.", high=high, low=low)
    return _("{hand} wins {high}–{low}.", hand=side_name(str(coup.winner)), high=high, low=low)


def rounded_words(exact: Fraction, paid: Fraction) -> str:
    """Return the amount paid, with the exact amount before it if the two differ."""
    if exact == paid:
        return number(paid, 2)
    shown = number(exact, 2 if (exact * 100).denominator == 1 else None)
    if paid < exact:
        return _("{exact}, rounded down to {paid}", exact=shown, paid=number(paid, 2))
    return _("{exact}, rounded up to {paid}", exact=shown, paid=number(paid, 2))


def payout_sentence(settled: Settlement) -> str:
    line, stake, net = settled.line, Fraction(settled.stake), Fraction(settled.net)
    values = {"bet": settled.bet.title, "stake": money(settled.stake), "net": money(settled.net)}
    if line is None:
        lost = _("{stake} on {bet} loses.", **values)
        if not settled._coup or settled.name in MAIN_BETS:
            return lost
        return prose([lost, loss_sentence(settled.bet, facts_of(settled._coup))])
    values["why"] = line_words(line)
    if settled.status == "push":
        return _("{stake} on {bet} is a push, and the stake comes back. {why}.", **values)
    if line.pays < 0:
        return _(
            "{stake} on {bet} loses {loss}. {why}, which loses {times} × the stake.",
            loss=money(-settled.net),
            times=pay_number(-line.pays),
            **values,
        )
    if line.commission:
        return _(
            "{stake} on {bet} wins {net}. {why}, which pays even money less {rate}% commission. "
            "The commission is {stake} × {share} = {commission}.",
            rate=number(100 * (1 - line.pays)),
            share=pay_number(1 - line.pays),
            commission=rounded_words(stake * (1 - line.pays), stake - net),
            **values,
        )
    return _(
        "{stake} on {bet} wins {net}. {why}, which pays {pays} to 1: {stake} × {pays} = {win}.",
        pays=pay_number(line.pays),
        win=rounded_words(stake * line.pays, net),
        **values,
    )
