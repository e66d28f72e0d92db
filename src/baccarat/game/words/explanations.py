"""Sentences that explain a coup's draws, with the real cards and numbers."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from baccarat.game.cards import Card, total_of
from baccarat.game.coup import Coup, Step, cards_dealt, hand_of, printed_in
from baccarat.game.drawing import NATURALS, Reason, Side, has_shortcut, shortcut
from baccarat.game.multipliers import Drawn
from baccarat.game.printed import place_words
from baccarat.game.words.drawing import player_rule_sentence, player_stood_sentence
from baccarat.game.words.names import card_face, side_name
from baccarat.i18n import _, join_clauses, prose


class Sentence(NamedTuple):
    """One sentence about a step of a coup. `kind` says what it is about.

    - "order": the order of dealing, while one of the first four cards is due.
    - "printed": a card that is printed on the felt.
    - "first": a hand's first card.
    - "cards": a hand's second or third card, and its total.
    - "multiplier": the multiplier of a card that was just dealt.
    - "rule": why a hand draws or stands.
    - "shortcut": the mental arithmetic for Banker's rule.
    """

    step: Step
    kind: Literal["order", "printed", "first", "cards", "multiplier", "rule", "shortcut"]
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
        return prose([player_rule_sentence(coup.chart.player), verdict])
    if step.reason is Reason.PLAYER_STOOD:
        return prose([player_stood_sentence(coup.chart.banker), verdict])
    third = coup.player.cards[2]
    rule = _(
        "Player's third card is {card}, worth {value}, and against that Banker draws on 0–{limit}.",
        card=card_face(third),
        value=third.value,
        limit=step.limit,
    )
    return prose([rule, verdict])


def printed_sentence(position: int, card: Card) -> str:
    message = _("{place} is always {card}. It is printed on the felt, and is not from the shoe.")
    return message.format(place=place_words(position), card=card_face(card))


def _printed_sentences(coup: Coup, position: int) -> Iterator[Sentence]:
    if card := printed_in(coup)[position]:
        yield Sentence(coup.steps[position], "printed", printed_sentence(position, card))


def drawn_sentence(drawn: Drawn) -> str:
    """Say which cards have a multiplier in a coup."""
    if not drawn:
        return _("No card has a multiplier in this coup.")
    cards = join_clauses(f"{card_face(card)} ×{value}" for card, value in drawn)
    return _("These cards have a multiplier in this coup: {cards}.", cards=cards)


def _multiplier_sentences(coup: Coup, step: Step) -> Iterator[Sentence]:
    for card, value in coup.multipliers or ():
        if card == step.card:
            message = _("{hand}'s card {card} has the multiplier ×{value}.")
            words = message.format(hand=side_name(step.side), card=card_face(card), value=value)
            yield Sentence(step, "multiplier", words)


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
    if step.reason is Reason.THIRD_CARD and has_shortcut(coup.chart):
        yield Sentence(step, "shortcut", shortcut_sentence(coup.player.cards[2].value))
    if step.card:
        drawn = _("{hand} draws {card}: {sum}.")
        hand, card = side_name(step.side), card_face(step.card)
        yield Sentence(step, "cards", drawn.format(hand=hand, card=card, sum=sum_words(held)))


def sentences_by_step(coup: Coup) -> Iterator[list[Sentence]]:
    """Yield each step's sentences: the rule that applied, and then any card that was dealt."""
    for taken, step in enumerate(coup.steps, 1):
        held = cards_dealt(coup.steps[:taken], step.side)
        if step.action == "deal":
            sentences = [*_printed_sentences(coup, taken - 1), *_opening_sentences(step, held)]
        else:
            sentences = list(_decision_sentences(coup, step, held))
        yield [*sentences, *_multiplier_sentences(coup, step)]


def shown_sentences(coup: Coup) -> list[Sentence]:
    """Return the coup's sentences, without those on a first card once the hand has a second."""
    return [
        sentence
        for sentence in chain.from_iterable(sentences_by_step(coup))
        if sentence.kind != "first" or len(hand_of(coup, sentence.step.side).cards) == 1
    ]


def coup_sentences(coup: Coup) -> list[str]:
    drawn = [] if coup.multipliers is None else [drawn_sentence(coup.multipliers)]
    return [*drawn, *(sentence.text for sentence in shown_sentences(coup))]


def result_sentence(coup: Coup) -> str:
    if coup.next:
        return _("{hand} gets the next card.", hand=side_name(coup.next))
    low, high = sorted((coup.player.total, coup.banker.total))
    if coup.winner is Side.TIE:
        return _("It is a tie, {high}–{low}.", high=high, low=low)
    return _("{hand} wins {high}–{low}.", hand=side_name(str(coup.winner)), high=high, low=low)
