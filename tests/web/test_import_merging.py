"""An import adds everything, and adds it once."""

import json

import pytest

from baccarat import BaccaratError
from baccarat.web import verify
from baccarat.web.service import table, training
from tests.web.devices import outcomes, rows_in


def asked(device):
    return sum(row["asked"] for row in device.scores())


def test_ten_answers_on_each_of_two_devices_make_twenty_on_both(laptop, phone):
    for device in [laptop, phone] * 10:
        device.answer()
    assert phone.take(laptop.export())["answers"]["added"] == 10
    assert laptop.take(phone.export())["answers"] == {
        "added": 10,
        "already_here": 10,
        "perhaps_twice": 0,
    }
    assert asked(laptop) == 20
    assert laptop.scores() == phone.scores()


def test_a_different_coup_on_each_side_keeps_both_histories_once(laptop, phone):
    token = laptop.open()
    laptop.deal(token, banker="10")
    assert outcomes(phone.take(laptop.export())) == ["added"]
    for device in (laptop, phone):
        device.deal(token)
    file = laptop.export()
    assert outcomes(phone.take(file)) == ["copied"]
    assert phone.coups(phone.tokens[1]) == laptop.coups(token)
    assert [phone.table(token)["is_copy"] for token in phone.tokens] == [False, True]
    phone.deal(phone.tokens[1])
    before = rows_in(phone.folder)
    assert outcomes(phone.take(file)) == ["already_here"]
    assert rows_in(phone.folder) == before
    assert outcomes(laptop.take(phone.export())) == ["copied", "continued"]
    assert list(map(laptop.coups, laptop.tokens)) == list(map(phone.coups, phone.tokens[::-1]))


def test_a_browser_that_lost_a_copys_token_gets_it_again(laptop, phone):
    token = laptop.open()
    phone.take(laptop.export())
    laptop.top_up(token, "1")
    phone.top_up(token, "2")
    first, again = (phone.take(laptop.export())["tokens"] for _time in range(2))
    assert first == again != [token]
    assert phone.table(again[0])["balance"] == "1001.00"


def test_equal_top_ups_at_different_points_are_different_histories(laptop, phone):
    token = laptop.open()
    phone.take(laptop.export())
    laptop.top_up(token, "5")
    phone.deal(token)
    phone.top_up(token, "5")
    assert outcomes(phone.take(laptop.export())) == ["copied"]


def test_a_shoe_in_play_arrives_as_it_was_seen_and_gets_its_secret_later(laptop, phone):
    token = laptop.open("standard")
    for _coup in range(3):
        laptop.deal(token, tie="1")
    phone.take(laptop.export())
    phone.restart()
    for call, differs in [(table.get_shoe, {"ended_by": "export"}), (table.get_shoe_odds, {})]:
        assert call(phone.app_state, token, 1) == call(laptop.app_state, token, 1) | differs
    with pytest.raises(BaccaratError, match="stayed behind"):
        table.download_record(phone.app_state, token, 1)
    laptop.end_shoe(token)
    assert outcomes(phone.take(laptop.export())) == ["already_here"]
    assert verify(table.download_record(phone.app_state, token, 1)).verified


def test_a_copy_does_not_reveal_the_secret_of_the_shoe_that_it_shares(laptop, phone):
    token = laptop.open("standard")
    laptop.deal(token)
    phone.take(laptop.export())
    phone.deal(token)
    laptop.deal(token)
    [copy] = laptop.take(phone.export())["tokens"]
    file, shared = laptop.export(), table.get_shoe(laptop.app_state, copy, 1)
    laptop.end_shoe(token)
    assert table.get_shoe(laptop.app_state, token, 1)["secret"].encode() not in file
    assert shared["secret"] is None


def test_a_table_that_went_on_elsewhere_is_continued_and_its_shoe_can_be_checked(laptop, phone):
    token = laptop.open("standard")
    laptop.deal(token, player="5")
    phone.take(laptop.export())
    phone.deal(token, player="5")
    assert laptop.take(phone.export())["tables"] == [
        {"token": token, "outcome": "continued", "first_new_shoe": 2}
    ]
    assert laptop.coups(token) == phone.coups(token)
    assert laptop.table(token)["last_played"] == phone.table(token)["last_played"]
    assert verify(table.download_record(laptop.app_state, token, 1)).verified
    assert laptop.deal(token)["shoe"] == 3


def test_two_tables_with_no_history_stay_two(laptop, phone):
    laptop.open(), laptop.open()
    assert outcomes(phone.take(laptop.export())) == ["added", "added"]


def old_export(*results):
    learners = [{"name": "", "results": results, "exams": []}]
    return json.dumps({"format": "baccarat data", "version": 1, "tables": [], "learners": learners})


def test_old_totals_are_added_once_and_a_possible_overlap_is_said(laptop):
    first, later = ["player", "4", 3, 2, 6000, 0.5], ["player", "4", 5, 4, 9000, 0.125]
    files = [old_export(row).encode() for row in (first, first, later)]
    assert [list(laptop.take(file)["answers"].values()) for file in files] == [
        [3, 0, 0],
        [0, 3, 0],
        [5, 0, 3],
    ]
    assert asked(laptop) == 8


def test_an_import_brings_back_what_was_deleted(laptop):
    laptop.answer()
    token, file = laptop.open(), laptop.export()
    table.delete_table(laptop.app_state, token)
    training.reset_progress(laptop.app_state, "player")
    assert outcomes(laptop.take(file)) == ["added"]
    assert asked(laptop) == 1
