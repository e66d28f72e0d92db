from pathlib import Path

import pytest

from baccarat.game.conditions import CONDITIONS
from baccarat.game.files.bet_drafts import bet_text, draft_of, draft_text
from baccarat.game.files.bet_format import build_bet
from baccarat.game.files.bets import load_bet
from baccarat.game.files.documents import parse_toml
from baccarat.game.files.group_format import _KEYS
from baccarat.game.files.locating import built_in
from baccarat.game.words.menus import condition_menus, group_menus
from tests.catalogue import ORDINARY_BETS

POKER = Path(__file__).parents[3] / "examples/poker-hands.toml"
ODD = {
    "name": 'a "b" \\ 庄',
    "lines": [
        {"has": [{"in": ["p1", "b3"], "count": 0, "rank": "K"}], "pays": "7:6"},
        {"has": [{"in": "coup", "same": "rank", "groups": [2, 2]}], "pays": "-0.000001"},
    ],
}


def bet_of(**line):
    return build_bet(parse_toml(draft_text({"name": "x", "lines": [line | {"pays": "1"}]})), "")


@pytest.mark.parametrize("source", [*ORDINARY_BETS, POKER, ODD], ids=str)
def test_a_bet_comes_back_from_its_draft(source):
    bet = load_bet(source)
    again = build_bet(parse_toml(draft_text(draft_of(bet))), "")
    assert (again, again.title) == (bet, bet.title)


EVERY_KEY = {
    "fee": "1/3",
    "lines": [
        {"when": {"winner": "tie"}, "pays": "7:6", "multiplied_by": ["p1", "b2"]},
        {"when": {"cards": 6}, "meter": "1/7"},
    ],
}
STREAK = {"streak": {"when": {"winner": "player"}, "ignore": {"winner": "tie"}, "pays": {2: "7:3"}}}


@pytest.mark.parametrize("source", [*built_in("bets"), ODD, EVERY_KEY, STREAK], ids=str)
def test_any_bet_comes_back_from_its_text_and_has_a_draft_only_if_that_is_whole(source):
    bet = load_bet(source)
    assert build_bet(parse_toml(bet_text(bet)), "") == bet
    if draft := draft_of(bet):
        assert draft_text(draft) == bet_text(bet)


def test_what_is_typed_as_a_pay_stays_one_value():
    text = draft_text({"name": "x", "lines": [{"pays": "1\ncommission = true"}]})
    assert parse_toml(text)["lines"] == [{"when": {}, "pays": "1\ncommission = true"}]


def test_every_choice_of_every_condition_makes_a_bet():
    menus = condition_menus()
    assert [menu["key"] for menu in menus] == list(CONDITIONS)
    assert len({menu["label"] for menu in menus}) == len(menus)
    for menu in menus:
        for choice in menu["choices"]:
            when = {menu["key"]: [choice["value"]]}
            assert draft_of(bet_of(when=when))["lines"][0]["when"] == when


def test_every_choice_of_has_makes_a_bet():
    menus = group_menus()
    assert tuple(menu["key"] for menu in menus) == _KEYS
    for menu in menus:
        for choice in menu["choices"]:
            entry = {"in": ["coup"], "same": ["suit"], menu["key"]: [choice["value"]]}
            kept = {key: values for key, values in entry.items() if values[0] is not False}
            assert draft_of(bet_of(has=[entry]))["lines"][0]["has"] == [kept]
