import numpy as np
import pytest

from baccarat import load_bet
from baccarat.game.bets import deciding_line
from baccarat.game.cards import DECK
from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.outcomes import facts_in
from baccarat.simulation.engine.dealer import add_ranks_and_suits, deal, new_block, rules_of
from baccarat.simulation.engine.openings import (
    find_openings,
    new_openings,
    opening_kinds,
    read_openings,
)
from baccarat.simulation.engine.paylines import kinds_of
from tests.simulation.replay import table_with


@pytest.mark.parametrize(("decks", "ending"), [(1, "last"), (8, "standard"), (12, "one-more")])
def test_the_short_way_equals_the_plain_engine_on_the_same_cards(decks, ending):
    bets = [load_bet(name) for name in ("player-pair", "banker-pair", "tiger-pair")]
    rules, kinds = (
        rules_of(table_with(ending, decks=decks), kinds_of((), STANDARD_CHART).by_code),
        opening_kinds(bets, STANDARD_CHART),
    )
    short, long = new_block(rules, 1, 0), new_block(rules, 1, 0)
    openings = new_openings(short)
    for _block in range(2):
        find_openings(rules, short, rows := deal(rules, short), kinds.by_ranks, openings)
        deal(rules, long)
        add_ranks_and_suits(rules, long)
        assert np.array_equal(short.suit_stream, long.suit_stream)
        read_openings(long, rows, kinds.by_ranks, from_cards := new_openings(long))
        assert np.array_equal(from_cards.kinds[:rows], openings.kinds[:rows])
        for lane, coups in enumerate(long.coups):
            assert not openings.kinds[coups:rows, lane].any()
            for coup in range(coups):
                cards = long.cards[slice(*long.starts[coup : coup + 2, lane]), lane]
                facts = facts_in(tuple(DECK[card] for card in cards), STANDARD_CHART)
                found = kinds.lines[:, openings.kinds[coup, lane]]
                assert list(found) == [deciding_line(bet, facts) for bet in bets]


@pytest.mark.parametrize("other", ["perfect-pair", "matching-dragon-aces"])
def test_suits_or_later_cards_take_the_long_way(other):
    assert opening_kinds([load_bet("player-pair"), load_bet(other)], STANDARD_CHART) is None
