"""Check a coup's draws, totals and winner, and its marks for pairs and naturals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from baccarat.game.cards import total_of
from baccarat.game.drawing import Chart, Side
from baccarat.game.printed import place_words
from baccarat.game.words.names import side_name
from baccarat.history.cells.cards import VALUES, cards_text
from baccarat.history.columns.layout import PAIRS, TOTALS, WINS
from baccarat.history.columns.readers.results import RecordedResult
from baccarat.history.findings import Fault, FaultKind
from baccarat.history.rows.records import Record
from baccarat.history.rules.coup_facts import (
    HANDS,
    CoupFacts,
    Deal,
    Hands,
    expected_cells,
    facts_of_deal,
    is_pair,
)
from baccarat.history.rules.printed_cards import PrintedCard, first_mismatch
from baccarat.history.rules.wrong_draws import wrong_draw_sentences
from baccarat.history.settings import ROLES
from baccarat.i18n import N_, _, prose

WRONG_PRINTED_CARD = N_("A coup does not have the card that is printed on the felt.")
_KEEPS_TENS = N_("A total keeps its tens, though only the last digit counts.")


def hands_words(record: Record) -> str:
    return _(
        "Player {player}; Banker {banker}.",
        player=cards_text(record.hands[0]),
        banker=cards_text(record.hands[1]),
    )


def size_fault(record: Record) -> Fault:
    """Return the fault of a coup in which a hand does not have two or three cards."""
    short = min(map(len, record.hands)) < 2
    why = (
        N_("A card is missing: the first four go Player, Banker, Player, Banker.")
        if short
        else N_("No hand takes more than three cards.")
    )
    return Fault("draw", why, lambda: prose([hands_words(record), _(why)]))


def _order_fault(record: Record, dealt: Hands) -> Fault:
    """Return the fault of a row whose hands differ from its cards in shoe order."""
    player, banker = dealt
    cause = N_("The hands are not those that the cards deal, if those are in shoe order.")

    def describe() -> str:
        message = _("The cards in shoe order give Player {player} and Banker {banker}.")
        return prose(
            [
                hands_words(record),
                message.format(player=cards_text(player), banker=cards_text(banker)),
            ]
        )

    return Fault("draw", cause, describe)


def _printed_fault(record: Record, printed: PrintedCard) -> Fault:
    def describe() -> str:
        message = _(
            "{place} is recorded as {card}, but {printed} is printed on the felt there.",
            place=place_words(printed.position),
            card=cards_text([record.hands[printed.hand][printed.place]]),
            printed=cards_text([printed.card]),
        )
        return prose([hands_words(record), message])

    return Fault("draw", WRONG_PRINTED_CARD, describe)


def _describe_draw(record: Record, deal: Deal) -> str:
    player_third, chart = cards_text(record.hands[0][2:]), record.layout.table.chart
    return prose([hands_words(record), *wrong_draw_sentences(deal, player_third, chart)])


def _draw_fault(deal: Deal, record: Record) -> Fault:
    return Fault("draw", deal, partial(_describe_draw, record, deal))


def _total_fault(wrong: dict[str, int], right: CoupFacts, record: Record) -> Fault:
    """Return the fault for wrong totals, with the likeliest mistake as its cause."""
    hands = [(TOTALS.index(role), stated) for role, stated in wrong.items()]
    hand, stated = hands[0]
    right_totals = right.player_total, right.banker_total
    if record.stated.totals[::-1] == right_totals:
        cause = N_("Player's and Banker's totals are swapped.")
    elif stated > 9 and total_of([stated]) == right_totals[hand]:
        cause = _KEEPS_TENS
    elif stated == total_of(VALUES[card] for card in record.hands[hand][:2]):
        cause = N_("A total leaves out the third card.")
    else:
        cause = N_("A total does not match the cards.")

    def describe(hand: int, stated: int) -> str:
        values = [VALUES[card] for card in record.hands[hand]]
        added = f"{' + '.join(map(str, values))} = {sum(values)}"
        return _(
            "{hand}'s total is recorded as {stated}, but {cards} is {sum}, for a total of {total}.",
            hand=side_name(HANDS[hand]),
            stated=stated,
            cards=cards_text(record.hands[hand]),
            sum=added,
            total=total_of(values),
        )

    return Fault("total", cause, lambda: prose(describe(*hand) for hand in hands))


def _impossible_total(total: int, _record: Record) -> Fault:
    message = _("A total is recorded as {total}, but totals run from 0 to 9.", total=total)
    return Fault("total", _KEEPS_TENS, message.__str__)


def _call_fault(called: tuple[int, ...], right: CoupFacts, _record: Record) -> Fault:
    message = _("The call gives {high} and {low}, but Player has {player} and Banker {banker}.")
    describe = partial(
        message.format,
        low=called[0],
        high=called[1],
        player=right.player_total,
        banker=right.banker_total,
    )
    return Fault("total", N_("A call gives wrong totals."), describe)


def _winner_fault(stated: Side, right: CoupFacts, _record: Record) -> Fault:
    if Side.TIE not in (right.winner, stated):
        cause = N_("The hand with the lower total is named the winner.")
    elif right.winner is Side.TIE:
        cause = N_("A tie is recorded as a win.")
    else:
        cause = N_("A win is recorded as a tie.")
    message = _(
        "The result is recorded as {stated}, but Player has {player} and Banker {banker}, "
        "so it is {right}."
    )
    if right.player_total is None:
        message = _("The result is recorded both as {stated} and as {right}.")
    sides = {"stated": side_name(stated), "right": side_name(right.winner)}
    return Fault(
        "winner",
        cause,
        partial(message.format, player=right.player_total, banker=right.banker_total, **sides),
    )


def _mark_fault(role: str, stated: object, record: Record) -> Fault:
    cause = N_("A pair is marked wrongly.") if role in PAIRS else N_("A natural is marked wrongly.")
    message = (
        _("The file says yes where it should say no ({role}).")
        if stated
        else _("The file says no where it should say yes ({role}).")
    ).format(role=_(ROLES[role]))
    cause = N_("A win is marked wrongly.") if role in WINS else cause
    return Fault(
        "winner", cause, lambda: prose([hands_words(record) * any(record.hands), message]).strip()
    )


@dataclass(slots=True)
class CoupCheck:
    """The result of checking a deal against a recorded result, which many rows can share.

    Each of `faults` makes a `Fault` for one particular record, so that it can quote that row's
    cards.
    """

    checked: tuple[FaultKind, ...] = ()
    faults: tuple[Callable[[Record], Fault], ...] = ()


def faults_of(record: Record, check: CoupCheck, printed: Sequence[PrintedCard]) -> list[Fault]:
    """Return a record's faults: those of `check`, and those that need the actual cards."""
    faults = [fault(record) for fault in check.faults]
    if not record.deal:
        return faults
    # A wrong card can make a right draw look wrong, so only one fault of the deal is reported.
    if printed and (lacking := first_mismatch(record.hands, printed)):
        faults = [_printed_fault(record, lacking), *(f for f in faults if f.kind != "draw")]
    elif record.dealt:
        faults = [_order_fault(record, record.dealt), *(f for f in faults if f.kind != "draw")]
    marks = zip(PAIRS, record.hands, record.stated.pairs, strict=True)
    return faults + [
        _mark_fault(role, said, record)
        for role, hand, said in marks
        if said is not None and is_pair(hand) is (not said)
    ]


