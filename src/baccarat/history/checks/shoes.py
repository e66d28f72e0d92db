"""Check a whole shoe for too many copies of a card, and for repeated coup numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from baccarat.game.cards import RANK_VALUES, SUITS
from baccarat.game.table import Table
from baccarat.history.cells.cards import ANY_TEN, CARDS, cards_text
from baccarat.history.findings import Fault, Log, place_words
from baccarat.history.limits import LONGEST_SHOE
from baccarat.history.rows.shoes import RecordedShoe, ShoeEntry
from baccarat.i18n import N_, _, number, printable, prose

_TENS = "10/J/Q/K"
_MOST_COUPS_IN_A_SHOE = 100  # More than this cannot all be from one shoe.


def _groups_of_card(card: int) -> list[tuple[str, int]]:
    """Return the groups that a card is counted in, each with how many one deck holds.

    They are the exact card, its rank and the ten-valued cards, as far as the record shows them.
    """
    rank, suit = CARDS[card].rank, CARDS[card].suit
    kinds = [(cards_text([card]), 1)] if suit else []
    if card != ANY_TEN:
        kinds.append((rank.replace("T", "10"), len(SUITS)))
    if not RANK_VALUES[rank]:
        kinds.append((_TENS, len(SUITS) * list(RANK_VALUES.values()).count(0)))
    return kinds


_GROUPS_BY_CARD = tuple(map(_groups_of_card, range(len(CARDS))))
_WITH_SUITS = {index for index, card in enumerate(CARDS) if card.suit}


def _describe_surplus(surplus: Sequence[tuple[str, int]]) -> str:
    message = _("This is copy {copy} of {card} in the shoe, which holds only {most}.")
    return prose(message.format(copy=most + 1, card=card, most=most) for card, most in surplus)


def _find_surplus_cards(
    entries: Sequence[ShoeEntry], decks: int
) -> Iterator[tuple[ShoeEntry, list[tuple[str, int]]]]:
    """Yield each coup at which some card has first been dealt more often than the shoe holds it.

    With the coup comes a list of those cards or ranks, each with how many the shoe holds.
    """
    dealt = Counter(b"".join([entry.cards for entry in entries]))
    if dealt.keys() <= _WITH_SUITS and max(dealt.values(), default=0) <= decks:
        return
    copies: dict[tuple[str, int], int] = {}
    for card, count in dealt.items():
        for kind in _GROUPS_BY_CARD[card]:
            copies[kind] = copies.get(kind, 0) + count
    seen_so_far = {kind: 0 for kind, count in copies.items() if count > kind[1] * decks}
    reported: set[tuple[str, int]] = set()
    for entry in entries if seen_so_far else ():
        found = []
        for card in entry.cards:
            for kind in filter(seen_so_far.__contains__, _GROUPS_BY_CARD[card]):
                seen_so_far[kind] += 1
                if seen_so_far[kind] > kind[1] * decks and kind not in reported:
                    found.append((kind[0], kind[1] * decks))
                    # Too many of one card may also be too many of its rank. Report that only once.
                    reported.update(_GROUPS_BY_CARD[card][_GROUPS_BY_CARD[card].index(kind) :])
        if found:
            yield entry, found


def check_copies(shoe: RecordedShoe, table: Table, log: Log) -> bool:
    """Report any card that comes more often than the shoe holds it, and return whether one does."""
    decks, has_surplus = table.decks, False
    with_cards = [entry for entry in shoe.without_printed(table.printed) if entry.cards]
    if shoe.certain and not shoe.spilled:
        log.checked["shoe"] += len(with_cards)
        for entry, found in _find_surplus_cards(with_cards, decks):
            cause = N_("A shoe has more copies of a card than its decks hold.")
            describe = partial(_describe_surplus, found)
            log.fault(entry.position, entry.place, Fault("shoe", cause, describe))
            has_surplus = True
    elif with_cards and not shoe.certain:
        message = _("Copies of a card: the file does not show where each shoe starts.")
        log.note("unchecked", message)
        could_be_one = len(with_cards) <= _MOST_COUPS_IN_A_SHOE and not shoe.spilled
        if could_be_one and (first := next(_find_surplus_cards(with_cards, decks), None)):
            message = _("If these coups are all from one shoe, it holds too many of a card.")
            log.note("mention", prose([message, _describe_surplus(first[1])]), first[0].place)
            has_surplus = True
    return has_surplus


def _describe_duplicate(label: int | str, first: ShoeEntry) -> str:
    message = _("Coup {number} is already at {place}, and a shoe has each number once.")
    return message.format(number=printable(label), place=place_words(first.place))


def check_repeats(shoe: RecordedShoe, log: Log) -> None:
    for label, first, entry in shoe.repeated_numbers:
        cause = (
            N_("A coup is recorded twice.")
            if entry.same_coup(first)
            else N_("Two different coups have one number.")
        )
        describe = partial(_describe_duplicate, label, first)
        log.fault(entry.position, entry.place, Fault("duplicate", cause, describe))
    if shoe.spilled and shoe.numbers:
        message = _("Repeated numbers: in a shoe of over {most} coups, only nearby ones are found.")
        log.note("unchecked", message.format(most=number(LONGEST_SHOE)))
    for above, entry in pairwise(shoe.entries):
        if entry.cards == above.cards and entry.cards and entry.hands == above.hands:
            message = _("The same cards came twice running. That can be chance, and is no fault.")
            log.note("mention", message, entry.place)
