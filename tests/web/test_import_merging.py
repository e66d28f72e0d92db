"""An import adds everything, and adds it once."""

import json

import pytest

from baccarat import BaccaratError
from baccarat.web import verify
from baccarat.web.service import table, training
from tests.web.devices import outcomes, rows_in


def asked(device):
    return sum(row["asked"] for row in device.scores())


def test_ten_answers_on_each_of_two_devices_make_twenty_on_both(home, away):
    for device in [home, away] * 10:
        device.answer()
    assert away.take(home.export())["answers"]["added"] == 10
    assert home.take(away.export())["answers"] == {
        "added": 10,
        "already_here": 10,
        "perhaps_twice": 0,
    }
    assert asked(home) == 20
    assert home.scores() == away.scores()


def test_a_different_coup_on_each_side_keeps_both_histories_once(home, away):
    token = home.open()
    home.deal(token, banker="10")
    assert outcomes(away.take(home.export())) == ["added"]
    for device in (home, away):
        device.deal(token)
    file = home.export()
    assert outcomes(away.take(file)) == ["copied"]
    assert away.coups(away.tokens[1]) == home.coups(token)
    assert [away.table(token)["is_copy"] for token in away.tokens] == [False, True]
    away.deal(away.tokens[1])
    before = rows_in(away.folder)
    assert outcomes(away.take(file)) == ["already_here"]
    assert rows_in(away.folder) == before
    assert outcomes(home.take(away.export())) == ["copied", "continued"]
    assert list(map(home.coups, home.tokens)) == list(map(away.coups, away.tokens[::-1]))


def test_a_browser_that_lost_a_copys_token_gets_it_again(home, away):
    token = home.open()
    away.take(home.export())
    home.top_up(token, "1")
    away.top_up(token, "2")
    first, again = (away.take(home.export())["tokens"] for _time in range(2))
    assert first == again != [token]
    assert away.table(again[0])["balance"] == "1001.00"


def test_equal_top_ups_at_different_points_are_different_histories(home, away):
    token = home.open()
    away.take(home.export())
    home.top_up(token, "5")
    away.deal(token)
    away.top_up(token, "5")
    assert outcomes(away.take(home.export())) == ["copied"]


def test_a_shoe_in_play_arrives_as_it_was_seen_and_gets_its_secret_later(home, away):
    token = home.open("standard")
    for _coup in range(3):
        home.deal(token, tie="1")
    away.take(home.export())
    away.restart()
    for call, differs in [(table.get_shoe, {"ended_by": "export"}), (table.get_shoe_odds, {})]:
        assert call(away.house, token, 1) == call(home.house, token, 1) | differs
    with pytest.raises(BaccaratError, match="stayed behind"):
        table.download_record(away.house, token, 1)
    home.end_shoe(token)
    assert outcomes(away.take(home.export())) == ["already_here"]
    assert verify(table.download_record(away.house, token, 1)).verified


def test_a_copy_does_not_reveal_the_secret_of_the_shoe_that_it_shares(home, away):
    token = home.open("standard")
    home.deal(token)
    away.take(home.export())
    away.deal(token)
    home.deal(token)
    [copy] = home.take(away.export())["tokens"]
    file, shared = home.export(), table.get_shoe(home.house, copy, 1)
    home.end_shoe(token)
    assert table.get_shoe(home.house, token, 1)["secret"].encode() not in file
    assert shared["secret"] is None


def test_a_table_that_went_on_elsewhere_is_continued_and_its_shoe_can_be_checked(home, away):
    token = home.open("standard")
    home.deal(token, player="5")
    away.take(home.export())
    away.deal(token, player="5")
    assert home.take(away.export())["tables"] == [
        {"token": token, "outcome": "continued", "first_new_shoe": 2}
    ]
    assert home.coups(token) == away.coups(token)
    assert home.table(token)["last_played"] == away.table(token)["last_played"]
    assert verify(table.download_record(home.house, token, 1)).verified
    assert home.deal(token)["shoe"] == 3


def test_two_tables_with_no_history_stay_two(home, away):
    home.open(), home.open()
    assert outcomes(away.take(home.export())) == ["added", "added"]


def old_export(*results):
    learners = [{"name": "", "results": results, "exams": []}]
    return json.dumps({"format": "baccarat data", "version": 1, "tables": [], "learners": learners})


def test_old_totals_are_added_once_and_a_possible_overlap_is_said(home):
    first, later = ["player", "4", 3, 2, 6000, 0.5], ["player", "4", 5, 4, 9000, 0.125]
    files = [old_export(row).encode() for row in (first, first, later)]
    assert [list(home.take(file)["answers"].values()) for file in files] == [
        [3, 0, 0],
        [0, 3, 0],
        [5, 0, 3],
    ]
    assert asked(home) == 8


def test_an_import_brings_back_what_was_deleted(home):
    home.answer()
    token, file = home.open(), home.export()
    table.delete_table(home.house, token)
    training.reset_progress(home.house, "player")
    assert outcomes(home.take(file)) == ["added"]
    assert asked(home) == 1