def check_coup(
    deal: Deal | None, stated: RecordedResult, chart: Chart, in_shoe_order: bool
) -> CoupCheck:
    """Compare a recorded result with the deal or, without cards, the winner with the totals."""
    right = facts_of_deal(deal, chart) if deal else stated.known
    found = CoupCheck(("draw",) if deal else ())
    if deal and right and right.wrong_decision:
        found.faults += (partial(_draw_fault, deal),)
        # It is unknown which hand took the wrong card, so nothing else can be checked.
        if in_shoe_order:
            return found
    if not deal and (highest := max(total or 0 for total in stated.totals)) > 9:
        found.faults += (partial(_impossible_total, highest),)
    if right is None:
        return found
    expected = expected_cells(right, deal)
    wrong = {role: said for role, said in stated.claims if expected.get(role) not in (None, said)}
    called = stated.called if right.player_total is not None else None
    if called or (deal and stated.totals != (None, None)):
        found.checked += ("total",)
    if stated.winner and right.player_total is not None:
        found.checked += ("winner",)
    if deal and (totals := {role: wrong[role] for role in TOTALS if role in wrong}):
        found.faults += (partial(_total_fault, totals, right),)  # type: ignore[arg-type]
    elif called and called not in permutations((right.player_total, right.banker_total)):
        found.faults += (partial(_call_fault, called, right),)
    if "winner" in wrong:
        found.faults += (partial(_winner_fault, Side(str(wrong["winner"])), right),)
    elif marks := [role for role in wrong if role not in TOTALS]:
        found.faults += (partial(_mark_fault, marks[0], wrong[marks[0]]),)
    return found
