"""Rebuilding a shoe whose secret is not known, from the cards that were seen face up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from baccarat.game.cards import DECK, parse_cards
from baccarat.game.fairness.commitment import DealtShoe
from baccarat.game.printed import without_printed
from baccarat.game.shoe import Shoe
from baccarat.game.table import Table, cards_burned


def deal_from_seen_cards(table: Table, burn_card: str | None, coups: Sequence[str]) -> DealtShoe:
    """Deal `len(coups)` coups from a shoe that starts with the cards of `coups`.

    The rest of the shoe is filled with the unseen cards. The result differs from `coups` if they
    break the drawing rules, or go on after the shoe should have ended. Its coups have no
    multipliers, because those do not follow from the cards.
    """
    shown = parse_cards(burn_card) if burn_card else ()
    dealt = [card for coup in coups for card in without_printed(table.printed, parse_cards(coup))]
    unseen = list((Counter(DECK * table.decks) - Counter([*shown, *dealt])).elements())
    face_down = cards_burned(table, shown[0].value if shown else 0) - len(shown)
    cards = [*shown, *unseen[:face_down], *dealt, *unseen[face_down:]]
    shoe = Shoe(replace(table, multipliers=None), cards)
    played = [(coup, shoe.cut_card_out) for coup in islice(shoe, len(coups))]
    before_cut_card = sum(not out for _coup, out in played)
    return DealtShoe(
        shoe.burn_card, shoe.burned, tuple(coup for coup, _out in played), before_cut_card + 1
    )
