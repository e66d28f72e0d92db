from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat import BaccaratError, deal
from baccarat.roads import Roads
from baccarat.roads.terminal import roads_picture

DERIVED = ("big_eye_boy", "small_road", "cockroach_pig")
streaks = st.lists(st.tuples(st.sampled_from("BPT"), st.integers(1, 14)), max_size=30).map(
    lambda runs: "".join(letter * length for letter, length in runs)
)


def colours(road):
    return "-".join(mark.colour for mark in road)


def test_the_worked_example():
    roads = Roads("BBPPPBPBB")
    assert [colours(getattr(roads, road)) for road in DERIVED] == [
        "red-blue-blue-blue-red-blue",
        "blue-blue-blue",
        "blue-red",
    ]


@pytest.mark.parametrize(
    ("results", "marks"), [("BPP", "blue"), ("BPPP", "blue-red"), ("BBPPB", "red-red")]
)
def test_big_eye_boy(results, marks):
    assert colours(Roads(results).big_eye_boy) == marks


@pytest.mark.parametrize(
    ("results", "cell"),
    [("BTP", (1, 0)), ("BTB", (0, 1)), ("B" * 7, (1, 5)), ("P" * 9 + "B" + "P" * 6, (3, 4))],
)
def test_where_the_big_road_ends(results, cell):
    last = Roads(results).big_road[-1]
    assert (last.column, last.row) == cell


def test_a_run_that_has_turned_stays_on_its_row():
    cells = [(ring.column, ring.row) for ring in Roads("B" * 7 + "P" * 8).big_road[-4:]]
    assert cells == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_opening_ties_wait_and_then_mark_the_first_cell():
    assert [(ring.winner, ring.ties) for ring in Roads("TT").big_road] == [(None, 2)]
    assert [(ring.winner, ring.ties) for ring in Roads("TTBT").big_road] == [("banker", 3)]


def test_a_ties_pair_marks_the_latest_cell():
    roads = Roads([deal("9 2 K 3"), deal("4 8 4 K")])
    assert [(r.ties, r.player_pair, r.banker_pair) for r in roads.big_road] == [(1, True, False)]
    assert [bead.player_pair for bead in roads.bead_plate] == [False, True]


@given(streaks)
def test_no_two_marks_share_a_cell(results):
    roads = Roads(results)
    for name in ("bead_plate", "big_road", *DERIVED):
        cells = [(mark.column, mark.row) for mark in getattr(roads, name)]
        assert len(set(cells)) == len(cells)
        assert all(0 <= row < 6 for _column, row in cells)
    assert sum(ring.ties + bool(ring.winner) for ring in roads.big_road) == len(results)


@given(streaks)
def test_the_ask_road_is_what_the_next_result_would_add(results):
    roads = Roads(results)
    for winner, marks in roads.ask.items():
        after = Roads(results + winner[0].upper())
        for name in DERIVED:
            added = getattr(after, name)[len(getattr(roads, name)) :]
            assert (colours(added) or None) == marks[name]


def test_a_scrolled_board_still_comes_from_the_whole_shoe():
    roads = Roads("BBBPBPPBBPPPB" * 8)
    whole, narrow = (roads_picture(roads, width).plain.splitlines() for width in (999, 30))
    at = whole.index("Small road") + 1
    assert narrow[at - 1] == "Small road (the last 15 columns)"
    assert all(w.endswith(n) for w, n in zip(whole[at : at + 6], narrow[at:], strict=False))


def test_pictures_are_well_formed_svg():
    for value in (Roads(""), Roads("TTBBPTPPPPPPPPB"), deal("2"), deal(seed=1)):
        assert ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")


def test_an_unknown_result_is_named():
    with pytest.raises(BaccaratError, match="BPX"):
        Roads("BPX")


@given(st.text("BPT", max_size=40))
def test_a_cell_names_the_coup_that_made_it(text):
    roads = Roads(text)
    for road in ("bead_plate", "big_road", "big_eye_boy", "small_road", "cockroach_pig"):
        # A coup makes a cell if it adds one, or if it is the first win after opening ties.
        sizes = [
            sum(
                getattr(cell, "winner", "mark") is not None
                for cell in getattr(Roads(text[:n]), road)
            )
            for n in range(len(text) + 1)
        ]
        made = [n for n in range(1, len(sizes)) if sizes[n] > sizes[n - 1]]
        if road == "big_road" and set(text) == {"T"}:
            made = [1]
        assert [cell.coup for cell in getattr(roads, road)] == made
        assert [row["coup"] for row in roads.to_rows() if row["road"] == road] == made
