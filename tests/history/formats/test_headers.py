"""Where the header is and what stands between the cells: found, asked about, or given."""

import random
import shlex

import pytest

from baccarat import BaccaratError
from baccarat.history import Ambiguity, reading
from tests.history.histories import as_csv, as_workbook, audited, found, own_rows, played

COUPS = [settled.coup for settled in played(30)]
COLOURS = {"player": "Blue", "banker": "Red", "tie": "Green"}
CODES = {colour: side for side, colour in COLOURS.items()}
RARE_WORD_FIRST = "verde\nrojo\nazul\nrojo\nrojo\nazul\nazul\n"


def listed(cards, between=" "):
    return between.join(map(str, cards))


def singles(coup):
    hands = ([card.rank for card in hand.cards] for hand in (coup.player, coup.banker))
    return [rank for hand in hands for rank in [*hand, ""][:3]]


def assert_honest(result):
    assert (result.coups, result.checked["draw"], result.faults) == (len(COUPS), len(COUPS), 0)


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_usual_sheet_is_split_in_one_way_and_its_mapping_does_not_say_how(monkeypatch, separator):
    monkeypatch.setattr(
        reading, "choose_grid", lambda *_args, **_options: pytest.fail("Several ways.")
    )
    assert set(audited(as_csv(own_rows(20), delimiter=separator)).mapping) == {"version", "columns"}


def test_a_first_coup_that_holds_the_names_of_columns_is_no_header():
    rows = [
        [listed(c.player.cards), listed(c.banker.cards), COLOURS[c.winner], "Red"] for c in COUPS
    ]
    rows[0][3] = "Red" if rows[0][2] == "Blue" else "Blue"
    columns = {"player_cards": "Blue", "banker_cards": "Red", "winner": "res"}
    assert_honest(audited([["Blue", "Red", "res", "guess"], *rows], columns=columns, codes=CODES))


@pytest.mark.parametrize("told", [False, True])
def test_semicolons_with_commas_between_cards(told):
    rows = [[listed(c.cards, ", "), c.winner] for c in COUPS]
    columns = {"cards": "Cards in order", "winner": "res"} if told else {}
    text = as_csv([["Cards in order", "res"], *rows], delimiter=";")
    assert_honest(audited(text, columns=columns))


def test_the_readings_choose_between_two_separators_that_both_give_even_rows():
    text = "".join(f"{listed(c.cards)};{c.winner};{n},5 min\n" for n, c in enumerate(COUPS))
    result = audited(text)
    assert_honest(result)
    assert (result.checked["winner"], result.mapping["separator"]) == (len(COUPS), ";")
    assert audited(text, mapping=result.mapping).checked == result.checked


def test_a_long_file_is_read_whole_after_the_choice():
    text = "".join(f"{listed(c.cards)};{c.winner};1,5 min\n" for c in COUPS) * 100
    assert audited(text).coups == 100 * len(COUPS)


def test_a_first_row_that_may_be_a_coup_is_asked_about(cli):
    asked = cli("audit -", stdin=RARE_WORD_FIRST)
    assert "may be a header" in asked.err
    offers = [shlex.split(line) for line in asked.err.splitlines() if line.startswith("  --")]
    runs = [cli("audit - --json", *offer, stdin=RARE_WORD_FIRST) for offer in offers]
    assert {run.json["coups"] for run in runs} == {6, 7}


@pytest.mark.parametrize(
    "above",
    [
        [["Player", "", "", "Banker", "", ""], ["Card 1", "Card 2", "Card 3"] * 2],
        [["Player", "", "", "Banker", "", ""], [1, 2, 3] * 2],
        [["Player"] * 3 + ["Banker"] * 3, ["1st", "2nd", "3rd"] * 2],
        [["Player 1", "Player 2", "Player 3", "Banker 1", "Banker 2", "Banker 3"]],
    ],
)
@pytest.mark.parametrize("first", [["2", "3", "3", "A", "2", "3"], ["3", "2", "2", "2", "A", "3"]])
def test_a_header_has_two_rows_only_under_merged_cells(above, first):
    result = audited([*above, first, *map(singles, COUPS[1:])])
    assert (result.coups, result.checked["draw"]) == (len(COUPS), len(COUPS))
    assert {record for record, _kind in found(result)} <= {1}


