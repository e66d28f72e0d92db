"""One parser reads cards, short or by name, wherever they are given."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import baccarat
from baccarat.game.card_text import _ENGLISH_RANKS, _RANK_NAMES, _SUIT_NAMES
from baccarat.game.cards import DECK, RANKS, SUITS, parse_card, parse_cards, write_cards
from baccarat.game.drawing import STANDARD_CHART
from baccarat.game.printed import NOTHING_PRINTED
from baccarat.history.cells.cards import cards_text, read_cards
from baccarat.odds.known_cards import known_words, parse_known
from baccarat.web.lab_cards import cards_seen

# For each language: the ranks, the suits, how they make a card, and what may come between cards.
LANGUAGES = [
    (
        "Ace two three four five six seven eight nine ten Jack Queen King",
        "Spades Hearts Diamonds Clubs",
        ["{rank} of {suit}"],
        [" ", ", ", " and ", ", and "],
    ),
    (
        "ässä kakkonen kolmonen nelonen vitonen kutonen seiska kasi ysi kymppi jätkä rouva kurko",
        "pata hertta ruutu risti",
        ["{suit}{rank}", "{suit}-{rank}"],
        [" ", ", ", " ja "],
    ),
    (
        "A 二 三 四 五 六 七 八 九 十 J Q 老K",
        "黑桃 红桃 方块 梅花",
        ["{suit}{rank}"],
        [" ", "，", "、"],
    ),
]


def in_a_history(text, **how):
    return cards_text(read_cards(text, **how)).replace("10", "T")


@given(
    st.data(), st.sampled_from(LANGUAGES), st.lists(st.sampled_from(DECK), min_size=1, max_size=6)
)
def test_any_cards_by_name_mean_the_same_typed_and_in_a_history(data, language, cards):
    ranks, suits, forms, separators = language
    cards = [card if data.draw(st.booleans()) else baccarat.Card(card.rank) for card in cards]
    text = ""
    for card in cards:
        name = ranks.split()[RANKS.index(card.rank)]
        if card.suit:
            suit = suits.split()[SUITS.index(card.suit)]
            name = data.draw(st.sampled_from(forms)).format(rank=name, suit=suit)
        text += (data.draw(st.sampled_from(separators)) if text else "") + name
    assert write_cards(parse_cards(text)) == in_a_history(text) == write_cards(cards)


def test_no_compound_of_a_suit_and_a_rank_is_cut_in_the_wrong_place():
    for name in _RANK_NAMES.keys() - _ENGLISH_RANKS.keys():
        for suit_name, suit in _SUIT_NAMES.items():
            if not suit_name.startswith(("spade", "heart", "diamond", "club")):
                assert parse_card(suit_name + name) == baccarat.Card(_RANK_NAMES[name], suit)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("vitonen kasi", "5 8"),
        ("nelonen sotilas", "4 J"),
        ("ÄSSÄ 9", "A 9"),
        ("a\u0308ssa\u0308", "A"),
        ("2, 3 ja 9", "2 3 9"),
        ("King of Hearts", "Kh"),
        ("hertta kuningas pata 9", "Kh 9s"),
        ("king hearts 9 spades", "Kh 9s"),
        ("kasi ja hertta akka", "8 Qh"),
        ("黑桃A红桃K", "As Kh"),
        ("五和八", "5 8"),
        ("９ｈ，Ｋ", "9h K"),
        ("5 + 8", "5 8"),
        ("9hKd", "9h Kd"),
        ("9 ♥\ufe0fK 1s h10", "9 Kh As Th"),
    ],
)
def test_typed_cards(text, cards):
    assert write_cards(parse_cards(text)) == cards


@pytest.mark.parametrize(
    "text",
    ["0", "11", "KQ", "cat", "十二", "two kings", "a king", "hearts", "king of", "two of nine",
     "kasi ja", "5 JA 9", "和", "6/7", "9hh", "kaksitoista", "fourteen"],
)  # fmt: skip
def test_a_likely_slip_is_refused(text):
    with pytest.raises(baccarat.BaccaratError, match="is not a card"):
        parse_cards(text)


def test_the_error_names_the_word_as_it_was_typed():
    with pytest.raises(baccarat.BaccaratError, match=r"^“Hertz” is not a card"):
        parse_cards("9, King of Hertz")


@pytest.mark.parametrize("item", ["5 8", "", -5])
def test_an_item_of_a_list_is_one_card(item):
    assert parse_card("King of Hearts") == baccarat.Card("K", "h")
    with pytest.raises(baccarat.BaccaratError, match="is not a card"):
        parse_cards([item])


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("ja", "J A"),
        ("9K JA 5", "9 K J A 5"),
        ("AKKA 5", "A K K A 5"),
        ("11 12 0", "J Q T"),
        ("[043]", "T 4 3"),
        ("K,h 9,s", "Kh 9s"),
        ("[('K', 'Hearts'), ('9', None)]", "Kh 9"),
    ],
)
def test_a_history_keeps_its_own_forms(text, cards):
    assert in_a_history(text) == cards


def test_a_tie_in_a_history_is_not_a_hand():
    assert read_cards("8和8") is None


def test_names_go_with_the_marks_for_known_and_repeated_cards():
    known = parse_known(
        "King of Hearts ja ? kasi / pata-ässä/9 vitonen", STANDARD_CHART, NOTHING_PRINTED
    )
    assert known_words(known) == "K♥ ? 8/A♠/9 5"
    assert write_cards(cards_seen("ysi, King of Hearts*2 ja kasi", 8)) == "9 8 Kh Kh"


@pytest.mark.parametrize(
    "command",
    [
        "total {}",
        "deal {}",
        "deal --player {} --banker 2 4",
        "deal 2 --remove {}",
        "odds --remove {}",
        "odds --known {}",
    ],
)
def test_commands_read_names(cli, command):
    by_name = cli(command.format("King of Hearts ja vitonen"))
    assert (by_name.status, by_name.out) == (0, cli(command.format("Kh 5")).out)
