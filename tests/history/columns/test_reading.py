"""Small files that are easy to misread, and the options that settle them."""

import json

import pytest

from baccarat import BaccaratError
from baccarat.history import Ambiguity, audit, read_roads
from baccarat.roads import Roads
from tests.history.histories import as_workbook, audited, file_of, found, notes, played

COUPS = played(60)


@pytest.mark.parametrize(
    "content",
    [
        "BPT",
        "b\np\nt\n",
        "Result\nBanker\nPlayer\nTie",
        "banker wins, player wins, tie",
        "Jakaja; Pelaaja; Tasapeli",
        "莊閒和",
        "庄 闲 和".encode("utf-16"),
        '["B", "P", "T"]',
        '{"results": "BPT"}',
        '"B","P","T"',
        "1,B\n2,P\n3,T\n",
        as_workbook(Results=[["B"], ["P"], ["T"]]),
    ],
    ids=range(12),
)
def test_short_lists(content):
    assert read_roads(file_of(content)) == Roads("BPT")


def test_one_long_line_of_words_is_not_cut_inside_a_word():
    result = audited("banker player tie " * 9000)
    assert (result.coups, result.faults) == (27000, 0)


def test_a_slip_in_a_list_is_found_at_its_place():
    result = audited("BBPP\nPBXB\nno idea what happened\nB P", codes={"X": "fault"})
    assert [f.place for f in result.findings] == ["line 2, result 3", "line 3"]


def test_a_key_that_first_appears_late_is_understood():
    coup = {"player": "9 K", "banker": "9 Q"}
    records = [coup | {"bets": {"banker": 10}, "net": 0}] * 600
    records += [coup | {"bets": {"tie": 10}, "net": net} for net in (80, 90)]
    assert found(audited(json.dumps(records))) == [(602, "payout")]


def test_totals_may_stand_in_for_hands_in_some_rows():
    result = audited("player,banker,winner\nK 9,2 3,P\n7,6,B\n,,T\n")
    assert (result.coups, found(result)) == (3, [(2, "winner")])


def test_the_order_of_the_columns_does_not_say_whose_hand_it_is(cli):
    assert "--column player_cards=1" in cli("audit -", stdin="9 K;2 7\n2 6;9 K\n").err
    text = "9 K,2 3,P\n2 3,9 K,B\n"
    run = cli("audit - --json --column player=1 --column banker=2", stdin=text)
    assert run.json["checked"]["winner"] == 2
    assert run.status == 0


def test_two_columns_for_one_role_are_not_chosen_between(cli):
    text = "result,outcome,player,banker\nP,B,9,5\n"
    assert "--column winner=outcome" in cli("audit", stdin=text).err
    assert cli("audit --column winner=Outcome", stdin=text).status == 1


def test_several_columns_can_be_named_for_one_hand():
    columns = {"player_cards": "u,v,w", "banker_cards": "x,y,z"}
    assert found(audited("u,v,w,x,y,z\n9,K,,2,3,\n9,K,,2,3,4\n", columns=columns)) == [(2, "draw")]


def test_a_code_that_one_coup_cannot_explain_is_asked_about():
    text = "player,banker,winner\n9 K,2 3,1\n"
    with pytest.raises(Ambiguity, match="--codes 1=P"):
        audited(text)
    assert found(audited(text, codes={"0": "P", "1": "B"})) == [(1, "winner")]


def test_void_coups_are_skipped_and_said_to_be():
    result = audited("round,winner\n1,B\n2,void\n3,P\n")
    assert (result.coups, result.faults) == (2, 0)
    assert "void" in notes(result)


def test_a_total_written_beside_its_cards_is_checked():
    assert found(audited("player,banker\n9 K = 9,2 3 = 5\n8 K = 8,2 3 = 6\n")) == [(2, "total")]


def test_codes_may_be_letters_or_have_signs():
    assert read_roads(file_of("1,-1,0"), codes={"1": "B", "-1": "P", "0": "T"}) == Roads("BPT")
    assert read_roads(file_of("RBG"), codes={"R": "B", "B": "P", "G": "T"}) == Roads("BPT")


def hands(settled, write=lambda cards: " ".join(map(str, cards))):
    coup = settled.coup
    return {"Player": write(coup.player.cards), "Banker": write(coup.banker.cards)}


def test_void_coups_do_not_hide_the_winners_beside_them():
    result = audited("player,banker,winner\n8 K,2 3,banker\n7 K,6 Q,void\n,,misdeal\n")
    assert (result.coups, found(result)) == (1, [(1, "winner")])


def test_odd_words_do_not_hide_the_winners_beside_them():
    text = "player,banker,winner\n8 K,2 3,banker\n7 K,6 Q,hm\n7 Q,6 K,later\n"
    with pytest.raises(Ambiguity, match="“hm” and “later”"):
        audited(text)
    result = audited(text, codes={"hm": "fault", "later": "fault"})
    assert found(result) == [(1, "winner"), (2, "unreadable"), (3, "unreadable")]


def test_the_word_called_unknown_is_one_that_is():
    with pytest.raises(Ambiguity) as asked:
        audited("round,winner\n1,tie\n2,red\n3,blue\n")
    assert asked.value.to_dict()["words"] == ["red", "blue"]


@pytest.mark.parametrize("word", ["Egalité", "ÉGALITÉ", "égalite", "egalite"])
def test_a_french_tie(word):
    assert read_roads(file_of(f"coup;winner\n1;Banco\n2;{word}\n")) == Roads(f"B {word}")
    assert Roads(word) == Roads("T")


BET_ROWS = "round,player,banker,bet,stake,net\n1,8 K,2 3,P,10,10\n1,8 K,2 3,T,2,-2\n"