def test_a_coup_under_merged_cells_is_no_second_row_of_the_header():
    rows = [["Player", "", "", "Banker", "", ""], ["2", "3", "3", "A", "2", "3"]]
    columns = {"player_cards": "1,2,3", "banker_cards": "4,5,6"}
    assert audited([*rows, *map(singles, COUPS[1:])], columns=columns).coups == len(COUPS)


@pytest.mark.parametrize("align", "<>")
def test_aligned_headings_that_are_one_space_apart(align):
    rows = [["Round", "Player total", "Banker total", "Winner"]]
    rows += [[n, c.player.total, c.banker.total, c.winner] for n, c in enumerate(COUPS, 1)]
    text = "".join(" ".join(f"{cell:{align}12}" for cell in row) + "\n" for row in rows)
    result = audited(text)
    assert [column.name for column in result.columns] == rows[0]
    assert (result.checked["winner"], result.faults) == (len(COUPS), 0)


def test_a_header_with_more_words_than_columns_names_no_column_by_its_words():
    text = "round number player banker\n" + "".join(f"{n} {n % 10} 5\n" for n in range(1, 30))
    with pytest.raises(Ambiguity):
        audited(text)


@pytest.mark.parametrize("separator", ", \t")
@pytest.mark.parametrize("seed", range(4))
def test_six_columns_of_unrelated_counts_are_not_cards(separator, seed):
    rng = random.Random(seed)
    rows = [[rng.randint(seed % 2, 9 - seed) for _column in range(6)] for _row in range(40)]
    with pytest.raises(Ambiguity) as asked:
        audited(as_csv(rows, delimiter=separator))
    assert not any("cards" in answer["columns"] for answer in asked.value.answers[:1])


@pytest.mark.parametrize("command", ["audit", "convert", "roads", "system flat --replay"])
def test_every_command_takes_both_and_saves_them(cli, tmp_path, command):
    rows = [["winner", "of the day"], ["nobody", "yet"], ["n", "res"]]
    rows += [[n, coup.winner] for n, coup in enumerate(COUPS, 1)]
    (path := tmp_path / "log.txt").write_text(as_csv(rows, delimiter="~"))
    saved = tmp_path / "log.toml"
    run = cli(command, path, "--separator", "~", "--header", "3", "--save-mapping", saved)
    assert run.status == 0
    result = audited(path.read_bytes(), mapping=saved)
    assert (result.coups, result.mapping["separator"], result.mapping["header"]) == (30, "~", 3)


def test_a_header_is_given_by_the_number_that_the_sheet_shows():
    book = as_workbook(Log=[[], [], ["Notes"], [], [0, 1], *(["9 K", "2 3"],) * 3])
    mapping = {"header": 5, "columns": {"player_cards": "0", "banker_cards": "1"}}
    assert audited(book, mapping=mapping).checked["draw"] == 3


def test_a_header_may_be_given_far_down_or_in_two_rows():
    text = "a note\n" * 200 + "Player,Banker\ncards,cards\n9 K,2 3\n"
    result = audited(text, mapping={"header": "201-202"})
    assert [column.name for column in result.columns] == ["Player cards", "Banker cards"]


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        *(({"separator": text}, "not a separator") for text in ("", "ab", '"', "\n", 7, [";"])),
        *(({"header": row}, "not a place") for row in (0, -1, "1-3", "top", 1000, 1.5, True)),
        ({"header": 9}, "nothing is there"),
    ],
)
def test_a_bad_separator_or_header_names_its_cause(mapping, cause):
    with pytest.raises(BaccaratError, match=cause):
        audited("player,banker\n9 K,2 3\n", mapping=mapping)
