"""Which list in some JSON is read, and what is said of the others."""

import json
import shlex

import pytest

from baccarat.history import Ambiguity
from tests.history.histories import audited, found, notes, own_rows

COUPS = [
    {name: row[name] for name in ("player_cards", "banker_cards", "winner")} for row in own_rows(60)
]
LETTERS = [coup["winner"][0].upper() for coup in COUPS]
BAD_DRAW = {"player_cards": "9 K", "banker_cards": "2 3 4", "winner": "tie"}


def audit_of(document, **options):
    return audited(json.dumps(document), **options)


def messages(result, topic):
    return [note.message for note in result.notes if note.topic == topic]


@pytest.mark.parametrize(
    "other",
    [
        LETTERS[7:30][::-1],
        LETTERS[1:3],
        [{"winner": n % 3} for n in range(20)],
        [{"player": 7, "banker": 2}, {"player": 1, "banker": 6}],
        [{"shoe": 1, "results": "BPPBT"}, {"shoe": 2, "results": "PPBBB"}],
        [{"winner": letter, "bet": "tie", "stake": 5, "net": -5} for letter in LETTERS],
        ["BPPBT", "PPBBB"],
        [BAD_DRAW],
    ],
)
@pytest.mark.parametrize("key", ["old", "old, unused"])
def test_an_unread_list_is_never_clean_and_the_advice_reads_it(cli, key, other):
    document = json.dumps({"coups": COUPS, key: other})
    result = audited(document)
    assert (result.coups, result.verdict) == (60, "partial")
    (message,) = messages(result, "left_over")
    option = shlex.split(message.rpartition("Use ")[2])
    run = cli("audit - --json --codes 0=P,1=B,2=T", *option, stdin=document.encode())
    assert run.json["coups"] in (len(other), 10)


@pytest.mark.parametrize("other", [COUPS, LETTERS, LETTERS[-5:], LETTERS[10:30]])
def test_a_copy_of_the_coups_or_their_results_is_skipped(other):
    result = audit_of({"coups": COUPS, "again": other})
    assert (result.coups, result.verdict) == (60, "clean")
    assert "repeats coups" in notes(result)


def test_a_list_with_the_same_winners_and_other_cards_is_no_copy():
    spoilt = [COUPS[0] | {"player_cards": "9 K 9"}, *COUPS[1:]]
    for lists in ({"a": COUPS, "b": spoilt}, {"a": spoilt, "b": COUPS}):
        with pytest.raises(Ambiguity, match="could each be the coups") as question:
            audit_of(lists)
        verdicts = {audit_of(lists, mapping=answer).verdict for answer in question.value.answers}
        assert verdicts == {"clean", "faults"}


def test_lists_of_like_records_are_all_read():
    assert audit_of({"morning": COUPS[:25], "evening": COUPS[25:]}).coups == 60


def test_lists_that_hold_no_coups_are_not_mentioned():
    extras = {"seats": [1, 2, 5], "tags": ["live", "b"], "bonus": [{"card": "2S"}, {"card": "JH"}]}
    result = audit_of({"coups": COUPS, **extras})
    assert (result.verdict, messages(result, "skipped")) == ("clean", [])


def test_a_message_with_cards_is_reported_if_its_list_of_totals_is_read():
    message = BAD_DRAW | {"history": [{"player": 7, "banker": 2}, {"player": 1, "banker": 6}]}
    assert "--sheet ." in messages(audit_of(message), "left_over")[0]
    assert found(audit_of(message, sheet=".")) == [(1, "draw")]


def test_the_bets_of_one_coup_are_not_the_coups():
    bets = [{"bet": side, "stake": 5, "result": "lose"} for side in ("banker", "tie")]
    result = audit_of({"player": "9 K", "banker": "2 3", "bets": bets})
    assert (result.coups, result.checked["draw"]) == (1, 1)


def test_a_shoe_of_spoilt_results_does_not_vanish():
    shoes = [{"hands": LETTERS}, {"hands": ["wet page", "torn page", "B"]}]
    assert found(audit_of(shoes)) == [(61, "unreadable"), (62, "unreadable")]


@pytest.mark.parametrize("filler", "TP")
def test_padding_is_skipped_with_a_note(filler):
    shoes = [list("BPPTB".ljust(30, filler)), list(("PB" * 14).ljust(30, filler))]
    result = audit_of(shoes)
    assert (result.coups, result.shoes) == (33, 2)
    assert [note.count for note in result.notes if "pads" in note.message] == [27]


@pytest.mark.parametrize(
    "shoes", [["BPBPTT", "PPBBTT"], ["BP" + "T" * 8, "PBB"], ["BP" + "T" * 8], ["B" * 9, "P" * 9]]
)
def test_results_that_may_be_real_are_no_padding(shoes):
    result = audit_of({"shoes": list(map(list, shoes))})
    assert result.coups == len("".join(shoes))
    assert "pads" not in notes(result)


def test_one_slip_does_not_turn_shoes_into_rows():
    result = audit_of([LETTERS[:30], [*LETTERS[30:], "wet page"]])
    assert (result.shoes, found(result)) == (2, [(61, "unreadable")])


def test_rows_that_are_mostly_results_are_still_rows():
    rows = [["winner", "bet", "stake"], *([letter, "banker", 5] for letter in LETTERS)]
    assert audit_of(rows).coups == 60


def test_a_feed_of_letters_that_starts_with_one_coup_is_one_shoe():
    feed = "\n".join(json.dumps({"so_far": LETTERS[:count]}) for count in range(1, 61))
    assert (audited(feed).coups, audited(feed).shoes) == (60, 1)


def test_totals_in_rows_are_not_taken_for_unread_cards():
    rows = [[row["winner"][0], row["player_total"], row["banker_total"]] for row in own_rows(60)]
    assert messages(audit_of(rows), "left_over") == []


def test_the_record_around_a_copy_is_no_unread_list_in_either_order():
    lists = [("history", LETTERS), ("shoes", [{"number": 1, "hands": LETTERS}])]
    for ordered in (lists, lists[::-1]):
        result = audit_of(dict(ordered))
        assert (result.coups, messages(result, "left_over")) == (60, [])
