"""A scorecard's history is read as what was entered, by everything that reads histories."""

import io
from random import Random

import pytest

from baccarat import BaccaratError
from baccarat.history import audit, read, read_roads
from baccarat.scoring import Entry, Scorecard, history_text, read_scorecards
from tests.scoring.generated import random_scorecard, scorecard_of

# A reader could take these for a formula, a sum, a result, cards, a date or separators.
NAMES = ["", "", "", "=1+1", "total", "void", "B", "莊", "9h Ks", "2026-01-01", 'a,"b', "a;b;c;d"]


def file_of(scorecards):
    return io.BytesIO(history_text(scorecards).encode())


def assert_read_as_entered(scorecards):
    entries = [entry for scorecard in scorecards for entry in scorecard.entries]
    found = audit(file_of(scorecards))
    misdeals = [(number, "draw") for number, entry in enumerate(entries, 1) if entry.misdeal]
    assert [(finding.record, finding.kind) for finding in found.findings] == misdeals
    assert (found.coups, found.shoes, found.notes) == (len(entries), len(scorecards), ())
    again = read_scorecards(file_of(scorecards))
    assert [one.entries for one in again] == [one.entries for one in scorecards]
    assert read_roads(file_of(scorecards), shoe=1) == scorecards[0].roads()


@pytest.mark.parametrize("seed", range(25))
def test_generated_scorecards_are_read_as_entered(seed):
    random = Random(seed)
    shoes = random.choice([1, 1, 2, 4])
    assert_read_as_entered([random_scorecard(random, random.choice(NAMES)) for _ in range(shoes)])


TOTALS = ["b 7-5", "p 8-6", "t 6", "p 9-4", "b 6-1", "b 9-7", "p 7-0", "b 8-3"]


@pytest.mark.parametrize(
    "shoes",
    [
        pytest.param([[*TOTALS * 8, "2 3 / K 7 !"]], id="one misdeal among many totals"),
        pytest.param([*[TOTALS * 10] * 7, ["2 3 / K 7 !"]], id="cards only after 560 rows"),
        pytest.param([[f"{rank} 3 / K 7 !" for rank in "A2TJQK"]], id="only misdeals"),
    ],
)
def test_the_audit_finds_the_misdeals_however_few_or_many_rows_have_cards(shoes):
    assert_read_as_entered([scorecard_of(*lines) for lines in shoes])


def test_a_few_rows_of_cards_are_checked_under_other_headings_too():
    text = history_text([scorecard_of(*TOTALS * 8, "2 3 / K 7 !")]).replace("_", " ")
    assert [finding.record for finding in audit(io.BytesIO(text.encode())).findings] == [65]


def test_shoes_of_one_name_stay_apart_and_empty_ones_are_left_out():
    named = scorecard_of("b", "4", name="Friday")
    rows = history_text([named, Scorecard(), named]).splitlines()[1:]
    assert rows == ["1: Friday,1,,,,,banker,,,", "2: Friday,1,,,,,banker,,,"]


def test_no_pair_is_written_only_in_a_shoe_where_pairs_are_marked():
    coups = read(file_of([scorecard_of("b", "p"), scorecard_of("b", "p'")]))
    assert [coup.banker_pair for coup in coups] == [None, None, False, True]


def test_a_row_that_cannot_be_an_entry_is_refused_with_its_place():
    text = history_text([Scorecard(entries=(Entry.of_result("banker"),) * 3)])
    with pytest.raises(BaccaratError, match=r"line 5.*cannot win"):
        read_scorecards(io.BytesIO(f"{text}1,4,,,9,2,banker,,,\n".encode()))
