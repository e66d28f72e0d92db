"""An entry, which is what a scorecard records about one coup, and the checks on making one."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, zip_longest
from typing import NamedTuple

from baccarat.errors import BaccaratError, choice, whole_number
from baccarat.game.cards import Card, Cards, parse_cards, write_cards
from baccarat.game.coup import Coup, Hand, cards_dealt, coup_under, steps_for
from baccarat.game.drawing import NATURALS, STANDARD_CHART, Chart, Side, winner_of
from baccarat.game.printed import NOTHING_PRINTED, Printed, match_printed
from baccarat.game.words.names import faces, side_name
from baccarat.history.rules.coup_facts import facts_of_deal
from baccarat.history.rules.wrong_draws import wrong_draw_sentences
from baccarat.i18n import _, prose
from baccarat.roads.pairs import PAIR_MARKS

MISDEAL_MARK = "!"
HAND_SEPARATOR = "/"
_HIGHEST_TOTAL = 9


class Dealing(NamedTuple):
    """The rules of a table that say which cards make a correct coup."""

    chart: Chart
    printed: Printed

    def coup(self, cards: Cards) -> Coup:
        return coup_under(self.chart, cards, self.printed)


STANDARD_DEALING = Dealing(STANDARD_CHART, NOTHING_PRINTED)


@dataclass(frozen=True)
class Entry:
    """One coup of a scorecard. Make one with `of_result`, `of_cards` or `of_hands`.

    A total that was not recorded is None. The hands are empty unless the cards were entered, and
    then everything else follows from them. `str(entry)` is a line that `Scorecard.enter` accepts.
    """

    winner: Side
    player_pair: bool = False
    banker_pair: bool = False
    player_total: int | None = None
    banker_total: int | None = None
    player_cards: tuple[Card, ...] = ()
    banker_cards: tuple[Card, ...] = ()
    misdeal: bool = False
    _dealing: Dealing = field(default=STANDARD_DEALING, repr=False, compare=False)

    @staticmethod
    def of_result(
        winner: str,
        *,
        player_pair: bool = False,
        banker_pair: bool = False,
        player_total: int | None = None,
        banker_total: int | None = None,
    ) -> "Entry":
        """Return the entry for a winner. Any totals must agree with it."""
        side = Side(choice(winner, "winner", Side))
        player, banker = (
            None if total is None else whole_number(total, _("A total"), 0, _HIGHEST_TOTAL)
            for total in (player_total, banker_total)
        )
        if side is Side.TIE and None in (player, banker):
            # In a tie, either total gives the other.
            player = banker = banker if player is None else player
        _check_totals(side, player, banker)
        return Entry(side, bool(player_pair), bool(banker_pair), player, banker)

    @staticmethod
    def of_cards(cards: Cards, *, misdeal: bool = False) -> "Entry":
        """Return the entry for a whole coup's cards in shoe order.

        Cards that break the standard rules are refused, unless they are flagged as a `misdeal`.
        """
        return entry_of_cards(cards, STANDARD_DEALING, misdeal=misdeal)

    @staticmethod
    def of_hands(player: Cards, banker: Cards, *, misdeal: bool = False) -> "Entry":
        """Return the entry for two hands. `misdeal` must say whether they break the rules."""
        return entry_of_hands(player, banker, STANDARD_DEALING, misdeal=misdeal)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards of both hands, in shoe order."""
        return self._cards

    # This is cached because a scorecard counts the cards of all its entries at every change.
    @cached_property
    def _cards(self) -> tuple[Card, ...]:
        in_turn = chain.from_iterable(zip_longest(self.player_cards, self.banker_cards))
        return tuple(card for card in in_turn if card)

    @property
    def natural(self) -> bool:
        """Whether a hand is known to be a natural. Only the cards can show that."""
        return (len(self.player_cards) == 2 and self.player_total in NATURALS) or (
            len(self.banker_cards) == 2 and self.banker_total in NATURALS
        )

    def __str__(self) -> str:
        return self._line

    # This is cached because a stored scorecard writes out all of its entries at every change.
    @cached_property
    def _line(self) -> str:
        if self.misdeal:
            hands = write_cards(self.player_cards), write_cards(self.banker_cards)
            return f"{hands[0]} {HAND_SEPARATOR} {hands[1]} {MISDEAL_MARK}"
        if self.player_cards:
            return write_cards(self.cards)
        result = self.winner[0] + PAIR_MARKS[self.player_pair, self.banker_pair]
        totals = winning_and_losing_totals(self)
        if totals == (None, None):
            return result
        return f"{result} " + "-".join("?" if total is None else str(total) for total in totals)


