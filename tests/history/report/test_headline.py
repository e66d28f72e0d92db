"""Each claim of the headline is made where it is true, and nowhere else."""

import html
import re
from itertools import product

import pytest

from baccarat import language
from baccarat.history.report.page import audit_html
from tests.history.histories import as_csv, as_workbook, audited, own_rows

ROWS = own_rows(30)
CARDS, TOTALS = ["player_cards", "banker_cards"], ["player_total", "banker_total"]
MONEY = [name for name in ROWS[0] if name.startswith("bet_")] + ["net"]
NONE_RECORDED = "the file records none"


def only(*names, rows=ROWS):
    return [{name: row[name] for name in ("shoe", "coup", *names)} for row in rows]


def headline(result):
    return result.to_dict()["message"]


def said_of(result, check):
    """The sentence about one check, or nothing."""
    sentences = re.findall(r"[^.]* checked\b[^.]*", headline(result).partition(".")[2].lower())
    return next((s for s in sentences if check in s.partition(" checked")[0]), "")


def test_cards_alone():
    result = audited(only(*CARDS))
    assert (result.verdict, headline(result)) == (
        "clean",
        "30 coups read, and no faults found. Draws checked. "
        "Winners and payouts were not checked: the file records none.",
    )


@pytest.mark.parametrize("has", list(product([False, True], repeat=4)), ids=str)
def test_what_is_said_to_be_checked_is_where_a_fault_is_found(has):
    cards, totals, winner, money = has
    winner = winner or not (cards or totals)
    names = CARDS * cards + TOTALS * totals + ["winner"] * winner + MONEY * money
    columns = {name: name for name in names}
    honest = audited(only(*names), columns=columns)
    spoilt = {
        "draw": (cards, {"player_cards": "9s Kd 2c"}),
        "total": (totals, {"player_total": (int(ROWS[1]["player_total"]) + 1) % 10}),
        "winner": (winner, {"winner": "banker" if ROWS[1]["winner"] == "tie" else "tie"}),
        "payout": (money, {"net": "777.00"}),
    }
    for kind, (recorded, change) in spoilt.items():
        result = audited(only(*names, rows=[ROWS[0], ROWS[1] | change, *ROWS[2:]]), columns=columns)
        sentence = said_of(honest, f"{kind}s")
        claimed = bool(sentence) and "not checked" not in sentence
        assert claimed == any(finding.kind == kind for finding in result.findings), kind
        assert (NONE_RECORDED in sentence) == (not recorded and kind != "total"), kind
    assert ("no faults found." in headline(honest)) == (honest.verdict == "clean")
    # The money includes stakes on a pair, which cannot be checked without the cards.
    assert (honest.verdict == "clean") == (cards or (totals and winner and not money))


def test_a_winner_with_nothing_to_compare_it_with():
    assert "cards or totals to compare it with" in said_of(audited("BBPTP"), "winners")


def test_a_check_of_only_some_coups_says_how_many():
    rows = [row | {"winner": ""} if n % 3 == 1 else row for n, row in enumerate(ROWS)]
    result = audited(only(*CARDS, "winner", rows=rows))
    assert "Draws checked. Winners checked in 20 of the 30 coups." in headline(result)
    assert "of the 30" not in headline(audited(only(*CARDS, "winner")))


@pytest.mark.parametrize(
    ("ignored", "check"),
    [(["winner"], "winners"), (CARDS, "draws"), (TOTALS, "totals"), (["net"], "payouts")],
)
def test_an_ignored_column_is_named_and_the_verdict_is_not_clean(ignored, check):
    result = audited(ROWS, columns={"ignore": ignored})
    assert f"not checked: the reading ignores “{ignored[0]}”" in said_of(result, check)
    assert result.verdict == "partial"


def test_the_user_is_believed_where_the_heading_says_nothing():
    rows = [row | {"seat": n % 3} for n, row in enumerate(only(*CARDS))]
    result = audited(rows, columns={"ignore": "seat"})
    assert (result.verdict, NONE_RECORDED in headline(result)) == ("clean", False)
    assert "the reading ignores “seat”" in said_of(result, "winners")


def test_an_ignored_column_that_could_fill_no_role_is_not_blamed():
    result = audited([row | {"mood": "fine"} for row in only(*CARDS)], columns={"ignore": "mood"})
    assert (result.verdict, "mood" in headline(result)) == ("clean", False)


def test_nothing_is_claimed_of_a_sheet_that_was_not_read():
    book = as_workbook(Log=only(*CARDS), More=[["winner"], *([n % 3] for n in range(30))])
    result = audited(book)
    assert (result.verdict, "“More”" in headline(result)) == ("partial", True)
    for one in (result, audited(book, sheet="Log")):
        assert "the part that was read has none" in said_of(one, "winners")


@pytest.mark.parametrize(("winner", "verdict"), [("player", "partial"), ("tie", "faults")])
def test_an_unknown_bet_is_named_whatever_else_is_found(winner, verdict):
    head = ["player_cards", "banker_cards", "winner", "bet", "stake", "net"]
    rows = [head, ["9 K", "2 3", winner, "player", 5, 5], ["8 K", "2 3", "player", "moon", 5, 9]]
    rows += [["7 K", "6 K", "player", side, 5, -5] for side in ("banker", "tie")]
    result = audited(rows, columns={name: name for name in head})
    assert (result.verdict, "“moon” is not a known bet" in headline(result)) == (verdict, True)
    assert "Payouts checked in 2 of the 3 coups." in headline(result)


@pytest.mark.parametrize(("last", "verdict"), [("", "clean"), ("19.00", "partial")])
def test_a_net_without_stakes_is_left_out_only_if_it_holds_an_amount(last, verdict):
    rows = [[*CARDS, "net"], *[["9 K", "2 3", ""], ["2 3", "8 K", ""]] * 300, ["8 K", "2 3", last]]
    assert audited(rows, columns={"net": "net"}).verdict == verdict


def test_a_status_that_gives_the_winner_is_no_check_of_the_payout():
    rows = [{"bet": "player", "stake": 10, "status": "win" if n % 3 else "lose"} for n in range(9)]
    assert audited(rows, columns={name: name for name in rows[0]}).verdict == "unchecked"
    paid = [row | {"net": 10 if row["status"] == "win" else -10} for row in rows]
    assert "Payouts checked." in headline(audited(paid, columns={name: name for name in paid[0]}))


def test_smaller_things_that_were_not_checked_are_pointed_to():
    unmarked = [{name: row[name] for name in CARDS} for row in ROWS]
    assert "See also “Not checked”." in headline(audited(unmarked))


@pytest.mark.parametrize("code", ["en", "fi", "zh"])
def test_the_terminal_and_the_report_have_the_same_headline(cli, code):
    rows = only(*CARDS, "winner")
    with language(code):
        result = audited(rows, columns={"ignore": "winner"})
        sentence, page = headline(result), audit_html(result)
    out = cli(f"audit - --lang {code} --column ignore=winner", stdin=as_csv(rows)).out
    assert out.splitlines()[-1] == sentence
    assert f'<p class="verdict partial">{sentence}</p>' in html.unescape(page)
