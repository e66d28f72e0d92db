"""Lists of results, and logs in sentences, of which no part may be lost."""

import pytest

from baccarat import BaccaratError
from baccarat.history import Ambiguity
from tests.history.histories import as_workbook, audited, found, notes, played

LETTERS = "".join(settled.coup.winner[0].upper() for settled in played())
SHOES = [LETTERS[:78], LETTERS[78:160], LETTERS[160:170]]
SENTENCES = [
    "Hand 1: Player Qc,2d,4c / Banker As,9h,Qd - player wins",
    "Coup 1: Player holds 7s,4h while Banker holds 2h,6d for banker",
    "Player has 8, Banker has 3",
]


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(SHOES),
        "Last week\n\n" + "\n\n".join(map(", ".join, SHOES)),
        as_workbook(Log=list(map(list, SHOES))),
    ],
    ids=["runs", "commas", "workbook"],
)
def test_lines_of_a_shoes_length_are_shoes(content):
    result = audited(content)
    assert (result.coups, result.shoes, "Each line" in notes(result)) == (170, 3, True)
    assert audited(content, mapping=result.mapping).shoes == 3


@pytest.mark.parametrize("width", [10, 60, 80])
def test_wrapped_lines_are_not_shoes(width):
    text = "\n".join(LETTERS[start : start + width] for start in range(0, 200, width))
    assert (audited(text).coups, audited(text).shoes) == (200, 1)


@pytest.mark.parametrize("between", ["", " ", ","])
def test_the_user_can_say_that_lines_are_shoes(between):
    text = "\n".join(map(between.join, ["BPPBT", "PPB", "BBPB"]))
    result = audited(text, columns={"results": "1"})
    assert (result.coups, result.shoes) == (12, 3)


def test_the_user_can_say_that_lines_are_not_shoes():
    result = audited("\n".join(SHOES), columns={"winner": "1"})
    assert (result.coups, result.shoes) == (170, 1)


def test_shoes_in_digits_are_asked_about_and_stay_shoes():
    text = "\n".join(SHOES).translate(str.maketrans("PBT", "012"))
    with pytest.raises(Ambiguity, match="--codes") as asked:
        audited(text)
    result = audited(text, mapping=asked.value.answers[0])
    assert (result.coups, result.shoes) == (170, 3)


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#DIV/0!"])
@pytest.mark.parametrize("between", ["\n", ",", " "])
@pytest.mark.parametrize("position", [0, 2, 4])
def test_a_spreadsheet_error_is_a_finding(error, between, position):
    entries = list("BPPB")
    entries.insert(position, error)
    result = audited(between.join(entries))
    assert (result.coups, found(result)) == (5, [(position + 1, "unreadable")])


def test_a_comment_is_no_error():
    assert audited("B\n# good luck!\n#2nd table\nP\n").coups == 2


@pytest.mark.parametrize("between", ["\n", ", ", " "])
def test_foreign_words_are_asked_about(between):
    text = between.join(["rojo", "azul", "rojo", "rojo", "verde", "azul", "azul"])
    with pytest.raises(Ambiguity, match="--codes") as asked:
        audited(text)
    assert audited(text, mapping=asked.value.answers[0]).coups == 7


@pytest.mark.parametrize("between", ["\n", "", " "])
@pytest.mark.parametrize("letters", ["XBPPBP", "BPPXBP", "BPTPBX", "BP" * 400 + "X"], ids=range(4))
def test_one_unknown_letter_is_asked_about(between, letters):
    with pytest.raises(Ambiguity, match="--codes X="):
        audited(between.join(letters))


@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize("position", [0, 5, 150])
def test_a_sentence_among_letters_is_never_skipped(sentence, position):
    with pytest.raises(BaccaratError, match="written as sentences"):
        audited("\n".join([*LETTERS[:position], sentence, *LETTERS[position:]]))


@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize("position", [0, 3])
def test_a_sentence_in_a_table_is_never_clean(sentence, position):
    lines = ["table;player;banker", *["East;9 K;2 3", "East;8 K;2 4"] * 5]
    lines.insert(position, sentence)
    assert audited("\n".join(lines) + "\n").verdict in ("partial", "faults")


def test_prose_above_a_list_that_names_a_winner_is_reported():
    text = "The first coup of the night went to the banker\n" + "\n".join(LETTERS[:20])
    assert audited(text).verdict == "partial"


def test_a_line_that_may_be_a_tally_or_a_coup_is_reported():
    for line, verdict in [("Player: 3, Banker: 5", "partial"), ("P: 43, B: 35", "unchecked")]:
        result = audited("\n".join([*LETTERS[:8], line]))
        assert (result.coups, result.verdict) == (8, verdict)


def test_a_list_of_calls():
    assert audited("Banker wins 7 over 6\nPlayer wins 9 over 2\nTie\n").coups == 3
