"""Make a coup from cards in shoe order, from two hands, or from a fresh shoe."""

from itertools import chain, zip_longest

from baccarat.errors import BaccaratError
from baccarat.game.bets import Bet
from baccarat.game.cards import Card, Cards, parse_cards, write_cards
from baccarat.game.coup import Coup, steps_for, why_no_card
from baccarat.game.drawing import Side
from baccarat.game.files.tables import TableSource, load_table
from baccarat.game.multipliers import DrawnSource, parse_multipliers, why_never_drawn
from baccarat.game.printed import OPENING_PLACES, match_printed
from baccarat.game.settlement import check_offered
from baccarat.game.shoe import Shoe
from baccarat.game.support import PLAYABLE, Feature, require_support
from baccarat.game.table import Table, check_bet_fits, coup_at
from baccarat.i18n import _, prose, quoted


def deal(
    cards: Cards | None = None,
    *,
    player: Cards | None = None,
    banker: Cards | None = None,
    seed: int | None = None,
    table: TableSource = "standard",
    multipliers: DrawnSource | None = None,
) -> Coup:
    """Return the coup made from `cards` in shoe order, from two hands, or else from a fresh shoe.

    Too few cards give an unfinished coup. Cards that the rules would not deal are an error. A
    card that is printed on the felt is given like any other. `multipliers` are those of this coup,
    like "5s=8,Kh=2". A fresh shoe draws its own if none are given.
    """
    by_hand = player is not None or banker is not None
    if (cards is not None) + by_hand + (seed is not None) > 1:
        message = _("Give only one of these: cards in shoe order, the two hands, or a seed.")
        raise BaccaratError(message, cards)
    rules = load_table(table)
    drawn = None if multipliers is None else parse_multipliers(multipliers)
    if by_hand:
        cards = _shoe_order(rules, parse_cards(player or ""), parse_cards(banker or ""))
    return coup_at(rules, Shoe.shuffled(rules, seed).deal() if cards is None else cards, drawn)


def multipliers_warning(table: Table, coup: Coup) -> str | None:
    """Return a warning if the table could not have drawn the coup's multipliers."""
    if table.multipliers is None or coup.multipliers is None:
        return None
    reason = why_never_drawn(table.multipliers, coup.multipliers)
    return reason and prose([reason, _("The multipliers are used as you gave them.")])


def check_bet_on(table: Table, bet: Bet, coup: Coup) -> None:
    """Refuse a bet that cannot be on this coup, whether the coup is finished or not."""
    check_bet_fits(table, bet)
    require_support(table.printed, [bet], PLAYABLE | {Feature.INSURANCE})
    if bet.offered and len(coup.cards) < len(OPENING_PLACES):
        message = _("The bet {bet} is made after four cards. Give at least those.")
        raise BaccaratError(message.format(bet=quoted(bet.name)), bet)
    check_offered(bet, coup)


def _shoe_order(table: Table, player: tuple[Card, ...], banker: tuple[Card, ...]) -> list[Card]:
    """Merge the hands into shoe order, and check that the rules give each card to that hand."""
    given = player, banker
    if not player or not banker:
        raise BaccaratError(_("A hand is empty. Give cards for both Player and Banker."), given)
    cards = [card for card in chain.from_iterable(zip_longest(player, banker)) if card]
    steps = steps_for(match_printed(table.printed, cards), table.chart)
    unmatched = {Side.PLAYER: list(player), Side.BANKER: list(banker)}
    for step in steps:
        hand = unmatched[step.side]
        if step.card and not hand:
            raise BaccaratError(_out_of_turn(step.side, step.total), given)
        if step.card:
            del hand[0]
        if hand and step.action != "deal":
            message = _(
                "{hand} gets no {extra} here. {reason}",
                hand=_("Player") if step.side is Side.PLAYER else _("Banker"),
                extra=write_cards(hand[:10]),
                reason=why_no_card(step),
            )
            raise BaccaratError(message, given)
    return cards


def _out_of_turn(side: Side, total: int | None) -> str:
    """Explain the error when a card is due to `side`, but was given to the other hand.

    `total` is None while the first four cards are being dealt.
    """
    if total is None:
        return _("A card is missing: the first four go Player, Banker, Player, Banker.")
    if side is Side.BANKER:
        # Banker's third card is due, so the card that was given is a fourth one for Player.
        return _("No hand takes more than three cards.")
    return _("Player must draw on {total} before Banker can take a third card.", total=total)