def test_a_row_a_bet_is_one_coup_with_each_bet_checked():
    result = audited(BET_ROWS + "2,7 K,7 Q,P,10,0\n2,7 K,7 Q,T,2,18\n")
    assert (result.coups, result.checked["payout"], found(result)) == (2, 2, [(2, "payout")])
    assert result.findings[0].place == "line 5"
    assert read_roads(file_of(BET_ROWS)) == Roads("P")


@pytest.mark.parametrize("row", ["1,8 K,2 3,T,2,-2", "1,8 K,2 3,P,10,10", "1,9 K,2 3,B,5,-5"])
def test_a_repeated_bet_or_another_coup_is_still_a_duplicate(row):
    assert found(audited(BET_ROWS + row + "\n")) == [(2, "duplicate")]


def days(day_of, number_of):
    return [
        {"When": day_of(n), "Shoe": 1, "Hand": number_of(n), **hands(s)}
        for n, s in enumerate(COUPS)
    ]


@pytest.mark.parametrize("day", ["2025-03-0{}", "{}.3.2025 21:15"])
def test_a_shoe_starts_again_on_a_new_day_but_not_at_midnight(day):
    rows = days(lambda n: day.format(1 + n // 40), lambda n: 1 + n % 40)
    result = audited(rows)
    assert (result.shoes, result.faults) == (2, 0)
    assert len(read_roads(file_of(rows)).bead_plate) == 20
    assert found(audited([*rows, rows[40]])) == [(61, "duplicate")]
    assert audited(days(lambda n: day.format(1 + n // 40), lambda n: 1 + n)).shoes == 1


def test_a_column_that_parts_repeated_numbers_tells_shoes_apart():
    rows = days(lambda n: ["Mon", "Tue"][n // 40], lambda n: 1 + n % 40)
    result = audited(rows)
    assert (result.verdict, result.shoes, result.columns[0].role) == ("clean", 2, "table")
    assert "--column table=" in notes(audited(rows, columns={"ignore": "When"}))


def running(start=0):
    rows, total = [], start
    for n, s in enumerate(COUPS, 1):
        stake = 0 if n % 7 == 0 else 10
        total += stake * {"player": 1, "banker": -1, "tie": 0}[s.coup.winner]
        rows.append({"Hand": n, **hands(s), "bet_player": stake or "", "Profit": total})
    return rows


@pytest.mark.parametrize("start", [0, 500])
def test_a_running_total_is_checked_by_its_steps(start):
    rows = running(start)
    result = audited(rows)
    assert (result.verdict, "running total" in notes(result)) == ("clean", True)
    for row in rows[30:]:
        row["Profit"] += 3
    assert found(audited(rows)) == [(31, "payout")]


def test_a_column_named_as_the_net_is_no_running_total():
    assert audited(running(), columns={"net": "Profit"}).faults > 30


def test_hands_may_be_a_digit_a_card():
    def digits(cards):
        return "".join(str(card.value) for card in cards)

    rows = [hands(s, digits) | {"Winner": s.coup.winner} for s in played(200)]
    assert any(row["Player"].startswith("10") for row in rows)
    result = audited(rows)
    assert (result.checked["draw"], result.faults) == (200, 0)
    assert audited("player,banker,winner\n07,09,B\n08,00,P\n").checked["draw"] == 0


def scores(write):
    return [
        {"Result": s.coup.winner, "Score": write(s.coup.player.total, s.coup.banker.total)}
        for s in COUPS
    ]


@pytest.mark.parametrize("form", ["{0}-{1}", "{1} : {0}"])
def test_the_winners_show_whose_total_is_first_in_a_score(form):
    rows = scores(form.format)
    rows[9] = {"Result": "banker", "Score": form.format(8, 1)}
    result = audited(rows)
    assert (result.checked["winner"], found(result)) == (60, [(10, "winner")])


def test_a_score_is_not_guessed_at():
    with pytest.raises(Ambiguity, match="“Score”"):
        audited(scores(lambda *totals: f"{max(totals)}-{min(totals)}"))
    text = "round,score\n1,2-7\n2,9-0\n"
    assert read_roads(file_of(text), columns={"player_total": "score"}) == Roads("BP")
    assert read_roads(file_of(text), columns={"banker_total": "score"}) == Roads("PB")


@pytest.mark.parametrize(
    "line",
    [
        "Deal 4: Player 8c Qd (8), Banker 2h 4c (6) - Player wins",
        "Player 3, Banker 2",
        "Pelaaja: K 8 Pankki: 2 4",
    ],
)
def test_sentences_are_refused_as_such(line):
    with pytest.raises(BaccaratError, match="written as sentences"):
        audited(f"{line}\n" * 3)


@pytest.mark.parametrize("read", [audit, read_roads])
@pytest.mark.parametrize(
    "option",
    [
        {"columns": "winner=7"},
        {"columns": {1: "x"}},
        {"codes": ["P"]},
        {"sheet": 1},
        {"encoding": 8},
    ],
)
def test_an_option_of_the_wrong_type(read, option):
    with pytest.raises(BaccaratError, match=r"Write it like|not a role"):
        read(file_of("BPT"), **option)


def test_a_source_that_is_no_file():
    with pytest.raises(BaccaratError, match="path or a binary file"):
        audit(["B", "P"])


def test_a_count_of_cards_is_no_shoe_order():
    assert audited("cards,player,banker\n4,9 K,2 3\n").verdict == "clean"


def test_a_lone_player_profit_is_the_persons():
    assert audited("winner,bet,stake,Player profit\nB,B,20,19\n").verdict == "clean"
