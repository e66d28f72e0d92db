import pytest

from baccarat.errors import BaccaratError
from baccarat.game.cards import parse_cards
from baccarat.web.lab_cards import cards_seen


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("K 4*3,9h", "K 4 4 4 9h"),
        ("4*", "4s 4s 4h 4h 4d 4d 4c 4c"),
        ("4* 4h 4*", "4s 4s 4h 4h 4d 4d 4c 4c"),
        ("4 4h* 4*", "4h 4h 4 4 4 4 4 4"),
        ("4*7 4h*", "4 4 4 4 4 4 4 4h"),
        ("4h*3 4h*", "4h 4h 4h"),  # An excess is kept, so that the odds refuse it.
    ],
)
def test_a_star_repeats_a_card(text, cards):
    assert sorted(map(str, cards_seen(text, decks=2))) == sorted(map(str, parse_cards(cards)))


@pytest.mark.parametrize("text", ["*", "X*", "4*K", "4*1000", "4*2*2"])
def test_a_stray_star_is_no_card(text):
    with pytest.raises(BaccaratError, match="is not a card"):
        cards_seen(text, decks=2)