def entry_of_cards(cards: Cards, dealing: Dealing, *, misdeal: bool = False) -> Entry:
    """Do what `Entry.of_cards` does, under any table's rules."""
    given = parse_cards(cards)
    if misdeal:
        return entry_of_hands(*_misdealt_hands(given, dealing.chart), dealing, misdeal=True)
    coup = dealing.coup(given)
    if coup.next:
        due = _("{hand} gets the next card.", hand=side_name(coup.next))
        raise BaccaratError(prose([_("The coup is not over."), due]), cards)
    return entry_of_hands(coup.player.cards, coup.banker.cards, dealing)


def entry_of_hands(
    player: Cards, banker: Cards, dealing: Dealing, *, misdeal: bool = False
) -> Entry:
    """Do what `Entry.of_hands` does, under any table's rules."""
    entry = entry_as_dealt(player, banker, dealing)
    if entry.misdeal and not misdeal:
        advice = _("If it was dealt that way, flag it as a misdeal.")
        raise BaccaratError(prose([misdeal_words(entry), advice]), (player, banker))
    if misdeal and not entry.misdeal:
        message = _("These cards follow the rules, so they are not a misdeal.")
        raise BaccaratError(message, (player, banker))
    return entry


def entry_under(dealing: Dealing, entry: Entry) -> Entry:
    """Check an entry's cards again if it was made under other rules."""
    if entry._dealing == dealing or not entry.player_cards:
        return entry
    return entry_of_hands(entry.player_cards, entry.banker_cards, dealing, misdeal=entry.misdeal)


def winning_and_losing_totals(entry: Entry) -> tuple[int | None, int | None]:
    if entry.winner is Side.BANKER:
        return entry.banker_total, entry.player_total
    return entry.player_total, entry.banker_total


def _check_totals(winner: Side, player: int | None, banker: int | None) -> None:
    """Raise an error unless the winner is possible with the totals that are known."""
    possible = {
        winner_of(player_total, banker_total)
        for player_total in (range(_HIGHEST_TOTAL + 1) if player is None else [player])
        for banker_total in (range(_HIGHEST_TOTAL + 1) if banker is None else [banker])
    }
    if winner in possible:
        return
    if winner is Side.TIE:
        raise BaccaratError(_("In a tie, both hands have the same total."), (player, banker))
    message = _(
        "{hand} cannot win when Player has {player} and Banker has {banker}.",
        hand=side_name(winner),
        player="?" if player is None else player,
        banker="?" if banker is None else banker,
    )
    raise BaccaratError(message, (player, banker))


def _misdealt_hands(
    cards: tuple[Card, ...], chart: Chart
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Split cards in shoe order into Player's hand and Banker's, whatever the rules say."""
    if len(cards) != 5:
        return cards[0::2], cards[1::2]
    # Either hand could hold a fifth card. It goes to the hand that the rules would deal it to, and
    # is refused if they would deal no fifth card.
    steps = steps_for(cards, chart)
    if len(cards_dealt(steps)) < len(cards):
        message = _("Either hand could have taken the fifth card. Give the two hands separately.")
        raise BaccaratError(message, cards)
    return cards_dealt(steps, Side.PLAYER), cards_dealt(steps, Side.BANKER)


def _deal_of(player: Hand, banker: Hand) -> tuple[int, int, int | None, int | None]:
    """Return each hand's two-card total, and then the value of each third card, or None."""
    player_third, banker_third = (
        hand.cards[2].value if len(hand.cards) == 3 else None for hand in (player, banker)
    )
    return player.start, banker.start, player_third, banker_third


def entry_as_dealt(player_cards: Cards, banker_cards: Cards, dealing: Dealing) -> Entry:
    """Return the entry for two hands, which is a misdeal if they do not follow the rules.

    The totals and the winner of a misdeal are worked out from the cards that were really dealt.
    """
    player, banker = Hand(parse_cards(player_cards)), Hand(parse_cards(banker_cards))
    if not all(len(hand.cards) in (2, 3) for hand in (player, banker)):
        message = _("Each hand must have two or three cards.")
        raise BaccaratError(message, (player_cards, banker_cards))
    opening = player.cards[0], banker.cards[0], player.cards[1], banker.cards[1]
    p1, b1, p2, b2 = match_printed(dealing.printed, opening)
    player, banker = Hand((p1, p2, *player.cards[2:])), Hand((b1, b2, *banker.cards[2:]))
    facts = facts_of_deal(_deal_of(player, banker), dealing.chart)
    return Entry(
        facts.winner,
        player.pair,
        banker.pair,
        player.total,
        banker.total,
        player.cards,
        banker.cards,
        misdeal=facts.wrong_decision is not None,
        _dealing=dealing,
    )


def misdeal_words(entry: Entry) -> str:
    """Say which draw of a misdeal was wrong, and what the rule is."""
    deal = _deal_of(Hand(entry.player_cards), Hand(entry.banker_cards))
    return prose(wrong_draw_sentences(deal, faces(entry.player_cards[2:]), entry._dealing.chart))
