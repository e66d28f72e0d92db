import pytest
from hypothesis import given
from hypothesis import strategies as st

import baccarat
from baccarat import BaccaratError, Side
from baccarat.roads import Roads
from baccarat.roads.results import Result
from baccarat.roads.terminal import roads_picture

results = st.lists(
    st.builds(Result, st.sampled_from(Side), st.booleans(), st.booleans()), min_size=1, max_size=30
)
MARKED = Roads(
    [
        Result(Side.BANKER, banker_pair=True),
        Result(Side.PLAYER, player_pair=True),
        Result(Side.BANKER, player_pair=True, banker_pair=True),
        Result(Side.TIE),
    ]
)


@given(results, st.sampled_from(["en", "fi", "zh"]), st.sampled_from(["en", "fi", "zh"]))
def test_the_printed_bead_plate_reads_back(results, printed_in, read_in):
    roads = Roads(results)
    with baccarat.language(printed_in):
        rows = [row.split() for row in roads_picture(roads, 999).plain.splitlines()[1:7]]
    cells = [cell for column in zip(*rows, strict=True) for cell in column if cell != "·"]
    with baccarat.language(read_in):
        assert Roads(" ".join(cells)) == Roads(cells) == roads
    assert eval(repr(roads)) == roads


@pytest.mark.parametrize(
    "text",
    [
        "B' P. B: T",
        "b'p.b:t",
        "B', P., B'., T",
        "J’ P. J: T",
        "庄＇ 闲． 庄： 和",
        "庄'，闲.，庄:，和",
    ],
)
def test_marks_are_read_wherever_results_are_given(cli, text):
    expected = MARKED.to_dict()
    assert Roads(text) == MARKED
    assert cli("roads --json", text).json == expected
    assert cli("roads --json", *text.split()).json == expected
    assert cli("roads --json --codes D=T", text.replace("T", "D")).json == expected
    assert cli("roads - --json", stdin=text).json == expected
    assert cli("roads - --json", stdin=f"Shoe 1: {text}\n").json == expected


def test_marks_in_a_file_with_a_line_for_each_coup_or_shoe(cli):
    assert cli("roads - --json", stdin="B'\nP.\nB:\nT\n").json == MARKED.to_dict()
    shoes = ["B' P. B: T " * 15, "B' P. B: T " * 17]
    assert cli("roads - --json", stdin="\n".join(shoes)).json == Roads(shoes[1]).to_dict()
    converted = cli("convert -", stdin="B' P. B: T").out
    assert cli("roads - --json", stdin=converted).json == MARKED.to_dict()


@pytest.mark.parametrize(
    ("text", "unclear"),
    [
        ("B Bp Pb T", "Bp"),
        ("b bp pb t", "bp"),
        ("B BP PB T", "BP"),
        ("BBpPbT", "BBpPbT"),
        ("B Bb Pp T", "Bb"),
        ("B Tbp P", "Tbp"),
        ("B B/P P T", "B/P"),
        ("B, B PP, P, T", "B PP"),
        ("J Jp Pj T", "Jp"),
        ("庄 庄闲 闲 和", "庄闲"),
        ("banker, player pp, tie", "player pp"),
    ],
)
def test_letters_that_may_be_pairs_are_asked_about(cli, text, unclear):
    question = f"Is “{unclear}” one coup with a pair, or several coups?"
    for run in cli("roads", text), cli("roads --codes D=T", text), cli("roads -", stdin=text):
        assert (run.status, run.out, question in run.err) == (2, "", True)


@pytest.mark.parametrize("text", ["Shoe 1: B BP PB T", "B\nBp\nPb\nT\n"])
def test_a_file_is_asked_about_whatever_its_layout(cli, text):
    assert "one coup with a pair" in cli("roads -", stdin=text).err


@pytest.mark.parametrize("text", ["B.P.B.T", "B.P.B.", "B:P:B", "B1 P B2'", "B7 P9"])
def test_other_doubtful_notations_are_asked_about(cli, text):
    run = cli("roads", text)
    assert (run.status, "?" in run.err) == (2, True)


@pytest.mark.parametrize(
    "text",
    ["BB PPP B P T", "BBP PBT B", "BP PB BP B", "Bbptp", "BBtP", "BBBP PB T", "B P, B P, T", "BP"],
)
def test_groups_of_letters_are_still_a_coup_each(text):
    assert Roads(text) == Roads([letter for letter in text if letter.isalpha()])


@pytest.mark.parametrize("text", ["'B", "B ' P", "B''", "B...", "banker: player", "."])
def test_a_mark_that_follows_no_letter_is_refused(text):
    with pytest.raises(BaccaratError, match="marks a Banker pair"):
        Roads(text)
