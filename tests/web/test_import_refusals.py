"""Tests that an impossible export is refused with the right reason, and changes nothing."""

import json
import re
import tracemalloc
from contextlib import closing
from decimal import Decimal

import pytest

from baccarat import BaccaratError
from baccarat.training import progress
from baccarat.web import limits
from baccarat.web.service import data
from tests.web.devices import Device, rows_in


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    """A shoe that has ended and one in play, with two coups each."""
    with closing(Device(tmp_path_factory.mktemp("played"))) as device:
        token = device.open("standard")
        for _shoe in range(2):
            device.end_shoe(token)
            device.deal(token, banker="10", tie="1")
            device.top_up(token, "7.50")
            device.deal(token, player="10")
        device.answer("Anna")
        return device.export()


def refusal(device, document):
    before = rows_in(device.folder)
    with pytest.raises(BaccaratError, match="Nothing was imported") as refused:
        device.take(json.dumps(document).encode())
    assert rows_in(device.folder) == before
    return str(refused.value)


def put(document, path, value):
    *steps, last = (int(step) if step.isdigit() else step for step in path.split())
    for step in steps:
        document = document[step]
    document[last] = value(document[last]) if callable(value) else value


EDITS = [
    ("version", 0, "does not give a version"),
    ("version", True, "does not give a version"),
    ("version", data.VERSION + 1, "later release"),
    ("format", "other", "not an export"),
    ("tables", {}, "damaged"),
    ("tables 0 token", "a b", "Table 1 .* damaged"),
    ("tables 0 last_played", "yesterday", "Table 1 .* damaged"),
    ("tables 0 rules", "{}", "not a table's rules"),
    ("tables 0 balance", "99999.00", "The balance"),
    ("tables 0 balance", lambda text: text + "1", "The balance"),
    ("tables 0 bankroll", "1000.001", "The balance"),
    ("tables 0 top_ups 1 1", "-7.50", "Top-up 2"),
    ("tables 0 top_ups 0 1", "7.505", "Top-up 1"),
    ("tables 0 top_ups 1 0", 5, "Top-up 2"),
    ("tables 0 coups 2 5", "5.00", "Coup 3"),
    ("tables 0 coups 0 3", "9s 9h 9d 9c", "Coup 1"),
    ("tables 0 coups 0 4", lambda bets: bets.replace('"10.00"', "10.0", 1), "Coup 1"),
    ("tables 0 coups 0 4", lambda bets: bets.replace('"10.00"', '"10.001"', 1), "Coup 1"),
    ("tables 0 coups 0 4", lambda bets: bets.replace("tie", "banker"), "Coup 1"),
    ("tables 0 coups", lambda rows: [*rows, rows[-1]], "Coup 5"),
    ("tables 0 coups", lambda rows: rows[:-1], "Shoe 2"),
    ("tables 0 coups 3 3", "2s 2h 2d 2c", "Coup 4"),
    ("tables 0 shoes 0 1", "0" * 64, "Shoe 1"),
    ("tables 0 shoes 0 6", "cut_card", "Shoe 1"),
    ("tables 0 shoes 1 7", None, "Shoe 2"),
    ("learners 1 name", "two\nlines", "Learner 2 .* name"),
    ("learners 1 answers 0 4", 10**15, "Row 1 of the answers"),
    ("learners 1 answers 0 5", 2, "Row 1 of the answers"),
    ("learners 1 answers 0 6", 10**15, "Row 1 of the answers"),
    ("learners 1 answers 0 7", float("nan"), "Row 1 of the answers"),
    ("learners 1 answers 0 0", "poker", "Row 1 of the answers"),
    ("learners 1 answers", lambda rows: rows * 2, "not the sum"),
    ("learners 1 results 0 2", 10**15, "not the sum"),
    ("learners 1 exams", [["=1+1", "5", 20, 20, 1]], "Learner 2"),
    ("learners 1 exams", [["2026-01-02", "=1+1", 20, 20, 1]], "Learner 2"),
]


@pytest.mark.parametrize(("path", "value", "reason"), EDITS)
def test_an_edited_file_is_refused(file, phone, path, value, reason):
    put(document := json.loads(file), path, value)
    assert re.search(reason, refusal(phone, document))


def test_a_coup_that_pays_too_much_is_refused_even_if_the_balances_add_up(file, phone):
    document = json.loads(file)
    [table] = document["tables"]
    last = table["coups"][-1]
    [[_name, _stake, _status, net, _line]] = json.loads(last[4])
    last[4] = json.dumps([["player", "10.00", "win", "5000.00", 0]])
    last[5] = table["balance"] = str(Decimal(last[5]) - Decimal(net) + 5000)
    assert "Coup 4" in refusal(phone, document)


def test_a_secret_that_did_not_deal_the_coups_that_are_here_is_refused(laptop, phone):
    token = laptop.open("standard")
    laptop.deal(token)
    document = json.loads(laptop.export())
    put(document, "tables 0 coups 0 3", "9s 9s 9s 9s")
    phone.take(json.dumps(document).encode())
    laptop.end_shoe(token)
    assert "shoe 1" in refusal(phone, json.loads(laptop.export())).lower()


def test_a_huge_count_in_an_old_export_is_refused(phone):
    learner = {"name": "", "results": [["player", "4", 2**62, 1, 5, 1.0]], "exams": []}
    document = {"format": data.FORMAT, "version": 1, "tables": [], "learners": [learner]}
    assert "Row 1" in refusal(phone, document)


@pytest.mark.parametrize(
    ("module", "limit", "reason"),
    [(progress, "MOST_LEARNERS", "at most 1 learners"), (limits, "MOST_TABLES", "holds 1 tables")],
)
def test_a_full_folder_is_not_called_a_damaged_file(
    file, phone, monkeypatch, module, limit, reason
):
    phone.open()
    monkeypatch.setattr(module, limit, 1)
    message = refusal(phone, json.loads(file))
    assert reason in message
    assert "damaged" not in message


def test_a_file_of_empty_lists_is_refused_before_it_is_parsed(phone):
    file = b"[" + b"[]," * 16_000_000 + b"[]]"
    tracemalloc.start()
    with pytest.raises(BaccaratError, match="10,000,000 values"):
        phone.take(file)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(file)


@pytest.mark.parametrize("limit", ["LARGEST_EXPORT", "MOST_EXPORTED_VALUES"])
def test_export_and_import_stop_at_the_same_size(laptop, phone, monkeypatch, limit):
    laptop.deal(laptop.open())
    file = laptop.export()
    size = len(file) if limit == "LARGEST_EXPORT" else sum(byte in b",:[{" for byte in file)
    monkeypatch.setattr(limits, limit, size)
    assert phone.take(laptop.export())["tokens"] == laptop.tokens
    monkeypatch.setattr(limits, limit, size - 1)
    for refused in (laptop.export, lambda: phone.take(file)):
        with pytest.raises(BaccaratError, match="An export holds at most"):
            refused()
