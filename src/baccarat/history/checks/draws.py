"""Checking a coup's draws, totals and winner, and finding what wrong draws have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple, TypeAlias

from baccarat.game.cards import total_of
from baccarat.game.drawing import NATURALS, Decision, Reason, Side, decisions, winner_of
from baccarat.game.outcomes import code_of
from baccarat.history.cells.words import VALUES, Held, faces
from baccarat.history.columns.hands import same_cards
from baccarat.history.findings import Fault, Pattern, Tally, hand_name, pattern_of
from baccarat.history.rows.records import Record
from baccarat.i18n import N_, _

# Each hand's two-card total, then the value of each third card, or None.
Deal: TypeAlias = tuple[int, int, int | None, int | None]


class Ruling(NamedTuple):
    player_total: int
    banker_total: int
    winner: Side
    wrong: Decision | None  # The first decision that the cards do not follow.
    code: int  # The index in `outcome_table`, for a coup that follows the rules.


_STARTS = [[total_of((first, second)) for second in VALUES] for first in VALUES]


def deal_of(player: Held, banker: Held) -> Deal:
    return (
        _STARTS[player[0]][player[1]],
        _STARTS[banker[0]][banker[1]],
        VALUES[player[2]] if len(player) > 2 else None,
        VALUES[banker[2]] if len(banker) > 2 else None,
    )


@cache
def ruling(deal: Deal) -> Ruling:
    player, banker, *thirds = deal
    dealt = [value for value in thirds if value is not None]
    due = zip(decisions(player, banker, thirds[0]), thirds, strict=False)
    wrong = next((rule for rule, third in due if rule.draws != (third is not None)), None)
    totals = total_of((player, thirds[0] or 0)), total_of((banker, thirds[1] or 0))
    fifth, sixth, *_none = *dealt, 0, 0
    return Ruling(*totals, winner_of(*totals), wrong, code_of(player, banker, fifth, sixth))


def hands_words(record: Record) -> str:
    return _(
        "Player {player}; Banker {banker}.",
        player=faces(record.player),
        banker=faces(record.banker),
    )


def size_fault(record: Record) -> Fault:
    """For hands that are not two or three cards each."""
    short = min(len(record.player), len(record.banker)) < 2
    why = (
        N_("A card is missing: the first four go Player, Banker, Player, Banker.")
        if short
        else N_("No hand takes more than three cards.")
    )
    return Fault("draw", why, lambda: hands_words(record) + " " + _(why))


def order_fault(record: Record, drew_wrongly: bool) -> Fault | None:
    """For hands that are not those of the cards in shoe order beside them."""
    if record.dealt is None:
        return None
    player, banker = record.dealt
    end = 2 if drew_wrongly else None  # A wrong draw explains the third cards, and says more.
    if all(
        same_cards(a[:end], b[:end]) for a, b in ((player, record.player), (banker, record.banker))
    ):
        return None
    cause = N_(
        "The hands are not those that the cards deal. If the cards are not in shoe order, leave "
        "them out with --column ignore=NAME."
    )

    def tell() -> str:
        message = _("The cards in shoe order give Player {player} and Banker {banker}.")
        return f"{hands_words(record)} {message.format(player=faces(player), banker=faces(banker))}"

    return Fault("draw", cause, tell)


def _tell_draw(record: Record, deal: Deal, rule: Decision) -> str:
    hand, total = hand_name(rule.side), deal[rule.side is Side.BANKER]
    if rule.draws:
        what = _("{hand} stood on {total}, and must draw.", hand=hand, total=total)
    else:
        what = _("{hand} drew on {total}, and must stand.", hand=hand, total=total)
    if rule.reason is Reason.NATURAL:
        why = _("Nobody draws after a natural, a two-card 8 or 9.")
    elif rule.reason is Reason.PLAYER_TOTAL:
        why = _("Player draws on 0–5 and stands on 6–7.")
    elif rule.reason is Reason.PLAYER_STOOD:
        why = _("When Player stands, Banker draws on 0–5.")
    else:
        why = _(
            "Player's third card is {card}, worth {value}, and against that Banker draws on "
            "0–{limit}.",
            card=faces(record.player[2:]),
            value=deal[2],
            limit=rule.limit,
        )
        if rule.draws and ruling(deal).player_total in NATURALS:
            why += " " + _("A three-card 8 or 9 is no natural.")
    return f"{hands_words(record)} {what} {why}"


def draw_fault(record: Record, deal: Deal, rule: Decision) -> Fault:
    return Fault("draw", deal, partial(_tell_draw, record, deal, rule))


def _sum_words(side: Side, cards: Held, stated: int | None) -> str:
    values = [VALUES[card] for card in cards]
    working = f"{' + '.join(map(str, values))} = {sum(values)}"
    return _(
        "{hand}'s total is recorded as {stated}, but {cards} is {sum}, for a total of {total}.",
        hand=hand_name(side),
        stated=stated,
        cards=faces(cards),
        sum=working,
        total=total_of(values),
    )


def total_fault(record: Record, right: Ruling) -> Fault:
    hands = (
        (Side.PLAYER, record.player, record.player_total, right.player_total),
        (Side.BANKER, record.banker, record.banker_total, right.banker_total),
    )
    wrong = [hand for hand in hands if hand[2] not in (None, hand[3])]
    _side, cards, stated, total = wrong[0]
    if (record.banker_total, record.player_total) == right[:2]:
        cause = N_("Player's and Banker's totals are swapped.")
    elif (stated or 0) > 9 and total_of([stated or 0]) == total:
        cause = N_("A total keeps its tens, though only the last digit counts.")
    elif stated == total_of(VALUES[card] for card in cards[:2]):
        cause = N_("A total leaves out the third card.")
    else:
        cause = N_("A total does not match the cards.")
    return Fault("total", cause, lambda: " ".join(_sum_words(*hand[:3]) for hand in wrong))


def impossible_total(total: int) -> Fault:
    return Fault(
        "total",
        N_("A total keeps its tens, though only the last digit counts."),
        lambda: _("A total is recorded as {total}, but totals run from 0 to 9.", total=total),
    )


def winner_fault(record: Record, player: int, banker: int) -> Fault:
    right, stated = winner_of(player, banker), record.winner or Side.TIE
    if Side.TIE not in (right, stated):
        cause = N_("The hand with the lower total is named the winner.")
    elif right is Side.TIE:
        cause = N_("A tie is recorded as a win.")
    else:
        cause = N_("A win is recorded as a tie.")
    return Fault(
        "winner",
        cause,
        lambda: _(
            "The result is recorded as {stated}, but Player has {player} and Banker {banker}, "
            "so it is {right}.",
            stated=hand_name(stated),
            player=player,
            banker=banker,
            right=hand_name(right),
        ),
    )


def pair_fault(side: Side, cards: Held, is_pair: bool) -> Fault:
    message = (
        _("{hand} is recorded without a pair, but {cards} share a rank.")
        if is_pair
        else _("{hand} is recorded with a pair, but {cards} do not share a rank.")
    )
    return Fault(
        "winner",
        N_("A pair is marked wrongly."),
        lambda: message.format(hand=hand_name(side), cards=faces(cards[:2])),
    )


def natural_fault(record: Record, deal: Deal) -> Fault | None:
    natural = any(start in NATURALS for start in deal[:2])
    if record.natural in (natural, None):
        return None
    message = (
        _("No natural is recorded, but a hand has a two-card 8 or 9.")
        if natural
        else _("A natural is recorded, but neither hand has a two-card 8 or 9.")
    )
    cause = N_("A natural is marked wrongly.")
    return Fault("winner", cause, lambda: f"{hands_words(record)} {message}")


def _situations(deal: Deal, rule: Decision) -> Iterator[str]:
    """Ways to describe when this decision is made: likely slips first, and "" for always."""
    player, banker, third, _banker_third = deal
    if rule.reason is Reason.NATURAL:
        yield _("after a natural")
    elif rule.side is Side.PLAYER:
        yield _("on {total}", total=player)
    else:
        if third is None:
            yield _("on {total} when Player stands", total=banker)
            yield _("when Player stands")
        else:
            if ruling(deal).player_total in NATURALS:
                yield _("after a three-card 8 or 9")
            yield _("on {total} against a third card worth {value}", total=banker, value=third)
            yield _("against a third card worth {value}", value=third)
            yield _("on {total} when Player draws", total=banker)
            yield _("when Player draws")
        yield _("on {total}", total=banker)
    yield ""


def _draw_sentence(side: Side, must_draw: bool, when: str, wrong: int, chances: int) -> str:
    if wrong == chances >= 3:
        opening = _("{hand} never draws {when}") if must_draw else _("{hand} always draws {when}")
    else:
        opening = _("{hand} stands {when}") if must_draw else _("{hand} draws {when}")
    sentence = (
        _("{what}, where the rules say draw ({wrong} of {chances}).")
        if must_draw
        else _("{what}, where the rules say stand ({wrong} of {chances}).")
    )
    what = " ".join(opening.format(hand=hand_name(side), when=when).split())
    return sentence.format(what=what, wrong=wrong, chances=chances)


def draw_patterns(faults: Mapping[Deal, Tally], deals: Mapping[Deal, int]) -> Iterator[Pattern]:
    """Cover the wrong draws with the situations in which they are the rule, not the exception."""
    left: dict[tuple[Side, bool], dict[Deal, list[str]]] = defaultdict(dict)
    for deal in faults:
        if rule := ruling(deal).wrong:
            left[rule.side, rule.draws][deal] = list(_situations(deal, rule))
    for (side, must_draw), cases in left.items():
        chances: Counter[str] = Counter()
        for deal, count in deals.items():
            wrong = ruling(deal).wrong
            for rule in decisions(*deal[:3]):
                # After Player's slip, Banker's decision is not judged.
                judged = side is Side.PLAYER or not wrong or wrong.side is side
                if judged and (rule.side, rule.draws) == (side, must_draw):
                    chances.update(dict.fromkeys(_situations(deal, rule), count))
        while cases:
            counts: Counter[str] = Counter()
            for deal, situations in cases.items():
                counts.update(dict.fromkeys(situations, faults[deal].count))
            likely = [
                when
                for when, count in counts.items()
                if count == counts[""] or (count >= 3 and 2 * count >= chances[when])
            ]
            best = max(likely, key=lambda when: counts[when] ** 2 / chances[when])
            covered = [deal for deal, situations in cases.items() if best in situations]
            sentence = _draw_sentence(side, must_draw, best, counts[best], chances[best])
            yield pattern_of("draw", sentence, *(faults[deal] for deal in covered))
            for deal in covered:
                del cases[deal]
